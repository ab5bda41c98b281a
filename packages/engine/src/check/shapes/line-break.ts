import type { Segment, Shape } from "@catalyst/definition";
import type { Problem, Template } from "../checker.js";
import { alternativesOf } from "./within.js";

interface Use {
  name: string;
  /** Whether it goes into the text around the placeholder as it is. */
  given: boolean;
  /** What it is compared with. */
  other: string | Shape | undefined;
}

/** Commands that pass text on, for which its last line break is at home. */
const PASSES_ON = /(?:\b(?:echo|printf|Write-\w+)\s|<<<)[^\n;|&]*$/;

/** Says where the line break at the end of a command's output or a file would make a result silently wrong. */
export function lineBreakProblem(shape: Shape, use: Use, template: Template, index: number): Problem | undefined {
  const alternatives = alternativesOf(shape);
  const guidance = alternatives[0]?.endsInLineBreak;
  if (!alternatives.every(({ endsInLineBreak }) => endsInLineBreak)) return undefined;
  const harm = comparisonHarm(use) ?? (use.given ? placeHarm(template, index) : undefined);
  return harm === undefined
    ? undefined
    : { code: "EndsInLineBreak", message: `"${use.name}" ends in a line break, ${harm}.`, guidance };
}

function comparisonHarm({ other }: Use): string | undefined {
  if (typeof other === "string")
    return /[^\n]$/.test(other) ? `so it never matches ${JSON.stringify(other)}` : undefined;
  const isPlainText = other && alternativesOf(other).every((one) => one.type === "string" && !one.endsInLineBreak);
  return isPlainText ? "and is compared with text that may not" : undefined;
}

function placeHarm({ segments, kind }: Template, index: number): string | undefined {
  if (kind === "path" || kind === "url") return `which becomes part of the ${kind === "url" ? "URL" : "path"}`;
  const [before, after] = [textOf(segments.slice(0, index)), textOf(segments.slice(index + 1))];
  if (kind !== "code") {
    const isOneWord = kind === undefined && segments.length > 1 && !/\s/.test(before + after);
    return isOneWord ? "which becomes part of this word" : undefined;
  }
  const isOwnLine = /(^|\n)\s*$/.test(before) && /^[ \t]*(\r?\n|$)/.test(after);
  const isWorkedOn = /^\.\w+\(/.test(after);
  return isOwnLine || isWorkedOn || PASSES_ON.test(before) ? undefined : "which the command gets too";
}

function textOf(segments: Segment[]): string {
  return segments.map((segment) => (segment.kind === "text" ? segment.text : "x")).join("");
}
