inputs: { feature-id: csv-export }
files:
  .xe/features/csv-export/tasks.md: "- [x] T0 Done\r\n- [ ] T1 Export (export.test.ts)\r\n- [ ] T2 Document\r\n"
allow: [script, file-not-empty, file-read]
stubs:
  - { action: github-repo, value: { defaultBranch: main } }
  - { action: git-branch, value: { branch: catalyst/csv-export/implementation, sha: abc } }
  - { step: change, value: The summary. }
  - { action: bash }
  - { action: git-diff, value: { patch: the patch } }
  - { action: git-commit, value: { branch: catalyst/csv-export/implementation } }
  - { action: github-pr-create, value: { number: 7, url: the-url } }

tests:
  - name: sends failing tests back to the agent of that task, and commits each open task
    stubs:
      - { step: tests-pass/tests, times: 1, error: BashCommandFailed }
      - { step: verdict, value: { findings: [] } }
    expect:
      outputs: { pr-number: 7 }
      steps: { change: { times: 3 }, git-commit: { times: 3 } }

  - name: has a review's findings mended once, and says what is still open
    stubs: [{ step: verdict, value: { findings: [Empty reports crash.] } }]
    expect:
      outputs: { summary: { $contains: Empty reports crash. } }
      steps: { verdict: { times: 2 }, revision/change: { times: 1 } }

  - name: holds all tasks to the first tests, and gives the receipt, where snapshots can be taken
    machine: { canSnapshot: true }
    inputs: { feature-id: csv-export, base: develop, branch: export }
    stubs:
      - { step: verdict, value: { findings: [] } }
      - { step: receipt, value: All gates passed. }
    expect:
      ran: [earlier-tests-pass, first-tests-pass]
      notRan: [repository]
      outputs: { summary: { $contains: All gates passed. } }

  - name: refuses to begin without tasks
    inputs: { feature-id: other, base: develop }
    expect: { error: PhaseOutOfOrder, notRan: [implement] }
