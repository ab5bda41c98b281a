tests:
  - name: goes on when one repository fails
    inputs: { repositories: [acme/api, acme/gone, acme/web] }
    stubs:
      - { step: clone, config: { repository: acme/gone }, error: GitCommandFailed }
      - { step: clone, value: { path: a-clone } }
      - { action: git-branch }
      - { action: file-write }
      - { action: git-commit, times: 2 }
      - { step: pr, value: { url: a-url } }
    expect:
      outputs: { opened: [a-url, a-url], failed: ["acme/gone: GitCommandFailed"] }
