name: create-spec
description: Turns the research into requirements, and opens a pull request with spec.md.
owner: Product Manager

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
      phase: spec
      title: Specify
      needs: []
      template: ${{ get('xe://templates/spec.md') ?? get('catalyst://templates/spec.md') }}
      description: "{{description}}"
      base: "{{base}}"
      branch: "{{branch}}"
      feedback: "{{feedback}}"
      brief: |
        Specify the feature, following the recommendation in research.md if there is one. Describe what a user can see and
        do, not how it is built. A requirement that no test could prove false is not one: give numbers in place of "fast"
        or "large". Cover empty, invalid and oversized input, missing permission, and a failure halfway through. Add no
        requirement that nobody asked for.

  - return:
      pr-number: "{{document.pr-number}}"
      pr-url: "{{document.pr-url}}"
      branch: "{{document.branch}}"
