name: _resolve-conflicts
description: Merges a pull request's base into its branch, has an agent resolve the conflicts, and pushes that.

inputs:
  - { number: pr-number, required: true }

steps:
  - name: pr
    github-pr-get: "{{pr-number}}"
  - name: project
    playbook: ./_baseline.yaml
    inputs: { trusted: false }
  - name: merge
    git-merge: "{{pr.base.ref}}"
  - name: resolution
    when: merge.conflicts.length > 0
    playbook: ./_change.yaml
    inputs:
      project: "{{project}}"
      conflicts: "{{merge.conflicts}}"
      may-change: "{{merge.conflicts}}"
      must-pass: ${{ merge.conflicts.some(file => !file.endsWith('.md')) }}
      prompt: |
        {{pr.base.ref}} has been merged into the branch of the pull request "{{pr.title}}", and these files have
        conflicts. Resolve each so that what both sides meant still holds, and remove the markers.

        ${{ merge.conflicts.join('\n') }}
  - name: commit
    playbook: ./_commit.yaml
    inputs:
      message: Merge {{pr.base.ref}} into {{pr.head.ref}}
      merges: "{{merge.sha}}"
      confined: "{{project.confined}}"
