import type { IncomingMessage } from "node:http";
import { DiagnosticsError, isStateError, type PlaybookTrigger } from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import { sha256, slugOf } from "../ids.js";
import type { Tokens } from "../people/tokens.js";
import type { ServeServices } from "../services.js";
import { type Refusals, refusalOf } from "../starts/refusals.js";
import type { Starts } from "../starts/starts.js";
import { bearerOf, headerOf, jsonOf, Rejection, type Reply, readBody, unauthorized } from "./exchange.js";
import type { Intake } from "./intake.js";

/** The refusals that the same delivery may get past later. */
const PASSING = /^(InternalError|RunLocked|Temporal)/;

/** `POST /hooks/<playbook>` */
export class Webhooks {
  constructor(
    private readonly services: Pick<ServeServices, "playbooks" | "evaluate">,
    private readonly parts: { tokens: Tokens; intake: Intake; starts: Starts; refusals: Refusals },
  ) {}

  async take(name: string, request: IncomingMessage): Promise<Reply> {
    const { tokens, intake, refusals } = this.parts;
    const holder = tokens.holderOf(bearerOf(request) ?? "");
    if (!holder) throw unauthorized('Send the hook\'s token as "Authorization: Bearer".');
    if (holder.hook !== name) throw new Rejection(403, "NotAllowed", "This token is not for this hook.");
    const body = await readBody(request, intake.maxBytes);
    return intake.admit(name, async () => {
      const event = body.length === 0 ? {} : jsonOf(body);
      try {
        return await this.#start(name, event, headerOf(request, "idempotency-key"));
      } catch (error) {
        if (error instanceof Rejection) throw error;
        refusals.record({ playbook: name, source: "webhook", error });
        const refusal = refusalOf(error);
        return [isStateError(error) || PASSING.test(refusal.code) ? 503 : 422, refusal];
      }
    });
  }

  async #start(name: string, event: unknown, key: string | undefined): Promise<Reply> {
    const { playbooks, evaluate } = this.services;
    const { starts } = this.parts;
    const runId = key === undefined ? undefined : `${slugOf(name)}-${sha256(name, key).slice(0, 20)}`;
    // A delivery that was taken stays taken, whatever has become of its playbook.
    if (runId !== undefined && starts.isKnown(runId)) return [200, { runId, duplicate: true }];

    const loaded = await playbooks.load(name);
    const { playbook, diagnostics = [] } = loaded;
    if (diagnostics.some(({ severity }) => severity === "error")) throw new DiagnosticsError(diagnostics);
    const triggers = playbook.triggers?.filter((trigger) => trigger.event.toLowerCase() === "webhook") ?? [];
    if (triggers.length === 0)
      throw new Rejection(404, "NoWebhook", `"${name}" has no "triggers: [{event: webhook}]".`);
    const trigger = triggers.find((one) => matches(one, event));
    if (!trigger) return [200, { runId: null, ignored: true }];

    const inputs = {
      ...(playbook.inputs?.some((input) => input.name === "event") ? { event } : {}),
      ...(evaluate(trigger.inputs ?? {}, { event }) as object),
    };
    const started = await starts.once(loaded, inputs, { runId, labels: { event: "webhook" } });
    return [started.duplicate ? 200 : 202, started];
  }
}

/** As for GitHub's events, `action` and `args` are filters: each path of the body must have one of the values. */
function matches({ action, args }: PlaybookTrigger, event: unknown): boolean {
  const within = (outer: unknown, key: string): unknown =>
    typeof outer === "object" && outer !== null && Object.hasOwn(outer, key) ? Reflect.get(outer, key) : undefined;
  const plain = (values: unknown): string[] =>
    [values].flat().flatMap((value) => (value === undefined || isRecord(value) ? [] : String(value).toLowerCase()));
  return Object.entries({ ...(action ? { action } : {}), ...args }).every(([path, wanted]) =>
    plain(path.split(".").reduce(within, event)).some((value) => plain(wanted).includes(value)),
  );
}
