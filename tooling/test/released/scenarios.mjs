// The runs that are recorded. `begin` brings one to where it is stored, and `goOn` is what a later release must do as
// the recording one did. An entry is a command's arguments, or files to write, where null removes one.

export const ENV = { TOKEN: "made-up-token", USER: "tester", GIT_CONFIG_NOSYSTEM: "1" };

const run = (name, ...flags) => ["run", name, "--run-id", "r", ...flags];
const guide = (...flags) => ["guide", "notes.yml", "--run-dir", ".claude/runs/r", ...flags];
const password = ["-i", "password=made up/password"];
const look = [["status", "r"], ["runs"]];

export const SCENARIOS = {
  paused: { begin: [run("main")], goOn: [...look, ["approve", "r", "--choice", "later"]] },
  failed: {
    begin: [{ "fail-b": "" }, run("main"), { "fail-b": null }],
    goOn: [...look, ["resume", "r"], ["approve", "r"]],
  },
  "from-a-step": {
    begin: [run("main")],
    goOn: [
      ["resume", "r", "--from", "each"],
      ["approve", "r"],
    ],
  },
  killed: {
    begin: [{ "kill-b": "KILL" }, run("main"), { "kill-b": null }],
    goOn: [
      ["resume", "r"],
      ["resume", "r", "--skip", "upload"],
      ["approve", "r"],
    ],
  },
  interrupted: {
    begin: [{ "kill-b": "TERM" }, run("main"), { "kill-b": null }],
    goOn: [...look, ["resume", "r", "--retry", "upload"], ["approve", "r"]],
  },
  archived: {
    begin: [run("main", "--autonomous"), ["run", "waits", "--run-id", "cancelled"], ["cancel", "cancelled"]],
    goOn: [...look, ["status", "cancelled"], ["logs", "r", "big"], ["resume", "r"], run("main")],
  },
  secrets: { begin: [run("secrets", ...password)], goOn: [...look, ["approve", "r", ...password]] },
  agent: { begin: [run("agent")], goOn: [...look, ["approve", "r", "--comment", "8080"], ["status", "r"]] },
  waits: {
    begin: [run("waits")],
    goOn: [...look, ["resume", "r"], ["approve", "r", "inquires", "--choice", "continue"], ["cancel", "r"]],
  },
  shapes: {
    begin: [run("shapes"), ["approve", "r", "items/1/ask"]],
    goOn: [...look, ["approve", "r"], ["approve", "r"], ["approve", "r"]],
  },
  "in-a-projects-flow": {
    begin: [run("shapes"), ["approve", "r", "items/0/ask"], ["approve", "r"], ["approve", "r"]],
    goOn: [...look, ["approve", "r"]],
  },
  code: { begin: [run("code")], goOn: [...look, ["approve", "r"]] },
  guided: {
    begin: [
      guide("--next", "--vars", "topic=bees"),
      { ".claude/runs/r/outline.md": "Bees\n" },
      guide("--complete", "outline", "--evidence", "One heading."),
      guide("--next"),
    ],
    goOn: [
      guide("--resume"),
      guide("--complete", "draft"),
      { ".claude/runs/r/bees.md": "Bees fly.\n", ".claude/runs/r/final.md": "Bees fly far.\n" },
      guide("--complete", "draft"),
      guide("--next"),
      guide("--complete", "final"),
    ],
  },
  // Of these two only the remote is stored, and a new clone goes on.
  shared: { remote: true, begin: [run("shared", "--share", "--worktree")], goOn: [["approve", "r", "--share"]] },
  "shared-and-claimed": {
    remote: true,
    begin: [run("shared", "--share", "--worktree"), { kill: "" }, ["approve", "r", "--share"]],
    goOn: [
      ["approve", "r", "--share"],
      ["resume", "r", "--take-over"],
      ["approve", "r", "--share"],
    ],
  },
};
