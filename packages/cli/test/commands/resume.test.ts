import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { CLI, CORPUS, REPOSITORY, tempProject, until } from "@catalyst/test-support";
import { describe, expect, onTestFinished, test } from "vitest";

const alive = (pid: string) =>
  /^[^Z]/.test(spawnSync("ps", ["-o", "stat=", "-p", pid.trim()], { encoding: "utf8" }).stdout.trim());
const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile());

const shipEachHost = (keys = "") => ({
  "ship.yaml":
    "name: ship\nsteps:\n  - bash: echo build >> log\n  - {name: child, playbook: ./hosts.yaml}\n  - bash: echo announce >> log",
  "hosts.yaml": `name: hosts
steps:
  - name: deploy
    for-each: host
    in: [web1, web2, web3]
    steps:
      - name: upload
        ${keys}
        bash: |
          echo {{host}} >> log
          if [ {{host}} = web2 ] && [ ! -e pid ]; then sleep 600 & echo $! > pid; wait; fi`,
});

async function stoppedAtWeb2(signal, keys?: string) {
  const project = tempProject(shipEachHost(keys));
  const { child, ended } = project.start(["run", "ship.yaml", "--run-id", "r", "--json"]);
  await until(() => project.lines("pid").length);
  child.kill(signal);
  return { project, stopped: await ended };
}

