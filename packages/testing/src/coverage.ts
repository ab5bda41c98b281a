import type { OutlineBlock, OutlineStep, PlaybookOutline } from "@catalyst/definition";
import { sourcesOf, stepsIn } from "./steps.js";
import type { Report, Workbench } from "./workbench.js";

export interface Branch {
  file: string;
  line?: number;
  /** Such as `deploy: else`. */
  label: string;
  taken: boolean;
}

type Counts = Map<string, { ran: number; skipped: number }>;

/** Which branches a set of runs took, in their playbooks and in the children that those reached. */
export class Coverage {
  readonly #playbooks = new Map<string, { outline: PlaybookOutline; counts: Counts }>();

  add(report: Report): void {
    const locate = sourcesOf(report);
    for (const step of report.steps) {
      const { outline } = locate(step);
      if (!outline) continue;
      const key = outline.file ?? outline.name;
      const playbook = this.#playbooks.get(key) ?? { outline, counts: new Map() };
      const count = playbook.counts.get(step.site) ?? { ran: 0, skipped: 0 };
      count[step.status === "skipped" ? "skipped" : "ran"]++;
      playbook.counts.set(step.site, count);
      this.#playbooks.set(key, playbook);
    }
  }

  async branches(workbench: Workbench): Promise<Branch[]> {
    const { host, loader, actions, createEngine } = workbench;
    const engine = createEngine({ host, loader, actions });
    const branches: Branch[] = [];
    for (const [file, { outline, counts }] of this.#playbooks) {
      // A run's own record of a playbook has no line numbers.
      const { blocks } = outline.file ? await engine.outline(outline.file).catch(() => outline) : outline;
      branches.push(...branchesOf(blocks, counts).map((branch) => ({ file, ...branch })));
    }
    return branches;
  }
}

function branchesOf(top: OutlineBlock[], counts: Counts): Omit<Branch, "file">[] {
  const entries = (block?: OutlineBlock): number =>
    Math.max(
      0,
      ...(block?.steps ?? []).map(({ site }) => (counts.get(site)?.ran ?? 0) + (counts.get(site)?.skipped ?? 0)),
    );
  const ofBlock = (block: OutlineBlock, owner?: OutlineStep): Omit<Branch, "file">[] => {
    const label = `${owner ? `${labelOf(owner)}: ` : ""}${block.label === "steps" ? "its steps" : block.label}`;
    return isOptional(block, owner) && block.steps.length > 0
      ? [{ line: block.steps[0]?.line, label, taken: entries(block) > 0 }]
      : [];
  };
  const branches = top.flatMap((block) => ofBlock(block));
  for (const step of stepsIn(top)) {
    const { ran = 0, skipped = 0 } = counts.get(step.site) ?? {};
    const add = (way: string, taken: boolean): number =>
      branches.push({ line: step.line, label: `${labelOf(step)}: ${way}`, taken });
    if (step.when !== undefined) {
      add("when it runs", ran > 0);
      add("when it is skipped", skipped > 0);
    }
    branches.push(...step.blocks.flatMap((block) => ofBlock(block, step)));
    const ifTrue = step.blocks.find(({ traits }) => traits?.when);
    const hasElse = step.blocks.some(({ traits, steps }) => traits?.unless && steps.length > 0);
    if (ifTrue && !hasElse) add("when it is false", ran > entries(ifTrue));
  }
  return branches;
}

/** Whether a run can pass a block by. Where its flow declares nothing, the usual keys tell. */
function isOptional({ slot, traits }: OutlineBlock, owner: OutlineStep | undefined): boolean {
  if (!traits) return /^(then|else|catch)/.test(slot);
  return Boolean(traits.when || traits.unless || traits.over || traits.catches || owner?.does?.defines);
}

function labelOf({ name, action, summary = "" }: OutlineStep): string {
  return name ?? `${action} ${summary.split("\n")[0]?.slice(0, 50)}`.trim();
}
