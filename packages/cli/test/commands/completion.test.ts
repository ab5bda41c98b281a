import { spawnSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { CLI, has, tempProject } from "@catalyst/test-support";
import { expect, test } from "vitest";

const completing = {
  bash: (line) => [
    "-c",
    `eval "$(catalyst completion bash)"; COMP_WORDS=(${line}); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _catalyst; echo "\${COMPREPLY[@]}"`,
  ],
  fish: (line) => ["-c", `catalyst completion fish | source; complete -C '${line}'`],
  zsh: (line) => [
    "-c",
    `compdef() { :; }; compadd() { print -l -- $found; }; eval "$(catalyst completion zsh)"; words=(${line}); CURRENT=$#words; _catalyst`,
  ],
};
for (const [shell, argsFor] of Object.entries(completing)) {
  test.skipIf(!has(shell))(`${shell} completes commands, flags, playbooks and inputs`, () => {
    const project = tempProject({
      "bin/catalyst": `#!/bin/sh\nexec node '${CLI}' "$@"\n`,
      ".xe/playbooks/ship.yaml": "name: ship\ninputs: [string: version]\nsteps: [display: x]",
    });
    chmodSync(project.path("bin/catalyst"), 0o755);
    const env = { ...project.env, PATH: `${project.path("bin")}:${process.env.PATH}` };
    const complete = (line) =>
      spawnSync(shell, argsFor(`catalyst ${line}`), { cwd: project.root, env, encoding: "utf8" }).stdout.trim();
    expect(["vali", "run --auto", "run sh", "run ship -i ve"].map(complete)).toEqual([
      "validate",
      "--autonomous",
      "ship",
      "version=",
    ]);
  });
}
