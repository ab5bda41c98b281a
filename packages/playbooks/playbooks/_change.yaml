name: _change
description: Has an agent make one change in a fresh conversation, and holds it to the project's tests, lint and types.

inputs:
  - { string: prompt, required: true }
  - { object: project, required: true, description: What _baseline has found. }
  - { list: may-change, default: [], description: The tests and settings that the change may rewrite. }
  - { list: protect, default: [] }
  - { list: conflicts, default: [], description: The files that have conflict markers. }
  - { boolean: must-pass, default: true, description: Whether the tests have to pass after it. }

outputs:
  summary: string

steps:
  - var: exempt
    value: ${{ get('may-change').map(glob => `!${glob}`) }}
  - var: hasShell
    value: ${{ project.confined && $run.canSandbox }}

  - name: change
    agent: |
      {{prompt}}

      Change nothing that this does not call for, and write in the style of the code around it.
      ${{ hasShell ? 'You have a shell with no network, so run the tests yourself.' : 'You cannot run commands.' }} When you stop, the
      project's tests, lint and types are run, and any failure comes back to you. Fix its cause. They also run with the
      tests and their settings as they are now, so deleting, skipping or loosening a test does not get past them. Do not
      commit.

      End with a few sentences for the reviewer: what you changed and why, and what deserves the closest look.
    tools: "${{ ['Read', 'Write', 'Edit', 'Grep', 'Glob', 'AskUserQuestion', ...(hasShell ? ['Bash'] : [])] }}"
    instructions: true
    env: { PYTHONDONTWRITEBYTECODE: "1" }
    attempts: 5
    protect:
      paths: ${{ [...project.settings, ...exempt, ...protect, '.github/workflows/**'].filter(glob => !conflicts.includes(glob)) }}
      restore: true
    sandbox:
      auto: true
      when: "{{project.confined}}"
      network: "{{project.network}}"
      readOnly: "{{project.dependencies}}"
    gates:
      - name: conflicts-resolved
        when: conflicts.length > 0
        script: |
          const marked = get("conflicts").filter((file) => fs.existsSync(file) && /^(<{7}|>{7}) /m.test(fs.readFileSync(file, "utf8")));
          if (marked.length > 0) throw new Error(`There are still conflict markers in ${marked.join(", ")}.`);
      - name: tests-pass
        when: get('must-pass')
        playbook: run-tests
      - name: earlier-tests-pass
        when: $run.canSnapshot && get('must-pass') && project.hasTests
        playbook: run-tests
        pristine: ${{ [...project.tests, ...project.settings, ...project.dependencies, ...exempt] }}
      - name: lint-and-types-pass
        when: project.checksPass
        playbook: run-checks

  - return:
      summary: "{{change}}"
