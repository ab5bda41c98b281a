# catalyst run examples/fleet-change.yaml -i repositories=acme/api -i repositories=acme/web
name: fleet-change
description: Adds a security policy to many repositories at once, with a pull request in each.

inputs:
  - name: repositories
    type: list
    required: true
    description: Each as owner/name.
  - string: contact
    default: security@example.com

outputs:
  opened: list
  failed: list

steps:
  - name: fleet
    for-each: repository
    in: "{{repositories}}"
    maxParallel: 8
    # A repository that fails stops no other. Without this line the run would then fail, and resume would retry those.
    errorPolicy: Continue
    steps:
      - name: clone
        git-clone: "{{repository}}"
        path: fleet/{{repository}}
        depth: 1
      - name: change
        cwd: "{{clone.path}}"
        try:
          - git-branch: add-security-policy
          - file-write: SECURITY.md
            content: |
              # Security

              Report a vulnerability to {{contact}}, not in a public issue.
          - git-commit: Add a security policy
            push: true
          - name: pr
            github-pr-create: Add a security policy
            body: Says where to report a vulnerability.
            reuse: true
      - var: url
        value: "{{pr.url}}"

  - return:
      opened: ${{ fleet.results.filter(result => !result.error).map(result => result.value) }}
      failed: "${{ fleet.results.flatMap((result, at) => result.error ? `${repositories[at]}: ${result.error.code}` : []) }}"
