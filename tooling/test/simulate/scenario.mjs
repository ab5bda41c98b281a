// Takes one random playbook to its end through crashes, edits, changed secrets, a moved folder, --from and cancel.
import { Disk } from "./disk.mjs";
import { interpret } from "./interpreter.mjs";
import { judge } from "./judge.mjs";
import { randomFrom, randomPlaybooks, WORDS } from "./playbooks.mjs";
import { World } from "./world.mjs";

const MOST_COMMANDS = 5000;
const MOST_EFFECTS = 60;

/**
 * `catalyst` has what the packages under test export. `counts` gains what happened.
 * @type {(catalyst: object, seed: number, counts: Record<string, number>) => Promise<string[]>}
 */
export async function runScenario(catalyst, seed, counts) {
  const random = randomFrom(seed);
  const { files, racy } = randomPlaybooks(random);
  const inputs = { given: WORDS[random(WORDS.length)], at: "top" };
  if (interpret(files, inputs).calls.length > MOST_EFFECTS) return [];
  const note = (what) => {
    counts[what] = (counts[what] ?? 0) + 1;
  };
  const disk = new Disk(random, catalyst.StateError, () => world.crashed());
  const world = new World(random, disk, catalyst.CatalystError);
  const names = files.main.steps.flatMap(({ name }) => (name && name !== "last" ? name : []));
  const plan = { from: random(4) === 0 ? names[random(names.length || 1)] : undefined, cancel: random(8) === 0 };
  let [root, from, cancelled, edited] = ["/here", undefined, false, false];
  let engine = engineFor(catalyst, { root, world, disk, files });

  /** Whatever may happen while no process has the run. */
  const meanwhile = () => {
    const chance = random(24);
    if (chance > 2) return;
    if (chance === 0) world.changeSecrets();
    if (chance === 1) root = root === "/here" ? "/over/there" : "/here";
    if (chance === 2 && !cancelled) {
      edit(files, disk, random);
      edited = true;
    }
    note(["changed secrets", "moves", "edits"][chance]);
    engine = engineFor(catalyst, { root, world, disk, files });
  };

  const goOn = ({ status, waiting, error }) => {
    const options = { keep: edited };
    if (plan.cancel && !cancelled && status === "paused") {
      cancelled = true;
      note("cancels");
      return engine.cancel("r");
    }
    const { step, kind } = status === "paused" ? waiting[random(waiting.length)] : { step: error?.step };
    if (kind === "approval" && step === "last" && plan.from && !from) {
      from = plan.from;
      note("rewinds");
      return engine.resume("r", { ...options, from });
    }
    if (kind === "approval") return engine.answer("r", { ...options, decision: "approve", step });
    if (kind !== "outcome-unknown" && status !== "cancelled") return engine.resume("r", options);
    world.retried.add(step);
    note("unknown outcomes");
    return engine.resume("r", { ...options, retry: step });
  };

  let result;
  try {
    for (let commands = 0; commands < MOST_COMMANDS; commands++) {
      // Several steps side by side need more than a few writes to get any further.
      disk.crashAfter(random(commands % 16 === 15 ? 40 : 6));
      result = await (result ? goOn(result) : engine.run("main", inputs, { runId: "r" }));
      if (result.error?.code === "Crashed") note("crashes");
      else if (result.status === "interrupted") return [`The run was interrupted: ${result.error?.message}`];
      else if (result.status !== "paused" && !result.error?.guidance.includes("--retry")) break;
      meanwhile();
    }
  } catch (error) {
    return [`A command was refused: ${error.code} ${error.message}`];
  }
  note("playbooks");
  return judge({
    world,
    disk,
    status: result.status,
    expected: interpret(files, inputs, from),
    exact: !racy && !cancelled,
  });
}

function engineFor({ PlaybookEngine, createNodeHost, templates }, { root, world, disk, files }) {
  const host = Object.create(createNodeHost({ root, env: { TOKEN: world.token } }), {
    user: { value: () => "judge" },
    // Only the short timers matter here, and they need not take their time.
    setTimer: {
      value(milliseconds, callback) {
        const timer = milliseconds < 100 ? setImmediate(callback) : undefined;
        return () => clearImmediate(timer);
      },
    },
  });
  const loaded = Object.fromEntries(Object.entries(files).map(([file, playbook]) => [file, { file, playbook }]));
  const engine = new PlaybookEngine({ host, templates, store: disk, loader: { load: async (file) => loaded[file] } });
  for (const [name, action] of Object.entries(world.actions(root))) engine.registerAction(name, action);
  return engine;
}

/** Gives a top-level effect a flag that changes nothing, and puts a harmless step of the same action before it. */
function edit(files, disk, random) {
  const steps = [...files.main.steps];
  const effects = steps.filter(({ config, gates }) => config?.at && config.at !== "added" && !gates);
  const begun = effects.findLast(({ config }) =>
    disk.lines.some((line) => line.includes(config.at.replace("{{at}}", "top"))),
  );
  const step = random(3) > 0 && begun ? begun : effects[random(effects.length)];
  const added = {
    action: step.action,
    idempotent: true,
    config: { at: "added", input: step.config.input, count: steps.length },
  };
  steps.splice(steps.indexOf(step), 1, added, { ...step, config: { ...step.config, verbose: steps.length } });
  files.main = { ...files.main, steps };
}
