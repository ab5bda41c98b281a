/** Text to put in the place of a part of a script. */
export interface Edit {
  start: number;
  end: number;
  text: string;
}

export function withEdits(script: string, edits: Edit[]): string {
  let text = "";
  let position = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    text += script.slice(position, edit.start) + edit.text;
    position = edit.end;
  }
  return text + script.slice(position);
}
