// A scripted agent that speaks the Agent Client Protocol. It notes each session and turn in `ran`.
import { appendFileSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const note = (line) => appendFileSync("ran", `${line}\n`);
let asking;

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (method === "initialize") send({ id, result: { protocolVersion: 1, agentCapabilities: { loadSession: true } } });
  if (method === "session/new" || method === "session/load") {
    note(`${method} ${params.sessionId ?? ""}`.trim());
    send({ id, result: { sessionId: "first-session" } });
  }
  if (id === "question") send({ id: asking, result: { stopReason: "cancelled" } });
  if (method !== "session/prompt") continue;

  const { sessionId, prompt } = params;
  const turn = readFileSync("ran", "utf8").split("turn ").length;
  const update = (change) => send({ method: "session/update", params: { sessionId, update: change } });
  note(`turn ${turn}${prompt[0].text.includes("8080") ? " heard 8080" : ""}`);
  if (turn === 3) {
    asking = id;
    const question = { sessionId, mode: "form", message: "Which port?", requestedSchema: { type: "object", properties: {} } };
    send({ id: "question", method: "elicitation/create", params: question });
    continue;
  }
  update({ sessionUpdate: "usage_update", used: 1, size: 9, cost: { amount: turn / 4, currency: "USD" } });
  update({ sessionUpdate: "agent_message_chunk", content: { type: "text", text: `answer ${turn}` } });
  send({ id, result: { stopReason: "end_turn" } });
}
