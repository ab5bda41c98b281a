import type { AuthoredStep, Host, Interceptor } from "@catalyst/definition";
import { gateFilesInterceptor } from "./gates/interceptor.js";
import { APPROVALS, RESTORE, SNAPSHOTS, WORKTREES } from "./notes/notes.js";
import type { WorktreeSettings } from "./snapshots/checkout.js";
import {
  asksPerson,
  hasWorktree,
  hasWorktreePerRound,
  keyOf,
  needsSnapshots,
  remembered,
  takesSnapshots,
} from "./steps/uses.js";

export interface InterceptorOptions {
  settings?: WorktreeSettings;
  /** Marks a playbook that takes no snapshot unless one of its keys asks for one. */
  optsOut?(step: AuthoredStep): boolean;
}

/** What brings the files of a run under its promises, outermost first. A run of plain commands loads none of their code. */
export function workspaceInterceptors(
  host: Host,
  { settings, optsOut = () => false }: InterceptorOptions = {},
): Interceptor[] {
  const isLeftAlone = remembered((playbook) => playbook.some(optsOut) && !playbook.some(keyOf));
  const load = (): Promise<typeof import("./steps/hooks.js")> => import("./steps/hooks.js");
  return [
    {
      name: RESTORE,
      keys: [],
      playbook: async (call, next) => (call.note ? (await load()).restoreFirst(host, call, next) : next(call)),
    },
    {
      name: WORKTREES,
      keys: ["worktree"],
      appliesTo: hasWorktree,
      step: async (call, next) =>
        hasWorktreePerRound(call) ? next(call) : (await load()).stepInWorktree({ host, settings }, call, next),
      action: async (call, next) =>
        hasWorktreePerRound(call) ? (await load()).applyRounds(host, call, next) : next(call),
      round: async (call, next) =>
        hasWorktreePerRound(call) ? (await load()).roundInWorktree({ host, settings }, call, next) : next(call),
    },
    gateFilesInterceptor(host),
    {
      name: SNAPSHOTS,
      keys: ["rollback"],
      appliesTo: (step, playbook) => needsSnapshots(step, playbook) && !isLeftAlone(playbook),
      check: async (step) => (keyOf(step) ? (await load()).checkKeys(host, step) : []),
      playbook: async (call, next) =>
        call.path === "" &&
        !isLeftAlone(call.steps) &&
        [call, ...(await call.children())].some(({ steps }) => takesSnapshots(steps))
          ? (await load()).aroundPlaybook(host, call, next)
          : next(call),
      step: async (call, next) =>
        (await load()).aroundStep(host, call.traits?.agent ? { ...call, inherited: true } : call, next),
      effectWithin: async (call, next) =>
        call.traits?.agent ? (await load()).lendSnapshots(host, call, next) : next(call),
    },
    {
      name: APPROVALS,
      keys: ["pin", "recheck"],
      appliesTo: (step, playbook) => asksPerson(step) && !isLeftAlone(playbook),
      action: async (call, next) => (await load()).aroundApproval(host, call, next),
    },
  ];
}
