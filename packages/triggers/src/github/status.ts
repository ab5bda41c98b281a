import type { RunReport } from "@catalyst/definition";
import { messageOf } from "@catalyst/definition/kit";
import type { Delivery } from "./delivery.js";
import { openRunIn, statusText } from "./status-text.js";

interface Comment {
  id: number;
  body?: string;
  user: { login: string } | null;
}

/** The one comment that tells a thread about a run. Nobody reads a job's log. */
export class StatusComment {
  #known: Comment | undefined;

  constructor(
    private readonly delivery: Delivery,
    private readonly runId: string,
  ) {}

  /** A run that ends well before it has needed a comment gets none. */
  show(report: RunReport): Promise<void> {
    const awaited = report.waits.find(({ kind }) => kind === "pull-request")?.details?.pr;
    const thread = Number(report.labels.thread) || Number(awaited) || undefined;
    return this.write(statusText(report), { thread, onlyIfThere: report.status === "completed" });
  }

  /** A comment that fails changes nothing about the run. */
  async write(text: string, { thread = this.delivery.event.thread, onlyIfThere = false } = {}): Promise<void> {
    if (thread === undefined) return;
    const { github, onWarning } = this.delivery;
    const key = `status ${this.runId}`;
    const body = github.withMarker(text.slice(0, 60_000), key);
    try {
      const { api, path } = await github.repository();
      this.#known ??= (await ourComments(this.delivery, thread)).find((one) =>
        one.body?.trimEnd().endsWith(github.withMarker("", key)),
      );
      if (this.#known?.body === body || (!this.#known && onlyIfThere)) return;
      this.#known = await (this.#known
        ? api.write<Comment>("PATCH", `${path}/issues/comments/${this.#known.id}`, { body })
        : api.write<Comment>("POST", `${path}/issues/${thread}/comments`, { body }));
    } catch (error) {
      // Someone may have deleted it, and the next try then makes another.
      this.#known = undefined;
      onWarning?.(`The comment on #${thread} was not made: ${messageOf(error)}`);
    }
  }
}

/** The runs that a thread has been told are at work. A run in its first job is known nowhere else. */
export async function runsAtWorkIn(delivery: Delivery, thread: number): Promise<string[]> {
  return (await ourComments(delivery, thread)).flatMap(({ body = "" }) => openRunIn(body) ?? []);
}

/** Anyone can type a marker, but no stranger can be an app or have write permission. */
async function ourComments({ github }: Delivery, thread: number): Promise<Comment[]> {
  const repository = await github.repository();
  const ours: Comment[] = [];
  for (const comment of await repository.api.list<Comment>(`${repository.path}/issues/${thread}/comments`)) {
    const login = comment.user?.login ?? "";
    if (github.isMarked(comment.body) && (login.endsWith("[bot]") || (await repository.permits(login, "write"))))
      ours.push(comment);
  }
  return ours;
}
