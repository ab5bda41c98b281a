name: start-blueprint
description: Breaks a product into features in the order to build them, and opens a pull request with blueprint.md.
owner: Architect

triggers:
  - event: issues
    action: labeled
    args:
      label: catalyst:blueprint

inputs:
  - string: description
    default: ""
    description: What is wanted, in your own words.
  - number: issue-number
    description: An issue that says what is wanted.
  - string: base
    default: ""
    description: The branch to start from and merge into. By default the repository's default branch.

outputs:
  pr-number: number
  pr-url: string
  branch: string

steps:
  - name: issue
    when: ${{ get('issue-number') != null }}
    github-issue-get: "{{issue-number}}"
  # Anyone may comment on an issue, so its comments are left out.
  - var: request
    value: ${{ [description, issue?.title, issue?.body].filter(Boolean).join('\n\n') }}

  - name: document
    playbook: _write-document
    inputs:
      feature-id: blueprint
      phase: blueprint
      title: Draft the
      template: ${{ get('xe://templates/blueprint.md') ?? get('catalyst://templates/blueprint.md') }}
      description: "{{request}}"
      base: "{{base}}"
      brief: |
        Break this product into features. Look first at what the repository already does, and list only what is
        missing. Cut by what a user can do, not by layer, so that each feature can be shipped and judged alone. Order
        them so that none needs a later one, and keep the first phase to the least that is worth using.

  - return:
      pr-number: "{{document.pr-number}}"
      pr-url: "{{document.pr-url}}"
      branch: "{{document.branch}}"
