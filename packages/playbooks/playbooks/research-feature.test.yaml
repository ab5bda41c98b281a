inputs: { feature-id: CSV Export, description: Export any report }
allow: [script, file-not-empty]
stubs:
  - { action: github-repo, value: { defaultBranch: main } }
  - { action: git-branch, value: { branch: catalyst/csv-export/research } }

tests:
  - name: opens a pull request with research.md, once a draft with empty sections has been mended
    stubs:
      - { step: write, times: 1, files: { .xe/features/csv-export/research.md: "## Problem\nTBD" } }
      - step: write
        value: The summary.
        files:
          .xe/features/csv-export/research.md: |
            ## Problem
            Filled in.
            ## What exists today
            Filled in.
            ## Options
            Filled in.
            ## Recommendation
            Filled in.
            ## Risks and open questions
            Filled in.
      - { action: git-commit, value: { branch: catalyst/csv-export/research } }
      - { action: github-pr-create, value: { number: 7, url: the-url } }
    expect:
      outputs: { pr-number: 7, pr-url: the-url }
      steps:
        checkout: { config: { name: catalyst/csv-export/research, from: main } }
        write: { times: 2, config: { prompt: { $contains: [Export any report, "## Risks and open questions"] } } }
        commit:
          { config: { push: true, paths: [.xe/features/csv-export/research.md, .xe/rollouts/rollout-csv-export.md] } }
        pr: { config: { title: Research csv-export, body: { $contains: The summary. } } }

  - name: submits nothing when the agent only says that it is done
    inputs: { base: develop, branch: shared }
    stubs: [{ step: write, value: Done. }]
    expect:
      error: { code: GateFailed, message: { $contains: was not written } }
      notRan: [submit, repository]
      steps: { checkout: { config: { name: shared, from: develop } } }
