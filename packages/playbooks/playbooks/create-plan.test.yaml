inputs: { feature-id: CSV Export, description: Export any report }
files:
  .xe/features/csv-export/spec.md: Reviewed.
allow: [script, file-not-empty]
stubs:
  - { action: github-repo, value: { defaultBranch: main } }
  - { action: git-branch, value: { branch: catalyst/csv-export/plan } }

tests:
  - name: opens a pull request with plan.md, once a draft with empty sections has been mended
    stubs:
      - { step: write, times: 1, files: { .xe/features/csv-export/plan.md: "## Approach\nTBD" } }
      - step: write
        value: The summary.
        files:
          .xe/features/csv-export/plan.md: |
            ## Approach
            Filled in.
            ## Changes
            Filled in.
            ## Testing
            Filled in.
            ## Rollout and rollback
            Filled in.
            ## Risks
            Filled in.
      - { action: git-commit, value: { branch: catalyst/csv-export/plan } }
      - { action: github-pr-create, value: { number: 7, url: the-url } }
    expect:
      outputs: { pr-number: 7, pr-url: the-url }
      steps:
        checkout: { config: { name: catalyst/csv-export/plan, from: main } }
        write: { times: 2, config: { prompt: { $contains: [Export any report, "## Risks"] } } }
        commit: { config: { push: true, paths: [.xe/features/csv-export/plan.md, .xe/rollouts/rollout-csv-export.md] } }
        pr: { config: { title: Plan csv-export, body: { $contains: The summary. } } }

  - name: refuses to begin before the phases that it builds on
    inputs: { feature-id: other }
    expect: { error: PhaseOutOfOrder, notRan: [write] }
