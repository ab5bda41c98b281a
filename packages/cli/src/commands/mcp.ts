import { guide, listGuided, validateEitherKind } from "@catalyst/guided/internal";
import { serve } from "@catalyst/mcp";
import { logsOf } from "@catalyst/persistence/internal";
import { checkPlaybooks, describePlaybooks } from "@catalyst/project";
import { guideServices } from "../compose/guides.js";
import { sendConsoleToStderr } from "../terminal/io.js";
import { Terminal } from "../terminal/terminal.js";
import { type HostFlags, openProject } from "./open.js";

export async function mcp(
  { allowApprove, ...flags }: HostFlags & { allowApprove?: boolean },
  version: string,
): Promise<number> {
  // Stdout carries the protocol, so a project's own actions must not print there.
  sendConsoleToStderr();
  const catalyst = await openProject(flags);
  const guides = guideServices();
  const terminal = new Terminal(catalyst, {});
  await serve(
    {
      engine: catalyst,
      list: async () => ({ playbooks: await describePlaybooks(catalyst.loader), guided: listGuided(catalyst.root) }),
      validate: async (playbook) =>
        validateEitherKind(playbook, await checkPlaybooks(catalyst, [playbook], guides.cwd), guides),
      logs: async (runId, step) => logsOf(await catalyst.report(runId, { values: false }), step),
      async diff(runId, step) {
        const { patch, ...rest } = await catalyst.workspace.diff(await catalyst.report(runId, { values: false }), step);
        return { ...rest, patch: Buffer.from(patch).toString() };
      },
      receipt: async (runId) => catalyst.workspace.receipt(await catalyst.report(runId), catalyst.actions),
      guide: (call) => guide(call, guides),
    },
    { version, allowApprove, strictHints: catalyst.config.validate?.hints, signal: terminal.signal },
  );
  return terminal.interrupted ?? 0;
}
