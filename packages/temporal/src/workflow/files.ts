import { CatalystError, type HostFiles, type PathProtocol } from "@catalyst/definition";
import { condition } from "@temporalio/workflow";
import type { Workspace } from "../protocol.js";
import type { FileQuestion } from "../worker/activities.js";
import { activitiesOn, answerOf } from "./activities.js";

const REMEMBERED = 30;

/** The workers' files, as expressions see them. An answer is fetched when it is missed, and holds until an effect ends. */
export class WorkspaceFiles implements HostFiles {
  #answers = new Map<string, string | boolean>();
  /** Asked again with each miss, so that a step which reads several files gets them all at one moment. */
  readonly #questions = new Map<string, FileQuestion>();
  #missed = false;
  #fault: unknown;
  #effects = 0;

  constructor(private readonly workspace: Workspace) {}

  resolve(...paths: string[]): string {
    const parts: string[] = [];
    for (const path of [this.workspace.root, ...paths]) {
      if (path.startsWith("/")) parts.length = 0;
      for (const part of path.split("/")) {
        if (part === "..") parts.pop();
        else if (part !== "" && part !== ".") parts.push(part);
      }
    }
    return `/${parts.join("/")}`;
  }

  folderOf(protocol: PathProtocol): string {
    return this.workspace.folders[protocol];
  }

  home(): string | undefined {
    return this.workspace.home;
  }

  exists(path: string): boolean {
    return this.#ask({ path, read: false }) !== false;
  }

  readText(path: string): string | undefined {
    const answer = this.#ask({ path, read: true });
    return typeof answer === "string" ? answer : undefined;
  }

  write(): Promise<void> {
    return Promise.reject(new Error("Only an effect can write a file."));
  }

  fetchMissed(): Promise<void> | undefined {
    if (!this.#missed) return undefined;
    this.#missed = false;
    return this.#fetch();
  }

  effectEnded(): void {
    this.#effects++;
    this.#answers.clear();
  }

  #ask(question: FileQuestion): string | boolean {
    const key = keyOf(question);
    const answer = this.#answers.get(key);
    if (answer !== undefined) return answer;
    const fault = this.#fault;
    this.#fault = undefined;
    if (fault) throw fault;
    // A path that does not exist is tried with these endings next.
    const related = question.read
      ? [question]
      : ["", ".md", ".json"].map((ending) => ({ ...question, path: question.path + ending }));
    for (const one of related) this.#questions.set(keyOf(one), one);
    this.#missed = true;
    throw new CatalystError(`${question.path} cannot be looked at from here.`, "FileNotFetched", "Read it in a step.");
  }

  async #fetch(): Promise<void> {
    const questions = [...this.#questions.values()];
    if (questions.length > REMEMBERED) this.#questions.clear();
    const before = this.#effects;
    try {
      const answers = await answerOf(activitiesOn().files(questions));
      this.#answers = new Map(questions.map((question, at) => [keyOf(question), answers[at] ?? false]));
    } catch (error) {
      this.#fault = error;
      this.#questions.clear();
    }
    // An effect ended meanwhile: this is good enough for the step that asked, but not for one that follows that effect.
    if (before !== this.#effects) void condition(() => true).then(() => this.#answers.clear());
  }
}

function keyOf({ path, read }: FileQuestion): string {
  return `${read} ${path}`;
}
