name: _commit
description: Commits and pushes an agent's work. Git's hooks may run that work, so they stay in the sandbox if it did.

inputs:
  - { string: message, required: true }
  - { boolean: confined, default: false }
  - { boolean: push, default: true }
  - { list: paths }
  - { string: merges }

steps:
  - try:
      - name: commit
        git-commit: "{{message}}"
        paths: ${{ paths ?? undefined }}
        merges: ${{ merges || undefined }}
        push: "{{push}}"
        sandbox: { auto: true, when: confined }
      - return: "{{commit}}"
    catch:
      - code: GitCommandFailed
        steps:
          - when: "!confined"
            throw: GitCommandFailed
            message: "{{$error.message}}"
            guidance: "{{$error.guidance}}"
          - name: hooks
            checkpoint: |
              Git failed, with its hooks in the sandbox. Those of lint-staged and Git LFS cannot work there. Approve to
              run them outside, where they can run the agent's code with all that you have.
            required: true
            context: "{{$error.message}}"
          - name: outside
            git-commit: "{{message}}"
            paths: ${{ paths ?? undefined }}
            merges: ${{ merges || undefined }}
            push: "{{push}}"
            sandbox: false
          - return: "{{outside}}"
