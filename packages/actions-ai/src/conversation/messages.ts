import type { Answer, WaitRequest } from "@catalyst/definition";
import { stringifyJson } from "@catalyst/definition/kit";
import { enclosed } from "../files/text.js";
import type { Question } from "./agent.js";
import type { TaskConfig } from "./config.js";

export const UNFINISHED =
  "An earlier attempt at this was stopped before it was done. Part of the work may have taken place: check before you repeat anything, finish the rest, and give your whole answer.";

export function opening({ prompt, outputs, protect: given, schema, return: wish }: TaskConfig): string {
  const protect = Array.isArray(given) ? given : given?.paths;
  return [
    prompt.trimEnd(),
    outputs?.length && `These files must exist when you are done:\n${bullets(outputs)}`,
    protect?.length && `Do not add, change or remove files that match these patterns:\n${bullets(protect)}`,
    wish && `Your final message is read by a program. It must hold this, and nothing else:\n${wish.trim()}`,
    schema && `Your final message must be JSON alone, and fit this JSON Schema:\n${stringifyJson(schema)}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function gateFeedback(failure: string): string {
  return `Your work was checked, and is not done yet.\n\n${failure}\n\nPut that right, then give your whole answer again.`;
}

export function restoredFeedback(files: string[]): string {
  return `You changed files that are protected, and they have been put back as they were:\n${bullets(files)}\n\nDo the work without changing them, then give your whole answer again.`;
}

export function refusalFeedback(reasons: string[]): string {
  return `A tool call of yours was refused:\n${bullets(reasons)}\n\nDo not try it again. Go on with the task in another way.`;
}

export function earlierWork(summary: string, what: "step" | "task"): string {
  const lead =
    what === "step"
      ? "This follows an earlier conversation, which is no longer to be had."
      : "Work on this has already begun, in a conversation that cannot go on. The files are as it left them, so check what is there before you repeat anything.";
  return `${lead} This is a summary of it:\n${enclosed("summary", "earlier conversation", summary)}`;
}

export function schemaFeedback(problems: string[]): string {
  return `Your answer does not fit the JSON Schema:\n${bullets(problems)}\n\nAnswer again, with the corrected JSON alone.`;
}

export function questionWait(questions: Question[]): WaitRequest {
  return { kind: "question", message: questionText(questions), details: { questions } };
}

export function answerMessage(questions: Question[], { decision, comment }: Answer): string {
  const reply =
    decision === "reject"
      ? `The user declines to answer.${comment ? ` They say:\n${comment}` : ""}`
      : comment
        ? `The user answers:\n${comment}`
        : "The user leaves it to you.";
  return `You asked:\n${questionText(questions)}\n\n${reply}`;
}

function questionText(questions: Question[]): string {
  return questions
    .flatMap(({ question, options = [] }) => [
      question,
      ...options.map(({ label, description }, at) => `  ${at + 1}. ${label}${description ? `: ${description}` : ""}`),
    ])
    .join("\n");
}

function bullets(items: string[]): string {
  return items.map((item) => `- ${item}`).join("\n");
}
