import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  type ConfigValidator,
  type Diagnostic,
  DiagnosticsError,
  type JSONSchemaObject,
  type Limits,
} from "@catalyst/definition";
import { didYouMean, isRecord } from "@catalyst/definition/kit";
import type { Defaults } from "./playbooks/defaults.js";
import type { Readers } from "./readers.js";

/** What `.xe/config.yaml` holds. */
export interface ProjectConfig {
  actions?: string[];
  playbooks?: string[];
  defaults?: Defaults;
  limits?: Partial<Limits>;
  prune?: { days?: number };
  worktrees?: { copy?: string[]; setup?: string };
  validate?: { hints?: boolean };
  [section: string]: unknown;
}

/** The schema that `joinSettings` gave, and a validator that was compiled from it. */
export interface SettingsCheck {
  schema: JSONSchemaObject;
  validate: ConfigValidator;
}

/** Reads `.xe/config.yaml`, and throws a `DiagnosticsError` with its mistakes. `loadCheck` is called only if it has settings. */
export async function readSettings(
  root: string,
  { parseData }: Pick<Readers, "parseData">,
  loadCheck: () => Promise<SettingsCheck>,
): Promise<ProjectConfig> {
  const file = [".xe/config.yaml", ".xe/config.yml"].find((name) => existsSync(join(root, name)));
  if (file === undefined) return {};
  const { value, locate } = parseData(readFileSync(join(root, file)), { file });
  // A heading with all its lines commented out is no setting.
  const config = isRecord(value)
    ? Object.fromEntries(Object.entries(value).filter(([, inner]) => inner !== null))
    : (value ?? {});
  if (isRecord(config) && Object.keys(config).length === 0) return {};
  const { schema: whole, validate } = await loadCheck();
  if (validate(config)) return config as ProjectConfig;

  const diagnostics = (validate.errors ?? []).map(({ instancePath, keyword, params, message }): Diagnostic => {
    const at = instancePath
      .split("/")
      .slice(1)
      .map((part) => (/^\d+$/.test(part) ? Number(part) : part));
    const schema = at.reduce<JSONSchemaObject | undefined>(
      (outer, key) => outer?.properties?.[key] ?? outer?.items,
      whole,
    );
    if (keyword !== "additionalProperties") {
      const text = `${at.length > 0 ? `"${at.join(".")}"` : "The file"} ${message}.`;
      return {
        file,
        ...locate(at),
        severity: "error",
        code: "InvalidConfig",
        message: text,
        guidance: schema?.description,
      };
    }
    const key = String(params.additionalProperty);
    const known = Object.keys(schema?.properties ?? {});
    const guidance = didYouMean(key, known, `The settings here are ${known.join(", ")}.`);
    return {
      file,
      ...locate([...at, key], { key: true }),
      severity: "error",
      code: "UnknownProperty",
      message: `There is no setting "${[...at, key].join(".")}".`,
      guidance,
    };
  });
  throw new DiagnosticsError(diagnostics);
}
