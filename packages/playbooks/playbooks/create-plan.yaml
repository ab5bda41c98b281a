name: create-plan
description: Designs the change that the specification calls for, and opens a pull request with plan.md.
owner: Architect

inputs:
  - string: feature-id
    required: true
    description: Names the feature's folder and branches, such as csv-export.
    transform: kebab-case
    validation:
      - regex: ^[a-z0-9]+(-[a-z0-9]+)*$
        message: Use lower-case letters, digits and dashes.
  - string: description
    default: ""
    description: What is wanted, in your own words.
  - string: base
    default: ""
    description: The branch to start from and merge into. By default the repository's default branch.
  - string: branch
    default: ""
    description: Commit to this branch and open no pull request.
  - string: feedback
    default: ""
    description: A reviewer's remarks on the last draft.

outputs:
  pr-number: number
  pr-url: string
  branch: string

steps:
  - name: document
    playbook: _write-document
    inputs:
      feature-id: "{{feature-id}}"
      phase: plan
      title: Plan
      needs: [spec.md]
      template: ${{ get('xe://templates/plan.md') ?? get('catalyst://templates/plan.md') }}
      description: "{{description}}"
      base: "{{base}}"
      branch: "{{branch}}"
      feedback: "{{feedback}}"
      brief: |
        Design the simplest change that meets every requirement in spec.md. Read the files that you propose to change, and
        keep to the patterns and libraries that are already here. Justify each new dependency and each new abstraction. If a
        requirement cannot be met or contradicts another, say so under Risks: do not quietly drop it.

  - return:
      pr-number: "{{document.pr-number}}"
      pr-url: "{{document.pr-url}}"
      branch: "{{document.branch}}"
