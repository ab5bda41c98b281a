inputs: { pr-number: 7 }
allow: [script]
stubs:
  - { step: pr, value: { title: Export, body: "", fork: false, head: { sha: abc } } }
  - { step: files, value: [{ path: export.ts, patch: "3 +a\n4 +b", lines: [3, 4] }] }
  - { step: post }

tests:
  - name: posts only the findings that hold under a second look
    stubs:
      - step: first-pass
        value:
          summary: It exports.
          findings: [{ path: export.ts, line: 3, body: Wrong }, { path: export.ts, line: 4, body: Racy }]
      - { step: second-pass/0/check, value: { holds: false } }
      - { step: second-pass/1/check, value: { holds: true } }
    expect:
      outputs: { posted: 1, dropped: 1 }
      steps: { post: { config: { sha: abc, comments: [{ line: 4, body: Racy }] } } }

  - name: posts nothing about a line that is not in the patch
    stubs: [{ step: first-pass, value: { summary: "", findings: [{ path: export.ts, line: 90, body: Wrong }] } }]
    expect: { error: { code: GateFailed, message: { $contains: "export.ts:90" } }, notRan: [post] }

  - name: gives an agent no tools for a stranger's change where there is no sandbox
    stubs:
      - { step: pr, value: { title: Export, body: "", fork: true, head: { sha: abc } } }
      - { step: first-pass, value: { summary: It exports., findings: [] } }
    expect: { steps: { first-pass: { config: { tools: [] } } } }
