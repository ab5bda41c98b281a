inputs: { pr-number: 7 }
allow: [script]
stubs:
  - { step: pr, value: { title: Export, state: open, fork: false, head: { ref: export } } }
  - step: review
    value: { remainingCount: 1, threads: [{ commentId: 11, forceAccept: false, pushBackCount: 0 }] }
  - { step: checkout }
  - { action: bash }
  - { step: commit, value: { sha: abcdef0123 } }
  - { step: reply }

tests:
  - name: tests and pushes a change before it replies
    stubs:
      - { step: work, value: { replies: [{ commentId: 11, action: implement, reply: Renamed. }] } }
      - { step: changes, value: { clean: false, files: [{ path: export.ts }] } }
    expect:
      ran: [tests-pass, commit, reply]
      steps: { reply: { config: { commentId: 11, body: "**Done in abcdef0**\n\nRenamed." } } }

  - name: answers a review that has only a summary, once the earlier tests pass too
    machine: { canSnapshot: true }
    stubs:
      - { step: review, value: { remainingCount: 0, threads: [], requests: [{ url: the-review, body: Rename it. }] } }
      - { step: work, value: { replies: [], summary: Renamed. } }
      - { step: changes, value: { clean: false, files: [{ path: export.ts }] } }
      - { step: answer-requests }
    expect:
      ran: [earlier-tests-pass, answer-requests]
      steps: { answer-requests: { config: { body: { $contains: [the-review, Renamed.] } } } }

  - name: pushes back, and says how to overrule that
    stubs:
      - { step: work, value: { replies: [{ commentId: 11, action: push-back, reply: It would race. }] } }
      - { step: changes, value: { clean: true, files: [] } }
    expect: { steps: { reply: { config: { body: { $contains: ["**Push-back**", "#force-accept"] } } } } }

  - name: does not push back on what was overruled
    stubs:
      - { step: review, value: { remainingCount: 1, threads: [{ commentId: 11, forceAccept: true }] } }
      - { step: work, value: { replies: [{ commentId: 11, action: push-back, reply: Still no. }] } }
    expect: { error: { code: GateFailed, message: { $contains: is settled } }, notRan: [reply] }

  - name: asks no agent when no thread is open
    stubs: [{ step: review, value: { remainingCount: 0 } }]
    expect: { outputs: { threads-answered: 0 }, notRan: [work] }

  - name: leaves a fork alone
    stubs: [{ step: pr, value: { state: open, fork: true } }]
    expect: { error: PullRequestNotOurs, notRan: [checkout] }
