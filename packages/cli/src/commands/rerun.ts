import { isInteractive } from "../terminal/io.js";
import { type SessionFlags, Terminal } from "../terminal/terminal.js";
import { givenInputs, type InputFlags } from "./inputs.js";
import { type HostFlags, openProject } from "./open.js";

export interface RerunFlags extends SessionFlags, InputFlags, HostFlags {
  runId?: string;
  from?: string;
  keep?: boolean;
}

/** Runs an earlier run's playbook, as its file is now, as a new run. */
export async function rerun(earlier: string, flags: RerunFlags): Promise<number> {
  const catalyst = await openProject(flags);
  const { file, playbookName } = await catalyst.report(earlier, { values: false });
  const loaded = await catalyst.loader.load(file ?? playbookName);
  const inputs = await givenInputs(flags, loaded.playbook.inputs);
  const terminal = new Terminal(catalyst, flags);
  const { runId, from, keep } = flags;
  const askSecret = isInteractive() ? terminal.askSecret : undefined;
  return terminal.finish(
    await terminal.runs.run(loaded, inputs, { runId, rerun: { runId: earlier, from, keep, askSecret } }),
  );
}
