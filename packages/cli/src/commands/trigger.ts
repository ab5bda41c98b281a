import { limitGrace } from "@catalyst/host";
import { FileRunStore } from "@catalyst/persistence";
import { runsFolder } from "@catalyst/project";
import {
  type EventOutcome,
  GitHubEvent,
  handleGitHubEvent,
  isExpected,
  Ledger,
  requireTrustedCheckout,
  type TriggerSettings,
} from "@catalyst/triggers";
import { gitHubFor } from "../compose/github.js";
import { formatError } from "../terminal/format.js";
import { stderr, stdout } from "../terminal/io.js";
import { type SessionFlags, Terminal } from "../terminal/terminal.js";
import { givenInputs, type InputFlags } from "./inputs.js";
import { type HostFlags, openForReading, openProject } from "./open.js";

interface TriggerFlags extends SessionFlags, InputFlags, HostFlags {
  pausedOk?: boolean;
}

export async function trigger(flags: TriggerFlags): Promise<number> {
  const event = GitHubEvent.read(process.env);
  const onWarning = (message: string): void => stderr.line(message);
  // None of the project's code is loaded until the checkout is known to be trusted.
  const untrusted = await openForReading();
  const github = gitHubFor(untrusted, event.text("repository.full_name"), onWarning);
  const { root, workspace } = untrusted;
  const hasOrigin = await workspace.hasOrigin();
  const guardPlaybooks = hasOrigin ? await requireTrustedCheckout(event, { root, workspace, github }) : undefined;

  const store = new FileRunStore({ runsDir: runsFolder(root) });
  const catalyst = await openProject(flags, { store, guardPlaybooks });
  // A cancelled job is killed ten seconds after its SIGINT, and most of that goes to pushing the run.
  if (process.env.GITHUB_ACTIONS) process.once("SIGINT", () => limitGrace(2000));
  const terminal = new Terminal(catalyst, flags);
  const outcome = await handleGitHubEvent(event, github, {
    runs: terminal.runs,
    playbooks: catalyst.loader,
    settings: catalyst.config as TriggerSettings,
    ledger: hasOrigin
      ? Ledger.onRemote(workspace)
      : Ledger.inFolder(store.runFolder.folderFor("events"), store.runFolder.keptFolderFor?.("events")),
    workspace: hasOrigin ? workspace : undefined,
    // Temporal's workers have a workspace of their own, and cannot see a worktree of this checkout.
    shareNewRuns: hasOrigin && catalyst.runsOn === "local",
    evaluate: (authored, variables) => catalyst.evaluate(authored, variables),
    inputs: (declared) => givenInputs(flags, declared),
    signal: terminal.signal,
    onWarning,
    onRefusal: (subject, error) => stderr.line(`${subject}: ${formatError(error, stderr.colors)}`),
  });

  const { runs, refused, own } = outcome;
  if (flags.json) stdout.json({ runs, refused });
  else if (runs.length + refused.length === 0)
    stdout.line(own ? "Catalyst caused this event, so it starts nothing." : "No playbook or run is for this event.");
  return terminal.interrupted ?? exitCodeOf(outcome, flags);
}

function exitCodeOf({ runs, refused }: EventOutcome, { pausedOk }: TriggerFlags): number {
  if (!refused.every(isExpected)) return runs.length > 0 ? 1 : 2;
  if (runs.some(({ error }) => error)) return 1;
  return !pausedOk && runs.some(({ status }) => status === "paused") ? 3 : 0;
}
