import type { ActionContext } from "@catalyst/definition";
import type { Fingerprints } from "../files/protect.js";
import type { Question } from "./agent.js";
import { answerMessage, gateFeedback } from "./messages.js";

/** What the journal keeps of a step's conversation. */
export interface Progress {
  /** A hash of the agent's kind and the opening prompt. An edit to either starts over. */
  task: string;
  state?: unknown;
  /** The fallback that has the conversation, by its place among the step's agents. */
  holder?: { index: number; kind?: string };
  summary?: string;
  /** `open` is a turn that has not come to its end. */
  phase: "open" | "asked" | "misfit" | "answered";
  /** What follows the opening prompt: the message of the open turn, or of the next after a misfit. */
  message?: string;
  questions?: Question[];
  /** The protected files before the agent's turn, until they are found unchanged, and the snapshot to restore them from. */
  baseline?: Fingerprints;
  snapshot?: string;
}

export function nextMessage(
  { phase, message, questions }: Progress,
  { answer, feedback }: ActionContext,
): string | undefined {
  if (phase === "asked")
    return answer ? answerMessage(questions ?? [], answer) : "The user has not seen your question. Ask again.";
  if (phase === "answered") return feedback ? gateFeedback(feedback.message) : "Give your whole answer again.";
  return message;
}
