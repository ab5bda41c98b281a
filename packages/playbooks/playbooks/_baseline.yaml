name: _baseline
description: Runs the project's checks before any agent does, to learn which pass, and whether they work in a sandbox.

inputs:
  - {
      boolean: trusted,
      default: true,
      description: "No agent has written these files, so they may run outside a sandbox.",
    }

steps:
  - name: rules
    playbook: project-rules
  - var: confined
    value: ${{ $run.canSandbox && rules.sandbox !== false }}
  - var: failure
    value: ""

  - name: tests
    try:
      - playbook: run-tests
        sandbox:
          auto: true
          when: confined && !trusted
          network: ${{ rules.network ?? [] }}
          readOnly: ${{ rules.dependencies ?? [] }}
    catch:
      - code: default
        steps: [{ var: failure, value: "{{$error.message}}" }]

  # Tests that need the network, or Docker, pass only outside. Such a project is worked on without a shell.
  - name: inside
    when: confined && trusted && failure === ''
    try:
      - playbook: run-tests
        sandbox: &confined
          auto: true
          when: confined
          network: ${{ rules.network ?? [] }}
          readOnly: ${{ rules.dependencies ?? [] }}
    catch:
      - code: default
        steps:
          - { var: confined, value: false }
          - log-warning: >-
              The tests pass only outside the sandbox, so they run there and the agent gets no shell. Allow what they
              need in .xe/playbooks/project-rules.yaml.

  - name: checks
    try:
      - playbook: run-checks
        sandbox: *confined
    catch:
      - code: default
        steps: [log-warning: "Lint or types fail already, so they are no gate."]

  - return:
      confined: "{{confined}}"
      network: ${{ rules.network ?? [] }}
      dependencies: ${{ rules.dependencies ?? [] }}
      tests: ${{ rules.tests ?? [] }}
      # A project that has no tests yet needs its settings written.
      settings: "${{ failure.includes('No way to run the tests') ? [] : rules.settings ?? [] }}"
      hasTests: ${{ !failure.includes('No way to run the tests') }}
      testsPass: ${{ failure === '' }}
      failure: "{{failure}}"
      checksPass: ${{ checks.outcome === 'success' }}
