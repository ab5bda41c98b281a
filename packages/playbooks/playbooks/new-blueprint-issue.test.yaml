stubs:
  - { step: open, value: [] }
  - { step: draft, value: { product: Ledger, phases: One, workflow: Two, context: Three } }
  - { step: issue, value: { number: 4, url: the-url } }

tests:
  - name: drafts from an issue and its comments, with no tools
    inputs: { init-issue-number: 3 }
    stubs:
      - { step: init, value: { number: 3, title: "{{x}} $(id)", body: For clubs, comments: [{ body: And teams }] } }
    expect:
      outputs: { issue-number: 4 }
      steps:
        draft: { config: { tools: [], context: { init-issue: { title: "{{x}} $(id)", comments: [And teams] } } } }
        issue: { config: { title: "Blueprint: Ledger", body: { $contains: "Drafted from #3" } } }

  - name: needs no earlier issue
    expect: { outputs: { issue-url: the-url }, notRan: [init] }

  - name: opens no second blueprint issue
    stubs: [{ step: open, value: [{ url: the-first }] }]
    expect: { error: BlueprintIssueExists, notRan: [draft] }
