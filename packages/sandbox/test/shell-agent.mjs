// An ACP agent with a shell of its own. In each turn it runs the script that its first argument holds.
import { spawnSync } from "node:child_process";
import { createInterface } from "node:readline";

const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const results = {
  initialize: { protocolVersion: 1, agentCapabilities: { loadSession: true } },
  "session/new": { sessionId: "s" },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (method === "session/prompt") {
    const env = { ...process.env, PROMPT: params.prompt.map(({ text }) => text).join("\n") };
    spawnSync("bash", ["-c", process.argv[2]], { env, stdio: "ignore" });
    const update = { sessionUpdate: "agent_message_chunk", content: { type: "text", text: "Done." } };
    send({ method: "session/update", params: { sessionId: params.sessionId, update } });
    send({ id, result: { stopReason: "end_turn" } });
  } else if (id !== undefined) send({ id, result: results[method] ?? {} });
}
