import { tmpdir } from "node:os";
import { CatalystError } from "@catalyst/definition";
import { PlaybookEngine } from "@catalyst/engine";
import { createNodeHost } from "@catalyst/host";
import { createTemplates } from "@catalyst/template";
import { parsePlaybook } from "@catalyst/yaml";
import { MemoryRunStore } from "../src/journal/memory-store.js";

/**
 * An engine over playbooks in memory, with effects that leave a trace.
 * - `work: x` adds x to `ran` and gives `value`, or x. It fails while x is in `broken`, and never ends while x is in `stuck`.
 * - `safe: x` is the same, but idempotent.
 */
export function workbench(source: string | Record<string, string>, options = {}) {
  const files = typeof source === "string" ? { main: source } : { ...source };
  const ran: string[] = [];
  const broken = new Set<string>();
  const stuck = new Set<string>();
  const events = [];
  const clock = { ahead: 0 };
  const env = { PATH: process.env.PATH, ...options.env };
  const store = options.store ?? new MemoryRunStore();
  const extra = new Map();

  class Work {
    static primaryProperty = "id";
    static setsVariables = false;
    async execute({ id, value = id }, { signal }) {
      ran.push(String(id));
      if (stuck.has(id))
        await new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
      return broken.has(id) ? { value, error: new CatalystError(`${id} broke`, "Broken", "Mend it.") } : { value };
    }
  }
  class Safe extends Work {
    static idempotent = true;
  }

  /** A new engine each time, as a new process would have. */
  const engine = () => {
    const real = createNodeHost({ root: options.root ?? tmpdir(), env });
    const host = Object.assign(Object.create(real), { now: () => Date.now() + clock.ahead });
    const loader = {
      async load(file) {
        if (!(file in files)) throw new CatalystError(`There is no playbook "${file}".`, "PlaybookNotFound");
        const text = /^name:/m.test(files[file]) ? files[file] : `${files[file]}\nname: ${file}`;
        return parsePlaybook(text, { file, actions: made.actions });
      },
    };
    const made = new PlaybookEngine({
      host,
      templates: createTemplates(),
      store,
      loader,
      actions: options.actions,
      limits: options.limits,
      interceptors: options.interceptors,
    });
    for (const [name, action] of [["work", Work], ["safe", Safe], ...extra]) made.registerAction(name, action);
    return made;
  };

  let runId: string;
  const session = (more) => ({
    ...more,
    onEvent(event) {
      if (event.type === "run-start") runId = event.runId;
      events.push(event);
      more?.onEvent?.(event);
    },
  });
  const bench = {
    files,
    ran,
    broken,
    stuck,
    events,
    clock,
    env,
    store,
    engine,
    add: (name: string, action) => extra.set(name, action) && bench,
    run: (inputs = {}, more = {}) => engine().run("main", inputs, session(more)),
    resume: (more = {}) => engine().resume(runId, session(more)),
    approve: (step?: string, more = {}) => engine().answer(runId, session({ decision: "approve", step, ...more })),
    reject: (step?: string, comment?: string) => engine().answer(runId, session({ decision: "reject", step, comment })),
    cancel: (more = {}) => engine().cancel(runId, session(more)),
    report: () => engine().report(runId),
    journal: async () => JSON.stringify([...(await store.read(runId)).events()]),
    /** Runs until the effect `id` is in flight, and interrupts the run there. */
    async interruptAt(id: string, inputs = {}) {
      const controller = new AbortController();
      stuck.add(id);
      const result = bench.run(inputs, { signal: controller.signal });
      await bench.reached(id);
      controller.abort();
      stuck.delete(id);
      return result;
    },
    async reached(id: string) {
      while (!ran.includes(id)) await new Promise((resolve) => setTimeout(resolve, 1));
    },
    edit(from: string, to: string, file = "main") {
      if (!files[file].includes(from)) throw new Error(`${file} has no "${from}"`);
      files[file] = files[file].replace(from, to);
    },
  };
  return bench;
}

export const waitingAt = ({ waiting }) => waiting.map(({ step }) => step);
