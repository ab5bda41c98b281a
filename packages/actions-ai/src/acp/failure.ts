import type { RequestError } from "@agentclientprotocol/sdk";
import { CatalystError, textOf } from "@catalyst/definition";
import type { TurnEnd } from "../conversation/agent.js";
import { type Refusal, waitOrThrow } from "../conversation/errors.js";
import { AUTH_REQUIRED } from "./session.js";

/** Where agents put the HTTP status in the text of an error. */
const STATUS = /(?:\bstatus\\?"?:? ?|\bHTTP |\bAPI Error: |"code\\?":|"details":"|^)([45]\d\d)\b/;

type Who = Pick<Refusal, "who" | "signIn" | "until">;

/** The wait or the error for what an agent says went wrong. `said` is the last that it wrote to the user. */
export function endFor(error: RequestError, said: string, agent: Who): TurnEnd {
  const detail = `${error.message}${error.data ? ` ${textOf(error.data)}` : ""}`;
  if (error.code === AUTH_REQUIRED)
    throw new CatalystError(
      `${agent.who} is not signed in: ${said.trim() || detail}`,
      "AIAuthenticationFailed",
      agent.signIn,
    );
  return endForText(detail, { ...agent, status: error.code >= 400 && error.code < 600 ? error.code : undefined });
}

export function endForText(detail: string, agent: Omit<Refusal, "detail">): TurnEnd {
  const status = agent.status ?? (Number(STATUS.exec(detail)?.[1]) || undefined);
  return waitOrThrow({ ...agent, status, detail: detail.trim() }, "AgentFailed");
}