describe("signals", () => {
  test.each([
    ["--retry", ["build", "web1", "web2", "web2", "web3", "announce"]],
    ["--skip", ["build", "web1", "web2", "web3", "announce"]],
  ])("a run killed inside a loop inside a child waits at that step until %s", async (flag, log) => {
    const { project } = await stoppedAtWeb2("SIGKILL");
    expect((await project.catalyst("status", "--json")).json.status).toBe("interrupted");
    expect((await project.catalyst("runs")).stdout).toContain("interrupted");
    expect(alive(project.read("pid"))).toBe(true);

    const waiting = await project.catalyst("resume", "--json");
    expect(waiting).toMatchObject({
      code: 3,
      json: { waiting: [{ step: "child/deploy/1/upload", kind: "outcome-unknown" }] },
    });
    expect(alive(project.read("pid"))).toBe(false);
    expect((await project.catalyst("resume", flag, "upload")).code).toBe(0);
    expect(project.lines("log")).toEqual(log);
  });

  test("an idempotent step that was killed simply runs again", async () => {
    const { project } = await stoppedAtWeb2("SIGKILL", "idempotent: true");
    expect((await project.catalyst("resume")).code).toBe(0);
    expect(project.lines("log")).toEqual(["build", "web1", "web2", "web2", "web3", "announce"]);
  });

  test.each([
    ["SIGINT", 130],
    ["SIGTERM", 143],
  ])("%s stops the children, exits %i and says how to go on", async (signal, code) => {
    const { project, stopped } = await stoppedAtWeb2(signal, "errorPolicy: Continue");
    expect(stopped).toMatchObject({
      code,
      json: { status: "interrupted" },
      stderr: expect.stringContaining("catalyst resume r"),
    });
    expect(alive(project.read("pid"))).toBe(false);
    expect((await project.catalyst("resume", "--skip", "child/deploy/1/upload")).code).toBe(0);
  });

  test("a second Ctrl-C ends at once, without waiting for a child that ignores the first", async () => {
    const project = tempProject({
      "it.yaml": "name: it\nsteps:\n  - bash: trap 'touch asked' TERM; echo $$ > pid; while :; do sleep 0.05; done",
    });
    const { child, ended } = project.start(["run", "it.yaml"]);
    await until(() => project.lines("pid").length);
    child.kill("SIGINT");
    await until(() => project.exists("asked"));
    child.kill("SIGINT");
    expect(await ended).toMatchObject({ code: 130, stdout: "" });
    await until(() => !alive(project.read("pid")));
  });

  /** Sends the first signal, and the others while the step cleans up. That ends once the file `go` is there. */
  async function signalledWhileCleaning([first, ...later]: NodeJS.Signals[]) {
    const project = tempProject({
      "it.yaml": `name: it
steps:
  - grace: 5m
    bash: |
      trap 'touch asked; until [ -e go ]; do sleep 0.05; done; touch cleaned; exit 1' INT TERM
      echo $$ > pid; while :; do sleep 0.05; done`,
    });
    const { child, ended } = project.start(["run", "it.yaml", "--json"]);
    await until(() => project.lines("pid").length);
    child.kill(first);
    await until(() => project.exists("asked"));
    for (const signal of later) {
      child.kill(signal);
      // Two of a kind that arrive together count as one.
      await sleep(300);
    }
    return { project, ended };
  }

  test.each([
    ["SIGINT SIGTERM", 130],
    ["SIGTERM SIGHUP", 143],
    ["SIGHUP SIGHUP", 129],
  ])("%s is one request to stop, and leaves a step its grace", async (signals, code) => {
    const { project, ended } = await signalledWhileCleaning(signals.split(" "));
    writeFileSync(join(project.root, "go"), "");
    expect(await ended).toMatchObject({ code, json: { status: "interrupted" } });
    expect(project.exists("cleaned")).toBe(true);
  });

  test.each([
    ["SIGTERM SIGTERM", 143],
    ["SIGTERM SIGINT", 130],
    ["SIGINT SIGTERM SIGTERM", 143],
  ])("%s ends at once", async (signals, code) => {
    const { project, ended } = await signalledWhileCleaning(signals.split(" "));
    expect(await ended).toMatchObject({ code, stdout: "" });
    await until(() => !alive(project.read("pid")));
  });

  test("a loop of steps that do no I/O still hears Ctrl-C", async () => {
    const project = tempProject({
      "it.yaml": "name: it\nsteps: [bash: touch began, {loop: [{var: a, value: 1}], max: 1000000000}]",
    });
    const { child, ended, seen } = project.start(["run", "it.yaml"]);
    await until(() => seen.stderr.includes("✓"));
    child.kill("SIGINT");
    expect((await ended).code).toBe(130);
  });

  test("real runs that are killed at random moments, amid git's commands, end as if they had not been", async () => {
    const soak = spawn(process.execPath, [join(REPOSITORY, "tooling/soak/main.mjs"), "--kills", "60", "--seed", "1"]);
    let output = "";
    for (const stream of [soak.stdout, soak.stderr])
      stream.on("data", (text) => {
        output += text;
      });
    expect([(await once(soak, "close"))[0], output]).toEqual([0, expect.stringMatching(/^6\d kills/)]);
  }, 600_000);
});

describe("stored runs", () => {
  test("a paused run that was committed goes on in another clone, at another path", async () => {
    const steps =
      "[{var: notes, value: 'xe://notes.md'}, {name: a, bash: seq 30000}, checkpoint: x, bash: 'cat {{notes}} > copy; printf %s {{a.stdout}} | tail -1 >> copy']";
    const first = tempProject({ ".xe/playbooks/it.yaml": `name: it\nsteps: ${steps}\n`, ".xe/notes.md": "notes\n" });
    await first.catalyst("run", "it", "--run-id", "r");
    expect(first.read(".xe/runs/run-r/journal.jsonl")).not.toContain(first.root);
    const git = (cwd, ...args) =>
      execFileSync(
        "git",
        ["-c", "user.name=t", "-c", "user.email=t@example.test", "-c", "core.autocrlf=true", ...args],
        { cwd, env: first.env, stdio: "pipe" },
      );
    for (const args of [["init"], ["add", "-A"], ["commit", "-m", "pause"]]) git(first.root, ...args);
    const second = tempProject();
    git(second.root, "clone", first.root, ".");
    rmSync(first.root, { recursive: true });
    expect((await second.catalyst("approve", "r")).code).toBe(0);
    expect(second.read("copy")).toBe("notes\r\n30000\n");
  });

  test.skipIf(!existsSync(CORPUS))(
    "a run that the original Catalyst saved is listed, and resumes after its completed steps",
    async () => {
      const saved = "run-20261225-093547-765.json";
      const read = (name) => readFileSync(join(CORPUS, "catalyst", name));
      const project = tempProject({
        ".xe/playbooks/deploy.yaml": read("deploy.yaml"),
        [`.xe/runs/${saved}`]: read(saved),
      });
      expect((await project.catalyst("runs")).stdout).toMatch(/20261225-093547-765 +deploy +failed/);
      expect((await project.catalyst("status", "--json")).json).toMatchObject({
        status: "failed",
        error: { step: "optional-lint" },
      });
      const { code, output } = await project.catalyst("resume");
      expect([code, project.exists("tries")]).toEqual([0, false]);
      expect(output).toContain("deployed\ncleanup");
      expect(output).not.toMatch(/caught|should be seen/);
    },
  );
});

