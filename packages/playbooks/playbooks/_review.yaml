name: _review
description: Has an agent that did not write a change review it, in a fresh conversation and with no way to edit.

inputs:
  - { string: brief, required: true, description: What the change is to be judged against. }
  - { object: project, required: true }
  - { string: patch, default: "" }

outputs:
  findings: list
  actionable: boolean

steps:
  - try:
      - name: verdict
        agent: |
          Review a change that someone else has made to the files here. Judge it against this:

          {{brief}}

          The tests pass, so look for what they would miss: a part that was asked for and is not there, code that only
          fits the tests' inputs, a test that asserts nothing or was weakened, a case that now breaks, and changes that
          nobody asked for. Read the code around the change before you call anything a fault. Leave out matters of
          taste. With nothing that must change, give an empty list.

          <patch>
          ${{ patch.length > 100000 ? `${patch.slice(0, 100000)}\n(The rest is left out. Read the files.)` : patch }}
          </patch>
        tools: [Read, Grep, Glob]
        instructions: true
        sandbox:
          auto: true
          when: "{{project.confined}}"
          network: "{{project.network}}"
          readOnly: "{{project.dependencies}}"
        schema:
          type: object
          additionalProperties: false
          required: [findings]
          properties:
            findings:
              type: array
              items: { type: string, minLength: 1, description: "The file, what is wrong, and what would mend it" }
    catch:
      - code: AISchemaMismatch
        steps:
          - return: { findings: ["The reviewing agent gave no verdict, so this is not reviewed."], actionable: false }

  - return:
      findings: "{{verdict.findings}}"
      actionable: ${{ verdict.findings.length > 0 }}
