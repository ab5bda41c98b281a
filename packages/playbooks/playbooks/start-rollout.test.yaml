inputs: { rollout-id: csv-export }
stubs:
  - { action: github-repo, value: { defaultBranch: main } }
  - { action: git-branch, config: { name: catalyst/csv-export/rollout }, value: { branch: a-branch, sha: abc } }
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
  - name: redoes a rejected specification with the remarks, and ends in one pull request
    answers:
      - approve: review
      - { reject: review, comment: Cover empty reports }
      - approve: review
      - approve: review
      - { approve: review, after: 3d }
    expect:
      outputs: { pr-number: 7 }
      steps:
        1/drafts/1/draft/document/write: { config: { prompt: { $contains: [spec.md, Cover empty reports] } } }
        github-pr-create: { times: 1 }

  - name: writes no code until the documents are approved
    inputs: { issue-number: 3 }
    stubs: [{ step: issue, value: { title: Export, body: As CSV } }]
    expect: { waiting: [review], notRan: [implementation] }
