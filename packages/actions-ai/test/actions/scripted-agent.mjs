// An agent on the official SDK. It plays the turns in script.json, and notes what it is told in heard.jsonl.
import { appendFileSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { Readable, Writable } from "node:stream";
import * as acp from "@agentclientprotocol/sdk";

const { agent, client: methods } = acp.methods;
const loadSession = process.argv.includes("--can load");
// It offers to resume a session, and has no such method.
const sessionCapabilities = loadSession ? { resume: {} } : {};
const note = (entry) => appendFileSync("heard.jsonl", `${JSON.stringify({ pid: process.pid, ...entry })}\n`);

acp
  .agent({ name: "scripted" })
  .onRequest(agent.initialize, () => ({
    protocolVersion: acp.PROTOCOL_VERSION,
    agentCapabilities: { loadSession, sessionCapabilities },
  }))
  .onRequest(agent.session.new, () => ({ sessionId: `session-${process.pid}` }))
  .onRequest(agent.session.load, async ({ params: { sessionId }, client }) => {
    const update = { sessionUpdate: "agent_message_chunk", content: { type: "text", text: "replayed" } };
    await client.notify(methods.session.update, { sessionId, update });
    return {};
  })
  .onNotification(agent.session.cancel, () => {})
  .onRequest(agent.session.prompt, async ({ params: { sessionId, prompt }, client }) => {
    note({ sessionId, prompt: prompt[0].text });
    const turns = readFileSync("heard.jsonl", "utf8").match(/"prompt":/g).length;
    const turn = JSON.parse(readFileSync("script.json", "utf8"))[turns - 1];
    const update = (change) => client.notify(methods.session.update, { sessionId, update: change });
    for (const path of turn.write ?? [])
      await client.request(methods.fs.writeTextFile, { sessionId, path: resolve(path), content: "x" }).catch(() => {});
    for (const kind of turn.permit ?? []) {
      const options = ["allow_always", "allow_once", "reject_once"].map((name) => ({
        optionId: name,
        name,
        kind: name,
      }));
      note(
        await client.request(methods.session.requestPermission, {
          sessionId,
          options,
          toolCall: { toolCallId: kind, kind },
        }),
      );
    }
    for (const change of turn.updates ?? []) await update(change);
    for (const { path, from, to } of turn.edit ?? []) {
      const file = { sessionId, path: resolve(path) };
      const { content } = await client.request(methods.fs.readTextFile, file);
      await client.request(methods.fs.writeTextFile, { ...file, content: content.replace(from, to) });
    }
    if (turn.ask) {
      const requestedSchema = { type: "object", properties: {} };
      await client.request(methods.elicitation.create, { sessionId, mode: "form", message: turn.ask, requestedSchema });
    }
    if (turn.usd)
      await update({ sessionUpdate: "usage_update", used: 1, size: 9, cost: { amount: turn.usd, currency: "USD" } });
    if (turn.die) process.stderr.write(turn.die, () => process.exit(7));
    if (turn.die || turn.stall) await new Promise(() => {});
    await update({ sessionUpdate: "agent_message_chunk", content: { type: "text", text: turn.say ?? "" } });
    return { stopReason: turn.stop ?? "end_turn" };
  })
  .connect(acp.ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin)));
