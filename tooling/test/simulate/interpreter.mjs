// What a random playbook means, worked out with no journal and no code of the engine's.

/** In a text these stand for a secret, for having been made from one, and for the project's `.xe` folder. */
export const [SECRET, MADE_FROM_SECRET, FOLDER] = ["§", "‡", "®"];
const DONE = { status: "completed" };

/**
 * Gives the run's status and each effect that it makes, with its input. With `from`, the top-level steps from that one up
 * to the last checkpoint are done twice.
 * @type {(files: object, inputs: object, from?: string) => { status: string, calls: { at: string, input: string }[] }}
 */
export function interpret(files, inputs, from) {
  const calls = [];
  const times = new Map();
  const functions = new Map();

  const read = (path, variables) => path.split(".").reduce((value, key) => value[key], variables);
  const fill = (text, variables) =>
    String(text)
      .replace("xe://", `${FOLDER}/`)
      .replace(/\{\{(.*?)\}\}/g, (_, path) => read(path, variables));
  const holds = (condition, variables) =>
    typeof condition === "string" ? variables[condition.split(" ")[0]] === Number(condition.at(-1)) : condition;

  function effect({ at, input, gives, fails }, variables) {
    if (at === "added") return DONE;
    const call = { at: fill(at, variables), input: fill(input, variables) };
    calls.push(call);
    times.set(call.at, (times.get(call.at) ?? 0) + 1);
    if (fails === "always" || (fails === "odd" && times.get(call.at) % 2 === 1)) return { status: "failed" };
    const mark = call.input.includes(SECRET) || call.input.includes(MADE_FROM_SECRET) ? MADE_FROM_SECRET : "";
    return { status: "completed", value: gives === "echo" ? call.input : gives + mark };
  }

  function block(steps, variables) {
    for (const one of steps ?? []) {
      const outcome = step(one, variables);
      if (outcome.status !== "completed") return outcome;
    }
    return DONE;
  }

  function rounds(count, variables, steps, localsOf) {
    for (let index = 0; index < count; index++) {
      const outcome = block(steps, Object.assign(variables, localsOf(index)));
      if (outcome.status !== "completed") return outcome.status === "break" ? DONE : outcome;
    }
    return DONE;
  }

  const together = (outcomes) => outcomes.find(({ status }) => status === "failed") ?? DONE;
  const called = (outcome) => (outcome.status === "returned" ? { ...outcome, status: "completed" } : outcome);
  const filled = (map, variables) =>
    Object.fromEntries(Object.entries(map).map(([key, text]) => [key, fill(text, variables)]));

  const actions = {
    once: effect,
    again: effect,
    traced: effect,
    vault: () => ({ status: "completed", value: { word: SECRET, count: SECRET, key: SECRET } }),
    checkpoint: () => DONE,
    wait: () => DONE,
    throw: () => ({ status: "failed" }),
    return: (config, variables) => ({ status: "returned", value: filled(config, variables) }),
    if: (config, variables) => block(config.condition ? config.then : config.else, variables),
    parallel: ({ steps }, variables) => together(steps.map((one) => step(one, variables))),
    loop: ({ steps, index }, variables) => rounds(2, variables, steps, (at) => ({ [index]: at })),
    playbook: ({ name, inputs: given }, variables) => playbook(name, filled(given, variables)),
    var({ name, value }, variables) {
      variables[name] = fill(value, variables);
      return DONE;
    },
    function({ name, steps }) {
      functions.set(name, steps);
      return DONE;
    },
    "for-each"({ item, index, in: list, steps, maxParallel }, variables) {
      const items = list.map((one) => fill(one, variables));
      const localsOf = (at) => ({ [item]: items[at], [index]: at });
      if (!maxParallel) return rounds(items.length, variables, steps, localsOf);
      return together(items.map((_, at) => block(steps, { ...variables, ...localsOf(at) })));
    },
    try(config, variables) {
      let outcome = block(config.steps, variables);
      if (outcome.status === "failed" && config.catch) outcome = block(config.catch[0].steps, variables);
      return afterFinally(outcome, block(config.finally, variables));
    },
  };

  const afterFinally = (before, last) => (last.status === "completed" || before.status === "failed" ? before : last);

  function step({ action, config, name, when, gates, errorPolicy }, variables) {
    if (when !== undefined && !holds(when, variables)) return DONE;
    const attempt = () => {
      if (!actions[action]) return called(block(functions.get(action), { ...variables, ...filled(config, variables) }));
      const outcome = actions[action](config, variables);
      if (outcome.status === "completed") block(gates, variables);
      return outcome;
    };
    const before = { ...variables };
    let outcome = attempt();
    if (outcome.status === "failed" && errorPolicy?.default) {
      Object.assign(variables, before);
      outcome = attempt();
    }
    if (outcome.status === "failed" && errorPolicy === "Continue") outcome = DONE;
    if (outcome.status === "failed" && errorPolicy === "Break") outcome = { status: "break" };
    if (name) variables[name] = outcome.value;
    return outcome;
  }

  function playbook(name, given, again) {
    const { steps, finally: last } = files[name];
    const variables = { TOKEN: SECRET, ...given };
    const [start, end] = [again, "last"].map((wanted) => steps.findIndex((one) => one.name === wanted));
    let outcome = block(steps.slice(0, again ? start : 0), variables);
    if (again && outcome.status === "completed") outcome = block(steps.slice(start, end), { ...variables });
    if (outcome.status === "completed") outcome = block(steps.slice(again ? start : 0), variables);
    return called(afterFinally(outcome, block(last, variables)));
  }

  return { status: playbook("main", inputs, from).status, calls };
}