describe("damage", () => {
  const JOURNAL = ".xe/runs/run-r/journal.jsonl";
  const paused = async () => {
    const project = tempProject({
      "it.yaml":
        "name: it\nsteps: [{name: a, bash: 'echo a >> log; seq 30000'}, checkpoint: x, bash: 'printf %s {{a.stdout}} | tail -1 >> log']",
    });
    await project.catalyst("run", "it.yaml", "--run-id", "r", "-q");
    return project;
  };
  const swap = (change) => (project) => {
    const whole = project.read(JOURNAL);
    project.write(JOURNAL, change(whole));
    return () => project.write(JOURNAL, whole);
  };

  test.each([
    [
      "a changed byte",
      swap((text) =>
        text.replace('"action":"bash","name"', '"action":"bish","name"').replace('"type":"result"', '"type":"resulT"'),
      ),
      /line \d+/i,
    ],
    ["a newer format", swap((text) => text.replace(/("version":)1/, "$12")), /upgrade|newer/i],
    [
      "a missing blob",
      (project) => {
        const [blob] = filesIn(project.path(".xe/runs/run-r")).filter((path) => path.includes("blobs"));
        renameSync(blob, project.path("aside"));
        return () => renameSync(project.path("aside"), blob);
      },
      /blob/i,
    ],
  ])("%s is refused, destroys nothing, and the run goes on once it is mended", async (_name, damage, words) => {
    const project = await paused();
    const mend = damage(project);
    const before = project.read(JOURNAL);
    const refused = await project.catalyst("approve", "r", "--json");
    expect(refused).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(words),
      json: { error: { guidance: expect.stringMatching(/\w/) } },
    });
    expect(project.read(JOURNAL)).toBe(before);
    mend();
    expect((await project.catalyst("approve", "r")).code).toBe(0);
    expect(project.lines("log")).toEqual(["a", "30000"]);
  });

  const canMount = spawnSync("unshare", ["-m", "mount", "-t", "tmpfs", "none", "/mnt"]).status === 0;
  const onSmallDisk = (project, script) =>
    spawnSync(
      "unshare",
      [
        "-m",
        "bash",
        "-c",
        `mount -t tmpfs -o size=300k none .xe/runs; catalyst() { node "$0" "$@" --json -q | tr -d '\\n'; echo; }; ${script}`,
        CLI,
      ],
      { cwd: project.root, env: project.env, encoding: "utf8" },
    )
      .stdout.trim()
      .split("\n")
      .map((line) => JSON.parse(line));

  test.skipIf(!canMount).each([
    ["the journal", "head -c 400k /dev/zero > .xe/runs/filler; true"],
    ["a log", "seq 200000"],
  ])("a disk too full for %s interrupts the run, unseen by catch, and it goes on once there is room", (_name, fill) => {
    const steps = `[bash: echo a >> log, {bash: '${fill}', idempotent: true}, {for-each: n, in: '\${{ "x".repeat(40).split("") }}', steps: [{bash: 'true', idempotent: true}]}, bash: echo b >> log]`;
    const project = tempProject({
      ".xe/runs/.keep": "",
      "it.yaml": `name: it\nsteps: ${steps}\ncatch: [{code: default, steps: [bash: echo caught >> log]}]`,
    });
    const [full, resumed] = onSmallDisk(
      project,
      "catalyst run it.yaml --run-id r; mount -o remount,size=20m .xe/runs; catalyst resume r",
    );
    expect(full).toMatchObject({
      status: "interrupted",
      error: { message: expect.stringMatching(/space|full/i), guidance: expect.stringMatching(/free|space|room/i) },
    });
    expect(resumed.status).toBe("completed");
    expect(project.lines("log")).toEqual(["a", "b"]);
  });

  test.skipIf(!canMount)("a read-only folder is refused, and the run goes on once it can be written", () => {
    const project = tempProject({ ".xe/runs/.keep": "", "it.yaml": "name: it\nsteps: [checkpoint: x]" });
    const remount = (mode) => `mount -o remount,${mode} .xe/runs`;
    const results = onSmallDisk(
      project,
      `catalyst run it.yaml --run-id r; ${remount("ro")}; catalyst approve r; ${remount("rw")}; catalyst approve r`,
    );
    expect(results).toMatchObject([
      { status: "paused" },
      { status: "paused", error: { message: expect.stringMatching(/read-only/i) } },
      { status: "completed" },
    ]);
  });
});

