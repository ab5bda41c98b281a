import { accessSync, constants, existsSync } from "node:fs";
import { join } from "node:path";
import {
  type ActionRegistry,
  type Host,
  isCatalystError,
  type Machine,
  type PlaybookActionDependencies,
} from "@catalyst/definition";
import { type Checker, checkPlaybooks } from "../playbooks/survey.js";
import { runsFolder } from "../root.js";
import type { ProjectConfig } from "../settings.js";

export interface Finding {
  name: string;
  /** `optional` is missing, but no playbook of the project needs it. */
  status: "ok" | "optional" | "problem";
  message: string;
}

interface OpenProject extends Checker {
  readonly host: Host;
  readonly config: ProjectConfig;
  readonly actions: ActionRegistry;
}

interface Probes {
  /** Says, a sentence for each, which of these a machine lacks. */
  findMissing(host: Host): { missing(dependencies: PlaybookActionDependencies): Promise<string[]> };
  /** Each coding agent that a step can name, with where it is or how to get it. */
  findAgents(machine: Machine): Promise<{ name: string; ready: boolean; message: string }[]>;
}

/** Says what this machine lacks, and how to get it. A project that `open` refuses is a finding too. */
export async function examine(open: () => Promise<OpenProject>, probes: Probes): Promise<Finding[]> {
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
    const project = await open();
    checks.push(projectFinding(project.host.root), ...(await playbookFindings(project, probes)));
  } catch (error) {
    if (!isCatalystError(error)) throw error;
    checks.push({ name: "project", status: "problem", message: `${error.message} ${error.guidance}` });
  }
  return checks;
}

function projectFinding(root: string): Finding {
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

async function playbookFindings(project: OpenProject, { findMissing, findAgents }: Probes): Promise<Finding[]> {
  const files = project.loader.list({ own: true });
  const diagnostics = await checkPlaybooks(
    project,
    files.map(({ path }) => path),
  );
  const lacking = diagnostics.filter(({ code }) =>
    ["MissingDependency", "SecretMissing", "AgentCommandMissing"].includes(code),
  );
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

  const checker = findMissing(project.host);
  const groups = new Map<string, string[]>();
  const machine = {
    root: project.host.root,
    env: project.host.env,
    settings: { ...project.config },
    playbook: { name: "" },
  };
  for (const [name, { dependencies, agent, load }] of Object.entries(project.actions)) {
    if (!dependencies) continue;
    const needs = (agent && (await (await load()).missing?.({} as never, machine))) || [];
    const own = needs.flatMap((need) =>
      ["MissingDependency", "AgentCommandMissing"].includes(need.code) ? `${need.message} ${need.guidance}` : [],
    );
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
  for (const { name, ready, message } of await findAgents(machine))
    findings.push({ name, status: ready ? "ok" : "optional", message });
  return findings;
}
