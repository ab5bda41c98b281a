import type { ConfigProblem, FlowContext, Outcome, PlaybookFlow } from "@catalyst/definition";

export interface WaitConfig {
  /** How long to wait, such as `90s` or `2d`. */
  duration?: number;
  /** The time to wait for, in ISO 8601, such as `2030-01-31T09:00:00Z`. Without a zone it is in UTC. */
  until?: string | number;
}

const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/i;
const LAST_TIME = 8.64e15;

/** Waits for a while, or until a time. Up to a minute is slept; anything longer pauses the run. */
export class WaitFlow implements PlaybookFlow<WaitConfig> {
  static readonly primaryProperty = "duration";
  static readonly properties = { duration: "duration" } as const;
  static readonly does = { waits: "time" } as const;

  static check({ duration, until }: WaitConfig): ConfigProblem[] {
    if ((duration === undefined) === (until === undefined)) {
      const guidance = "Write `wait: 90s`, or `wait: {until: 2030-01-31T09:00:00Z}`.";
      return [{ code: "InvalidConfig", message: 'A wait takes either a duration or "until".', guidance }];
    }
    if (until === undefined || String(until).includes("{{") || timeOf(until) !== undefined) return [];
    return [{ ...notATime(until), at: ["until"] }];
  }

  async run({ duration, until }: WaitConfig, flow: FlowContext): Promise<Outcome> {
    const end = timeOf(duration === undefined ? until : flow.startedAt() + duration);
    if (end === undefined) return flow.fail(notATime(until ?? duration));
    const time = new Date(end).toISOString();
    const answer = await flow.wait({ kind: "timer", message: `Waiting until ${time}.`, until: end });
    return answer === "cancelled" ? { status: "cancelled" } : { status: "completed" };
  }
}

function timeOf(until: string | number | undefined): number | undefined {
  if (typeof until === "number") return Math.abs(until) <= LAST_TIME ? until : undefined;
  const [, day, clock = "00:00", zone = "Z"] = ISO_TIME.exec(until?.trim() ?? "") ?? [];
  const time = Date.parse(`${day}T${clock}${zone.toUpperCase()}`);
  // Date.parse rolls 30 February over into March.
  return Number.isNaN(time) || !new Date(`${day}T00:00Z`).toISOString().startsWith(`${day}`) ? undefined : time;
}

function notATime(until: unknown): { code: string; message: string; guidance: string } {
  return { code: "InvalidTime", message: `"${until}" is not a time.`, guidance: "Write it like 2030-01-31T09:00:00Z." };
}
