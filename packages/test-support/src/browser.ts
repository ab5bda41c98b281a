import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";

/** Gives a way to open pages in one Chromium. A page that throws, or asks another origin for anything, fails its test. */
export function useChromium() {
  let launched: ReturnType<typeof chromium.launch>;
  afterAll(async () => (await launched)?.close());
  return async (address: string | URL, options = {}) => {
    const url = new URL(address);
    const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
    launched ??= chromium.launch({
      executablePath,
      args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
    const page = await (await launched).newPage(options);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
    page.on("request", (sent) => sent.url().startsWith(url.origin) || faults.push(sent.url()));
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url.href);
    return {
      page,
      status: (word) => page.getByRole("status").getByText(word).waitFor(),
      press: (name) => page.getByRole("button", { name, exact: true }).press("Enter"),
    };
  };
}
