import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { CLI, REPOSITORY, tempProject, until } from "@catalyst/test-support";
import { describe, expect, test } from "vitest";

const playbook = (steps: string, more = "") => ({ ".xe/playbooks/it.yaml": `name: it\n${more}\nsteps:\n${steps}` });
const alive = (pid: string) =>
  /^[^Z]/.test(spawnSync("ps", ["-o", "stat=", "-p", pid.trim()], { encoding: "utf8" }).stdout.trim());

describe("the contract", () => {
  test("--json prints exactly one object, and the exit code says how the run ended", async () => {
    const project = tempProject(
      playbook(
        "  - bash: echo noise\n  - display: more\n  - checkpoint: Go?\n  - bash: test -e ok\n  - return: {a: 1}",
      ),
    );
    const paused = await project.catalyst("run", "it", "--json", "--run-id", "r");
    const step = expect.stringMatching(/^checkpoint-/);
    expect(paused.json).toEqual({
      runId: "r",
      status: "paused",
      outputs: {},
      error: null,
      waiting: [{ step, kind: "approval", message: "Go?" }],
      failures: [],
    });
    expect(paused.code).toBe(3);
    expect(paused.stderr).toContain(`catalyst approve r ${paused.json.waiting[0].step}`);
    expect(await project.catalyst("status", "--json")).toMatchObject({ code: 0, json: paused.json });

    const failed = await project.catalyst("approve", "r", "--json");
    expect(failed.code).toBe(1);
    expect(Object.keys(failed.json.error)).toEqual(["code", "message", "guidance", "step"]);
    expect(JSON.parse(project.read(".xe/runs/run-r.json"))).toMatchObject({ status: "failed", playbookName: "it" });

    project.write("ok", "");
    expect(await project.catalyst("resume", "--json")).toMatchObject({
      code: 0,
      json: { status: "completed", outputs: { a: 1 } },
    });
    expect(project.exists(".xe/runs/run-r")).toBe(false);
    expect((await project.catalyst("runs", "--json")).json.runs).toMatchObject([{ runId: "r", status: "completed" }]);
    expect((await project.catalyst("logs", "r")).stdout).toMatch(/noise\n.*more\n.*approved by .*BashCommandFailed/s);
    expect(await project.catalyst("resume", "--json")).toMatchObject({
      code: 2,
      json: { error: { code: "RunNotFound" } },
    });
  });

  test.each([
    [["run", "ti"], "PlaybookNotFound", 'Did you mean "it"'],
    [["run", "it"], "MissingInput", "-i n="],
    [["run", "it", "-i", "n=x"], "InvalidInput", "a number"],
    [["run", "it", "-i", "n=1", "-i", "m=1"], "UnknownInput", '"m"'],
    [["run", "it", "-i", "n"], "InvalidUsage", "name=value"],
    [["run", "it", "-i", "n=1", "--run-id", "../up"], "InvalidRunId", "../up"],
    [["run", "it", "--max-parallel", "0"], "InvalidUsage", "whole number"],
    [["run", "it", "--inputs", "none.json"], "InputsUnreadable", "none.json"],
    [["rnu"], "InvalidUsage", "Did you mean run"],
    [["approve", "nothing"], "RunNotFound", "nothing"],
  ])("%j exits 2 before any step, with %s", async (args, code, words) => {
    const project = tempProject(playbook("  - bash: touch ran", "inputs: [{number: n, required: true}]"));
    const result = await project.catalyst(...args, "--json");
    expect(result).toMatchObject({ code: 2, json: { error: { code } } });
    expect(result.stderr).toContain(words);
    expect(result.stderr).not.toMatch(/^\s+at /m);
    expect(project.exists("ran")).toBe(false);
    expect(
      project.exists(".xe/runs") ? readdirSync(project.path(".xe/runs")).filter((name) => name.startsWith("run-")) : [],
    ).toEqual([]);
  });

  test("flags choose what is logged, and a pipe gets no escape codes", async () => {
    const levels = ["error", "warning", "info", "verbose", "debug", "trace"];
    const project = tempProject(playbook(levels.map((level) => `  - log-${level}: <${level}>`).join("\n")));
    for (const [flags, count] of [
      [["-q"], 1],
      [[], 3],
      [["-v"], 4],
      [["-vvvv"], 6],
      [["--log-level", "WARN"], 2],
    ]) {
      const { output } = await project.catalyst("run", "it", ...flags);
      expect(levels.filter((level) => output.includes(`${level} <${level}>`))).toEqual(levels.slice(0, count));
      expect(output).not.toContain("\x1b");
    }
  });

  test("a closed pipe does not stop the run", async () => {
    const project = tempProject(playbook("  - bash: seq 200000\n  - bash: touch ran"));
    const { status } = spawnSync("bash", ["-c", 'set -o pipefail; node "$0" run it 2>&1 | head -1', CLI], {
      cwd: project.root,
      env: project.env,
    });
    expect([status, project.exists("ran")]).toEqual([0, true]);
  });

  test("output keeps its order in a file and a pipe, however much there is and whoever writes it", async () => {
    const widths = [10, 3000, 3000, 100_000, 10];
    const project = tempProject({
      ...playbook(widths.map((width) => `  - bash: printf '%0${width}d\\n' ${width}`).join("\n")),
      ".xe/playbooks/mixed.yaml": "name: mixed\nsteps: [display: one, shout: {}, display: three]",
      ".xe/actions/shout.mjs": 'export default { async execute() { process.stdout.write("two\\n"); return {}; } };',
    });
    for (const sink of ["> out", "| (sleep 0.2; cat > out)"]) {
      const printed = (name) => {
        spawnSync("bash", ["-c", `node "$0" run ${name} ${sink}`, CLI], { cwd: project.root, env: project.env });
        return project.read("out");
      };
      expect(printed("it").match(/\b\d{10,}$/gm)).toEqual(widths.map((width) => String(width).padStart(width, "0")));
      expect(printed("mixed").match(/\b(one|two|three)$/gm)).toEqual(["one", "two", "three"]);
    }
  });

  test("it finds the project from a subfolder, and runs steps at its root", async () => {
    const project = tempProject({
      ...playbook("  - bash: touch ran\n  - {try: [bash: touch inner], cwd: src}"),
      "src/deep/in.json": "{}",
    });
    expect((await project.start(["run", "it", "--inputs", "in.json"], { cwd: "src/deep" }).ended).code).toBe(0);
    expect([project.exists("ran"), project.exists("src/inner")]).toEqual([true, true]);
  });

  test("parallel output is prefixed by step, and never mixed within a line", async () => {
    const chatter = (id) =>
      `{name: ${id}, bash: "for i in 1 2 3 4 5; do printf ${id}; sleep 0.01; printf '${id}\\\\n'; done"}`;
    const { stdout } = await tempProject(
      playbook(`  - {name: p, parallel: [${chatter("a")}, ${chatter("b")}]}`),
    ).catalyst("run", "it");
    expect(
      stdout
        .split("\n")
        .filter((line) => line.startsWith("["))
        .sort(),
    ).toEqual([...Array(5).fill("[a] aa"), ...Array(5).fill("[b] bb")]);
  });

  test("the example runs to its end", async () => {
    const project = tempProject({ "packages/a/src/a.ts": "one\n// TODO two\n" });
    const { json } = await project.catalyst("run", `${REPOSITORY}/examples/health-check.yaml`, "--json");
    expect(json.outputs).toEqual({ files: 1, lines: 2, report: ".xe/reports/health.md" });
    expect(project.read(json.outputs.report)).toContain("1 open notes");
  });
});

