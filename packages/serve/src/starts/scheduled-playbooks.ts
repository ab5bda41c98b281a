import { statSync } from "node:fs";
import { DiagnosticsError, type PlaybookSchedule, type ProjectPlaybooks } from "@catalyst/definition";

export interface Reading {
  path: string;
  schedule?: PlaybookSchedule;
  /** Why the playbook cannot be read. Its schedule may then be missing or wrong. */
  problem?: unknown;
}

/** The project's own playbooks as they are now. Only a file that has changed is read again. */
export class ScheduledPlaybooks {
  #known = new Map<string, Reading & { version: string }>();

  constructor(private readonly playbooks: ProjectPlaybooks) {}

  /** By name. A file that has not changed gives the same object. */
  async read(): Promise<Map<string, Reading>> {
    const found = new Map<string, Reading & { version: string }>();
    for (const { name, path } of this.playbooks.list({ own: true })) {
      const stats = statSync(path, { throwIfNoEntry: false });
      const version = `${path} ${stats?.ino} ${stats?.size} ${stats?.ctimeMs}`;
      const known = this.#known.get(name);
      found.set(name, known?.version === version ? known : { version, ...(await this.#readOne(path)) });
    }
    this.#known = found;
    return found;
  }

  async #readOne(path: string): Promise<Reading> {
    try {
      const { playbook, diagnostics = [] } = await this.playbooks.load(path);
      const isBroken = diagnostics.some(({ severity }) => severity === "error");
      return { path, schedule: playbook.schedule, problem: isBroken ? new DiagnosticsError(diagnostics) : undefined };
    } catch (problem) {
      return { path, problem };
    }
  }
}
