import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { ActionContext, ProcessResult } from "@catalyst/definition";
import type { Layout } from "./files/layout.js";

const MOST_REPORTED = 10;
const LAST_CHARACTERS = 20_000;
const NOT_WRITTEN = /read-only file ?system|EROFS|resource busy|EBUSY/i;
const NOT_READ = /no such file|cannot find module|permission denied|not permitted|ENOENT|EACCES|EPERM/i;
/** How curl, Node, git and Python name a host that they could not reach. */
const NOT_REACHED = [
  /(?:resolve host:?|ENOTFOUND|EAI_AGAIN|resolve host(?:name)?|Failed to resolve) ['"]?([\w.-]+\.[\w-]+)/i,
  /(?:ECONNREFUSED|ENETUNREACH) ([\d.]+:\d+)/,
  /connect to ([\w.-]+) port (\d+)/i,
];

/** Tells the step's log what was denied, and which key would allow it. Each is said once. */
export class Denials {
  readonly #said = new Set<string>();

  constructor(
    private readonly context: ActionContext,
    private readonly inChild: boolean,
  ) {}

  report(message: string): string {
    const whole = this.inChild && message.includes("sandbox: {") ? `${message} The calling playbook has to.` : message;
    if (!this.#said.has(whole) && this.#said.size < MOST_REPORTED) this.context.logger.warning(whole);
    this.#said.add(whole);
    return whole;
  }

  reportHost(address: string): string {
    const key = `sandbox: {network: ["${address.replace(/:(80|443)$/, "")}"]}`;
    return this.report(`The sandbox did not let the step reach ${address}. To allow that, write ${key}.`);
  }

  reportDiscarded(names: string[]): void {
    for (const name of names)
      this.report(
        `The sandbox threw away what the step wrote to ~/${name}. To keep it, write sandbox: {write: ["~/${name}"]}.`,
      );
  }

  /** The kernel tells only the program what it refuses, so this goes by what the program then said. */
  explain({ stdout, stderr, exitCode }: ProcessResult, layout: Layout): void {
    const streams = exitCode === 0 ? [stderr] : [stdout, stderr];
    const lines = streams.flatMap((text) => (typeof text === "string" ? text.slice(-LAST_CHARACTERS).split("\n") : []));
    for (const line of new Set(lines)) {
      const [, ...address] = NOT_REACHED.map((pattern) => pattern.exec(line)).find(Boolean) ?? [];
      if (address.length > 0) this.reportHost(address.join(":"));
      const access = NOT_WRITTEN.test(line) ? "write" : NOT_READ.test(line) ? "read" : undefined;
      if (!access) continue;
      for (const path of pathsIn(line)) {
        const refusal = layout.refusal(path, access);
        if (refusal && (access === "write" || existsSync(resolve(this.context.cwd, path)))) this.report(refusal);
      }
    }
  }
}

/** A message quotes its path, or else puts it before the last colon. */
function pathsIn(line: string): string[] {
  const quoted = Array.from(line.matchAll(/['"‘]([^'"’]+)['"’]/g), ([, path = ""]) => path);
  const paths = quoted.length > 0 ? quoted : [/([^\s:]+): [^:]+$/.exec(line)?.[1] ?? ""];
  return paths.filter((path) => path !== "" && path.length < 1000 && !path.includes("\0"));
}
