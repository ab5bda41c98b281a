import type { Receipt } from "./receipt.js";

/** A receipt for a pull request or a ticket. */
export function receiptAsMarkdown({
  runId,
  playbook,
  status,
  tree,
  gates,
  approvals,
  agents,
  spending,
}: Receipt): string {
  const nameOf = ({
    label,
    items = [],
  }: Receipt["agents"][number] | Receipt["gates"][number] | Receipt["approvals"][number]): string =>
    [...items, label].join(" › ");
  const held = (line: { tree: string | null; final: boolean }): string[] =>
    line.tree === null ? ["", ""] : [short(line.tree), line.final ? "yes" : "no"];
  const dollars = (usd: number | null | undefined): string => (usd == null ? "unknown" : `$${usd.toFixed(4)}`);
  const isPriced = agents.every(({ usd }) => usd !== null);
  const sections = [
    `# Run ${text(runId)} of ${text(playbook)}`,
    `It is ${status}. ${tree === null ? "No snapshot of its files was taken." : `Its final tree is ${short(tree)}.`}`,
    ...table(
      "Gates",
      ["Gate", "Step", "Result", "Tree", "Final"],
      gates.map((gate) => [
        nameOf(gate),
        gate.recheck === undefined ? gate.step.replace(/\/?(gates|outputs)\/[^/]+$/, "") : `again at ${gate.recheck}`,
        `${gate.passed ? "passed" : "failed"}${gate.pristine ? `, without the changes to ${gate.pristine.join(", ")}` : ""}`,
        ...held(gate),
      ]),
    ),
    ...table(
      "Approvals",
      ["Checkpoint", "Answer", "When", "Tree", "Final", "Shown", "Changed during the wait"],
      approvals.map((answer) => [
        nameOf(answer),
        `${answer.decision === "approve" ? "approved" : "rejected"} by ${answer.by}${answer.refused ? `, and refused with ${answer.refused}` : ""}${answer.comment ? `: ${answer.comment}` : ""}`,
        answer.at,
        ...held(answer),
        answer.shown === null ? "" : short(answer.shown),
        answer.changed.join(", "),
      ]),
    ),
    ...table(
      "Agents",
      ["Step", "Agent", "Model", "Tokens", "Cost"],
      agents.map((agent) => [
        nameOf(agent),
        agent.agent,
        agent.models.join(", ") || "unknown",
        String(agent.tokens ?? "unknown"),
        dollars(agent.usd),
      ]),
    ),
    ...(agents.length > 1
      ? [`In all: ${spending.tokens ?? 0} tokens, and a cost of ${dollars(isPriced ? spending.usd : null)}.`]
      : []),
  ];
  return `${sections.join("\n\n")}\n`;
}

function table(title: string, heads: string[], rows: string[][]): string[] {
  const lines = [heads, heads.map(() => "---"), ...rows.map((row) => row.map(text))].map(
    (cells) => `| ${cells.join(" | ")} |`,
  );
  return rows.length > 0 ? [`## ${title}`, lines.join("\n")] : [];
}

function short(tree: string): string {
  return tree.slice(0, 12);
}

/** A label or a comment must not become markup, or another cell. */
function text(value: string): string {
  return value.replace(/\s*\p{Cc}\s*/gu, " ").replace(/[\\`*_[\]<>|&~]/g, "\\$&");
}
