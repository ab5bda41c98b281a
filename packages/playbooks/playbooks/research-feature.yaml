name: research-feature
description: Studies a feature and the code around it, and opens a pull request with research.md.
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
      phase: research
      title: Research
      needs: []
      template: ${{ get('xe://templates/research.md') ?? get('catalyst://templates/research.md') }}
      description: "{{description}}"
      base: "{{base}}"
      branch: "{{branch}}"
      feedback: "{{feedback}}"
      brief: |
        Find out whether and how this feature should be built. Read the code that it would touch before you form a view,
        and follow the calls far enough to know what would break. Look for something here that already does part of the
        job. Weigh real options, and recommend one. If the feature is a bad idea, or a smaller one would do, say so first.

  - return:
      pr-number: "{{document.pr-number}}"
      pr-url: "{{document.pr-url}}"
      branch: "{{document.branch}}"
