import {
  type Diagnostic,
  type InputParameter,
  isCatalystError,
  type LoadedPlaybook,
  type ProjectPlaybooks,
} from "@catalyst/definition";

export interface ListedPlaybook {
  name: string;
  file?: string;
  description: string;
  /** A secret's default is left out. */
  inputs: InputParameter[];
  readable: boolean;
}

/** The parts of an engine that find a playbook, and its mistakes. */
export interface Checker {
  readonly loader: ProjectPlaybooks;
  validate(playbook: LoadedPlaybook): Promise<Diagnostic[]>;
}

/** What each playbook is for, and what it takes. */
export async function describePlaybooks(loader: ProjectPlaybooks): Promise<ListedPlaybook[]> {
  const playbooks: ListedPlaybook[] = [];
  for (const { name, path } of loader.list()) {
    const { playbook, file, diagnostics = [] } = await loader.load(path);
    const readable = !diagnostics.some(({ severity }) => severity === "error");
    const inputs = playbook.inputs?.map((input) => (input.secret ? { ...input, default: undefined } : input)) ?? [];
    playbooks.push({ name, file, description: playbook.description ?? "", inputs, readable });
  }
  return playbooks;
}

/** The mistakes in these playbooks, whose paths start at `cwd`. A child that several call has its own listed once. */
export async function checkPlaybooks(
  checker: Checker,
  references: readonly string[],
  cwd?: string,
): Promise<Diagnostic[]> {
  const unique = new Map<string, Diagnostic>();
  for (const reference of references) {
    let found: Diagnostic[];
    try {
      found = await checker.validate(await checker.loader.load(reference, { cwd }));
    } catch (error) {
      if (!isCatalystError(error)) throw error;
      found = [{ file: reference, severity: "error", ...error.toJSON() }];
    }
    for (const diagnostic of found) {
      const { file, line, column, severity, code, message, guidance } = diagnostic;
      unique.set(JSON.stringify([file, line, column, severity, code, message, guidance]), diagnostic);
    }
  }
  return [...unique.values()];
}
