import { tempProject } from "./project.js";

export const RUN = ".claude/runs/r";

/** A project with the guided playbook `p.yml`, whose run directory is `RUN`. */
export function guidedProject(
  playbook: string | Buffer | object,
  files: Record<string, string | Buffer> = {},
  env = {},
  name = "p.yml",
) {
  const text = typeof playbook === "string" || Buffer.isBuffer(playbook) ? playbook : JSON.stringify(playbook);
  const project = tempProject({ [`.claude/playbooks/${name}`]: text, ...files }, env);
  const args = (...flags: string[]) => ["guide", name, "--run-dir", RUN, "--json", ...flags];
  const state = () => JSON.parse(project.read(`${RUN}/playbook_state.json`));
  return {
    ...project,
    args,
    state,
    guide: (...flags: string[]) => project.catalyst(...args(...flags)),
    make: (file: string, content: string | Buffer = "made\n") => project.write(`${RUN}/${file}`, content),
    events: () => project.lines(`${RUN}/events.jsonl`).map((line) => JSON.parse(line)),
    editState(statuses: Record<string, string>) {
      const edited = state();
      for (const [id, status] of Object.entries(statuses)) edited.steps[id].status = status;
      project.write(`${RUN}/playbook_state.json`, JSON.stringify(edited));
    },
  };
}

export const TWO_STEPS = {
  name: "notes",
  steps: [
    { id: "draft", goal: "Write the draft", outputs: ["draft.md (short)"] },
    { id: "final", goal: "Finish it", outputs: ["final.md"] },
  ],
};
