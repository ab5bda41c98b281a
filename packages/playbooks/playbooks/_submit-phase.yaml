name: _submit-phase
description: Ticks a phase in the rollout's file, commits and pushes, and opens a pull request.

inputs:
  - { string: feature-id, required: true }
  - { string: phase, required: true }
  - { string: title, required: true }
  - { string: summary, default: "" }
  - { string: base, default: "" }
  - { string: file, description: The only file to commit. By default every change is. }
  - { boolean: pull-request, default: true }
  - { boolean: confined, default: false, description: Whether git's hooks run in a sandbox. }

outputs:
  pr-number: number
  pr-url: string

steps:
  - var: rollout
    value: .xe/rollouts/rollout-{{feature-id}}.md
  - name: tick
    idempotent: true
    script: |
      const [id, phase, file] = [get("feature-id"), get("phase"), get("rollout")];
      const phases = phase === "blueprint" ? [phase] : ["research", "spec", "plan", "tasks", "implementation"];
      const line = (name) => `- [ ] ${name === "implementation" ? name : `[${name}](../features/${id}/${name}.md)`}`;
      const before = fs.existsSync(file)
        ? fs.readFileSync(file, "utf8")
        : `# Rollout: ${id}\n\n## Phases\n\n${phases.map(line).join("\n")}\n`;
      // People keep notes in this file, so only the phase's own line changes.
      const ticked = line(phase).replace("[ ]", "[x]");
      const after = before.replace(line(phase), ticked);
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(file, after.includes(ticked) ? after : `${after.trimEnd()}\n${ticked}\n`);

  - name: commit
    playbook: ./_commit.yaml
    inputs:
      message: "{{title}}"
      paths: "${{ file ? [file, rollout] : undefined }}"
      confined: "{{confined}}"

  - name: pr
    when: "{{pull-request}}"
    github-pr-create: "{{title}}"
    head: "{{commit.branch}}"
    base: "{{base}}"
    reuse: true
    body: |
      ${{ summary.slice(0, 60000) }}

      This is the {{phase}} phase of `{{rollout}}`. To ask for changes, review it and comment `/catalyst update`.

  - return:
      pr-number: ${{ pr?.number ?? 0 }}
      pr-url: ${{ pr?.url ?? '' }}
