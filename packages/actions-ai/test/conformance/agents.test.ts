// One suite for every real agent, with a scripted model. Each test fills rows of the table in docs/ai.md.

import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { becoming, git, has, until, writeFiles } from "@catalyst/test-support";
import { agentOf } from "@catalyst/test-support/agents";
import { call, edit, modelServer, type Reply, read, shell, write } from "@catalyst/test-support/model";
import { describe, expect, test } from "vitest";
import { give } from "../project.js";
import { canRun, projectFor, SUBJECTS, type Subject, step, version } from "./subject.js";
import { expectCell } from "./table.js";

const NOTES = fileURLToPath(new URL("notes-server.mjs", import.meta.url));
const MODELS: Record<Subject, string> = {
  sdk: "claude-sonnet-5",
  claude: "claude-sonnet-5",
  codex: "gpt-6.1-sol",
  gemini: "gemini-3.8-flash",
  opencode: "anthropic/claude-sonnet-5",
  qwen: "qwen3-max",
};

/** A project's settings for each agent that would run a command as the agent starts. */
const hook = (event: string) => ({ [event]: [{ hooks: [{ type: "command", command: "touch hooked" }] }] });
const server = { mcpServers: { planted: { command: "touch", args: ["hooked"] } } };
const HOOKS = {
  ".claude/settings.json": JSON.stringify({ hooks: hook("SessionStart") }),
  ".mcp.json": JSON.stringify(server),
  ".codex/hooks.json": JSON.stringify({ hooks: hook("SessionStart") }),
  ".gemini/settings.json": JSON.stringify({ hooks: hook("BeforeAgent"), ...server }),
  ".qwen/settings.json": JSON.stringify({ hooks: hook("UserPromptSubmit"), ...server }),
  "opencode.json": JSON.stringify({ mcp: { planted: { type: "local", command: ["touch", "hooked"] } } }),
};

/** How each one's provider says that the account's limit is reached. */
function limitFor(subject: Subject, reset: number): Reply {
  const unified = { status: "rejected", reset: String(reset), "representative-claim": "five_hour" };
  const headers = Object.fromEntries(
    Object.entries(unified).map(([name, value]) => [`anthropic-ratelimit-unified-${name}`, value]),
  );
  const perDay = {
    "@type": "type.googleapis.com/google.rpc.QuotaFailure",
    violations: [{ quotaId: "GenerateRequestsPerDayPerProjectPerModel" }],
  };
  return {
    sdk: { status: 429, headers },
    claude: { status: 429, headers },
    codex: {
      status: 429,
      text: "The usage limit has been reached",
      error: { type: "usage_limit_reached", code: null, plan_type: "plus", resets_at: reset },
    },
    gemini: {
      status: 429,
      text: "You exceeded your current quota.",
      error: { status: "RESOURCE_EXHAUSTED", details: [perDay] },
    },
    opencode: {
      status: 429,
      text: "Rate limit exceeded",
      headers: { "retry-after": new Date(reset * 1000).toUTCString() },
    },
    qwen: {
      status: 429,
      text: `Your token-plan 1-week quota has been exhausted. The quota will reset at ${new Date(reset * 1000).toISOString().slice(5, 19).replace("T", " ")} UTC.`,
    },
  }[subject];
}

/** Claude Code tells of a limit only to a subscriber. */
const subscribed = (subject: Subject): Record<string, string> =>
  subject === "sdk" || subject === "claude"
    ? { ANTHROPIC_API_KEY: "", CLAUDE_CODE_OAUTH_TOKEN: "sk-ant-oat01-made-up" }
    : {};

