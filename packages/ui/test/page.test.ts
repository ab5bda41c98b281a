import { setTimeout as sleep } from "node:timers/promises";
import { createCatalyst } from "@catalyst/cli";
import { git, has, tempProject, until } from "@catalyst/test-support";
import { useChromium } from "@catalyst/test-support/browser";
import { pageServer } from "@catalyst/test-support/ways-in";
import { describe, expect, test } from "vitest";

test("a look at a long run gets only what has changed, and a log can be read in pieces that join", async () => {
  const project = tempProject({
    "it.yaml": `
name: it
inputs: [{ list: list, default: [${Array.from({ length: 3000 }, (_, at) => at)}] }]
steps:
  - { for-each: n, in: "{{list}}", steps: [{ var: a, value: 1 }] }
  - { name: print, bash: "seq -f 'é%g' 400000 > all; cat all" }
  - { name: one, checkpoint: One? }
  - { name: two, checkpoint: Two? }`,
  });
  await project.catalyst("run", "it.yaml", "--run-id", "r", "-q");
  const { get } = await pageServer(project);
  const { version, have } = await get("changes", { run: "r" });
  expect(await get("changes", { run: "r", version, have })).toEqual({ version });
  await project.catalyst("approve", "r");
  const { parts } = await get("changes", { run: "r", version, have });
  expect([Object.keys(parts), JSON.stringify(parts).length < 3000]).toEqual([
    ["facts", "waits", "answers", "boxes"],
    true,
  ]);

  let [forwards, backwards] = ["", ""];
  for (let piece = { to: 0, size: 1 }; piece.to < piece.size; forwards += piece.text)
    piece = await get("log", { run: "r", step: "print", from: piece.to });
  for (let piece = { from: "" }; piece.from !== 0; backwards = piece.text + backwards)
    piece = await get("log", { run: "r", step: "print", before: piece.from });
  expect([forwards === project.read("all"), backwards === forwards]).toEqual([true, true]);
});

