import { readdirSync } from "node:fs";
import { join, sep } from "node:path";
import { readText, statOf } from "../files.js";
import { cellsOf, rowsIn, TO_CONFIRM, TO_FIX } from "../gates/evidence.js";
import { gatesOf, kindOf, outputPaths } from "../gates/list.js";
import { render } from "../playbook.js";
import { authoredText, compileInto, DECISION_HEADER, EVIDENCE_HEADER, isStub } from "../state/directory.js";
import { type RunState, variablesOf, withStatus } from "../state/state.js";

const BOOKKEEPING =
  /^(playbook_(state|parsed)\b|events\.jsonl$|evidence\/|decisions\/|deliverables\.md$)|\.tmp(-\w+)?$/;

/** Compiles the evidence, the decisions, the review report and the deliverables, and gives the run's summary. */
export function closeRun(run: RunState, directory: string): Record<string, number> {
  const { steps } = run.playbook;
  const textOf = (folder: string, id: string): string => readText(join(directory, folder, `${id}.md`)) ?? "";
  const merged = (folder: string, header: string): string =>
    steps
      .flatMap(({ id }) => {
        const text = textOf(folder, id)
          .replace(/^#.*\n/, "")
          .trim();
        const bare = text.startsWith("|") && rowsIn(text)[0] === text.split("\n")[0]?.trim();
        return text ? `## ${id} ([source](${linkTo(folder, id)}))\n\n${bare ? `${header}\n` : ""}${text}` : [];
      })
      .join("\n\n") || "No step recorded any.";
  const files = filesIn(directory);

  const findings = steps.flatMap(({ id }) =>
    rowsIn(textOf("evidence", id)).map((row) => ({
      row,
      text: `${cellsOf(row).slice(0, 2).join(": ")} ([${id}](../${linkTo("evidence", id)}))`,
    })),
  );
  const issues = authoredText(join(directory, "review", "issues.md"));
  for (const row of [...rowsIn(issues), ...issues.split("\n").filter((line) => /^\s*([-*+]|\d+\.)\s/.test(line))])
    if (TO_FIX.test(row) || TO_CONFIRM.test(row))
      findings.push({
        row,
        text: `${cellsOf(row)
          .join(" ")
          .replace(/^([-*+]|\d+\.)\s/, "")} ([issues](issues.md))`,
      });
  const category = (row: string): string => (TO_FIX.test(row) ? "要修正" : TO_CONFIRM.test(row) ? "要確認" : "OK");
  const under = (name: string): string[] =>
    findings.filter(({ row }) => category(row) === name).map(({ text }) => text);
  const [toFix, toConfirm] = [under("要修正"), under("要確認")];

  const completed = withStatus(run, "completed");
  const variables = variablesOf(run, run.directory);
  const makerOf = (file: string): string => completed.find((step) => outputPaths(step).includes(file))?.goal ?? "";
  const checks = completed.flatMap((step) => [
    ...(gatesOf(step, run.playbook).length > 0
      ? [`[ ] Run: \`catalyst guide ${run.file} --run-dir ${run.directory} --validate ${step.id}\``]
      : []),
    ...step.validation
      .map(kindOf)
      .flatMap(([kind, subject]) => (kind === "manual" ? `[ ] Check: ${render(subject, variables)}` : [])),
  ]);
  const next = [
    ...(toFix.length > 0 ? [`[ ] Fix the ${toFix.length} marked 要修正 in review/report.md`] : []),
    ...(toConfirm.length > 0 ? [`[ ] Settle the ${toConfirm.length} marked 要確認 in review/report.md`] : []),
    "[ ] Have the user review these files before any pull request is opened",
  ];

  compileInto(join(directory, "EvidenceRegistry.md"), merged("evidence", EVIDENCE_HEADER));
  compileInto(join(directory, "DecisionLog.md"), merged("decisions", DECISION_HEADER));
  compileInto(join(directory, "review", "report.md"), sections({ OK: under("OK"), 要修正: toFix, 要確認: toConfirm }));
  compileInto(
    join(directory, "deliverables.md"),
    sections({
      "Created/Updated Files": files.map(
        (file) => `[x] ${[file, render(makerOf(file), variables)].filter(Boolean).join(" - ")}`,
      ),
      "Verification Steps": checks,
      "Rollback Notes": [
        `Remove ${run.directory} to discard these files. Changes elsewhere are not tracked: see \`git status\`.`,
      ],
      "Recommended Next Actions": next,
    }),
  );
  const [failed, skipped] = [withStatus(run, "failed").length, withStatus(run, "skipped").length];
  return {
    total_steps: steps.length,
    completed: completed.length,
    failed,
    skipped,
    issues_found: toFix.length + toConfirm.length,
  };
}

/** What agents have made in the run directory. */
function filesIn(directory: string): string[] {
  return readdirSync(directory, { recursive: true, encoding: "utf8" })
    .map((name) => name.split(sep).join("/"))
    .filter(
      (name) =>
        !BOOKKEEPING.test(name) && statOf(join(directory, name))?.isFile() && !isStub(directory, join(directory, name)),
    )
    .sort();
}

function linkTo(folder: string, id: string): string {
  return `${folder}/${encodeURI(id)}.md`;
}

function sections(lists: Record<string, string[]>): string {
  return Object.entries(lists)
    .map(([title, items]) => `## ${title}\n\n${items.map((item) => `- ${item}`).join("\n") || "不適用/無"}`)
    .join("\n\n");
}
