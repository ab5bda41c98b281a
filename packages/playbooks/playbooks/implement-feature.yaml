name: implement-feature
description: Does the tasks of a feature until the project's tests pass, and opens a pull request with the code.
owner: Engineer

inputs:
  - string: feature-id
    required: true
    description: Names the feature's folder and branches, such as csv-export.
    transform: kebab-case
    validation:
      - regex: ^[a-z0-9]+(-[a-z0-9]+)*$
        message: Use lower-case letters, digits and dashes.
  - string: description
    default: ""
    description: What is wanted, in your own words.
  - string: base
    default: ""
    description: The branch to start from and merge into. By default the repository's default branch.
  - string: branch
    default: ""
    description: Commit to this branch and open no pull request.
  - string: feedback
    default: ""
    description: A reviewer's remarks on the last draft.

outputs:
  pr-number: number
  pr-url: string
  branch: string
  summary: string

steps:
  - name: repository
    when: ${{ base === '' }}
    github-repo: ~
  - name: checkout
    git-branch: ${{ branch || `catalyst/${get('feature-id')}/implementation` }}
    from: ${{ base || repository.defaultBranch }}
  - name: has-tasks
    file-not-empty: .xe/features/{{feature-id}}/tasks.md
  - when: ${{ !get('has-tasks') }}
    throw: PhaseOutOfOrder
    message: There is no .xe/features/{{feature-id}}/tasks.md on the branch {{checkout.branch}}.
    guidance: Run create-tasks, and merge its pull request first.

  - name: implement
    claude-prompt: |
      Implement the feature "{{feature-id}}". Read spec.md, plan.md and tasks.md in .xe/features/{{feature-id}}/, and
      .xe/engineering.md if there is one. They have been reviewed, and they are the whole of the job.

      Do the tasks in order. Write each task's tests with its code, in the style of the code around it, and tick its
      box in tasks.md once it is done. Change nothing that no task calls for.

      You cannot run commands. When you stop, the project's tests are run and any failure comes back to you. Fix its
      cause: never delete, skip or loosen a test, or change how the tests are run, to get past one.
      ${{ feedback && `\nA reviewer wants these changes to the last attempt:\n\n${feedback}\n` }}
      End with the description of the pull request: what changed, where you departed from the plan and why, and what
      deserves the closest review.
    attempts: 5
    protect:
      - .xe/features/{{feature-id}}/spec.md
      - .xe/features/{{feature-id}}/plan.md
      - .github/workflows/**
    gates:
      - name: tasks-done
        script: |
          const file = `.xe/features/${get("feature-id")}/tasks.md`;
          const tasks = fs.readFileSync(file, "utf8").replace(/<!--[^]*?-->/g, "").match(/^\s*[-*] \[[ x]\].*/gim) ?? [];
          const open = tasks.filter((task) => /^\s*[-*] \[ \]/.test(task));
          if (tasks.length === 0) throw new Error(`${file} lists no tasks.`);
          if (open.length > 0) throw new Error(`These tasks in ${file} are not done:\n${open.join("\n")}`);
      - name: tests-pass
        playbook: run-tests

  - name: submit
    playbook: _submit-phase
    inputs:
      feature-id: "{{feature-id}}"
      phase: implementation
      title: Implement {{feature-id}}
      summary: "{{implement}}"
      base: "{{base}}"
      pull-request: ${{ branch === '' }}

  - return:
      pr-number: "{{submit.pr-number}}"
      pr-url: "{{submit.pr-url}}"
      branch: "{{checkout.branch}}"
      summary: "{{implement}}"