describe("values and processes", () => {
  test("the same bytes arrive in every place of a script, and nothing runs", async () => {
    const value = '-n "it\'s" $(touch pwned) `touch pwned`\n{{x}} \\ *';
    const script = `printf %s {{v}} > bare\nprintf %s "{{v}}" > double\nprintf %s '{{v}}' > single\ncat > here <<END\n{{v}}\nEND`;
    const project = tempProject(playbook(`  - bash: ${JSON.stringify(script)}`, "inputs: [string: v]"));
    await project.catalyst("run", "it", "-i", `v=${value}`);
    expect(["bare", "double", "single", "here"].map(project.read)).toEqual([value, value, value, `${value}\n`]);
    expect(project.exists("pwned")).toBe(false);
  });

  test("a 5 MB output arrives whole in the next step, after a pause too", async () => {
    const project = tempProject(
      playbook(
        "  - {name: big, bash: 'head -c 5000000 /dev/zero | tr \"\\0\" x'}\n  - checkpoint: x\n  - bash: printf %s {{big.stdout}} | wc -c > size",
      ),
    );
    await project.catalyst("run", "it", "-q", "--run-id", "r");
    expect(project.read(".xe/runs/run-r.json").length).toBeLessThan(10_000);
    await project.catalyst("approve", "r");
    expect(project.read("size").trim()).toBe("5000000");
  });

  test("a server in the background lives on, and the CLI does not wait for it", async () => {
    const project = tempProject(playbook("  - bash: sleep 600 & echo $! > pid\n  - bash: cat > stdin"));
    expect((await project.start(["run", "it"], { stdin: "for the CLI" }).ended).code).toBe(0);
    expect([alive(project.read("pid")), project.read("stdin")]).toEqual([true, ""]);
    process.kill(Number(project.read("pid")));
  });

  test("a step that ignores SIGTERM times out, and its whole group is gone before the next", async () => {
    const steps = `  - {name: slow, bash: "trap '' TERM; sleep 600 & echo $! > pid; wait", timeout: 1s, errorPolicy: Continue}
  - bash: ps -o stat= -p $(cat pid) > left || true`;
    const project = tempProject(playbook(steps));
    expect((await project.catalyst("run", "it")).stderr).toContain("BashTimeout");
    expect(project.read("left")).toMatch(/^(Z.*\n)?$/);
  });

  test("a script that loops for ever meets its timeout", async () => {
    const { json } = await tempProject(playbook("  - {script: 'for (;;);', timeout: 500}")).catalyst(
      "run",
      "it",
      "--json",
    );
    expect(json.error.code).toBe("ScriptTimeout");
  });

  test("inputs are the text as typed", async () => {
    const inputs =
      "inputs: [{string: a, default: 1.30}, string: b, string: c, string: url, string: note, boolean: dry-run, list: hosts]";
    const project = tempProject(playbook("  - return: '{{inputs}}'", inputs));
    const given = ["b=007", `c=${"9".repeat(30)}`, "url=a=b", "note=", "dry-run=False", "hosts=a,1", "hosts=b"];
    const { json } = await project.catalyst("run", "it", "--json", ...given.flatMap((pair) => ["-i", pair]));
    expect(json.outputs).toEqual({
      a: "1.30",
      b: "007",
      c: "9".repeat(30),
      url: "a=b",
      note: "",
      "dry-run": false,
      hosts: ["a,1", "b"],
    });
  });
});

