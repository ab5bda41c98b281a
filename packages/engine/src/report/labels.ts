import type { ActionRegistry, OutlineBlock, OutlineStep, PlaybookOutline, StepReport } from "@catalyst/definition";
import type { Codec } from "../journal/codec.js";
import type { RunEvent, Stored } from "../journal/events.js";
import { valueAt } from "../plan/kinds.js";
import { describeItem, describeSubject, subjectOf } from "../plan/label.js";

/** Works out what people see for each step of a report, and for the items around it. */
export class Labels {
  readonly #own = new Map<string, string>();
  readonly #configs = new Map<string, Stored>();
  readonly #sites = new Map<PlaybookOutline | undefined, Map<string, OutlineStep>>();

  constructor(
    private readonly codec: Codec,
    private readonly actions: ActionRegistry,
  ) {}

  see(event: RunEvent): void {
    if ("label" in event && event.label !== undefined) this.#own.set(event.path, event.label);
    if (event.type === "start") this.#configs.set(event.path, event.config);
    if (event.type === "reopen") for (const path of event.discard) this.#own.delete(path);
  }

  /** Before an edit replaces `outline`: gives the config that a finished step ran with, and has its label keep to that. */
  pin({ path, site }: StepReport, outline: PlaybookOutline): unknown {
    if (this.#configs.get(path) !== undefined) return undefined;
    const config = this.#sourceAt(outline, site)?.config;
    this.#configs.set(path, config);
    return config;
  }

  /** `steps` has each step after the one around it. */
  apply(steps: Map<string, StepReport>, top: PlaybookOutline | undefined): void {
    const configOf = ({ path, site, caller }: StepReport): unknown =>
      this.#configs.get(path) ?? this.#sourceAt(caller === undefined ? top : steps.get(caller)?.outline, site)?.config;

    for (const step of steps.values()) {
      const { path, action, name } = step;
      step.label =
        this.#own.get(path) ??
        name ??
        describeSubject(action, this.codec.display(subjectOf(this.actions[action], configOf(step))));
      const keys = path.split("/");
      const parent = steps.get(keys.slice(0, -1).join("/"));
      const owner = parent ?? steps.get(keys.slice(0, -2).join("/"));
      const key = keys.at(-2) ?? "";
      if (owner?.items) step.items = owner.items;
      if (parent || !owner || !/^\d+$/.test(key)) continue;
      const over = Object.values(this.actions[owner.action]?.blocks ?? {}).find((block) => block.over)?.over;
      const item = over === undefined ? undefined : valueAt(configOf(owner), [over, Number(key)]);
      const plain = item === undefined ? `round ${Number(key) + 1}` : describeItem(this.codec.display(item));
      step.items = [...(owner.items ?? []), this.#own.get(`${owner.path}/${key}`) ?? plain];
    }
  }

  #sourceAt(outline: PlaybookOutline | undefined, site: string): OutlineStep | undefined {
    let sites = this.#sites.get(outline);
    if (!sites) {
      sites = new Map(stepsIn(outline?.blocks ?? []).map((step) => [step.site, step]));
      this.#sites.set(outline, sites);
    }
    return sites.get(site);
  }
}

function stepsIn(blocks: OutlineBlock[]): OutlineStep[] {
  return blocks.flatMap(({ steps }) => steps.flatMap((step) => [step, ...stepsIn(step.blocks)]));
}
