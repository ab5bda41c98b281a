import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { data, Evaluator, Lexer, Parser } from "@actions/expressions";
import { load } from "js-yaml";
import { onTestFinished } from "vitest";
import { git } from "../git.js";
import { CLI, REPOSITORY } from "../paths.js";
import type { hostedProject } from "./hosted-project.js";
import { ACTIONS_TOKEN } from "./server.js";

type Hosted = Awaited<ReturnType<typeof hostedProject>> & { under?: string[] };

/** Evaluates with GitHub's own library. */
function evaluate(expression: string, contexts: object) {
  const parsed = new Parser(new Lexer(expression).lex().tokens, Object.keys(contexts), []).parse();
  const value = new Evaluator(parsed, JSON.parse(JSON.stringify(contexts), data.reviver)).evaluate();
  return JSON.parse(JSON.stringify(value, data.replacer));
}

const filled = (text, contexts) =>
  String(text).replace(/\$\{\{(.*?)\}\}/gs, (_, inner) => String(evaluate(inner, contexts) ?? ""));
const allFilled = (map = {}, contexts) =>
  Object.fromEntries(Object.entries(map).map(([key, text]) => [key, filled(text, contexts)]));

/**
 * Runs the default branch's workflow for an event as a runner would: its conditions, and its own and our action's commands,
 * in a fresh clone with a fresh HOME. The actions that fetch tools do nothing, and the cache holds the built command.
 */
export function actionsRunner(project: Hosted, secrets: Record<string, string>) {
  let count = 0;
  // A job has only the keys that its workflow gives it.
  const machine = Object.fromEntries(Object.entries(project.env).filter(([name]) => !/_(KEY|TOKEN)$/.test(name)));

  function start({ name, payload }, { id = String(1000 + count), attempt = 1 } = {}) {
    const folder = join(project.base, `job-${++count}`);
    const [workspace, home] = [join(folder, "app"), join(folder, "home")];
    cpSync(project.env.HOME, home, { recursive: true });
    mkdirSync(workspace);
    writeFileSync(join(folder, "event.json"), JSON.stringify(payload));
    const env = {
      ...machine,
      ...{ HOME: home, CI: "true", GITHUB_ACTIONS: "true", GITHUB_RUN_ID: id, GITHUB_RUN_ATTEMPT: String(attempt) },
      ...{ GITHUB_EVENT_NAME: name, GITHUB_EVENT_PATH: join(folder, "event.json"), GITHUB_ACTION_PATH: REPOSITORY },
      ...{
        GITHUB_OUTPUT: join(folder, "output"),
        GITHUB_PATH: join(folder, "path"),
        RUNNER_OS: "Linux",
        RUNNER_ARCH: "X64",
      },
    };
    const github = { event_name: name, event: payload, token: ACTIONS_TOKEN };
    const job = { id, workspace, used: [], output: "", child: undefined };

    async function runCommand(step, contexts) {
      for (const file of [env.GITHUB_OUTPUT, env.GITHUB_PATH]) writeFileSync(file, "");
      const [program, ...args] = [
        ...(project.under ?? []),
        "bash",
        "--noprofile",
        "--norc",
        "-eo",
        "pipefail",
        "-c",
        step.run,
      ];
      const child = spawn(program, args, {
        cwd: workspace,
        env: { ...env, ...allFilled(step.env, contexts) },
        stdio: ["ignore", "pipe", "pipe"],
      });
      job.child = child;
      for (const stream of [child.stdout, child.stderr])
        stream.on("data", (text) => Object.assign(job, { output: job.output + text }));
      const [code] = await once(child, "close");
      const linesOf = (file) => readFileSync(file, "utf8").split("\n").filter(Boolean);
      env.PATH = [...linesOf(env.GITHUB_PATH), env.PATH].join(delimiter);
      return { code, outputs: Object.fromEntries(linesOf(env.GITHUB_OUTPUT).map((line) => line.split(/=(.*)/))) };
    }

    async function runAction({ uses, with: given }, contexts) {
      const inputs = allFilled(given, contexts);
      job.used.push(uses);
      if (uses.startsWith("actions/checkout"))
        git(workspace, "clone", "--branch", inputs.ref, `file://${project.bare}`, ".");
      if (uses.startsWith("actions/cache/restore")) {
        for (const part of ["bin", "lib"]) mkdirSync(join(inputs.path, part), { recursive: true });
        symlinkSync(CLI, join(inputs.path, "bin", "catalyst"));
        return { code: 0, outputs: { "cache-hit": "true" } };
      }
      if (!uses.includes("/catalyst@")) return { code: 0, outputs: {} };
      const action = load(readFileSync(join(REPOSITORY, "action.yml"), "utf8"));
      const defaults = Object.fromEntries(Object.entries(action.inputs).map(([key, input]) => [key, input.default]));
      return { code: await runSteps(action.runs.steps, { github, inputs: { ...defaults, ...inputs } }), outputs: {} };
    }

    async function runSteps(steps, outer) {
      const contexts = { ...outer, steps: {} };
      for (const step of steps) {
        if (step.if && !evaluate(step.if, contexts)) continue;
        const { code, outputs } = await (step.run ? runCommand(step, contexts) : runAction(step, contexts));
        if (code !== 0) return code;
        contexts.steps[step.id] = { outputs };
      }
      return 0;
    }

    async function runJob() {
      const { on, jobs } = load(project.show("main:.github/workflows/catalyst.yml"));
      const listens = name in on && (on[name]?.types?.includes(payload.action) ?? true);
      const contexts = { github, secrets, vars: {} };
      if (!listens || !evaluate(jobs.catalyst.if, contexts)) return "skipped";
      project.repo.jobs[id] = "in_progress";
      const code = await runSteps(jobs.catalyst.steps, contexts);
      project.repo.jobs[id] = "completed";
      return code;
    }
    onTestFinished(() => void job.child?.kill("SIGKILL"));
    return Object.assign(job, { ended: runJob().then((code) => ({ ...job, code })) });
  }
  return { start, run: (...args: Parameters<typeof start>) => start(...args).ended };
}
