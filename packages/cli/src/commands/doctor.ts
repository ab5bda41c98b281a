import { findAgents } from "@catalyst/actions-ai/internal";
import { examineRepository } from "@catalyst/actions-github/internal";
import { DependencyChecker } from "@catalyst/engine";
import { createNodeHost } from "@catalyst/host";
import { examine, examineWorkflow, type Finding } from "@catalyst/project/internal";
import { findSandbox } from "@catalyst/sandbox";
import { createCatalyst } from "../compose/catalyst.js";
import { gitHubContextOf } from "../compose/github.js";
import { gitHubSetupOf } from "../compose/github-setup.js";
import { stderr, stdout } from "../terminal/io.js";

/** Says what is missing and how to get it. Exits 1 only for what this project needs. */
export async function doctor({ json, github }: { json?: boolean; github?: boolean }): Promise<number> {
  const checks = await examine(createCatalyst, { findMissing: (host) => new DependencyChecker(host), findAgents });
  const { available, message, guidance } = await findSandbox(createNodeHost());
  checks.push({ name: "sandbox", status: available ? "ok" : "optional", message: `${message} ${guidance}`.trim() });
  if (github) checks.push(...(await examineGitHub()));
  const { colors } = stdout;
  const marks = { ok: colors.green("✓"), optional: colors.yellow("-"), problem: colors.red("✗") };
  if (json) stdout.json({ checks });
  else for (const { name, status, message } of checks) stdout.line(`${marks[status]} ${colors.bold(name)}: ${message}`);
  return checks.some(({ status }) => status === "problem") ? 1 : 0;
}

async function examineGitHub(): Promise<Finding[]> {
  const catalyst = await createCatalyst();
  const { finding, keys } = await examineWorkflow(await gitHubSetupOf(catalyst));
  return [
    finding,
    ...(await examineRepository(
      gitHubContextOf(catalyst, (message) => stderr.line(message)),
      keys,
    )),
  ];
}
