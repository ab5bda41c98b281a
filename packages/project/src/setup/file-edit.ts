/** Gives a file's new text from its present one, or undefined to leave it be. `warn` says why it was left. */
export type FileEdit = (present: string | undefined, warn: (message: string) => void) => string | undefined;