test("after a run that prints a secret in every way, no file and no output has it", async () => {
  const token = 'tok/en+"quoted" 9f8e7d6c5b4a';
  const project = tempProject(
    {
      "it.yaml": `name: it
secrets: [TOKEN]
inputs: [{string: key, secret: true}]
steps:
  - {name: made, bash: 'echo made-$((6*7))-by-a-step', secret: true, idempotent: true}
  - name: printed
    bash: |
      echo {{TOKEN}} {{key}} {{made.stdout}}; echo "$TOKEN" >&2
      for pad in "" a ab; do printf %s "$pad$TOKEN" | base64; done
      printf %s "\${TOKEN:0:9}"; sleep 0.1; echo "\${TOKEN:9}"
  - script: console.log(encodeURIComponent(get("TOKEN")), JSON.stringify([get("TOKEN")]))
  - {log-warning: "\${{ TOKEN.toUpperCase() }}", data: {k: "{{key}}"}}
  - checkpoint: Use {{TOKEN}}?
  - bash: printf %s {{printed.stdout}} | head -1 > ../kept
  - {bash: 'echo {{TOKEN}}; exit 1', errorPolicy: Continue}
  - {throw: Leak, message: "{{key}}", errorPolicy: Continue}
  - return: {all: "{{printed.stdout}}"}`,
    },
    { TOKEN: token },
  );
  const key = ["-i", "key=input-0a1b2c3d"];
  let seen = "";
  for (const args of [
    ["run", "it.yaml", "--run-id", "r", "-vvvv", ...key],
    ["status"],
    ["approve", "r", "-vvvv", "--json", ...key],
    ["logs", "r"],
    ["logs", "r", "--json"],
    ["runs", "--json"],
  ]) {
    seen += (await project.catalyst(...args)).output;
  }
  expect(project.read("../kept")).toBe(`${token} input-0a1b2c3d made-42-by-a-step\n`);
  seen += filesIn(project.path(".xe")).map((path) => readFileSync(path, "utf8"));
  const encoded = ["", "a", "ab"].map((pad) =>
    Buffer.from(pad + token)
      .toString("base64")
      .slice(4, -4),
  );
  for (const form of ["9f8e7d6c5b4a", "9F8E7D6C5B4A", "0a1b2c3d", "made-42", ...encoded])
    expect(seen).not.toContain(form);
  expect(seen).toContain("***");
});

