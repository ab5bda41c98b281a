import { printable, stdout } from "../terminal/io.js";
import { openForReading, openProject } from "./open.js";

export async function diff(
  runId: string,
  step: string | undefined,
  { json, stat }: { json?: boolean; stat?: boolean },
): Promise<number> {
  const catalyst = await openForReading();
  const report = await catalyst.report(runId, { values: false });
  const { folder, files, patch } = await catalyst.workspace.diff(report, step, { stat });
  const text = (): string => Buffer.from(patch).toString();
  if (json) stdout.json({ folder, files, patch: stat ? undefined : text() });
  else if (stdout.isTerminal) stdout.write(printable(text()));
  else {
    // A patch is bytes, and need not be UTF-8.
    stdout.stream.write(patch);
    await stdout.drained();
  }
  return 0;
}

export async function receipt(runId: string, { json }: { json?: boolean }): Promise<number> {
  // Only a project's own actions can say which of them are agents.
  const catalyst = await openProject({});
  const made = await catalyst.workspace.receipt(await catalyst.report(runId), catalyst.actions);
  if (json) stdout.json(made);
  else stdout.write(await catalyst.workspace.receiptAsMarkdown(made));
  return 0;
}
