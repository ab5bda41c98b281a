import { sep } from "node:path";
import type { AuthoredStep, CheckedStep, ConfigProblem, Host } from "@catalyst/definition";
import { didYouMean, isRecord } from "@catalyst/definition/kit";
import { Checkout } from "../snapshots/checkout.js";
import { sharesFolder } from "../steps/check.js";
import { choosesFiles, GATE_KEYS } from "../steps/uses.js";
import { overlayFault, overlayFolder } from "./baselines.js";
import { swapsSharedFolder } from "./gate.js";
import { globsIn, matcherOf } from "./globs.js";

/** The programs that gates run, each with the files that tell it what to do. */
const RUNNERS: [RegExp, string[]][] = [
  [/\b(npm|npx|pnpm|yarn|bun|vitest|jest|mocha)\b/, ["package.json"]],
  [/\bpytest\b/, ["conftest.py", "pyproject.toml", "pytest.ini"]],
  [/\btox\b/, ["tox.ini"]],
  [/\bmake\b/, ["Makefile"]],
  [/\bjust\b/, ["justfile"]],
  [/\bcargo\b/, ["Cargo.toml"]],
  [/\bgo (test|vet)\b/, ["go.mod"]],
  [/\bmvnw?\b/, ["pom.xml"]],
  [/\b(rspec|rake)\b/, ["Gemfile"]],
];
/** A script of the project's, run by its path or by an interpreter. */
const SCRIPT = /(?:^|[;&|]\s*)(?:\.\/|(?:bash|sh|node|tsx|python3?|ruby)\s+(?:-\S+\s+)*(?:\.\/)?)(\w[\w./-]*)/gm;

/** Finds what a gate's keys cannot do, and a gate that an agent could talk its way past. */
export async function checkGate(host: Host, step: CheckedStep): Promise<ConfigProblem[]> {
  const { source, isGate, playbook, lineage } = step;
  const key = [...GATE_KEYS, "since" as const].find((one) => source[one]);
  const refuse = (at: string, message: string, guidance: string): ConfigProblem[] => [
    { code: "InvalidStep", message, guidance, at: [at] },
  ];
  if (!isGate) return key ? refuse(key, `"${key}" is for a gate.`, 'Move it to one of the step\'s "gates".') : [];
  const problems = rewritable(step);
  if (source.since !== undefined) {
    const names = playbook.steps.flatMap((other) => (other.source === source ? [] : (other.source.name ?? [])));
    if (!source.pristine && !source.failsBefore)
      problems.push(...refuse("since", '"since" goes with "pristine" or "failsBefore".', "Add one, or remove it."));
    else if (!names.includes(source.since))
      problems.push(
        ...refuse(
          "since",
          `No step is named "${source.since}".`,
          didYouMean(source.since, names, "Name an earlier step."),
        ),
      );
  }
  if (choosesFiles(source) && sharesFolder(lineage))
    problems.push({ ...swapsSharedFolder(key).toJSON(), at: [key as string] });
  if (source.overlay && !source.overlay.includes("{{"))
    problems.push(...(await checkOverlay(host, step, source.overlay)));
  return problems;
}

async function checkOverlay(host: Host, { lineage, playbook }: CheckedStep, overlay: string): Promise<ConfigProblem[]> {
  const folder = overlayFolder(host, overlay);
  const at = ["overlay"];
  const fault = overlayFault(host, folder);
  // An earlier step may fetch the checks.
  if (fault) return [{ ...fault.toJSON(), at, severity: fault.code === "OverlayNotFound" ? "warning" : "error" }];
  const problems: ConfigProblem[] = [];
  const checkout = await Checkout.around(host, host.root);
  if (checkout && folder.startsWith(checkout.top + sep) && (await checkout.hasKnown(folder)))
    problems.push({
      code: "OverlayInHistory",
      message: `${overlay} is in git's history or index, where an agent with a shell can read it.`,
      guidance: "Keep the hidden checks outside the repository, or in a folder that has never been committed.",
      severity: "warning",
      at,
    });
  const agent = lineage[1];
  const isConfined = playbook.source.sandbox || lineage.some(({ source }) => source.sandbox);
  if (agent && toolsOf(agent).some((tool) => /^Bash/.test(tool)) && !isConfined)
    problems.push({
      code: "OverlayReadable",
      message: `The agent has a shell and no sandbox, so it can read ${overlay}.`,
      guidance: 'Give its step "sandbox: true".',
      severity: "warning",
      at,
    });
  return problems;
}

function rewritable({ source, traits, lineage, playbook }: CheckedStep): ConfigProblem[] {
  const owner = lineage[1];
  const agents = (owner?.traits?.agent ? [owner] : owner && !owner.traits?.flow ? [] : playbook.steps).filter(
    (step) => step.traits?.agent && toolsOf(step).some((tool) => /^(Write|Edit|Bash|\$?\{\{)/.test(tool)),
  );
  const property = traits?.primaryProperty ?? "";
  const command = isRecord(source.config) ? source.config[property] : source.config;
  if (agents.length === 0 || traits?.properties?.[property] !== "code") return [];
  const scripts = Array.from(String(command).matchAll(SCRIPT), ([, path = ""]) => path).filter((path) =>
    /[./]/.test(path),
  );
  const read = [...RUNNERS.flatMap(([runner, files]) => (runner.test(String(command)) ? files : [])), ...scripts];
  const covers = (globs: unknown, file: string): boolean =>
    globsIn(globs).some((glob) => glob.includes("{{")) || matcherOf(globsIn(globs))(file);
  const open = read.filter(
    (file) => !covers(source.pristine, file) && !agents.every((agent) => covers(protectedBy(agent), file)),
  );
  // With `failsBefore`, a command that always passes fails the gate, and an overlay brings scripts of its own.
  const unsafe = source.failsBefore ? [] : open.filter((file) => !source.overlay || !scripts.includes(file));
  if (unsafe.length === 0) return [];
  return [
    {
      code: "GateRewritable",
      message: `An agent could get past this gate by writing ${unsafe.join(" or ")}.`,
      guidance: `Give the gate "pristine: [${unsafe.join(", ")}]", together with the tests and the runner's settings.`,
      severity: "warning",
      hint: true,
    },
  ];
}

function toolsOf({ source: { config }, traits }: AuthoredStep): string[] {
  const { tools } = isRecord(config) ? config : {};
  // An action that asks a provider's model has no tools unless it is given some.
  const byDefault = traits?.configSchema?.properties?.provider ? [] : ["Write"];
  return tools === undefined ? byDefault : globsIn(tools);
}

function protectedBy({ source: { config } }: AuthoredStep): unknown {
  const { protect } = isRecord(config) ? config : {};
  return isRecord(protect) ? protect.paths : protect;
}
