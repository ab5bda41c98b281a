name: implement-feature
description: Does the tasks of a feature one by one, each with its gates and its commit, and opens a reviewed pull request.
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
  - number: budget
    description: The dollars that its agents may spend before it pauses. By default there is no limit.
  - number: token-budget
    description: The same in tokens, for an agent that reports no dollars.

outputs:
  pr-number: number
  pr-url: string
  branch: string
  summary: string

budget: { usd: "{{budget}}", tokens: "{{token-budget}}" }

steps:
  - name: repository
    when: ${{ base === '' || branch === '' }}
    github-repo:
      opensPullRequest: ${{ branch === '' }}
  - name: checkout
    git-branch: ${{ branch || `catalyst/${get('feature-id')}/implementation` }}
    from: ${{ base || repository.defaultBranch }}
    sandbox: false
  - name: has-tasks
    file-not-empty: .xe/features/{{feature-id}}/tasks.md
  - when: ${{ !get('has-tasks') }}
    throw: PhaseOutOfOrder
    message: There is no .xe/features/{{feature-id}}/tasks.md on the branch {{checkout.branch}}.
    guidance: Run create-tasks, and merge its pull request first.

  - name: task-file
    file-read: .xe/features/{{feature-id}}/tasks.md
  - name: tasks
    idempotent: true
    script: |
      const lines = get("task-file").replace(/<!--[^]*?-->/g, "").match(/^[ \t]*[-*] \[[ x]\].*/gim) ?? [];
      if (lines.length === 0) throw new Error(`.xe/features/${get("feature-id")}/tasks.md lists no tasks.`);
      const open = lines.filter((line) => /^\s*[-*] \[ \]/.test(line)).map((line) => ({ line, text: line.replace(/^.*?\]/, "").trim() }));
      const remarks = get("feedback") ? [{ text: `Make the changes that a reviewer wants: ${get("feedback")}` }] : [];
      // People have reviewed the tasks, so the tests and settings that one names are its to change.
      return [...open, ...remarks].map((task) => ({ ...task, files: task.text.match(/[\w@./-]*\.\w+|\w*[Mm]akefile/g) ?? [] }));
  - name: project
    playbook: ./_baseline.yaml
  - var: documents
    value: [".xe/features/{{feature-id}}/**"]
  - var: brief
    value: >-
      The feature "{{feature-id}}" is described by spec.md, plan.md and tasks.md in .xe/features/{{feature-id}}/, and by
      .xe/engineering.md if there is one. They have been reviewed, and they are the whole of the job.
  - var: named
    value: ${{ tasks.flatMap(task => task.files) }}
  - var: summaries
    value: []

  - name: work
    try:
      - name: each-task
        for-each: task
        in: "{{tasks}}"
        label: "{{task.text}}"
        steps:
          - name: implement
            playbook: ./_change.yaml
            inputs:
              project: "{{project}}"
              protect: "{{documents}}"
              may-change: "{{task.files}}"
              # Tests that failed from the start may need all of the feature.
              must-pass: ${{ project.testsPass || summaries.length === tasks.length - 1 }}
              prompt: |
                {{brief}} Read them, and then do this one task, with its tests. Others do the rest, and tick its box.

                {{task.text}}
                ${{ project.failure && `\nBefore the first task, the tests said:\n\n${project.failure}` }}
          - name: tick
            when: task.line !== undefined
            idempotent: true
            script: |
              const [file, { line }] = [`.xe/features/${get("feature-id")}/tasks.md`, get("task")];
              fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace(line, () => line.replace("[ ]", "[x]")));
          - name: commit
            playbook: ./_commit.yaml
            inputs: { message: "{{task.text}}", confined: "{{project.confined}}", push: false }
          - var: summaries
            value: ${{ [...summaries, implement.summary] }}

      - name: reviews
        max: 2
        until: "!review.actionable || round === 2"
        loop:
          - var: round
            value: ${{ (get('round') ?? 0) + 1 }}
          - name: so-far
            git-diff: "{{checkout.sha}}"
            binary: false
          - name: review
            playbook: ./_review.yaml
            inputs:
              project: "{{project}}"
              brief: "{{brief}} Check each requirement of spec.md against the code."
              patch: "{{so-far.patch}}"
          - when: review.actionable && round === 1
            try:
              - name: revision
                playbook: ./_change.yaml
                inputs:
                  project: "{{project}}"
                  protect: "{{documents}}"
                  may-change: "{{named}}"
                  prompt: |
                    {{brief}} It has been implemented here. Mend what its review found, or say why that is wrong.

                    ${{ review.findings.map(finding => `- ${finding}`).join('\n') }}
              - name: commit-revision
                playbook: ./_commit.yaml
                inputs:
                  { message: "Answer the review of {{feature-id}}", confined: "{{project.confined}}", push: false }
    # Each agent was held to the tests as it found them. This holds all of them to the tests as they were at the start.
    gates:
      - name: first-tests-pass
        when: $run.canSnapshot && project.hasTests
        playbook: run-tests
        pristine: ${{ [...project.tests, ...project.settings, ...project.dependencies, ...named.map(file => `!${file}`)] }}
        since: work
        sandbox:
          auto: true
          when: "{{project.confined}}"
          network: "{{project.network}}"
          readOnly: "{{project.dependencies}}"

  - name: receipt
    when: $run.canSnapshot
    run-receipt: ~
  - var: summary
    value: |-
      ${{ [
        summaries.join('\n\n').slice(0, 20000),
        review.findings.length > 0 && `The review left these open:\n\n${review.findings.map(finding => `- ${finding}`).join('\n').slice(0, 9000)}`,
        receipt && `<details><summary>Receipt</summary>\n\n${receipt.slice(0, 30000)}\n</details>`,
      ].filter(Boolean).join('\n\n') }}

  - name: submit
    playbook: ./_submit-phase.yaml
    inputs:
      feature-id: "{{feature-id}}"
      phase: implementation
      title: Implement {{feature-id}}
      summary: "{{summary}}"
      base: "{{base}}"
      pull-request: ${{ branch === '' }}
      confined: "{{project.confined}}"

  - return:
      pr-number: "{{submit.pr-number}}"
      pr-url: "{{submit.pr-url}}"
      branch: "{{checkout.branch}}"
      summary: "{{summary}}"
