import type { PromptResponse } from "@agentclientprotocol/sdk";
import type { ActionContext } from "@catalyst/definition";
import { valueAt } from "../presets/own-settings.js";
import type { Preset } from "../presets/preset.js";
import { costOf, priceOf, type Usage } from "../pricing/prices.js";
import type { Session } from "./session.js";

/** Reports what an agent spends, as early as it tells. What it does not tell in full stays unknown. */
export class Meter {
  /** The tokens of this prompt that have been reported. */
  #counted = 0;

  constructor(
    private readonly session: Session,
    private readonly preset: Preset | undefined,
    public model: string | undefined,
    private readonly context: ActionContext,
  ) {}

  request(used: Usage | number): void {
    const tokens = typeof used === "number" ? used : used.input + used.output;
    this.#counted += tokens;
    this.context.reportSpending({ tokens, usd: typeof used === "number" ? undefined : this.#cost(used) }, this.model);
  }

  /** Claude Code's total goes on in a new process only if the last one saved it, and its tokens tell which it was. */
  covers({ all, earlier }: { all: number; earlier: number }): void {
    const { session } = this;
    if (earlier < (session.covered ?? 0)) session.usd = 0;
    session.covered = all;
  }

  /** `total` is all that the session has cost so far. */
  dollars(total: number): void {
    const { session } = this;
    const usd = total >= session.usd ? total - session.usd : total;
    // An agent says nothing but 0 for a model that it has no price for, and for a turn that failed at once.
    if (total > 0) this.context.reportSpending({ usd }, this.model);
    session.usd = total;
  }

  promptEnded(response: PromptResponse): void {
    // Token counts are not yet in the stable protocol, but agents send them.
    const count = (name: string): number => Number(valueAt(response, "usage", name) ?? 0);
    const total = count("totalTokens");
    const counted = this.#counted;
    this.#counted = 0;
    if (this.preset?.miscountsTurns || (total === 0 && this.preset)) return;
    const output = count("outputTokens");
    // The price of a long request is for one request, and this is the sum of several.
    const usd =
      total > 0
        ? this.#cost({ input: total - output, output, cached: count("cachedReadTokens") }, { long: undefined })
        : undefined;
    this.context.reportSpending({ tokens: total > 0 ? Math.max(0, total - counted) : undefined, usd }, this.model);
  }

  #cost(usage: Usage, change = {}): number | undefined {
    const { preset } = this;
    const price = preset && !preset.reportsCost && !preset.unpriced ? priceOf(this.model, this.context) : undefined;
    return price && costOf(usage, { ...price, ...change });
  }
}
