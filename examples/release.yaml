name: release
description: Tests a clean tree, tags it, and publishes once a person approves. A release that fails loses its tag.

inputs:
  - string: version
    required: true
    validation:
      - { regex: '^\d+\.\d+\.\d+$', message: "Write it like 1.2.3." }

defaults:
  bash: { strict: true }

steps:
  - name: tree
    git-status: {}
  - if: "!tree.clean"
    then:
      - throw: UncommittedWork
        message: Commit or stash the changes on {{tree.branch}} first.

  - name: test
    bash: npm test
    idempotent: true

  - name: changes
    bash: |
      last=$(git describe --tags --abbrev=0 2>/dev/null || true)
      git log --format='- %s' ${last:+"$last..HEAD"}
    output: text
    idempotent: true

  - name: go
    checkpoint: |
      Release {{version}} from {{tree.branch}}?

      {{changes}}

  - name: tag
    git-tag: v{{version}}
    ref: "{{tree.sha}}"
    message: "{{changes}}"
    push: true

  - try:
      - name: publish
        bash: npm run release -- {{version}}
    catch:
      - code: default
        steps:
          - label: Take back the tag
            git-tag: v{{version}}
            delete: true
            push: true
          - throw: NotReleased
            message: "{{version}} was not published, and its tag is gone. {{$error.message}}"

  - return:
      tag: "{{tag.tag}}"
