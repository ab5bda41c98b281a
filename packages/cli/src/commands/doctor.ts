import { accessSync, constants, existsSync } from "node:fs";
import { join } from "node:path";
import { isCatalystError } from "@catalyst/definition";
import { DependencyChecker } from "@catalyst/engine";
import { type Catalyst, createCatalyst } from "../catalyst.js";
import { runsFolder } from "../project/root.js";
import { stdout } from "../terminal/io.js";
import { diagnosticsOf } from "./validate.js";

interface Finding {
  name: string;
  /** `optional` is missing, but no playbook of the project needs it. */
  status: "ok" | "optional" | "problem";
  message: string;
}

/** Says what is missing and how to get it. Exits 1 only for what this project needs. */
export async function doctor({ json }: { json?: boolean }): Promise<number> {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  const recent = major > 20 || (major === 20 && minor >= 19);
  const checks: Finding[] = [
    {
      name: "node",
      status: recent ? "ok" : "problem",
      message: `${process.version}${recent ? "" : ". Install Node 20.19 or later."}`,
    },
  ];
  try {
    const catalyst = await createCatalyst();
    checks.push(projectFinding(catalyst), ...(await playbookFindings(catalyst)));
  } catch (error) {
    if (!isCatalystError(error)) throw error;
    checks.push({ name: "project", status: "problem", message: `${error.message} ${error.guidance}` });
  }
  const { colors } = stdout;
  const marks = { ok: colors.green("✓"), optional: colors.yellow("-"), problem: colors.red("✗") };
  if (json) stdout.json({ checks });
  else for (const { name, status, message } of checks) stdout.line(`${marks[status]} ${colors.bold(name)}: ${message}`);
  return checks.some(({ status }) => status === "problem") ? 1 : 0;
}

function projectFinding({ root }: Catalyst): Finding {
  const folder = [runsFolder(root), join(root, ".xe")].find((path) => existsSync(path));
  try {
    accessSync(folder ?? root, constants.W_OK);
  } catch {
    return {
      name: "project",
      status: "problem",
      message: `${folder ?? root} cannot be written, and runs are kept there. Change its permissions.`,
    };
  }
  return folder
    ? { name: "project", status: "ok", message: root }
    : { name: "project", status: "optional", message: 'There is no .xe/ here. Make one with "catalyst init".' };
}

async function playbookFindings(catalyst: Catalyst): Promise<Finding[]> {
  const files = catalyst.loader.list({ own: true });
  const diagnostics = await diagnosticsOf(
    catalyst,
    files.map(({ path }) => path),
  );
  const lacking = diagnostics.filter(({ code }) => code === "MissingDependency" || code === "SecretMissing");
  const broken = [...new Set(diagnostics.flatMap(({ severity, file }) => (severity === "error" ? (file ?? []) : [])))];
  const findings: Finding[] = [
    broken.length > 0
      ? {
          name: "playbooks",
          status: "problem",
          message: `There are mistakes in ${broken.join(", ")}. See "catalyst validate".`,
        }
      : { name: "playbooks", status: "ok", message: `${files.length} checked` },
    ...lacking.map(({ file, line, message }): Finding => ({ name: `${file}:${line}`, status: "problem", message })),
  ];

  const checker = new DependencyChecker(catalyst.host);
  const groups = new Map<string, string[]>();
  const machine = {
    root: catalyst.root,
    env: catalyst.host.env,
    settings: { ...catalyst.config },
    playbook: { name: "" },
  };
  for (const [name, { dependencies, agent, load }] of Object.entries(catalyst.actions)) {
    if (!dependencies) continue;
    const needs = (agent && (await (await load()).missing?.({} as never, machine))) || [];
    const own = needs.flatMap((need) => (need.code === "MissingDependency" ? `${need.message} ${need.guidance}` : []));
    const message = [...(await checker.missing(dependencies)), ...own].join(" ");
    groups.set(message, [...(groups.get(message) ?? []), name]);
  }
  for (const [message, names] of groups) {
    findings.push({
      name: names.join(", "),
      status: message ? "optional" : "ok",
      message: message || "nothing is missing",
    });
  }
  return findings;
}
