import {
  type ActionContext,
  isCatalystError,
  type PlaybookAction,
  type PlaybookActionDependencies,
  type PlaybookActionResult,
} from "@catalyst/definition";
import { isRecord } from "@catalyst/definition/kit";
import { markerOf, withMarker } from "./marker.js";
import { Repository } from "./repository.js";

export interface InRepository {
  /** `owner/name`, or a URL. By default that of the checkout in the step's working directory. */
  repository?: string;
}

export const NEEDS_TOKEN: PlaybookActionDependencies = {
  env: [
    { name: "GITHUB_TOKEN", required: false, secret: true, description: "A GitHub token. Without one, gh's is used." },
    { name: "GH_TOKEN", required: false, secret: true, description: "The same as GITHUB_TOKEN." },
  ],
};

/** Turns a rate limit that is too long to sleep through into a wait. */
export function waitOutLimit(error: unknown): PlaybookActionResult<never> {
  if (!isCatalystError(error) || error.code !== "GitHubRateLimited") throw error;
  return { wait: { kind: "timer", message: error.message, until: Number(error.metadata?.until) } };
}

/** A step in one repository. */
export abstract class RepositoryStep<TConfig extends InRepository, TValue> implements PlaybookAction<TConfig> {
  static readonly dependencies = NEEDS_TOKEN;

  async execute(given: TConfig | undefined, context: ActionContext): Promise<PlaybookActionResult<TValue>> {
    const config = given ?? ({} as TConfig);
    return this.perform(config, await Repository.open(context, config.repository), context).catch(waitOutLimit);
  }

  protected abstract perform(
    config: TConfig,
    repository: Repository,
    context: ActionContext,
  ): Promise<PlaybookActionResult<TValue>>;
}

/** How to make one thing, and how to find it again. */
export interface Creation<TMade, TValue> {
  create(markedBody: string): Promise<TMade>;
  /** Whatever could be it. Nothing older than `since` can. */
  candidates(since: string): Promise<TMade[]>;
  /** Gives the step's value. It may be called again for the same thing. */
  finish(made: TMade): TValue | Promise<TValue>;
}

/** How far our clock may be ahead of GitHub's. */
const CLOCK_SLACK = 86_400_000;

/** A step that makes something at most once. GitHub takes no idempotency key, so the key travels in the body. */
export abstract class CreatingStep<
  TConfig extends InRepository & { body?: string },
  TMade extends { body?: string | null },
  TValue,
> extends RepositoryStep<TConfig, TValue> {
  protected abstract creation(
    config: TConfig,
    repository: Repository,
    context: ActionContext,
  ): Creation<TMade, TValue> | Promise<Creation<TMade, TValue>>;

  protected async perform(
    config: TConfig,
    repository: Repository,
    context: ActionContext,
  ): Promise<PlaybookActionResult<TValue>> {
    const creation = await this.creation(config, repository, context);
    const earlier = recordedSince(context);
    let made = earlier === undefined ? undefined : await find(creation, earlier, context);
    if (!made) {
      const since = earlier ?? new Date(Date.now() - CLOCK_SLACK).toISOString().replace(/\.\d+/, "");
      await context.recordProgress({ since });
      made = await creation.create(withMarker(config.body, context.idempotencyKey)).catch(async (error: unknown) => {
        const lost = isCatalystError(error) && error.metadata?.outcomeUnknown === true;
        const found = lost ? await find(creation, since, context).catch(() => undefined) : undefined;
        if (found) return found;
        throw error;
      });
    }
    return { value: await creation.finish(made) };
  }

  async recover(config: TConfig, context: ActionContext): Promise<PlaybookActionResult | undefined> {
    const creation = await this.creation(config, await Repository.open(context, config.repository), context);
    const made = await find(creation, recordedSince(context) ?? "2008-01-01T00:00:00Z", context);
    return made && { value: await creation.finish(made) };
  }
}

function recordedSince({ progress }: ActionContext): string | undefined {
  return isRecord(progress) ? String(progress.since) : undefined;
}

async function find<TMade extends { body?: string | null }>(
  creation: Creation<TMade, unknown>,
  since: string,
  { idempotencyKey }: ActionContext,
): Promise<TMade | undefined> {
  const marker = markerOf(idempotencyKey);
  return (await creation.candidates(since)).find(({ body }) => body?.includes(marker));
}
