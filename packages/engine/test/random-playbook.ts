import { CatalystError } from "@catalyst/definition";

export function randomFrom(seed: number) {
  let state = seed;
  return (below: number) => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) % below;
  };
}

/** A playbook and its children, built from every flow. Each value is made from earlier ones, so a lost write shows. */
export function randomPlaybooks(seed: number): Record<string, string> {
  const random = randomFrom(seed);
  const pick = (list) => list[random(list.length)];
  const files = {};
  let count = 0;

  const read = (names) =>
    `\${{ JSON.stringify([${[pick(names), names.at(-1)].map((name) => `get('${name}')`)}]).slice(-60) }}`;
  const effect = (names, more = {}) => ({
    [pick(["once", "once", "again", "traced"])]: { id: `e${count++}`, input: read(names), ...more },
  });
  const block = (names, depth) => Array.from({ length: 1 + random(depth > 1 ? 2 : 4) }, () => step(names, depth + 1));
  /** Steps whose writes do not meet. */
  const branches = (names, depth) => {
    const seen = [0, 1, 2].map(() => [...names]);
    const steps = seen.map((own) => step(own, depth + 1));
    names.push(...seen.flatMap((own) => own.slice(names.length)));
    return steps;
  };

  const effects = [
    (names) => effect(names),
    (names) => effect(names),
    (names) => ({ var: `v${count++}`, value: read(names) }),
    (names) => ({ ...effect(names), when: `${read(names).slice(3, -2)}.length % 2 == 0` }),
    (names) => ({ ...effect(names), gates: [effect(names)] }),
    (names) => ({ ...effect(names, { fails: "always" }), errorPolicy: random(12) ? "Continue" : "Stop" }),
    (names) => ({
      ...effect(names, { fails: "first" }),
      errorPolicy: { default: { retryCount: 1, delay: random(2) } },
    }),
    (names) => ({ checkpoint: read(names) }),
    () => ({ wait: 1 }),
  ];
  const flows = [
    (names, depth) => ({
      if: `${read(names).slice(3, -2)}.length % 3 > 0`,
      then: block(names, depth),
      else: block(names, depth),
    }),
    (names, depth) => {
      const item = `i${count++}`;
      const inner = [...names, item];
      const total = { var: `t${count++}`, value: `\${{ (get('t${count - 1}') ?? '') + ${item} }}` };
      names.push(total.var);
      return { "for-each": item, in: ["a", "b"], steps: [...block(inner, depth), total] };
    },
    (names, depth) => ({
      "for-each": `i${count}`,
      in: [1, 2, 3],
      maxParallel: 1 + random(3),
      steps: block([...names, `i${count++}`], depth),
    }),
    (names, depth) => ({ loop: block(names, depth), index: "round", until: "round == 1", max: 3 }),
    (names, depth) => ({ parallel: branches(names, depth) }),
    (names, depth) => {
      const steps = branches(names, depth).map((one) => ({ ...one, dependsOn: [] }));
      return { try: [...steps, { ...effect([steps[0].name]), name: `s${count++}`, dependsOn: [steps[0].name] }] };
    },
    (names, depth) => ({
      try: [...block(names, depth), pick([{ throw: "Thrown" }, effect(names, { fails: "always" }), effect(names)])],
      catch: [{ code: "default", steps: [{ var: `v${count++}`, value: "{{$error.code}}" }, ...block(names, depth)] }],
      finally: block(names, depth),
    }),
    (names, depth) => {
      const name = `f${count++}`;
      const inner = [...names, "given"];
      const steps = [...block(inner, depth), { return: read(inner) }];
      return {
        if: true,
        then: [
          { function: name, inputs: [{ string: "given" }], steps },
          { name: note(names), [name]: [read(names.slice(0, -1))] },
        ],
      };
    },
    (names, depth) => ({ playbook: playbook(`child${count++}`, depth), inputs: { given: read(names) } }),
  ];

  function note(names) {
    names.push(`s${count++}`);
    return names.at(-1);
  }
  function step(names, depth) {
    const made = pick(depth < 4 && random(depth + 1) < 2 ? flows : effects)(names, depth);
    return { ...made, name: note(names) };
  }
  function playbook(name, depth) {
    const names = ["given"];
    const steps = block(names, depth);
    const outputs = Object.fromEntries(names.map((variable) => [variable, `\${{ get('${variable}') ?? null }}`]));
    const document = {
      inputs: [{ string: "given", default: "start" }],
      steps: [...steps, { return: outputs }],
      finally: [effect(["given"])],
    };
    files[name] = Object.entries({ name, ...document })
      .map(([key, value]) => `${key}: ${JSON.stringify(value)}`)
      .join("\n");
    return name;
  }
  playbook("main", 0);
  return files;
}

/** What the effects of a random playbook have done. With a seed, they finish in a random order. */
export class World {
  /** The path of each call of `execute`, after the action's name. */
  calls: string[] = [];
  /** What `traced` can look up, by idempotency key. */
  traces: [string, unknown][] = [];
  most = 0;
  #inFlight = 0;

  constructor(order?: number) {
    this.random = order === undefined ? () => 0 : randomFrom(order);
  }

  copy() {
    return Object.assign(new World(), { calls: [...this.calls], traces: [...this.traces] });
  }

  equip(bench) {
    const execute =
      (action) =>
      async ({ id, input, fails }, { step, idempotencyKey }) => {
        const first = !this.calls.includes(`${action} ${step}`);
        const failed = fails === "always" || (fails === "first" && first);
        const result = failed
          ? { error: new CatalystError("It failed.", "Failed") }
          : { value: `${id}(${input.length}:${input.slice(-24)})` };
        this.calls.push(`${action} ${step}`);
        if (fails !== "first" || !failed) this.traces.push([idempotencyKey, result]);
        this.most = Math.max(this.most, ++this.#inFlight);
        for (let turns = this.random(6); turns > 0; turns--) await new Promise((resolve) => setImmediate(resolve));
        this.#inFlight--;
        return result;
      };
    const recover = async (_config, { idempotencyKey }) => this.traces.find(([key]) => key === idempotencyKey)?.[1];
    return bench
      .add("once", { execute: execute("once") })
      .add("again", { execute: execute("again"), idempotent: true })
      .add("traced", { execute: execute("traced"), recover });
  }
}

/** Runs or resumes to the end, approving each checkpoint and asking for a retry wherever an outcome is unknown. */
export async function finish(bench, world: World, options = {}, retried: string[] = []) {
  const engine = bench.engine();
  let result = await (options.resume
    ? engine.resume("r", options)
    : engine.run("main", {}, { ...options, runId: "r" }));
  while (result.status === "paused") {
    const { step, kind } = result.waiting[world.random(result.waiting.length)];
    if (kind === "outcome-unknown") retried.push(step);
    result = await (kind === "approval"
      ? engine.answer("r", { ...options, decision: "approve", step })
      : engine.resume("r", { ...options, retry: step }));
  }
  return result;
}
