name: fix-issue
description: Takes an issue to a pull request with a tested and reviewed fix, and looks after that until it is merged.
owner: Engineer

triggers:
  - event: issues
    action: labeled
    args: { label: "catalyst:fix" }
  - event: issue_comment
    action: created
    args: { issue_type: issue, command: fix }
    inputs:
      remarks: ${{ event.comment.body.replace(/^\s*\S+\s+\S+/, '').trim() }}

inputs:
  - number: issue-number
    required: true
    description: The issue to fix.
  - string: remarks
    default: ""
    description: What you would add to the issue.
  - string: base
    default: ""
    description: The branch to start from and merge into. By default the repository's default branch.
  - number: budget
    description: The dollars that its agents may spend before it pauses. By default there is no limit.
  - number: token-budget
    description: The same in tokens, for an agent that reports no dollars.

outputs:
  pr-number: number
  pr-url: string

budget: { usd: "{{budget}}", tokens: "{{token-budget}}" }

steps:
  - name: repository
    github-repo: { opensPullRequest: true }
  - name: issue
    github-issue-get: "{{issue-number}}"
  - name: checkout
    git-branch: catalyst/fix-{{issue-number}}
    from: ${{ base || repository.defaultBranch }}
    sandbox: false

  # Anyone may comment on an issue, so its comments are left out.
  - name: fix
    playbook: ./fix.yaml
    inputs:
      task: ${{ [issue.title, issue.body, remarks].filter(Boolean).join('\n\n') }}
  - when: fix.files.length === 0
    throw: NothingChanged
    message: "The agent changed no file. It says: {{fix.summary}}"
  - name: receipt
    run-receipt: ~
  - name: commit
    playbook: ./_commit.yaml
    inputs:
      message: "Fix #{{issue-number}}: {{issue.title}}"
      paths: ${{ fix.files.map(file => `:(top,literal)${file}`) }}
      confined: "{{fix.confined}}"

  - name: pr
    github-pr-create: "${{ `Fix: ${issue.title}`.slice(0, 250) }}"
    head: "{{checkout.branch}}"
    base: "{{base}}"
    reuse: true
    body: |
      Fixes #{{issue-number}}.

      ${{ fix.summary.slice(0, 20000) }}
      ${{ fix.findings.length > 0 ? `\nThe review left these open:\n\n${fix.findings.map(finding => `- ${finding}`).join('\n').slice(0, 10000)}\n` : '' }}
      <details><summary>Receipt</summary>

      ${{ receipt.slice(0, 30000) }}
      </details>
  - name: merged
    playbook: ./_await-merge.yaml
    inputs: { pr-number: "{{pr.number}}" }

  - return:
      pr-number: "{{pr.number}}"
      pr-url: "{{pr.url}}"
