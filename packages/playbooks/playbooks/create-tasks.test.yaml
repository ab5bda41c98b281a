inputs: { feature-id: CSV Export, description: Export any report }
files:
  .xe/features/csv-export/spec.md: Reviewed.
  .xe/features/csv-export/plan.md: Reviewed.
allow: [script, file-not-empty]
stubs:
  - { action: github-repo, value: { defaultBranch: main } }
  - { action: git-branch, value: { branch: catalyst/csv-export/tasks } }

tests:
  - name: opens a pull request with tasks.md, once a draft with empty sections has been mended
    stubs:
      - { step: write, times: 1, files: { .xe/features/csv-export/tasks.md: "## Tasks\nTBD" } }
      - step: write
        value: The summary.
        files:
          .xe/features/csv-export/tasks.md: |
            ## Tasks
            - [ ] T1 Export
            ## Coverage
            Filled in.
      - { action: git-commit, value: { branch: catalyst/csv-export/tasks } }
      - { action: github-pr-create, value: { number: 7, url: the-url } }
    expect:
      outputs: { pr-number: 7, pr-url: the-url }
      steps:
        checkout: { config: { name: catalyst/csv-export/tasks, from: main } }
        write: { times: 2, config: { prompt: { $contains: [Export any report, "## Coverage"] } } }
        commit:
          { config: { push: true, paths: [.xe/features/csv-export/tasks.md, .xe/rollouts/rollout-csv-export.md] } }
        pr: { config: { title: Break down csv-export, body: { $contains: The summary. } } }

  - name: refuses to begin before the phases that it builds on
    inputs: { feature-id: other }
    expect: { error: PhaseOutOfOrder, notRan: [write] }
