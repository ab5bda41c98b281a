import { readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { evaluate } from "../condition.js";
import { pathFrom, readText, statOf } from "../files.js";
import { type Gate, type GuidedStep, render, type Variables } from "../playbook.js";
import { isStub } from "../state/directory.js";
import { type RunState, stateOf, variablesOf } from "../state/state.js";
import { csvProblem, mermaidProblem, templateProblem } from "./content.js";
import { citationProblems, rowsIn, TO_CONFIRM } from "./evidence.js";
import { gatesOf, kindOf } from "./list.js";

export interface GateResult {
  gate: string;
  /** `confirm` is a gate that only evidence can pass. */
  status: "pass" | "fail" | "confirm";
  message?: string;
}

/** What is wrong, if anything is. */
type Problem = string | undefined;

const UNKNOWN = Symbol("unknown");
const PATH_GATES = [
  "file_exists",
  "file_not_empty",
  "directory_not_empty",
  "mermaid_valid",
  "csv_has_rows",
  "template_complete",
];
const IN_COMPOUND = new RegExp(
  `\\b(${PATH_GATES.join("|")})\\s*:\\s*("[^"]*"|'[^']*'|.+?(?=\\s+(?:and|or)\\s|\\s*\\)+(?:\\s|$)|\\s*$))`,
  "g",
);

export async function checkGates(run: RunState, step: GuidedStep, root: string): Promise<GateResult[]> {
  const checker = new Checker(run, step, root);
  const confirmed = stateOf(run, step.id).evidence.length > 0;
  const results: GateResult[] = [];
  for (const gate of gatesOf(step, run.playbook)) {
    const label = render(kindOf(gate).join(": "), variablesOf(run, run.directory));
    const problem = await checker.check(gate).catch((error: Error) => error.message);
    if (problem !== UNKNOWN) results.push({ gate: label, status: problem ? "fail" : "pass", message: problem });
    else if (confirmed) results.push({ gate: label, status: "pass", message: "evidence was given" });
    else
      results.push({
        gate: label,
        status: "confirm",
        message: "要確認: check it yourself, and give what you found as evidence",
      });
  }
  return results;
}

export function describeGates(results: GateResult[]): string {
  const marks = { pass: "✓", fail: "✗", confirm: "?" };
  return results
    .map(({ gate, status, message }) => `${marks[status]} ${gate}${message ? ` — ${message}` : ""}`)
    .join("\n");
}

class Checker {
  readonly #directory: string;
  readonly #variables: Variables;

  constructor(
    run: RunState,
    private readonly step: GuidedStep,
    private readonly root: string,
  ) {
    this.#directory = resolve(root, run.directory);
    this.#variables = variablesOf(run, this.#directory);
  }

  async check(gate: Gate): Promise<Problem | typeof UNKNOWN> {
    const [kind, subject] = kindOf(gate);
    if (kind === "evidence_required") return this.#evidence();
    if (kind === "max_uncertainty_ratio") return this.#uncertainty(Number(subject));
    if (kind === "condition") return this.#compound(subject);
    if (kind !== "output" && !PATH_GATES.includes(kind)) return UNKNOWN;
    if (subject.trim() === "") return "it names no path";

    const paths = await this.#find(
      subject,
      kind === "output" && !subject.startsWith("{") ? [this.#directory] : [this.root, this.#directory],
    );
    if (paths.length === 0) return subject.includes("*") ? "no file matches" : "it does not exist";
    const problems: Problem[] = [];
    for (const path of paths) problems.push(await this.#path(kind, path, gate.template));
    // One real file satisfies a glob of outputs.
    if (kind === "output" && problems.includes(undefined)) return undefined;
    const at = problems.findIndex(Boolean);
    return at !== -1 && paths.length > 1
      ? `${pathFrom(this.root, paths[at] as string)}: ${problems[at]}`
      : problems[at];
  }

  async #path(kind: string, path: string, template?: string): Promise<Problem> {
    const isFolder = statOf(path)?.isDirectory();
    if (kind === "directory_not_empty" || (kind === "output" && isFolder)) {
      if (!isFolder) return "it is not a folder";
      const files = readdirSync(path, { recursive: true, encoding: "utf8" }).map((name) => join(path, name));
      const counts = (file: string): boolean =>
        !basename(file).startsWith(".") && statOf(file)?.isFile() === true && !isStub(this.#directory, file);
      return files.some(counts) ? undefined : "it holds no file of yours";
    }
    if (isFolder) return "it is a folder";
    if (isStub(this.#directory, path)) return "it is still the stub that the run began with";
    if (kind === "file_exists" || kind === "output") return undefined;
    const text = readText(path) ?? "";
    if (text.trim() === "") return "it is empty";
    if (kind === "mermaid_valid") return mermaidProblem(text);
    if (kind === "csv_has_rows") return csvProblem(text);
    if (kind !== "template_complete") return undefined;
    if (template === undefined) {
      const names = [basename(path), basename(path).replace(/(\.\w+)$/, "_template$1")];
      return templateProblem(
        text,
        names.map((name) => readText(join(this.root, ".claude", "templates", name))).find(Boolean),
      );
    }
    const original = readText(resolve(this.root, render(template, this.#variables)));
    return original === undefined ? `its template ${template} does not exist` : templateProblem(text, original);
  }

  /** The paths that a path or glob stands for, from the first of `folders` where there are any. */
  async #find(subject: string, folders: string[]): Promise<string[]> {
    const inside = /^\{run_dir\}\/+(.*)$/s.exec(subject)?.[1];
    const name = render(inside ?? subject, this.#variables);
    for (const folder of inside === undefined ? folders : [this.#directory]) {
      if (statOf(resolve(folder, name))) return [resolve(folder, name)];
      if (!/[*?[{]/.test(name)) continue;
      const matches = await (await import("tinyglobby")).glob(name, {
        cwd: folder,
        absolute: true,
        expandDirectories: false,
      });
      if (matches.length > 0) return matches.sort();
    }
    // An output may spell out the run directory's own path.
    const spelled = resolve(this.root, name);
    return spelled.startsWith(join(this.#directory, "/")) && statOf(spelled) ? [spelled] : [];
  }

  async #compound(text: string): Promise<Problem | typeof UNKNOWN> {
    const problems = new Map<string, Problem>();
    for (const [whole, kind = "", subject = ""] of text.matchAll(IN_COMPOUND))
      problems.set(whole, (await this.check({ [kind]: subject.replace(/^(["'])(.*)\1$/, "$2") })) as Problem);
    const truth = evaluate(
      text.replace(IN_COMPOUND, (whole) => (problems.get(whole) ? "False" : "True")),
      this.#variables,
    );
    if (truth === undefined) return UNKNOWN;
    return truth ? undefined : ["it does not hold", ...[...problems.values()].filter(Boolean)].join(": ");
  }

  #evidence(): Problem {
    const rows = this.#rows();
    if (rows.length === 0) return "it has no table row, such as | F-1 | a fact | path:line | 確 | impact | notes |";
    const { source_path: source } = this.#variables;
    const folders = [this.root, this.#directory, ...(typeof source === "string" ? [resolve(this.root, source)] : [])];
    return rows.flatMap((row) => citationProblems(row, folders)).join("; ") || undefined;
  }

  #uncertainty(most: number): Problem {
    const rows = this.#rows();
    const open = rows.filter((row) => TO_CONFIRM.test(row)).length;
    return open / rows.length > most ? `${open} of ${rows.length} rows of evidence are marked 要確認` : undefined;
  }

  #rows(): string[] {
    return rowsIn(readText(join(this.#directory, "evidence", `${this.step.id}.md`)) ?? "");
  }
}
