import { guidedProject } from "@catalyst/test-support";
import fc from "fast-check";
import { expect, test } from "vitest";

const wide = (count: number) => ({
  steps: Array.from({ length: count }, (_, at) => ({
    id: `s${at}`,
    outputs: [`s${at}.txt`],
    depends_on: at < 16 ? [] : [`s${at - 16}`],
  })),
});

test("eight processes share 64 steps: each is handed out once, and no update is lost", {
  timeout: 400_000,
}, async () => {
  const project = guidedProject(wide(64));
  const handed: string[] = [];
  const worker = async () => {
    while (handed.length < 64) {
      const { json, code, stderr } = await project.guide("--ready", "--claim", "--max-parallel", "1");
      expect(code, stderr).toBe(0);
      if (json.step === null) continue;
      handed.push(json.step);
      project.make(`${json.step}.txt`);
      const done = await project.guide("--complete", json.step, "--note", `by ${json.step}`);
      expect(done.code, done.stderr).toBe(0);
    }
  };
  await Promise.all(Array.from({ length: 8 }, worker));

  expect([handed.length, new Set(handed).size]).toEqual([64, 64]);
  expect(project.state()).toMatchObject({ overall_status: "completed", summary: { completed: 64 } });
  expect(handed.filter((id) => project.state().steps[id].notes[0].note !== `by ${id}`)).toEqual([]);
  expect(project.events().filter(({ type }) => type === "step_completed")).toHaveLength(64);
});

test("a command that is killed at any moment leaves a run that goes on", { timeout: 400_000 }, async () => {
  const count = Number(process.env.GUIDE_KILL_STEPS ?? 6);
  const steps = wide(count).steps.flatMap((step) => [
    step,
    { id: `never-${step.id}`, condition: "False", depends_on: [step.id] },
  ]);
  const project = guidedProject({ steps });
  const shares = fc.sample(fc.integer({ min: 35, max: 105 }), { seed: 8, numRuns: 4 * count });
  const took: Record<string, number> = { "--resume": 300, "--complete": 300 };
  const afterKills = async (...flags: string[]) => {
    for (const share of shares.splice(0, 2)) {
      const { child, ended } = project.start(project.args(...flags));
      setTimeout(() => child.kill("SIGKILL"), (took[flags[0]] * share) / 100);
      await ended.catch(() => {});
    }
    const began = Date.now();
    const result = await project.guide(...flags);
    if (result.code === 0) took[flags[0]] = Date.now() - began;
    return result;
  };
  for (let at = 0; at < count; at++) {
    const { json, stderr } = await afterKills("--resume");
    expect(json.step, stderr).toBe(`s${at}`);
    project.make(`s${at}.txt`);
    const done = await afterKills("--complete", `s${at}`);
    expect(done.json.steps[`s${at}`], done.stderr).toBe("completed");
  }
  expect(project.state().summary).toMatchObject({ completed: count, skipped: count });
  const counted = (kind: string) => project.events().filter(({ type }) => type === kind).length;
  expect(["step_started", "step_completed", "step_skipped", "playbook_completed"].map(counted)).toEqual([
    count,
    count,
    count,
    1,
  ]);
});
