import { has } from "@catalyst/test-support";
import { describe, expect, test } from "vitest";
import { inTerminal } from "./in-terminal.js";

describe.skipIf(!has("tmux"))("on a terminal", () => {
  test("it asks for a missing input, and checkpoints take arrows, hot keys, several choices, text and context", async () => {
    const options =
      "options: [{key: a, label: '&Alpha', emphasis: recommended}, {key: b, label: '&Beta'}, {key: c, label: '&Comment', allowText: true}]";
    const { project, sees, press, screen } = inTerminal(`
inputs: [{number: count, required: true}, {string: key, required: true, secret: true}]
steps:
  - {name: arrows, checkpoint: First?, header: Review, context: The background, ${options}}
  - {name: hot, checkpoint: Second?, ${options}}
  - {name: many, checkpoint: Third?, multiSelect: true, default: a, ${options}}
  - return: {all: "{{count}} {{arrows.selected}} {{hot.textInput}} {{many.selected}}"}`);
    await sees(/count \(number\)/);
    press("x", "Enter");
    await sees("must be a number");
    press("13", "Left", "BSpace", "Enter");
    await sees(/key \(string\)/);
    press("hunter2", "Enter");
    await sees(/Review\n\? First\?.*\n❯ Alpha \(recommended\)/);
    press("?");
    await sees(/The background[^❯]*❯/);
    press("Down", "Enter");
    await sees(/Second\?.*\n❯/);
    press("c");
    await sees("Your note");
    press("héllo", "Enter");
    await sees(/\[x\] Alpha/);
    press("Down", "Space", "Enter");
    await sees("exit 0");
    expect((await project.catalyst("status", "--json")).json.outputs).toEqual({ all: '3 b héllo ["a","b"]' });
    expect(screen()).not.toContain("hunter2");
  });

  test("progress shows the step, the loop's count and its time, and leaves only a summary behind", async () => {
    const { project, sees, screen } = inTerminal(
      "steps: [{name: each, for-each: n, in: [a, b, c], steps: [{name: nap, bash: 'echo at {{n}}; while [ {{n}} = b ] && [ ! -e go ]; do sleep 0.05; done'}]}]",
      "NO_COLOR=1",
    );
    await sees(/\[b › nap\] at b\n. each {2}2\/3\n. b › nap {2}[\d.]+m?s/);
    project.write("go", "");
    await sees(/✓ .* › nap .*\nRun r completed \(3 steps in .*\nexit 0/);
    expect(screen()).not.toContain("2/3");
    expect(screen("-e")).not.toContain("\x1b[3");
  });

  test.each([
    ["Escape", "exit 2"],
    ["C-d", "exit 2"],
    ["C-c", "exit 130"],
  ])("%s at a missing input gives %j, and runs nothing", async (key, expected) => {
    const { project, sees, press } = inTerminal("inputs: [{string: who, required: true}]\nsteps: [bash: touch ran]");
    await sees(/who \(string\)/);
    press(key);
    await sees(expected);
    expect(project.exists("ran")).toBe(false);
  });

  test.each([
    [["Escape"], "exit 3"],
    [["C-d"], "exit 3"],
    [["C-c"], "exit 130"],
    [["Up", "Enter"], "What should change"],
  ])("%j at a checkpoint gives %j", async (keys, expected) => {
    const { sees, press } = inTerminal("steps: [checkpoint: Go?]");
    await sees("❯ Continue");
    press(...keys);
    await sees(expected);
    if (expected.startsWith("exit")) return sees("catalyst approve r");
    press("too long", "Enter");
    await sees(/CheckpointRejected: Rejected by .*: too long/);
  });
});
