stubs:
  - { action: github-repo, value: { defaultBranch: main } }
  - { action: git-branch, config: { name: catalyst/blueprint/blueprint }, value: { branch: a-branch } }
  - { action: agent, value: The summary. }
  - { action: script }
  - { action: git-commit, value: { branch: a-branch } }
  - { action: github-pr-create, config: { title: Draft the blueprint }, value: { number: 7, url: the-url } }

tests:
  - name: drafts the blueprint from an issue
    inputs: { issue-number: 3 }
    stubs: [{ step: issue, value: { title: A ledger, body: For clubs } }]
    expect:
      outputs: { pr-number: 7 }
      steps: { write: { config: { prompt: { $contains: [For clubs, "## Features"] } } } }

  - name: drafts it from a description
    inputs: { description: A ledger }
    expect: { notRan: [issue], steps: { write: { config: { prompt: { $contains: A ledger } } } } }
