import { mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { generate, MARKER } from "./grammar.mjs";

/**
 * @typedef {object} Product The packages under test.
 * @property {typeof import("@catalyst/actions-bash")} bash
 * @property {typeof import("@catalyst/definition")} definition
 * @property {typeof import("@catalyst/host")} host
 * @property {typeof import("@catalyst/template")} template
 * @typedef {{index: number, fault: string, script: string, values: object}} Failure
 */

/**
 * Validates and runs generated scripts through the `bash` action.
 * @param {Product} product
 * @param {{seed: number, scripts: number, from?: number, onFailure?: (failure: Failure) => void}} options
 */
export async function tryScripts({ bash, definition, host, template }, { seed, scripts, from = 0, onFailure }) {
  const root = mkdtempSync(join(tmpdir(), "catalyst-bash-values-"));
  const machine = host.createNodeHost({ root, env: { PATH: process.env.PATH, HOME: root, LANG: "C.UTF-8" } });
  const templates = template.createTemplates();
  const Action = /** @type {import("@catalyst/definition").ActionClass} */ (await bash.ACTION_REGISTRY.bash?.load());
  const totals = { scripts, refused: 0, warned: 0, warnedAndRan: 0, unwarned: 0, unchanged: 0 };
  /** @type {Failure[]} */
  const failures = [];
  let runs = 0;

  /** @type {(script: string, values?: Record<string, unknown>) => import("@catalyst/definition").Code} */
  const codeOf = (script, values) => ({
    parts: script.split(/\{\{(\w+)\}\}/).map((piece, index) => {
      return index % 2 === 0 ? { text: piece } : { source: `{{${piece}}}`, ...(values && { value: values[piece] }) };
    }),
  });

  /** @type {(script: string, values: Record<string, unknown>) => Promise<{refused?: boolean, stdout?: unknown, ran?: boolean}>} */
  async function run(script, values) {
    // A folder for each run, so that a marker in the background cannot be counted against the next.
    const cwd = join(root, String(runs++));
    mkdirSync(cwd);
    /** @type {import("@catalyst/definition").ActionContext["spawn"]} */
    const spawn = (command, args, options) => machine.spawn(command, args, { cwd, ...options });
    const context = { cwd, limits: definition.DEFAULT_LIMITS, secrets: templates.createMasker(), spawn };
    try {
      const action = /** @type {import("@catalyst/definition").PlaybookAction<object>} */ (new Action());
      const { value } = await action.execute(
        { code: codeOf(script, values), timeout: 20_000 },
        /** @type {never} */ (context),
      );
      return { stdout: /** @type {{stdout: unknown}} */ (value).stdout, ran: readdirSync(cwd).includes(MARKER) };
    } catch (error) {
      if (definition.isCatalystError(error) && error.code === "BashInvalidValue") return { refused: true };
      throw error;
    } finally {
      rmSync(cwd, { recursive: true, force: true, maxRetries: 3 });
    }
  }

  /** @type {(index: number) => Promise<void>} */
  async function tryOne(index) {
    const { script, values, kind, mayHint } = generate(seed, index);
    /** @type {(fault: string) => void} */
    const fail = (fault) => {
      failures.push({ index, fault, script, values });
      onFailure?.({ index, fault, script, values });
    };
    const problems = (await Action.check?.(/** @type {never} */ ({ code: codeOf(script) }))) ?? [];
    const error = problems.find(({ severity }) => severity !== "warning");
    if (error) return fail(`invalid: ${error.message}`);
    const warned = problems.length > 0;
    const { refused, stdout, ran } = await run(script, values);
    totals[refused ? "refused" : warned ? "warned" : "unwarned"]++;
    if (ran && warned) totals.warnedAndRan++;
    if (ran && !warned) fail("a marker ran");
    if (kind === "code" && !warned) fail("code without a warning");
    if (kind === "code" || kind === "other") return;

    if (warned && !mayHint) fail("a needless warning");
    if (kind !== "looked-into" && refused) fail("a needless refusal");
    else if (kind !== "cleaned") {
      const [wanted, printed] = kind === "text" ? [values.v, stdout] : ["1", (await run(script, { v: "1" })).stdout];
      if (printed === `<${wanted}>`) totals.unchanged++;
      else fail(`harmless text changed: ${JSON.stringify(printed)}`);
    }
  }

  let next = from;
  const work = async () => {
    while (next < from + scripts) await tryOne(next++);
  };
  try {
    await Promise.all([work(), work(), work()]);
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
  return { totals, failures };
}