describe.skipIf(!has("chromium"))("in Chromium", () => {
  const browse = useChromium();
  const open = async (project, hash: string, options = {}) =>
    browse(`${(await pageServer(project)).url}#${hash}`, options);

  test("it asks for a secret, takes one of two clicks, and says what changed under the reviewer", async () => {
    const project = tempProject({
      "plan.md": "First draft",
      "it.yaml": `
name: it
inputs: [{ string: key, secret: true }]
steps:
  - { name: one, checkpoint: Is plan.md one? }
  - { name: two, checkpoint: Is plan.md two? }
  - { name: three, checkpoint: Is plan.md six?, options: [{ key: rd, label: R&D }] }
  - bash: echo {{key}} > used`,
    });
    git(project.root, "init");
    await project.catalyst("run", "it.yaml", "--run-id", "r", "-i", "key=made-up-key");
    const { page, press, status } = await open(project, "run/r");
    await page.getByText("First draft").waitFor();
    project.write("plan.md", "Second draft");
    await page.getByRole("alert").getByText("plan.md changed on disk").waitFor();
    await page.getByRole("tab", { name: "Changes" }).click();
    await page.getByText("+Second draft").waitFor();
    await press("Approve");
    await page.getByLabel("key").fill("made-up-key");
    await press("Go on");
    await page.getByText("Is plan.md two?").last().waitFor();
    expect(await page.evaluate(() => document.activeElement.tagName)).toBe("H1");

    await project.catalyst("approve", "r", "-i", "key=made-up-key", "--comment", "From the terminal");
    await page.getByRole("alert").getByText("From the terminal").waitFor();
    await page.getByLabel("R&D").check();
    await press("Approve");
    await page.getByLabel("key").fill("made-up-key");
    await press("Go on");
    await status("completed");
    await page.getByRole("tab", { name: "Receipt" }).click();
    await page.getByRole("cell", { name: /From the terminal/ }).waitFor();
    expect(project.lines("used")).toEqual(["made-up-key"]);

    project.write("twice.yaml", "name: twice\nsteps: [{ name: a, checkpoint: A? }, { name: b, checkpoint: B? }]");
    await project.catalyst("run", "twice.yaml", "--run-id", "t");
    await page.evaluate(() => location.assign("#run/t"));
    await page.getByRole("region", { name: "Review of a" }).waitFor();
    await page.getByRole("button", { name: "Approve" }).click();
    // The second click comes as soon as there is something for it to hit.
    await page.evaluate(async () => {
      const button = () => document.querySelector('[aria-label="Review of b"] .primary');
      while (!button()) await new Promise(requestAnimationFrame);
      button().click();
    });
    await sleep(400);
    expect((await project.catalyst("status", "t", "--json")).json.waiting).toMatchObject([{ step: "b" }]);
  });

  test("300 runs can be filtered and paged, and a reload or Back loses nothing", async () => {
    const project = tempProject({
      "ask.yaml": "name: ask\nsteps: [parallel: [{ name: a, checkpoint: A? }, { name: b, checkpoint: B? }]]",
    });
    const catalyst = await createCatalyst({ root: project.root, env: project.env });
    const playbook = {
      name: "greet",
      inputs: [{ name: "who", type: "string" }],
      steps: [{ action: "display", config: "x" }],
    };
    for (let at = 0; at < 299; at++) await catalyst.run(playbook, { who: `guest-${at}` }, { sync: false });
    await catalyst.run("ask.yaml", {}, { runId: "r" });
    const { page, press } = await open(project, "runs");
    await page.getByText("1 to 50 of 300").waitFor();
    await page.getByLabel("Find a run").fill("GUEST-1");
    await page.getByText("1 to 50 of 111").waitFor();
    await press("Older");
    await page.getByRole("link", { name: /guest-100/ }).click();
    await page.getByText("began").waitFor();
    await page.goBack();
    await page.getByText("51 to 100 of 111").waitFor();
    await page.waitForFunction(() => scrollY > 500);
    await page.getByLabel("To", { exact: true }).fill("2020-01-01");
    await page.getByText("No run matches").waitFor();

    await page.getByRole("link", { name: "Inbox · 1" }).click();
    await page.getByRole("link", { name: /A\?/ }).click();
    await page.getByLabel("Comment").fill("About a");
    await page.getByLabel("2 steps wait").selectOption({ index: 1 });
    await page.getByRole("tab", { name: "Timeline" }).click();
    await page.getByLabel("Find a step").fill("checkpoint");
    await page.getByLabel("Comment").fill("About b");
    await page.reload();
    await page.getByText("2 steps", { exact: true }).waitFor();
    expect(await page.getByLabel("Comment").inputValue()).toBe("About b");
    await page.getByLabel("2 steps wait").selectOption({ index: 0 });
    await expect.poll(() => page.getByLabel("Comment").inputValue(), { timeout: 30_000 }).toBe("About a");
  });

  test("on a phone: a form for any input, a log that follows, counts, a step's diff, and a rerun from it", async () => {
    const project = tempProject({
      ".xe/playbooks/it.yaml": `
name: it
inputs:
  - { list: parts, allowed: [web, db, api] }
  - { string: key, secret: true, allowed: [made-up-key] }
  - { string: notes }
steps:
  - { name: print, bash: "seq 50000; until test -e go; do sleep 0.1; done; echo the-end" }
  - { name: edit, bash: "echo {{notes}} > notes.txt", rollback: true }
  - for-each: part
    in: "{{parts}}"
    steps: [{ name: check, bash: "test {{part}} != api" }]`,
    });
    git(project.root, "init");
    const { page, press, status } = await open(project, "start", { viewport: { width: 375, height: 600 } });
    const notes = page.getByRole("textbox", { name: "notes" });
    await page.getByRole("textbox", { name: "parts" }).fill("web,db,api");
    await notes.fill("A long line. ".repeat(30));
    await expect.poll(async () => (await notes.boundingBox()).height, { timeout: 30_000 }).toBeGreaterThan(100);
    expect(await page.content()).not.toContain("made-up-key");
    await press("Start");

    await page.getByRole("button", { name: "print, running" }).click();
    const log = page.getByRole("log");
    await log.getByText("\n25000\n25001").waitFor();
    project.write("go", "");
    await log.getByText("the-end").waitFor();
    expect(await log.evaluate((box) => box.scrollHeight - box.scrollTop - box.clientHeight)).toBeLessThan(5);
    await status("failed");
    await page.getByText("✓2 ✕1").waitFor();
    await page.getByRole("button", { name: "edit, completed" }).click();
    await page.waitForFunction(() => document.querySelector("aside").getBoundingClientRect().top < innerHeight - 200);
    await page.getByText("What this step changed").click();
    await page.getByText("+A long line.").waitFor();
    await press("Rerun from this step");
    await until(async () => (await project.catalyst("runs", "--json")).json.runs.length === 2);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  });
});
