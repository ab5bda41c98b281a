inputs: { feature-id: csv-export }
files:
  .xe/features/csv-export/tasks.md: "- [ ] T1 Export\n- [ ] T2 Document\n"
allow: [script, file-not-empty]
stubs:
  - { action: github-repo, value: { defaultBranch: main } }
  - { action: git-branch, value: { branch: catalyst/csv-export/implementation } }

tests:
  - name: sends failing tests back to the agent, and submits once they pass
    stubs:
      - step: implement
        value: The summary.
        files: { .xe/features/csv-export/tasks.md: "- [x] T1 Export\r\n- [X] T2 Document\r\n" }
      - { step: tests, times: 1, error: BashCommandFailed }
      - { step: tests }
      - { action: git-commit, value: { branch: catalyst/csv-export/implementation } }
      - { action: github-pr-create, value: { number: 7, url: the-url } }
    expect:
      outputs: { pr-number: 7, summary: The summary. }
      steps: { implement: { times: 2 }, commit: { config: { paths: null } } }

  - name: submits nothing while a task is open
    stubs:
      - { step: implement, files: { .xe/features/csv-export/tasks.md: "- [x] T1 Export\n- [ ] T2 Document\n" } }
    expect:
      error: { code: GateFailed, message: { $contains: T2 Document } }
      notRan: [submit]

  - name: refuses to begin without tasks
    inputs: { feature-id: other, base: develop }
    expect: { error: PhaseOutOfOrder, notRan: [implement] }
