# Try it with a backlog.yaml such as: [{id: export, task: Add a CSV export., review: true}]
name: backlog
description: Has an agent work through a backlog, four items at a time. Each item that passes the tests gets a branch.

steps:
  - { name: backlog, yaml-read: backlog.yaml }

  - name: items
    label: "{{item.id}}"
    for-each: item
    in: "{{backlog}}"
    maxParallel: 4
    worktree: true
    steps:
      - git-branch: backlog/{{item.id}}

      - name: work
        ai-prompt: "{{item.task}}"
        tools: [Read, Write, Edit, Grep, Glob]
        attempts: 2
        rollback: true
        gates:
          - bash: npm test

      - name: review
        checkpoint: Keep the work on {{item.id}}?
        when: item.review
        recheck: true

      - git-commit: "{{item.task}}"
        paths: [src, test]
