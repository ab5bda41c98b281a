import { parse } from "node:path";
import type { CodePlaybook, LoadedPlaybook, Playbook } from "@catalyst/definition";
import { isRecord, stringifyJson } from "@catalyst/definition/kit";
import { importDiagnostic, importModule } from "../modules.js";

/** A module's playbook is its default export, its export `playbook`, or the module itself if it exports `execute`. */
export async function loadModulePlaybook(
  root: string,
  path: string,
  file: string,
  readData: (text: string) => LoadedPlaybook,
): Promise<LoadedPlaybook> {
  const name = parse(path).name;
  try {
    const exports = await importModule(root, path);
    const found = [exports.default, exports.playbook, exports, ...Object.values(exports)]
      .map(instanceOf)
      .find(isPlaybook);
    if (!found) throw new Error("It exports no playbook. Export one that has `steps` or `execute` as the default.");
    const { execute, ...data } = found as Partial<CodePlaybook & Playbook>;
    const named = "id" in data ? data : { name, ...data };
    // Read like a JSON playbook, so that every form works and every mistake is found. Its lines are not the module's.
    const steps = execute ? { steps: [{ display: "" }] } : {};
    const { playbook, diagnostics = [] } = readData(stringifyJson({ ...named, ...steps }));
    const placed = diagnostics.map(({ severity, hint, code, message, guidance }) => ({
      file,
      severity,
      hint,
      code,
      message,
      guidance,
    }));
    if (!execute) return { playbook, file, diagnostics: placed };
    const { steps: _steps, ...declared } = playbook as Playbook;
    return { playbook: { ...declared, execute: execute.bind(found) }, file, diagnostics: placed };
  } catch (error) {
    return { playbook: { name, steps: [] }, file, diagnostics: [importDiagnostic(error, file, path)] };
  }
}

function instanceOf(value: unknown): unknown {
  return typeof value === "function" && typeof value.prototype?.execute === "function"
    ? Reflect.construct(value, [])
    : value;
}

function isPlaybook(value: unknown): value is object {
  return isRecord(value) && (typeof value.execute === "function" || "steps" in value);
}
