name: start-rollout-decomposed
description: Ships a feature as five pull requests, and waits for each to be merged before it begins the next.
owner: Architect

triggers:
  - event: issues
    action: labeled
    args:
      label: catalyst:rollout
    inputs:
      rollout-id: issue-{{event.issue.number}}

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
  pull-requests: list

budget: { usd: "{{budget}}", tokens: "{{token-budget}}" }

steps:
  - name: issue
    when: ${{ get('issue-number') != null }}
    github-issue-get: "{{issue-number}}"
  # Anyone may comment on an issue, so its comments are left out.
  - var: request
    value: ${{ [description, issue?.title, issue?.body].filter(Boolean).join('\n\n') }}

  - name: research
    playbook: research-feature
    inputs: &feature
      feature-id: "{{rollout-id}}"
      description: "{{request}}"
      base: "{{base}}"
  - name: research-merged
    playbook: ./_await-merge.yaml
    inputs: { pr-number: "{{research.pr-number}}" }

  - name: spec
    playbook: create-spec
    inputs: *feature
  - name: spec-merged
    playbook: ./_await-merge.yaml
    inputs: { pr-number: "{{spec.pr-number}}" }

  - name: plan
    playbook: create-plan
    inputs: *feature
  - name: plan-merged
    playbook: ./_await-merge.yaml
    inputs: { pr-number: "{{plan.pr-number}}" }

  - name: tasks
    playbook: create-tasks
    inputs: *feature
  - name: tasks-merged
    playbook: ./_await-merge.yaml
    inputs: { pr-number: "{{tasks.pr-number}}" }

  - name: implementation
    playbook: implement-feature
    inputs: *feature
  - name: implementation-merged
    playbook: ./_await-merge.yaml
    inputs: { pr-number: "{{implementation.pr-number}}" }

  - return:
      pull-requests: ${{ [research, spec, plan, tasks, implementation].map(phase => phase['pr-url']) }}