describe("locks and time", () => {
  test.each([false, true])("twenty runs race for one lock, and exactly one wins (stale: %s)", async (stale) => {
    const project = tempProject(
      playbook("  - bash: test ! -e die || { rm die; kill -9 $PPID; }\n  - checkpoint: hold", "locks: [deploy]"),
    );
    if (stale) {
      project.write("die", "");
      expect((await project.catalyst("run", "it")).signal).toBe("SIGKILL");
    }
    const results = await Promise.all(Array.from({ length: 20 }, () => project.catalyst("run", "it", "--json")));
    const [winner, ...others] = results.filter(({ code }) => code === 3);
    expect(others).toEqual([]);
    const losers = results
      .filter((result) => result !== winner)
      .map(({ code, json }) => [code, json.error.code, json.error.message.includes(winner.json.runId)]);
    expect(losers).toEqual(Array(19).fill([2, "ResourceLocked", true]));
  });

  test("resumes that race never both run a step", async () => {
    const project = tempProject(playbook("  - bash: test -e ok\n  - bash: echo x >> ran; sleep 0.3"));
    await project.catalyst("run", "it", "--run-id", "r");
    project.write("ok", "");
    const results = await Promise.all(Array.from({ length: 6 }, () => project.catalyst("resume", "r", "--json")));
    expect(project.lines("ran")).toEqual(["x"]);
    expect(results.filter(({ code, json }) => code !== 0 && json.error.code !== "RunLocked")).toEqual([]);
  });

  test("another process's approval and cancel reach a live run, which stops its child and frees its lock", async () => {
    const steps =
      "  - parallel:\n    - bash: echo $$ > pid; sleep 600\n    - try: [checkpoint: x, bash: touch approved]\nfinally: [bash: touch tidied]";
    const project = tempProject(playbook(steps, "locks: [one]"));
    const running = project.start(["run", "it", "--run-id", "r", "--json"]);
    await until(
      async () => project.lines("pid").length && (await project.catalyst("status", "r", "--json")).json.waiting.length,
    );
    expect((await project.catalyst("approve", "r", "--json")).json.status).toBe("running");
    await until(() => project.exists("approved"));
    expect(await project.catalyst("cancel", "r", "--json")).toMatchObject({ code: 0, json: { status: "cancelled" } });
    expect((await running.ended).json.status).toBe("cancelled");
    expect([alive(project.read("pid")), project.exists("tidied")]).toEqual([false, true]);
    project.write("other.yaml", "name: other\nlocks: [one]\nsteps: [display: x]");
    expect((await project.catalyst("run", "other.yaml")).code).toBe(0);
  });

  test("resume --due takes up only the runs whose time has come", async () => {
    const project = tempProject(
      playbook(
        "  - {checkpoint: x, default: continue, timeout: '{{after}}'}\n  - wait: 1ms",
        "inputs: [string: after]",
      ),
    );
    await project.catalyst("run", "it", "--run-id", "later", "-i", "after=1d");
    const { json } = await project.catalyst("run", "it", "--run-id", "soon", "-i", "after=2s", "--json");
    await until(() => Date.now() > Date.parse(json.waiting[0].until));
    expect(await project.catalyst("resume", "--due", "--json")).toMatchObject({
      code: 0,
      json: { runs: [{ runId: "soon", status: "completed" }] },
    });

    expect((await project.catalyst("prune", "--days", "0", "--json")).json).toMatchObject({ removed: 1 });
    expect((await project.catalyst("runs", "--json")).json.runs).toMatchObject([{ runId: "later", status: "paused" }]);
  });

  test("a failed gate carries the command's output, and file gates check files", async () => {
    const gates =
      "[file-exists: out, file-not-empty: out, directory-not-empty: ., bash: 'echo 2 tests failed; exit 1']";
    const project = tempProject(playbook(`  - {name: build, bash: touch out, gates: ${gates}}`));
    expect((await project.catalyst("run", "it", "--json")).json.error).toMatchObject({
      code: "GateFailed",
      step: "build",
      message: expect.stringContaining("file-not-empty: out"),
    });
    project.write("out", "x");
    expect((await project.catalyst("resume", "--json")).json.error.message).toContain("2 tests failed");
  });
});
