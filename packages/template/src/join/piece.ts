export interface Piece {
  text: string;
  /** For a value that must keep to its place: the placeholder that gave it. */
  confined?: string;
}

/** A value as a message shows it. A long one is left out, since a secret that is cut short would escape masking. */
export function described({ text, confined }: Piece): string {
  return text.length > 200 ? `The value of ${confined}` : `The value of ${confined}, ${JSON.stringify(text)},`;
}
