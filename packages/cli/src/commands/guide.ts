import {
  CatalystError,
  type Diagnostic,
  isCatalystError,
  isDiagnosticsError,
  isStateError,
} from "@catalyst/definition";
import {
  type AutoAgent,
  type GuideCommand,
  type GuideRequest,
  type GuideResult,
  guide as runGuide,
} from "@catalyst/guided/internal";
import { guideServices } from "../compose/guides.js";
import { formatDiagnostic, formatError } from "../terminal/format.js";
import { isInteractive, printable, stderr, stdout } from "../terminal/io.js";
import type { Terminal } from "../terminal/terminal.js";

const PLAIN = {
  status: "status",
  summary: "status",
  dryRun: "dry-run",
  next: "next",
  resume: "resume",
  ready: "ready",
  auto: "auto",
} as const;
const WITH_STEP = ["step", "validate", "complete", "fail", "block", "skip"] as const;
const NO_RUN = { runId: null, status: "failed", steps: {}, ready: [], step: null, prompt: null };

type GuideFlags = Partial<Record<keyof typeof PLAIN | "json", boolean> & Record<(typeof WITH_STEP)[number], string>> &
  Omit<GuideRequest, "playbook" | "command"> & { vars?: Record<string, unknown> };

export async function guide(playbook: string, flags: GuideFlags): Promise<number> {
  let result: GuideResult;
  let interrupted: number | undefined;
  try {
    const request = requestOf(playbook, flags);
    const auto = request.command === "auto" ? await ownAgent(flags) : undefined;
    result = await runGuide(request, guideServices(), auto?.agent).catch(async (error: unknown) => {
      if (!(isCatalystError(error) && error.code === "CannotSkip" && (await personAgrees(error)))) throw error;
      return runGuide({ ...request, reset: false, byPerson: true }, guideServices());
    });
    interrupted = auto?.terminal.interrupted;
  } catch (error) {
    if (!isCatalystError(error)) throw error;
    const diagnostics = isDiagnosticsError(error) ? error.diagnostics : undefined;
    if (diagnostics) show(diagnostics);
    else stderr.line(formatError(error, stderr.colors));
    if (flags.json) stdout.json({ ...(error.metadata?.report ?? NO_RUN), error, diagnostics });
    const unparsed = diagnostics?.some(({ code }) => code !== "MissingDependency");
    return isStateError(error) || unparsed ? 1 : 2;
  }
  show(result.warnings);
  for (const notice of result.notices) stderr.line(printable(notice));
  if (flags.json) stdout.json(result.report);
  if (!flags.json || result.refused) (flags.json ? stderr : stdout).line(printable(result.text));
  return interrupted ?? (result.refused ? 3 : 0);
}

/** Only `--auto` needs the project's actions and the terminal's progress, so they load late. */
async function ownAgent({ json }: GuideFlags): Promise<{ agent: AutoAgent; terminal: Terminal }> {
  const catalyst = await (await import("../compose/catalyst.js")).createCatalyst({ temporal: false });
  const terminal = new (await import("../terminal/terminal.js")).Terminal(catalyst, { json });
  return {
    terminal,
    agent: { runs: terminal.runs, settings: catalyst.config, validate: (playbook) => catalyst.validate(playbook) },
  };
}

function requestOf(playbook: string, flags: GuideFlags): GuideRequest {
  const stepFlags = WITH_STEP.filter((name) => flags[name] !== undefined);
  const commands = new Set<GuideCommand>([
    ...Object.entries(PLAIN).flatMap(([flag, name]) => (flags[flag as keyof typeof PLAIN] ? name : [])),
    ...stepFlags,
  ]);
  // Every command goes on with the run, so --resume adds nothing to another.
  if (commands.has("resume") && commands.size > 1) commands.delete(commands.has("next") ? "next" : "resume");
  const [command = "status", other] = commands;
  const usage = (message: string): CatalystError =>
    new CatalystError(message, "InvalidUsage", 'See "catalyst guide --help".');
  if (other) throw usage(`--${command} and --${other} cannot go together.`);
  if (flags.claim && command !== "ready") throw usage("--claim goes with --ready.");
  if (flags.evidence !== undefined && command !== "complete") throw usage("--evidence goes with --complete.");
  const { runDir, runId, reset, keep, claim, maxParallel, evidence, note, vars: variables } = flags;
  const step = stepFlags.map((name) => flags[name])[0];
  return { playbook, command, step, runDir, runId, reset, keep, claim, maxParallel, evidence, note, variables };
}

async function personAgrees({ message }: CatalystError): Promise<boolean> {
  if (!isInteractive()) return false;
  stderr.line(printable(message.replace(", so it cannot be skipped", "")));
  const { askText } = await import("../terminal/prompt.js");
  return /^y(es)?$/i.test(
    (await askText("Skip it all the same? (yes or no)", { signal: new AbortController().signal }))?.trim() ?? "",
  );
}

function show(diagnostics: Diagnostic[]): void {
  for (const diagnostic of diagnostics) stderr.line(`${formatDiagnostic(diagnostic, stderr.colors)}\n`);
}
