// How a step's conversation reaches a later step that has `continue`.
import type { ActionContext } from "@catalyst/definition";

export interface Shared {
  kind: string;
  state: unknown;
  summary?: string;
}

/** Variables reach neither parallel steps nor the next round of a loop, so claims are also kept for each process. */
const claims = new Map<string, string>();

export function share(conversation: Shared, { name, secret, variables }: ActionContext): void {
  if (name !== undefined && !secret) variables.set(`$conversation:${name}`, conversation);
}

export function sharedBy(step: string, { variables }: ActionContext): Shared | undefined {
  return variables.get(`$conversation:${step}`) as Shared | undefined;
}

/** Makes this step the one that goes on with the conversation. Gives false if another step already is. */
export function claim(step: string, { state }: Shared, context: ActionContext): boolean {
  const point = JSON.stringify(state);
  const key = `${context.runId} ${point}`;
  const recorded = context.variables.get(`$continued:${step}`) as { point: string; by: string } | undefined;
  const by = claims.get(key) ?? (recorded?.point === point ? recorded.by : context.idempotencyKey);
  if (by !== context.idempotencyKey) return false;
  claims.set(key, by);
  context.onRelease?.(async () => void claims.delete(key));
  context.variables.set(`$continued:${step}`, { point, by });
  return true;
}
