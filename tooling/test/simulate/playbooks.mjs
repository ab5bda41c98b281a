// Random playbooks, as a tree that both the interpreter and the engine can be given.

/** The playbooks' own words. Secrets are drawn from these too, so that only a value's origin tells the two apart. */
export const WORDS = ["prod", "5", "main", "v1.5.0", "migrate", "release-2a"];

/** @type {(seed: number) => (below: number) => number} */
export function randomFrom(seed) {
  let state = seed;
  return (below) => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) % below;
  };
}

/**
 * Gives the playbooks by name, and whether their result depends on timing. Each text is made from earlier values, so a
 * lost or changed one shows. An effect's `at` is unique to its place and round.
 * @type {(random: (below: number) => number) => { files: Record<string, object>, racy: boolean }}
 */
export function randomPlaybooks(random) {
  const pick = (list) => list[random(list.length)];
  const files = {};
  const mayRace = random(6) === 0;
  let racy = false;
  let count = 0;
  const fresh = (prefix) => `${prefix}${count++}`;

  const piece = ({ reads }) => (random(3) === 0 ? pick(WORDS) : `{{${pick([pick(reads), reads.at(-1)])}}}`);
  const text = (place) => (random(3) === 0 ? `${piece(place)} ${piece(place)}` : piece(place));
  const effect = (place, more = {}) => ({
    action: pick(["once", "once", "again", "traced"]),
    config: { at: `${fresh("e")} ${place.at}`, input: text(place), gives: random(3) ? pick(WORDS) : "echo", ...more },
  });
  const gated = (place) => {
    const step = effect(place, { gated: true });
    return { ...step, gates: [{ action: "again", config: { at: `gate ${step.config.at}`, input: "", gives: "5" } }] };
  };
  const named = (place, step, field = "") => {
    const name = fresh("s");
    place.reads.push(name + field);
    return { ...step, name };
  };
  const within = (place, more = {}) => ({ ...place, reads: [...place.reads], depth: place.depth + 1, ...more });
  const block = (place) => Array.from({ length: 1 + random(place.depth > 1 ? 2 : 3) }, () => step(place));
  const round = (place, more) => {
    const index = fresh("n");
    return [index, within(place, { at: `${place.at}.{{${index}}}`, ...more })];
  };
  const retry = { default: { retryCount: 1, delay: random(2) } };

  const simple = [
    (place) => effect(place),
    (place) => named(place, effect(place)),
    (place) => named(place, effect(place)),
    (place) => named(place, gated(place)),
    (place) => ({ ...effect(place), when: random(2) === 0 }),
    (place) => ({ ...effect(place, { fails: "always" }), errorPolicy: random(10) ? "Continue" : "Stop" }),
    (place) => named(place, { ...effect(place, { fails: "odd" }), errorPolicy: retry }),
    (place) => ({ action: "checkpoint", config: { message: `${fresh("c")} ${text(place)}` } }),
    () => ({ action: "wait", config: { duration: 1 } }),
    (place) => {
      const config = { name: fresh("v"), value: text(place) };
      place.reads.push(config.name);
      return { action: "var", config };
    },
    (place) => {
      const step = { action: "vault", secret: true, idempotent: true, name: fresh("s") };
      place.reads.push(...["count", "key", "word"].map((field) => `${step.name}.${field}`));
      return step;
    },
    (place) => (place.inLoop ? { ...effect(place, { fails: "always" }), errorPolicy: "Break" } : effect(place)),
    (place) => {
      const leave = { action: "return", config: { out: text(place) } };
      return place.mayReturn ? { action: "if", config: { condition: random(2) === 0, then: [leave] } } : effect(place);
    },
  ];
  const flows = [
    (place) => ({
      action: "if",
      config: { condition: random(2) === 0, then: block(within(place)), else: block(within(place)) },
    }),
    (place) => {
      const [index, inner] = round(place, { inLoop: true });
      const item = fresh("i");
      const last = pick(place.variables);
      inner.reads.push(item);
      const steps = [...block(inner), ...(last ? [{ action: "var", config: { name: last, value: text(inner) } }] : [])];
      return { action: "for-each", config: { item, index, in: [text(place), pick(WORDS)], steps } };
    },
    (place) => {
      const [index, inner] = round(place, { inLoop: false, mayReturn: false });
      const config = { index, item: fresh("i"), in: [1, 2, 3], maxParallel: 1 + random(3), steps: block(inner) };
      if (mayRace) {
        racy = true;
        const leave = { ...effect(inner, { fails: "always" }), when: `${index} == 0`, errorPolicy: "Break" };
        config.steps.unshift(leave, gated(within(place, { at: inner.at })));
        leave.config.input = "";
      }
      return { action: "for-each", config };
    },
    (place) => {
      const [index, inner] = round(place, { inLoop: true });
      return { action: "loop", config: { index, until: `${index} == 1`, max: 3, steps: block(inner) } };
    },
    (place) => {
      const branches = [0, 1].map(() => within(place, { inLoop: false, mayReturn: false, variables: [] }));
      return { action: "parallel", config: { steps: branches.map(step) } };
    },
    (place) => {
      const inner = within(place);
      const steps = [...block(inner), pick([{ action: "throw", config: { code: "Thrown" } }, effect(inner)])];
      const handler = () => block(within(place, { inLoop: false, mayReturn: false }));
      return { action: "try", config: { steps, catch: [{ steps: handler() }], finally: handler() } };
    },
    (place) => {
      const inner = within(place, { variables: [] });
      return {
        action: "try",
        config: { steps: [...block(inner), effect(inner, { fails: "odd" })] },
        errorPolicy: retry,
      };
    },
    (place) => {
      const [name, input] = [fresh("f"), fresh("p")];
      const inner = within(place, { inLoop: false, mayReturn: true });
      inner.reads.push(input);
      const steps = [...block(inner), { action: "return", config: { out: text(inner) } }];
      const definition = { action: "function", config: { name, inputs: [{ name: input, type: "string" }], steps } };
      const call = { action: name, config: { [input]: text(place) } };
      return { action: "try", config: { steps: [definition, named(place, call, ".out")] } };
    },
    (place) => {
      const inputs = { given: text(place), at: place.at };
      return named(
        place,
        { action: "playbook", config: { name: playbook(fresh("child"), place.depth + 1), inputs } },
        ".out",
      );
    },
  ];

  function step(place) {
    return pick(place.depth < 3 && random(place.depth + 2) < 1 ? flows : simple)(place);
  }

  function playbook(name, depth) {
    const start = { depth, at: "{{at}}", reads: ["TOKEN", "file", "kept", "given"], variables: ["kept"] };
    const place = within(start, { depth, mayReturn: depth > 0 });
    const steps = [
      { action: "var", config: { name: "file", value: "xe://notes.txt" } },
      { action: "var", config: { name: "kept", value: pick(WORDS) } },
      ...block(place),
      ...(depth === 0 ? [...block(place), { action: "checkpoint", name: "last" }, effect(place)] : []),
      { action: "return", config: { out: text(place) } },
    ];
    const inputs = ["given", "at"].map((input) => ({ name: input, type: "string" }));
    const last = effect({ ...start, reads: ["given"] }, { closes: name });
    files[name] = { name, description: WORDS.join(" "), secrets: ["TOKEN"], inputs, steps, finally: [last] };
    return name;
  }
  playbook("main", 0);
  return { files, racy };
}
