import { readFileSync, symlinkSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { has, type Project, publish, REPOSITORY, tempProject } from "@catalyst/test-support";
import { useChromium } from "@catalyst/test-support/browser";
import { pageServer } from "@catalyst/test-support/ways-in";
import { describe, expect, test } from "vitest";

const serve = async (project: Project) => (await pageServer(project)).url;

test("the server wants its token, its own host and origin, and serves no file from outside", async () => {
  const playbook = "name: ask\nsteps: [{ name: ask, checkpoint: Read ../home/a.md link.md env.md .env and in.md. }]";
  const project = tempProject({
    ".xe/playbooks/ask.yaml": playbook,
    "../home/a.md": "Outside",
    "in.md": "Inside",
    ".env": "KEY=1",
    "../home/b.yaml": playbook,
  });
  symlinkSync("../home/a.md", project.path("link.md"));
  symlinkSync(".env", project.path("env.md"));
  await project.catalyst("run", "ask", "--run-id", "one");
  const url = await serve(project);
  const token = url.search.slice(1);
  const ask = (path, headers = {}, body?) =>
    new Promise((resolve) => {
      request(new URL(path, url), { headers, method: body ? "POST" : "GET" }, async (reply) =>
        resolve({ status: reply.statusCode, text: (await reply.toArray()).join("") }),
      ).end(body && JSON.stringify(body));
    });
  const statusOf = async (...args) => (await ask(...args)).status;

  expect([
    url.hostname,
    await statusOf(`/?${token}`),
    await statusOf("/"),
    await statusOf("/api/runs?token=wrong"),
  ]).toEqual(["127.0.0.1", 200, 401, 401]);
  expect(await statusOf(`/api/runs?${token}`, { host: `other.test:${url.port}` })).toBe(403);
  expect(await statusOf(`/api/cancel?${token}`, { origin: "http://other.test" }, { run: "one" })).toBe(403);
  expect([await statusOf(`/in.md?${token}`), await statusOf(`/api/run?${token}&run=../../x`)]).toEqual([404, 404]);
  expect(await statusOf(`/api/start?${token}`, {}, { playbook: "../home/b.yaml" })).toBe(404);
  expect(
    await statusOf(`/api/answer?${token}`, {}, { run: "one", step: "ask", decision: "approve", asked: "earlier" }),
  ).toBe(409);
  expect(JSON.parse((await ask(`/api/review?${token}&run=one&step=ask`)).text)).toEqual({
    documents: [{ path: "in.md", text: "Inside", cut: false }],
  });
  expect(await project.catalyst("ui", "--port", url.port)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("cannot be used"),
  });
});

describe.skipIf(!has("chromium"))("in Chromium", () => {
  const browse = useChromium();
  const open = async (project: Project, options = {}) => browse(await serve(project), options);

  test("a reviewer starts a run, rejects its document, and approves the second draft", async () => {
    const project = tempProject();
    publish(project.root, join(project.base, "bare.git"), {
      ".xe/playbooks/review-loop.yaml": readFileSync(join(REPOSITORY, "examples/review-loop.yaml"), "utf8"),
    });
    const { page, status, press } = await open(project);
    await page.getByRole("navigation").getByText("Start a playbook").press("Enter");
    await page.getByRole("combobox").first().selectOption("review-loop");
    await page.getByRole("textbox", { name: "version" }).fill("1.30");
    await press("Start");

    await page.getByRole("heading", { name: "Release 1.30" }).waitFor();
    await page.getByRole("cell", { name: "CSV export" }).waitFor();
    const tricks =
      "<script>document.title='ran'</script>\n\n<img src=/x onerror=\"document.title='ran'\">\n\n[link](javascript:document.title='ran') ![picture](http://other.test/a.png)";
    await page.getByLabel("Comment").fill(tricks);
    await press("Reject");

    const document = page.getByRole("tabpanel");
    await document.getByText("<script>document.title='ran'</script>").waitFor();
    expect(await document.locator("script, img, a").count()).toBe(0);
    await page.getByRole("tab", { name: "1.30.md" }).press("ArrowRight");
    await document.getByText("+# Release 1.30").waitFor();
    await press("Approve");
    await status("completed");
    await page
      .getByRole("complementary")
      .getByText(/Published \d+ words/)
      .first()
      .waitFor();
    expect([await page.title(), project.read("notes/1.30.md").includes(tricks)]).toEqual(["Catalyst", true]);
  });

  test("in a narrow, dark window, waiting runs come first, and a run is retried, skipped and cancelled", async () => {
    const project = tempProject({
      ".xe/playbooks/ask.yaml": "name: ask\nsteps: [{ checkpoint: Go on? }]",
      ".xe/playbooks/broken.yaml":
        "name: broken\nsteps: [{ name: one, bash: echo x >> tries; exit 1 }, { name: two, bash: sleep 100 }]",
    });
    await project.catalyst("run", "ask");
    await project.catalyst("run", "broken");
    const { page, status, press } = await open(project, { viewport: { width: 375, height: 700 }, colorScheme: "dark" });
    await page.getByText("Waiting for you").waitFor();
    expect(await page.locator("li strong").allTextContents()).toEqual(["ask", "broken"]);
    await page.getByRole("link", { name: /broken/ }).press("Enter");
    await press("Retry");
    await page.getByText("Attempt 2 of 2").waitFor();
    await status("failed");
    expect(
      await page.evaluate(() => [
        document.documentElement.scrollWidth,
        getComputedStyle(document.body).backgroundColor,
      ]),
    ).toEqual([375, "rgb(15, 18, 24)"]);
    await press("Skip this step");
    await page.getByRole("button", { name: "two, running" }).waitFor();
    page.on("dialog", (dialog) => dialog.accept());
    await press("Cancel run");
    await status("cancelled");
    expect(project.lines("tries")).toHaveLength(2);
  });

  test("a run of 10,000 steps can be scrolled, searched and read, with few elements on the page", async () => {
    const steps = Array.from({ length: 10_000 }, (_, at) => `  - { name: step-${at}, var: last, value: item ${at} }`);
    const project = tempProject({ ".xe/playbooks/long.yaml": `name: long\nsteps:\n${steps.join("\n")}` });
    expect((await project.catalyst("run", "long", "-q", "--no-sync")).code).toBe(0);
    const { page } = await open(project);
    await page.getByRole("link", { name: /long/ }).click();
    await page.getByText("9,984 more").waitFor();
    await page.getByRole("tab", { name: "Timeline" }).click();
    await page.getByText("10,000 steps").waitFor();
    for (const key of ["Home", "PageDown"]) await page.getByRole("listbox").press(key);
    await page.getByRole("complementary").getByText("item 18").first().waitFor();
    await page.getByRole("listbox").evaluate((list) => list.scrollTo(0, list.scrollHeight / 2));
    await page.getByRole("option", { name: /step-5005/ }).waitFor();
    expect(await page.locator("*").count()).toBeLessThan(600);
    await page.getByRole("searchbox").fill("step-7777");
    await page.getByRole("option", { name: /step-7777/ }).click();
    await page.getByRole("complementary").getByText("item 7777").first().waitFor();
  });
});
