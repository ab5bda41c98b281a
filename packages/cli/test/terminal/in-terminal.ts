import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { CLI, tempProject, until } from "@catalyst/test-support";
import { onTestFinished } from "vitest";

/** Runs a playbook in a real terminal. */
export function inTerminal(source: string, prefix = "") {
  const project = tempProject({ "it.yaml": `name: it\n${source}` });
  const env = { ...project.env, LANG: "C.UTF-8" };
  const tmux = (...args: string[]) =>
    execFileSync("tmux", ["-u", "-S", join(project.base, "tmux"), ...args], {
      cwd: project.root,
      env,
      encoding: "utf8",
    });
  tmux(
    "new-session",
    "-d",
    "-x",
    "100",
    "-y",
    "50",
    `trap : INT; ${prefix} node '${CLI}' run it.yaml --run-id r; echo "exit $?"; sleep 600`,
  );
  onTestFinished(() => void tmux("kill-server"));
  const screen = (...flags: string[]) => tmux("capture-pane", "-p", ...flags);
  const sees = (text: string | RegExp) =>
    until(() => screen().match(text), `${text}`).catch((error) =>
      Promise.reject(new Error(`${error.message}\n${screen()}`)),
    );
  return { project, screen, sees, press: (...keys: string[]) => tmux("send-keys", ...keys) };
}
