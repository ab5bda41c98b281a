inputs: { rollout-id: csv-export }
stubs:
  - { action: github-repo, value: { defaultBranch: main } }
  - { action: git-branch, value: { branch: a-branch, sha: abc } }
  - { action: file-not-empty, value: true }
  - { step: verdict, value: { findings: [] } }
  - { step: tasks, value: [{ text: T1 Export, files: [] }] }
  - { action: file-read, value: "" }
  - { action: git-diff, value: { patch: "" } }
  - { action: agent, value: The summary. }
  - { action: script }
  - { action: bash }
  - { action: git-commit, value: { branch: a-branch } }
  - { action: github-pr-create, value: { number: 7, url: the-url } }

tests:
  - name: takes the five phases in order, each after the last was merged
    inputs: { issue-number: 3 }
    stubs:
      - { step: issue, value: { title: Export, body: As CSV } }
      - { step: spec-merged/watch/*/wait, wait: Not yet }
      - { action: github-pr-wait, times: 5 }
    expect:
      ran: [research, research-merged, spec, spec-merged, plan, plan-merged, tasks, tasks-merged, implementation]
      steps:
        github-pr-create: { times: 5 }
        spec/document/write: { config: { prompt: { $contains: "Export\n\nAs CSV" } } }

  - name: begins no specification until the research is merged
    stubs: [{ action: github-pr-wait, wait: Not yet }]
    expect: { waiting: [research-merged/watch/*/wait], notRan: [spec] }

  - name: stops when a pull request is closed
    stubs: [{ action: github-pr-wait, error: GitHubPullRequestClosed }]
    expect: { error: GitHubPullRequestClosed, notRan: [spec] }

  - name: refuses an id with nothing in it to name a folder by
    inputs: { rollout-id: ../.. }
    expect: { error: { message: { $contains: lower-case letters } } }
