name: create-tasks
description: Breaks the plan into ordered tasks, and opens a pull request with tasks.md.
owner: Engineer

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
      phase: tasks
      title: Break down
      needs: [spec.md, plan.md]
      template: ${{ get('xe://templates/tasks.md') ?? get('catalyst://templates/tasks.md') }}
      description: "{{description}}"
      base: "{{base}}"
      branch: "{{branch}}"
      feedback: "{{feedback}}"
      brief: |
        Break plan.md into tasks that an engineer could do in order without asking a question. Put the riskiest first. Name
        the files in each, and keep a test in the same task as the code that it proves. Every requirement in spec.md needs a
        task, and every task needs a requirement. Leave all the boxes unticked.

  - return:
      pr-number: "{{document.pr-number}}"
      pr-url: "{{document.pr-url}}"
      branch: "{{document.branch}}"
