import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CORPUS, guidedProject, RUN } from "@catalyst/test-support";
import { describe, expect, test } from "vitest";

const V2 = "genexus_code_analysis_playbook_v2.yml";
const real = (name: string) => readFileSync(join(CORPUS, "guided", name));
const CONTENT: Record<string, string> = {
  csv: "name,type\nCustomer,Transaction\n",
  mmd: "graph TD\n  a --> b\n",
  md: "# Title\n\nReal text.\n",
};

/** Does each wave as an agent would, and gives the waves. */
async function work(name: string, vars: string[] = []) {
  const project = guidedProject(real(name), { "src/a.txt": "one\ntwo\n" }, {}, name);
  const waves: string[] = [];
  for (let status = ""; status !== "completed" && waves.length < 10; ) {
    const { json, stderr } = await project.guide("--ready", "--claim", ...(waves.length === 0 ? vars : []));
    expect(stderr).toBe("");
    waves.push(json.ready.join(", "));
    const { steps } = JSON.parse(project.read(`${RUN}/playbook_parsed.json`));
    for (const id of json.ready) {
      for (const output of steps.find((step: { id: string }) => step.id === id).outputs) {
        const file = output.split(" ")[0].replace("*", id);
        project.make(file, CONTENT[file.split(".").at(-1)]);
      }
      project.make(`evidence/${id}.md`, `| F-1 | Found in ${id} | src/a.txt:2 | 確 | low | |\n`);
      const done = await project.guide("--complete", id);
      expect(done.code, done.stderr).toBe(0);
      status = done.json.status;
    }
  }
  const skipped = Object.keys(project.state().steps).filter((id) => project.state().steps[id].status === "skipped");
  return { project, waves: waves.join("; "), skipped };
}

describe.skipIf(!existsSync(CORPUS))("real playbooks", () => {
  const DOCS = ["docs_system", "docs_program", "docs_screen", "docs_file", "docs_db"];
  test.each([
    [
      [],
      "intake; inventory; feature_map, docs_db; docs_system, docs_program, docs_screen, docs_file; review; delivery",
      [],
    ],
    [
      ["--vars", "scope=module", 'doc_types=["db"]'],
      "intake; inventory; feature_map, docs_db; review; delivery",
      DOCS.slice(0, 4),
    ],
    [["--vars", "scope=api"], "intake; inventory; feature_map; review; delivery", DOCS],
  ])("with %j the larger one runs in its waves, and is closed", async (vars, expected, expectedSkipped) => {
    const { project, waves, skipped } = await work(V2, vars);
    expect([waves, skipped]).toEqual([expected, expectedSkipped]);
    expect(project.state()).toMatchObject({
      overall_status: "completed",
      summary: { total_steps: 10, skipped: skipped.length, issues_found: 0 },
    });
    expect(project.read(`${RUN}/EvidenceRegistry.md`)).toMatch(
      /Real text[\s\S]*Found in intake[\s\S]*Found in delivery/,
    );
    expect(project.read(`${RUN}/deliverables.md`)).toMatch(/Real text[\s\S]*\[x\] inventory\/objects.csv - Enumerate/);
    expect((await project.catalyst("status", "r", "--json")).json.status).toBe("completed");
  });

  test.each([
    ["genexus_code_analysis_playbook.yml", "intake; inventory; feature_map; docs; review; delivery"],
    ["genexus_code_analysis_playbook.md", "step_0; step_1; step_2; step_3; step_4; step_5"],
  ])("%s offers its six steps one at a time", async (name, expected) => {
    const { project, waves } = await work(name);
    expect([waves, project.state().overall_status]).toEqual([expected, "completed"]);
  });

  test("a run that the old tool began is found, and resumes at its step with its variables", async () => {
    const project = guidedProject(
      real(V2),
      { ".claude/runs/old/playbook_state.json": real("playbook_state.json") },
      {},
      V2,
    );
    const { json } = await project.catalyst("guide", V2, "--resume", "--json");
    expect(json).toMatchObject({
      runId: "r1",
      step: "intake",
      runDir: ".claude/runs/old",
      steps: { intake: "running", inventory: "pending" },
    });
    expect(json.prompt).toMatch(/scope: "module"[\s\S]*runs\/r1\/docs[\s\S]*max_uncertainty_ratio/);
  });
});
