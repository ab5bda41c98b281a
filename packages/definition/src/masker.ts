/** A place in a text that holds a secret, in the clear or encoded. */
export interface SecretMatch {
  start: number;
  end: number;
  id: string;
  /** How it is encoded, in terms that `restore` understands. Absent for the clear text. Journals keep this. */
  form?: string;
}

/** Knows a run's secrets, and finds them in text. */
export interface Masker {
  /** Whether there is no secret to look for. */
  readonly empty: boolean;
  add(id: string, value: string): void;
  /** In order, and never overlapping. */
  find(text: string): SecretMatch[];
  /** The text that a match stood for, given the secret's present value. Undefined if it has not been added. */
  restore(id: string, form?: string): string | undefined;
  /** Puts `***` in the place of each secret. */
  mask(text: string): string;
  /** Masks bytes that arrive in chunks, holding back only what could be the start of a secret. */
  stream(): { push(chunk: Uint8Array): Uint8Array; end(): Uint8Array };
}
