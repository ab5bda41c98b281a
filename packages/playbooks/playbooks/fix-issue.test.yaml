inputs: { issue-number: 12 }
machine: { canSnapshot: true, canSandbox: true }
allow: [script]
stubs:
  - { step: repository, value: { defaultBranch: trunk } }
  - { step: issue, value: { title: The total is wrong, body: "" } }
  - { action: git-branch, value: { branch: catalyst/fix-12 } }
  - { step: a-test-fails/tests/*/tests, error: BashCommandFailed }
  - { step: verdict, value: { findings: [] } }
  - { action: agent, value: It subtracts it. }
  - { action: bash }
  - { action: run-diff, value: { patch: the patch, files: [{ path: cart.js }] } }
  - { action: run-receipt, value: All gates passed. }
  - { action: git-commit, value: { committed: true, sha: abcdef0123 } }
  - { action: git-status, value: { clean: true } }
  - { action: github-pr-create, value: { number: 7, url: the-url } }
  - { action: github-pr-get, value: { title: Fix, state: open, head: { ref: catalyst/fix-12 }, base: { ref: trunk } } }
  - { action: github-pr-comment }
  - { action: github-pr-wait }

tests:
  - name: opens a pull request from the default branch, with the receipt
    expect:
      outputs: { pr-number: 7 }
      steps:
        checkout: { config: { name: catalyst/fix-12, from: trunk } }
        github-pr-create: { config: { body: { $contains: ["Fixes #12.", All gates passed.] } } }

  - name: opens none for a fix that changed nothing
    stubs: [{ action: run-diff, value: { patch: "", files: [] } }]
    expect: { error: NothingChanged, notRan: [github-pr-create] }

  - name: asks before it runs git's hooks outside the sandbox
    stubs: [{ action: git-commit, times: 1, error: GitCommandFailed }]
    answers: [approve: hooks]
    expect: { ran: [hooks, outside, github-pr-create] }

  - name: has nothing to ask where there is no sandbox
    machine: { canSnapshot: true }
    stubs: [{ action: git-commit, error: GitCommandFailed }]
    expect: { error: GitCommandFailed, notRan: [hooks] }

  - name: answers a review, failed checks and conflicts while it waits
    stubs:
      - { step: watch/0/wait, value: { trouble: { key: a, kind: changes } } }
      - { step: watch/1/wait, value: { trouble: { key: b, kind: checks } } }
      - { step: watch/2/wait, value: { trouble: { key: c, kind: conflict } } }
      - { step: watch/3/wait, value: { trouble: { key: d, kind: conflict } } }
      - { action: github-pr-threads, value: { remainingCount: 0 } }
      - { action: github-pr-checks, value: { failed: [] } }
      - { action: git-merge, times: 1, value: { sha: abc, conflicts: [NOTES.md] } }
      - { action: git-merge, times: 1, value: { sha: abc, conflicts: [] } }
    files: { NOTES.md: Resolved }
    expect:
      ran: [github-pr-threads, github-pr-checks, git-merge, conflicts-resolved, git-merge]
      notRan: [why-not]

  - name: mends nothing in a checkout that has other changes, and says why
    stubs:
      - { step: watch/0/wait, value: { trouble: { key: a, kind: checks, message: its checks failed } } }
      - { action: git-status, value: { clean: false } }
    expect: { steps: { why-not: { config: { body: { $contains: GitUncommittedChanges } } } } }

  - name: only waits once it has mended five times
    stubs:
      - { step: watch/*/wait, times: 6, value: { trouble: { key: a, kind: checks, message: its checks failed } } }
      - { action: github-pr-checks, times: 5, value: { failed: [] } }
    expect: { ran: [why-not, merge], steps: { why-not: { config: { body: { $contains: TooManyRounds } } } } }
