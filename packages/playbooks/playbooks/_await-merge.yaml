name: _await-merge
description: Waits for a pull request to be merged. Meanwhile it answers requested changes, failed checks and conflicts.

inputs:
  - { number: pr-number, required: true }
  - { integer: rounds, default: 5, description: How many times it mends the pull request. }

steps:
  - var: handled
    value: []
  - name: watch
    max: ${{ rounds + 1 }}
    until: "!trouble || handled.length > rounds"
    loop:
      # A mend that fails has to be undone, and that takes snapshots.
      - name: wait
        github-pr-wait: "{{pr-number}}"
        orTrouble: "{{$run.canSnapshot}}"
        handled: "{{handled}}"
      - var: trouble
        value: ${{ wait?.trouble ?? null }}
      - when: "!trouble"
        return: { merged: true }
      - var: handled
        value: ${{ [...handled, trouble.key] }}

      - name: mend
        try:
          - when: handled.length > rounds
            throw: TooManyRounds
            message: It has mended this pull request {{rounds}} times, and now only waits for the merge.
          - name: status
            git-status: ~
          - when: "!status.clean"
            throw: GitUncommittedChanges
            message: The checkout that it works in has uncommitted changes, which a commit would take along.
          - name: pr
            github-pr-get: "{{pr-number}}"
          - name: checkout
            git-branch: "{{pr.head.ref}}"
          - when: $run.canSnapshot && trouble.kind === 'changes'
            playbook: ./update-pull-request.yaml
            inputs: { pr-number: "{{pr-number}}", trusted: false }
            rollback: true
          - when: $run.canSnapshot && trouble.kind === 'checks'
            playbook: ./fix-ci.yaml
            inputs: { pr-number: "{{pr-number}}", trusted: false }
            rollback: true
          - when: $run.canSnapshot && trouble.kind === 'conflict'
            playbook: ./_resolve-conflicts.yaml
            inputs: { pr-number: "{{pr-number}}" }
            rollback: true
        catch:
          - code: default
            steps:
              - name: why-not
                undoes: false
                github-pr-comment: "{{pr-number}}"
                body: |
                  Catalyst has not mended this pull request, although {{trouble.message}}.

                  ${{ `${$error.code}: ${$error.message}`.slice(0, 5000).replace(/\r/g, '').replace(/^/gm, '    ') }}

  - name: merge
    github-pr-wait: "{{pr-number}}"
  - return: { merged: true }