test("a value that doubles for ever meets its limit", async () => {
  const steps = "[{var: a, value: x}, {loop: [{var: a, value: '{{a}}{{a}}'}], max: 99}]";
  const project = tempProject({
    ".xe/config.yaml": "limits: {valueBytes: 100000}",
    "it.yaml": `name: it\nsteps: ${steps}`,
  });
  expect((await project.catalyst("run", "it.yaml", "--json")).json.error.code).toBe("ValueTooLarge");
});

describe("under a memory cap of 512 MB", () => {
  /** Runs a playbook, and fails if the process's resident memory ever passed the cap. */
  async function capped(source: string, ...args: string[]) {
    const project = tempProject({
      "it.yaml": source,
      "peak.cjs":
        'process.on("exit", () => require("fs").writeFileSync("peak", String(process.resourceUsage().maxRSS)))',
    });
    const env = { NODE_OPTIONS: `--max-old-space-size=400 --require ${project.path("peak.cjs")}` };
    const result = await project.start(["run", "it.yaml", "--json", "-q", ...args], { env }).ended;
    expect(Number(project.read("peak"))).toBeLessThan(512 * 1024);
    return { ...result, project };
  }
  const bomb = Array.from(
    { length: 12 },
    (_, level) =>
      `  - {var: v${level}, value: &a${level} [${Array(10)
        .fill(level ? `*a${level - 1}` : "x")
        .join(", ")}]}`,
  );

  test.each([
    ["an alias bomb", `name: it\nsteps:\n${bomb.join("\n")}`, /playbookNodes/],
    [
      "nesting 10,000 deep",
      `name: it\nsteps: [{var: a, value: ${"[".repeat(10_000)}${"]".repeat(10_000)}}]`,
      /nesting/,
    ],
    ["millions of tiny nodes", `name: it\nsteps: [{var: a, value: [${"1,".repeat(4_900_000)}1]}]`, /playbookNodes/],
    ["a file of 11 MB", `name: it\nsteps: [display: x]\n#${"x".repeat(11 << 20)}`, /playbookBytes/],
    ["endless recursion", "name: it\nsteps: [{function: f, steps: [f: ~]}, f: ~]", /callDepth/],
    ["a regex in an expression", `name: it\nsteps: [display: '\${{ /^(a+)+$/.test("${"a".repeat(60)}!") }}']`, /limit/],
    [
      "a regex in an input's rule",
      `name: it\ninputs: [{string: a, default: ${"a".repeat(60)}!, validation: [regex: '^(a+)+$']}]\nsteps: [display: x]`,
      /limit/,
    ],
  ])("%s meets its limit", async (_name, source, limit) => {
    const { code, json } = await capped(source);
    expect([1, 2]).toContain(code);
    expect(`${json.error.message} ${json.error.guidance}`).toMatch(limit);
  });

  test("an endless HTTP body is refused", async () => {
    const chunk = Buffer.alloc(1 << 20, "x");
    const server = createServer((_request, response) => {
      const pour = (error?) => error || response.write(chunk, pour);
      pour();
    }).listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const { json } = await capped(`name: it\nsteps: [http-get: "http://127.0.0.1:${server.address().port}/"]`);
    expect(`${json.error.message} ${json.error.guidance}`).toContain("valueBytes");
  });

  test("a step that prints 1 GB completes, and using its output names the log", async () => {
    const { json, project } = await capped(
      "name: it\nsteps: [{name: big, bash: 'yes | head -c 1G'}, display: '{{big.exitCode}}', display: '{{big.stdout}}']",
    );
    expect(json.error.code).toBe("ValueTooLarge");
    const log = /\.xe\/\S+\.stdout\.log/.exec(`${json.error.message} ${json.error.guidance}`)[0];
    expect(statSync(project.path(log)).size).toBe(1 << 30);
  });
});