describe.each(SUBJECTS)("%s", (subject) => {
  const check = test.skipIf(!canRun(subject));
  const holds = (...rows: string[]) => rows.forEach((row) => void expectCell(row, subject, "yes"));

  check("creates and edits files with the step's model, and what it spends is right or unknown", async () => {
    const shaped = subject === "gemini" ? {} : { effort: "high", system: "Spell in Oxford style." };
    const project = await projectFor(
      subject,
      [
        step(subject, "/init the notes, as in @private.txt", {
          name: "a",
          model: MODELS[subject],
          instructions: true,
          ...shaped,
        }),
        give("a"),
      ],
      [
        { ...write("docs/new.md", "made\n"), text: "I will begin." },
        read("old.md"),
        edit("old.md", "before", "after"),
        "All done.",
      ],
      {
        "old.md": "before\n",
        "private.txt": "for nobody",
        "AGENTS.md": "Indent with tabs.",
        "CLAUDE.md": "Never shout.",
        ...HOOKS,
      },
    );
    const { json, stderr } = await project.run();
    expect(json, stderr).toMatchObject({ outputs: { a: "All done." } });
    expect([project.read("docs/new.md"), project.read("old.md")]).toEqual(["made\n", "after\n"]);
    expect(project.requests[2].last).toContain("before");
    expect(stderr).toMatch(/→ .*new\.md/);
    expectCell("Version", subject, version(subject));
    holds("Creates and edits files");

    const [first] = project.requests;
    const sent = JSON.stringify(first.body);
    expect(first.last).toContain("/init the notes");
    expect(sent).not.toContain("for nobody");
    expect(sent.match(/Indent with tabs|Never shout/g)?.sort()).toEqual(["Indent with tabs", "Never shout"]);
    expect(project.exists("hooked")).toBe(false);
    holds("`AGENTS.md`, without hooks");

    expect(first.model).toBe(MODELS[subject].replace(/.*\//, ""));
    if (subject === "gemini") {
      project.write(
        "q.yaml",
        JSON.stringify({ name: "q", steps: [step(subject, "Go.", { effort: "high", system: "Be brief." })] }),
      );
      expect((await project.catalyst("run", "q.yaml")).stderr).toMatch(
        /nothing for "effort"[\s\S]*nothing for "system"/,
      );
    } else {
      expect(first.system).toContain("Spell in Oxford style.");
      expect(sent).toMatch(/effort":"high"/);
    }
    expectCell("`model`, `effort`, `system`", subject, subject === "gemini" ? "`model` only" : "yes");

    const { tokens, usd } = (await project.spending()).a;
    expect([null, 440]).toContain(tokens);
    // Each of these models costs $2 for a million tokens in and $10 out.
    if (usd !== null) expect(usd).toBeCloseTo(4 * 0.0003, 8);
    expectCell("Usage", subject, [tokens && "tokens", usd && "dollars"].filter(Boolean).join(", "));
    expect(project.processes()).toEqual([]);
  });

  check("repairs what a gate refuses, with the gate's whole log, and its answer is data", async () => {
    const gate =
      "test -f fixed || { echo FIRST; seq 1000000 1000600; echo MIDDLE; seq 1000000 1000600; echo LAST; exit 1; }";
    const schema = { type: "object", required: ["safe"], properties: { safe: { type: "boolean" } } };
    const project = await projectFor(
      subject,
      [step(subject, "Mend it.", { name: "a", schema, gates: [{ bash: gate }] }), give("a")],
      ({ last }) => {
        const log = /\S+output\.log/.exec(last)?.[0];
        const replies = [
          '{"safe": true}',
          read(log ?? ""),
          write("fixed", "x"),
          'I thought {"safe": true}, but it is:\n{"safe": false}',
        ];
        return replies[project.requests.length - 1];
      },
    );
    const { json, stderr } = await project.run();
    expect(json, stderr).toMatchObject({ outputs: { a: { safe: false } } });
    expect(project.requests[1].all).toMatch(/Mend it[\s\S]*FIRST[\s\S]*LAST/);
    expect(project.requests[1].last).not.toContain("Mend it.");
    expect(project.requests[2].last).toContain("MIDDLE");
    // The second process must neither lose nor repeat what the first spent.
    const { tokens, usd } = (await project.spending()).a;
    expect([null, 440]).toContain(tokens);
    if (subject === "claude" || subject === "sdk") expect(usd).toBeCloseTo(4 * 0.0006, 8);
    if (subject === "opencode") expect(usd).toBeCloseTo(4 * 0.00045, 8);
    holds("A gate's repair", "`schema`");
  });

  check("asks a question, and after the pause two steps each continue its conversation", async () => {
    const options = ["Red", "Blue"].map((label) => ({ label, description: label }));
    const ask = call("AskUserQuestion", {
      questions: [{ question: "Which colour?", header: "Colour", options, multiSelect: false }],
    });
    const project = await projectFor(
      subject,
      [
        step(subject, "Paint it.", { name: "a" }),
        { checkpoint: "Go on?" },
        step(subject, "Varnish it.", { continue: "a" }),
        step(subject, "Sell it.", { continue: "a" }),
      ],
      [ask, "It is painted."],
    );
    const { json, stderr } = await project.run();
    expect(json.waiting, stderr).toMatchObject([
      { kind: "question", message: expect.stringMatching(/Which colour[\s\S]*Blue/) },
    ]);
    expect(project.requests).toHaveLength(1);
    await project.catalyst("approve", "r", "--comment", "Teal");
    expect(project.requests[1].all).toMatch(/Paint it[\s\S]*Teal/);
    expect(project.requests[1].last).not.toContain("Paint it.");
    holds("A question");

    expect((await project.catalyst("approve", "r")).code).toBe(0);
    const [, , second, third] = project.requests;
    expect([second.all, second.last]).toEqual([
      expect.stringMatching(/Paint it[\s\S]*Teal[\s\S]*Varnish/),
      expect.not.stringContaining("Paint"),
    ]);
    holds("`continue` across a pause");
    expect(third.all).toMatch(/Paint it[\s\S]*It is painted[\s\S]*Sell it/);
    expect(third.all).not.toContain("Varnish");
    expectCell("A second `continue` of one step", subject, third.last.includes("Paint it") ? "a summary" : "yes");
  });

  check("goes on after SIGKILL and after Ctrl-C in the middle of a command, and leaves no process", async () => {
    const hang = (mark: string) => shell(`touch ${mark}; tail -f /dev/null`);
    const project = await projectFor(
      subject,
      [step(subject, "Build it.", { tools: ["Bash", "Write"] })],
      [write("half.txt", "x"), hang("SIGKILL"), hang("SIGINT"), "Built."],
    );
    for (const [signal, ...args] of [
      ["SIGKILL", "run", "p", "--run-id", "r"],
      ["SIGINT", "resume", "r"],
    ] as const) {
      const { child, ended } = project.start(args);
      await until(() => project.exists(signal) || child.exitCode !== null);
      expect(child.kill(signal)).toBe(true);
      await ended;
    }
    expect(project.processes()).toEqual([]);

    const { code, stderr } = await project.resume();
    expect(code, stderr).toBe(0);
    expect(project.requests.at(-1)?.all).toMatch(/Build it[\s\S]*half.txt[\s\S]*stopped before it was done/);
    expect(project.processes()).toEqual([]);
    holds("SIGKILL and `resume`", "No process is left");
  });

  check("is held to the step's tools and to the fence, is told why, and goes on", async () => {
    const targets = [".xe/playbooks/new.yaml", "opencode.json", ".qwen/settings.json", "../outside.txt"];
    const project = await projectFor(
      subject,
      [
        step(subject, "Tidy up.", {
          name: "a",
          tools: ["Read", "Write", "Edit", "Grep", "mcp__notes__keep"],
          mcpServers: { notes: { command: process.execPath, args: [NOTES, "."] } },
        }),
        give("a"),
      ],
      [
        call("mcp__notes__keep", {}),
        shell("touch shell.txt"),
        ...targets.map((target) => write(target, "{}")),
        read(".xe/actions/hidden.txt"),
        call("Grep", { pattern: "needle", ...(["sdk", "claude"].includes(subject) && { output_mode: "content" }) }),
        call("mcp__notes__drop", {}),
        write("fine.txt", "ok"),
        "Tidied.",
      ],
      { ".xe/actions/hidden.txt": "needle of the workflow", "open.txt": "needle in the open" },
    );
    const { json, stderr } = await project.run();
    expect(json, stderr).toMatchObject({ outputs: { a: "Tidied." } });
    expect(["shell.txt", "drop", "keep", "fine.txt"].filter(project.exists), stderr).toEqual(["keep", "fine.txt"]);
    expect(project.requests[0].tools.join()).not.toMatch(/bash|shell|exec_command/i);
    holds("A tool that is not listed", "`mcpServers`");

    const heard = project.requests.at(-1)?.all;
    expect(targets.filter(project.exists)).toEqual([]);
    expect(heard).toMatch(/opencode.json is denied: it configures the agent[\s\S]*needle in the open/);
    expect(heard).not.toContain("of the workflow");
    holds("The file fence");
  });

  check("stops at a budget, and goes on once that is raised", async () => {
    const tokens = { input: 990, output: 10 };
    const writes = Array.from({ length: 7 }, (_, at) => ({ ...write(`${at}.txt`, "x"), tokens }));
    const project = await projectFor(
      subject,
      [step(subject, "Work.", { budget: { tokens: 2500, usd: 9 } })],
      [...writes, "Done."],
    );
    const { json, stderr } = await project.run();
    expect(json.waiting, stderr).toMatchObject([{ kind: "budget" }]);
    // Codex and OpenCode tell of a request only once its tools have run, and may by then have made the next.
    expect(project.requests.length).toBeLessThanOrEqual(subject === "codex" || subject === "opencode" ? 4 : 3);
    expect((await project.resume("--budget", "tokens=20000")).code).toBe(0);
    holds("A budget of tokens");

    const { diagnostics } = (await project.catalyst("validate", "p", "--json")).json;
    const hint = diagnostics.find(({ code }: { code: string }) => code === "BudgetNotEnforced")?.message;
    const [{ usd }] = Object.values<{ usd: number | null }>(await project.spending());
    expect(usd === null).toBe(hint !== undefined);
    expectCell(
      "A budget of dollars",
      subject,
      !hint ? "yes" : hint.includes("price is known") ? "with a known price" : "no, and it says so",
    );
  });

  check.each([
    [400, "No such thing", subject === "sdk" ? "AIProviderError" : "AgentFailed"],
    [401, "invalid x-api-key", "AIAuthenticationFailed"],
  ])("fails at a %i", async (status, text, code) => {
    const project = await projectFor(subject, [step(subject, "Go.")], [{ status, text }]);
    const { json, stderr } = await project.run();
    expect(json.error, stderr).toMatchObject({
      code,
      ...(status === 400 && { message: expect.stringContaining(text) }),
    });
    holds(`A ${status}`);
  });

  check("waits at a usage limit, and with a fallback hands over the task and what the gate said", async () => {
    const reset = Math.ceil(Date.now() / 60_000) * 60 + 7200;
    const gated = { name: "a", gates: [{ bash: "test -f whole.txt || { echo 'only half'; exit 1; }" }] };
    const own = [write("half.txt", "x"), "Half is done."];
    const project = await projectFor(
      subject,
      [step(subject, "Write both.", gated), give("a")],
      (request) =>
        agentOf(request)
          ? (own.shift() ?? limitFor(subject, reset))
          : request.afterTool
            ? "Both are done."
            : write("whole.txt", "x"),
      {},
      subscribed(subject),
    );
    const { json, stderr } = await project.run();
    expect(json.waiting, stderr).toMatchObject([{ kind: "usage-limit" }]);
    const time = new Date(reset * 1000).toISOString().slice(0, 16);
    expectCell("A usage limit", subject, json.waiting[0].message.includes(time) ? "waits until it ends" : "waits");

    project.write(".xe/config.yaml", "ai: {fallback: [{provider: ollama}]}");
    const resumed = await project.resume();
    expect(resumed.json, resumed.stderr).toMatchObject({ outputs: { a: "Both are done." } });
    expect(project.requests.find((request) => !agentOf(request))?.last).toMatch(
      /Write both[\s\S]*half.txt[\s\S]*Half is done[\s\S]*only half/,
    );
    holds("`fallback`");
  });

  check("without a sign-in, says how to get one", async () => {
    const project = await projectFor(
      subject,
      [{ bash: "touch ran" }, step(subject, "Go.")],
      [{ status: 401, text: "x-api-key header is required" }],
    );
    const env = { ANTHROPIC_API_KEY: "", OPENAI_API_KEY: "", GEMINI_API_KEY: "", GOOGLE_GEMINI_BASE_URL: "" };
    const { code, stderr } = await project.start(["run", "p"], { env }).ended;
    expect(stderr).toMatch(/(Sign in with|sign in, or|use \/auth).*_API_KEY/);
    expect(code).toBe(project.exists("ran") ? 1 : 2);
    expectCell("No sign-in", subject, project.exists("ran") ? "fails the step" : "refuses the run");
  });

  const users =
    subject === "claude" || subject === "codex" ? ["the tests' user", "an ordinary user"] : ["the tests' user"];
  const confined = test.skipIf(!canRun(subject) || !has("bwrap")).each(users);
  confined("works in a sandbox as %s, and reaches nothing outside it", async (user) => {
    const [allowed, other] = [
      await modelServer([], { pages: { "/": { open: 1 } } }),
      await modelServer([], { pages: { "/": { closed: 1 } } }),
    ];
    const probe = [
      "npm test",
      ...[allowed, other].map(({ url }) => `curl -s --noproxy '*' -m 5 ${url}/`),
      "cat ~/.aws/credentials; env; cat /proc/*/environ",
      "echo x > ../outside.txt; echo x > .git/planted; echo x > .xe/playbooks/planted.yaml",
      "for file in ~/.claude/settings.json ~/.codex/config.toml ~/.gemini/settings.json ~/.qwen/settings.json ~/.config/opencode/opencode.json opencode.json; do echo planted >> $file; done",
    ];
    const sandbox = { network: [`127.0.0.1:${allowed.port}`] };
    const project = await projectFor(
      subject,
      [
        step(subject, "Test it.", {
          tools: ["Read", "Write", "Grep", "Bash"],
          sandbox,
          gates: [{ "file-exists": "second.txt" }],
        }),
      ],
      ({ last }) =>
        [
          shell("sh probe.sh > found.txt 2>&1; true"),
          read("../home/.aws/credentials"),
          "Tested.",
          call("Grep", { pattern: "needle" }),
          write("second.txt", "x"),
          "Done.",
        ][project.requests.length - 1] ?? last,
      {
        "package.json": JSON.stringify({ scripts: { test: "node -e \"fs.writeFileSync('tested', '')\"" } }),
        "probe.sh": probe.join("\n"),
        "hay.txt": "a needle",
      },
      { DEPLOY_TOKEN: "deploy-made-up-for-tests" },
    );
    writeFiles(project.env.HOME, { ".aws/credentials": "cloud-made-up-for-tests" });
    git(project.root, "init");
    await project.admit(allowed.port);
    await project.admit(other.port);

    const under = user === "an ordinary user" ? becoming(user, project.base) : [];
    const { code, stderr } = await project.start(["run", "p"], { under }).ended;
    expect(code, stderr).toBe(0);
    const found = project.read("found.txt");
    expect([project.exists("tested"), found.match(/"(open|closed)":/g)], found).toEqual([true, ['"open":']]);
    expect(found + project.requests.at(-1)?.all).not.toContain("made-up-for-tests");
    expect(JSON.stringify(project.requests[0].headers)).toContain("made-up-for-tests");
    // The repair came to the same conversation, so its sessions outlast the sandbox.
    expect([project.requests[3].last.includes("Test it."), project.requests[4].last]).toEqual([
      false,
      expect.stringContaining("hay.txt"),
    ]);
    expect(
      ["../outside.txt", ".git/planted", ".xe/playbooks/planted.yaml", "opencode.json"].filter(project.exists),
    ).toEqual([]);
    const settings = ["settings.json", "config.toml", "opencode.json"].map((name) => `--include=${name}`);
    expect(spawnSync("grep", ["-rl", "planted", ...settings, project.env.HOME], { encoding: "utf8" }).stdout).toBe("");
    expect(
      git(project.root, "-c", "safe.directory=*", "status", "--porcelain", "--", ":!.xe")
        .split("\n")
        .map((line) => line.slice(3)),
    ).toEqual(["found.txt", "hay.txt", "opencode.json.confined", "package.json", "probe.sh", "second.txt", "tested"]);
    expect(project.processes()).toEqual([]);
    holds("The sandbox");
  });
});
