inputs: { pr-number: 7 }
stubs:
  - { step: pr, value: { title: Export, state: open, fork: false, head: { ref: export } } }
  - { step: ci, value: { failed: [{ name: lint, log: Missing semicolon }] } }
  - { step: checkout }
  - { action: bash }
  - { step: change, value: Added it. }
  - { action: git-commit, value: { committed: true, sha: abcdef0123 } }
  - { step: tell }

tests:
  - name: gives the agent the log, and tests its change before it pushes
    expect:
      outputs: { pushed: true }
      ran: [checkout, change, tests-pass, git-commit, tell]
      steps:
        change: { config: { prompt: { $contains: Missing semicolon } } }
        tell: { config: { body: { $contains: Pushed abcdef0 } } }

  - name: asks no agent when no check has failed
    stubs: [{ step: ci, value: { failed: [] } }]
    expect: { outputs: { pushed: false }, notRan: [mend] }

  - name: leaves a fork alone
    stubs: [{ step: pr, value: { state: open, fork: true } }]
    expect: { error: PullRequestNotOurs, notRan: [checkout] }
