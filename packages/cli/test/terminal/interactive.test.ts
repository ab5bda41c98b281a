import { has, isAlive, until } from "@catalyst/test-support";
import { describe, expect, test } from "vitest";
import { inTerminal } from "./in-terminal.js";

const ASK = "printf 'Word: ' > /dev/tty; read -r word < /dev/tty";

describe.skipIf(!has("tmux"))("on a terminal", () => {
  test("only an interactive step can open /dev/tty, and all three of its streams are the terminal", async () => {
    const { project, sees, press } = inTerminal(`
steps:
  - bash: "(: < /dev/tty) 2> /dev/null || echo none > log"
  - bash: |
      ${ASK}
      [ -t 0 ] && [ -t 1 ] && [ -t 2 ] && echo "$word" {{$run.id}} >> log
    interactive: true`);
    await sees("Word:");
    press("héllo", "Enter");
    await sees("exit 0");
    expect(project.lines("log")).toEqual(["none", "héllo r"]);
  });

  test("a step whose value is used keeps its stdout, which is shown as it comes unless it is secret", async () => {
    const { project, sees, press, screen } = inTerminal(`
defaults: {bash: {interactive: true}}
steps:
  - {name: who, bash: 'printf "Name: "; read -r name; echo "$name"'}
  - {name: key, secret: true, output: text, bash: 'read -rsp "Key: " key; echo "$key"'}
  - file-write: out
    content: "{{who.stdout}}{{key}}"`);
    await sees(/^Name:/m);
    press("me", "Enter");
    await sees(/^Key:/m);
    press("hunter2hunter2", "Enter");
    await sees("exit 0");
    expect(project.read("out")).toBe("Name: me\nhunter2hunter2");
    expect(screen()).not.toContain("hunter2");
  });

  test("parallel steps take turns, and other output waits", async () => {
    const { project, sees, press, screen } = inTerminal(`
steps:
  - parallel:
      - {bash: 'touch began; read -rp "First: " a; echo $a >> log', interactive: true}
      - {bash: 'read -rp "Second: " b; echo $b >> log', interactive: true}
      - bash: until [ -e began ]; do sleep 0.05; done; echo noise; touch printed`);
    await sees("First:");
    await until(() => project.exists("printed"), "the third step");
    expect(screen()).not.toMatch(/Second: *$|\] noise/m);
    press("1", "Enter");
    await sees(/^Second:/m);
    press("2", "Enter");
    await sees("exit 0");
    expect([project.lines("log"), screen()]).toEqual([["1", "2"], expect.stringContaining("] noise")]);
  });

  test("Ctrl-C is the step's own, and interrupts the run only if the step then fails", async () => {
    const { project, sees, press } = inTerminal(`
defaults: {bash: {interactive: true}}
steps:
  - bash: trap 'n=$((n + 1)); echo caught $n' INT; echo one; until [ "$n" = 2 ]; do sleep 0.05 || true; done
  - bash: sleep 600 & echo $! > job; echo two; wait
  - bash: touch third`);
    await sees(/^one/m);
    press("C-c");
    await sees("caught 1");
    press("C-c");
    await sees(/^two/m);
    press("C-c");
    await sees("exit 130");
    expect((await project.catalyst("status", "--json")).json.status).toBe("interrupted");
    expect([project.exists("third"), isAlive(project.read("job").trim())]).toEqual([false, false]);
  });

  test("a timeout stops an interactive step with its children, and the run goes on", async () => {
    const { project, sees } = inTerminal(`
steps:
  - {bash: 'sleep 600 & echo $! > job; read -r never', interactive: true, timeout: 2s, errorPolicy: Continue}
  - bash: touch next`);
    await sees("exit 0");
    expect([project.exists("next"), isAlive(project.read("job").trim())]).toEqual([true, false]);
  });

  test("a git hook can ask there", async () => {
    const { project, sees, press } = inTerminal(`
steps:
  - bash: |
      git init -q
      printf '#!/bin/sh\\n%s\\n' "${ASK}; echo \\$word > .git/said" > .git/hooks/pre-commit
      chmod +x .git/hooks/*
  - {git-commit: Begin, interactive: true}`);
    await sees(/^Word:/m);
    press("yes", "Enter");
    await sees("exit 0");
    expect(project.lines(".git/said")).toEqual(["yes"]);
  });

  test("Ctrl-C runs a trap on INT that takes three seconds, and says what it waits for", async () => {
    const { project, sees, press } = inTerminal(
      "steps: [{bash: \"trap 'sleep 3; touch cleaned; exit 1' INT; echo ready; while :; do sleep 0.1; done\"}]",
    );
    await sees("] ready");
    press("C-c");
    await sees("Press Ctrl-C again");
    await sees("exit 130");
    expect(project.exists("cleaned")).toBe(true);
  });

  test("a second Ctrl-C ends at once, whatever the grace", async () => {
    const { project, sees, press } = inTerminal(
      "steps: [{grace: 1h, bash: \"trap '' INT TERM; sleep 600 & echo $! > job; echo ready; wait\"}]",
    );
    await sees("] ready");
    press("C-c");
    await sees("Press Ctrl-C again");
    press("C-c");
    await sees("exit 130");
    await until(() => !isAlive(project.read("job").trim()), "the job to end");
  });
});
