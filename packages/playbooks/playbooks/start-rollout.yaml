name: start-rollout
description: Ships a feature as one pull request. It asks for approval of each document, and redoes a rejected one.
owner: Architect

inputs:
  - string: rollout-id
    required: true
    description: Names the feature's folder and branches, such as csv-export.
    transform: kebab-case
    validation:
      - regex: ^[a-z0-9]+(-[a-z0-9]+)*$
        message: Use lower-case letters, digits and dashes.
  - string: description
    default: ""
    description: What is wanted, in your own words.
  - number: issue-number
    description: An issue that says what is wanted.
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
    when: ${{ get('issue-number') != null }}
    github-issue-get: "{{issue-number}}"
  # Anyone may comment on an issue, so its comments are left out.
  - var: request
    value: ${{ [description, issue?.title, issue?.body].filter(Boolean).join('\n\n') }}
  - var: branch
    value: catalyst/{{rollout-id}}/rollout

  - name: documents
    for-each: phase
    in:
      - { playbook: research-feature, file: research.md }
      - { playbook: create-spec, file: spec.md }
      - { playbook: create-plan, file: plan.md }
      - { playbook: create-tasks, file: tasks.md }
    steps:
      - var: feedback
        value: ""
      - name: drafts
        max: 5
        until: ${{ verdict.outcome === 'success' }}
        loop:
          - name: draft
            playbook: "{{phase.playbook}}"
            inputs:
              feature-id: "{{rollout-id}}"
              description: "{{request}}"
              base: "{{base}}"
              branch: "{{branch}}"
              feedback: "{{feedback}}"
          - name: verdict
            try:
              - name: review
                checkpoint: Review .xe/features/{{rollout-id}}/{{phase.file}} on the branch {{branch}}.
            catch:
              - code: CheckpointRejected
                steps:
                  - var: feedback
                    value: ${{ $error.metadata.comment || 'It was rejected with no remarks. Find its weakest part.' }}

  - name: implementation
    playbook: implement-feature
    inputs:
      feature-id: "{{rollout-id}}"
      base: "{{base}}"
      branch: "{{branch}}"

  - name: pr
    github-pr-create: Add {{rollout-id}}
    head: "{{branch}}"
    base: "{{base}}"
    reuse: true
    body: |
      {{implementation.summary}}

      The research, specification, plan and tasks are in `.xe/features/{{rollout-id}}/`.

  - return:
      pr-number: "{{pr.number}}"
      pr-url: "{{pr.url}}"
