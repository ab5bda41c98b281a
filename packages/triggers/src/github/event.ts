import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { CatalystError, type PlaybookTrigger } from "@catalyst/definition";
import { isRecord, messageOf, parseJson, stringifyJson, textFromBytes } from "@catalyst/definition/kit";

/** Their payload is the same every time. */
const RECURRING = ["schedule", "workflow_dispatch", "repository_dispatch"];

/** What GitHub says has happened. Nothing in it is trusted. */
export class GitHubEvent {
  /** The same for the same event, however often it is delivered. */
  readonly key: string;

  private constructor(
    readonly name: string,
    readonly payload: Record<string, unknown>,
    /** The workflow run that handles it. Its `attempt` is above 1 after "Re-run jobs". */
    readonly job: { id: string; attempt: number },
  ) {
    const identity = stringifyJson([plainName(name), payload, RECURRING.includes(name) ? job.id : null]);
    this.key = createHash("sha256").update(identity).digest("hex").slice(0, 12);
  }

  static read({
    GITHUB_EVENT_NAME: name,
    GITHUB_EVENT_PATH: path,
    GITHUB_RUN_ID,
    GITHUB_RUN_ATTEMPT,
  }: Record<string, string | undefined>): GitHubEvent {
    const guidance =
      "GitHub Actions sets both. Elsewhere, set them to an event's name and the file of its JSON payload.";
    if (!name || !path)
      throw new CatalystError("GITHUB_EVENT_NAME and GITHUB_EVENT_PATH are not both set.", "EventMissing", guidance);
    try {
      const payload: unknown = parseJson(textFromBytes(readFileSync(path)));
      if (!isRecord(payload)) throw new Error("it is not a JSON object");
      return new GitHubEvent(name.trim().toLowerCase(), payload, {
        id: GITHUB_RUN_ID ?? String(Date.now()),
        attempt: Number(GITHUB_RUN_ATTEMPT ?? 1),
      });
    } catch (error) {
      throw new CatalystError(
        `The event in ${path} cannot be read: ${messageOf(error)}`,
        "EventUnreadable",
        guidance,
        error,
      );
    }
  }

  /** What is at a dotted path of the payload. */
  at(path: string): unknown {
    const within = (outer: unknown, key: string): unknown =>
      typeof outer === "object" && outer !== null && Object.hasOwn(outer, key) ? Reflect.get(outer, key) : undefined;
    return path.split(".").reduce(within, this.payload);
  }

  text(path: string): string | undefined {
    const value = this.at(path);
    return typeof value === "string" ? value : undefined;
  }

  /** Whether it is a moment to look at every wait again. */
  get sweeps(): boolean {
    return this.name === "schedule" || this.name === "workflow_dispatch";
  }

  /** A push to the default branch may be a merge, and may make any pull request conflict. */
  get movesBase(): boolean {
    return this.name === "push" && this.text("ref") === `refs/heads/${this.text("repository.default_branch")}`;
  }

  get prNumbers(): number[] {
    const listed = this.at(`${this.name}.pull_requests`);
    const own = this.at(this.at("issue.pull_request") ? "issue.number" : "pull_request.number");
    return [own, ...(Array.isArray(listed) ? listed.map((pull) => pull?.number) : [])].filter(
      Number.isInteger,
    ) as number[];
  }

  /** The number of the issue or pull request where it happened. */
  get thread(): number | undefined {
    return [this.at("issue.number"), ...this.prNumbers].find(Number.isInteger) as number | undefined;
  }

  /** A comment or a review that begins `/catalyst word`: that word, and all that follows it. */
  get command(): { word: string; rest: string } | undefined {
    const [, word, rest = ""] =
      /^\s*\/catalyst[ \t]+([\w-]+)(?=\s|$)([\s\S]*)/i.exec(
        this.text("comment.body") ?? this.text("review.body") ?? "",
      ) ?? [];
    return word === undefined ? undefined : { word: word.toLowerCase(), rest: rest.replaceAll("\r\n", "\n") };
  }

  matches({ event, action, args = {} }: PlaybookTrigger): boolean {
    if (
      plainName(event.toLowerCase()) !== plainName(this.name) ||
      (action && action.toLowerCase() !== this.text("action"))
    )
      return false;
    const plain = (values: unknown): string[] =>
      [values].flat().flatMap((value) => (value === undefined ? [] : String(value).toLowerCase()));
    return Object.entries(args).every(([filter, wanted]) =>
      plain(this.#valueOf(filter)).some((value) => plain(wanted).includes(value)),
    );
  }

  #valueOf(filter: string): unknown {
    if (filter === "issue_type") return this.prNumbers.length > 0 ? "pull_request" : this.thread && "issue";
    if (filter === "command") return this.command?.word;
    if (filter !== "label") return this.at(filter);
    // Where a label was just added, only that one counts: else each later label would start the playbook again.
    const labels = this.at("issue.labels") ?? this.at("pull_request.labels");
    return this.text("label.name") ?? (Array.isArray(labels) ? labels.map((label) => label?.name) : undefined);
  }
}

/** The two differ only in which copy of the workflow GitHub runs. */
function plainName(name: string): string {
  return name === "pull_request_target" ? "pull_request" : name;
}
