import { CatalystError, type Host } from "@catalyst/definition";
import { parseEnvFile } from "@catalyst/definition/kit";

/** Environment variables by name. Undefined removes one. */
export type EnvVariables = Readonly<Record<string, string | undefined>>;

/** The variables in some files that the host's environment does not have. A later file wins over an earlier one. */
export function readEnvFiles(host: Host, files: readonly string[], { required = false } = {}): EnvVariables {
  const entries = files.flatMap((file) => {
    const text = host.files.readText(host.files.resolve(file));
    if (text === undefined && required) {
      throw new CatalystError(
        `There is no file "${file}" to read variables from.`,
        "EnvFileMissing",
        "Check its path, which starts at the project's folder.",
      );
    }
    return Object.entries(parseEnvFile(text ?? "", file));
  });
  // CI systems set a secret that is not configured to empty text.
  return Object.fromEntries(entries.filter(([name]) => !host.env[name]));
}
