import { has, tempProject } from "@catalyst/test-support";
import { startCluster } from "@catalyst/test-support/temporal";
import { expect, onTestFinished, test } from "vitest";

test.skipIf(!has("temporal"))(
  "a long run leaves its first events behind, and still has them for a report and for --from",
  async () => {
    const project = tempProject({
      ".xe/playbooks/it.yaml": `
name: it
steps:
  - {name: first, bash: echo first >> log; echo early}
  - {var: sum, value: 0}
  - name: outer
    index: i
    max: 12
    until: i === 11
    loop:
      - {name: inner, index: j, max: 400, until: j === 399, loop: [{var: sum, value: "\${{ sum + 1 }}"}]}
      - {name: note, bash: "echo {{i}} >> log"}
      - {for-each: k, in: [1, 2, 3], steps: [file-exists: log]}
  - checkpoint: Go?
  - {name: last, bash: test -e ready}
  - return: {sum: "{{sum}}", said: "{{first.stdout}}"}`,
    });
    const cluster = await startCluster();
    onTestFinished(() => cluster.stop());
    await cluster.worker(project.root, "catalyst");
    const on = (...args: string[]) => project.catalyst(...args, "--json", "--temporal", cluster.address);
    const once = ["first", ...Array.from({ length: 12 }, (_, round) => `${round}`)];

    expect((await on("run", "it", "--run-id", "r", "-q")).code).toBe(3);
    expect(cluster.history("r").join()).not.toContain('"unshelve"');
    expect(cluster.history("r").filter((text) => text.includes('"shelve"')).length).toBeGreaterThan(1);
    // With stack traces for its promises, a workflow would be several times slower.
    expect(cluster.temporal("workflow", "stack", "-w", "catalyst-run-r")).not.toContain(" at ");
    const { steps } = (await on("status", "r", "--steps")).json;
    expect(steps.filter(({ path }) => path.includes("/inner/"))).toHaveLength(4800);
    expect(steps[0]).toMatchObject({ path: "first", value: { stdout: "early\n" } });

    expect((await on("approve", "r")).json.error.step).toBe("last");
    expect(project.lines("log")).toEqual(once);
    project.write("ready", "");
    expect((await on("resume", "r", "--from", "outer/11/note", "-q")).code).toBe(3);
    expect((await on("approve", "r")).json.outputs).toEqual({ sum: 4800, said: "early\n" });
    expect(project.lines("log")).toEqual([...once, "11"]);
  },
  300_000,
);
