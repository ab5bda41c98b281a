import type { Host, KnownPlaybook, Next, Outcome, PlaybookCall, SandboxSetting, StepCall } from "@catalyst/definition";
import { availabilityOn, unavailable } from "./backends/choose.js";
import { clearAfterCrash } from "./files/leftovers.js";
import { parseHost } from "./network/hosts.js";
import { GRANTS, isOptional, type Policy, rulesOf } from "./rules.js";

const NONE: Policy = { declarations: [], sealed: 0, playbooks: [] };
/** The runs that have been told that they go on without a sandbox. */
const told = new WeakMap<Host, string>();

/** Hands a playbook's own setting down, under that of its caller. `family` is itself and the playbooks that it calls. */
export async function aroundPlaybook(
  host: Host,
  family: KnownPlaybook[],
  call: PlaybookCall,
  next: Next<PlaybookCall, Outcome>,
): Promise<Outcome> {
  const outer = call.inherited as Policy | undefined;
  if (!outer) clearAfterCrash(call);
  const { declarations, playbooks } = outer ?? NONE;
  const policy: Policy = {
    declarations,
    sealed: declarations.length,
    playbooks: [...new Set([...playbooks, ...family.flatMap(({ file }) => file ?? [])])],
    artifacts: String(call.evaluate("{{$run.dir}}")),
  };
  const sandbox = settingOf(call);
  return next({ ...call, inherited: sandbox ? await declare(host, policy, sandbox, call) : policy });
}

export async function aroundStep(host: Host, call: StepCall, next: Next<StepCall, Outcome>): Promise<Outcome> {
  const outer = call.inherited as Policy | undefined;
  const sandbox = settingOf(call);
  if (sandbox) {
    // The steps of a code playbook are not known when it begins.
    if (!outer && call.stage !== "new") clearAfterCrash(call);
    return next({ ...call, inherited: await declare(host, outer ?? NONE, sandbox, call) });
  }
  if (!outer?.sealed) return next({ ...call, inherited: undefined });
  call.warn('"sandbox: false" does not lift the sandbox of the playbook that calls this one.');
  return next(call);
}

function settingOf({ source: { sandbox }, evaluate }: StepCall | PlaybookCall): SandboxSetting | undefined {
  if (typeof sandbox !== "object" || sandbox.when === undefined) return sandbox;
  const { when, ...rules } = sandbox;
  const value = evaluate(when, { expression: true });
  return value && !/^\s*(false|0|)\s*$/i.test(String(value)) ? rules : false;
}

async function declare(
  host: Host,
  outer: Policy,
  setting: SandboxSetting,
  call: StepCall | PlaybookCall,
): Promise<Policy> {
  const rules = rulesOf(call.evaluate(setting));
  rules.network.forEach(parseHost);
  const found = await availabilityOn(host);
  if (!found.available) {
    if (!isOptional(setting)) throw unavailable(found);
    if (told.get(host) !== call.runId) call.warn(`This goes on without a sandbox. ${found.message} ${found.guidance}`);
    told.set(host, call.runId);
    return outer;
  }
  for (const key of outer.sealed ? GRANTS : []) {
    const refused = rules[key].filter((entry) => !outer.declarations.some((one) => one[key].includes(entry)));
    if (refused.length > 0)
      call.warn(
        `Only the calling playbook can widen its sandbox, so "${key}: [${refused.join(", ")}]" is passed over.`,
      );
    rules[key] = [];
  }
  return { ...outer, declarations: [...outer.declarations, { ...rules, folder: call.cwd }] };
}
