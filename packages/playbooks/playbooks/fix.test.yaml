inputs: { task: The total is wrong }
machine: { canSnapshot: true, canSandbox: true }
stubs:
  - { step: reproduction, value: It leaves out the discount. }
  - { step: a-test-fails/tests/*/tests, error: BashCommandFailed }
  - { step: change, value: It subtracts it. }
  - { step: verdict, value: { findings: [] } }
  - { action: bash }
  - { action: run-diff, value: { patch: the patch, files: [{ path: cart.js }] } }

tests:
  - name: reproduces, fixes and reviews, with a shell in the sandbox
    expect:
      outputs: { files: [cart.js], confined: true }
      ran: [reproduction, a-test-fails, change, earlier-tests-pass, verdict, first-tests-pass]
      steps:
        change:
          config:
            prompt: { $contains: It leaves out the discount. }
            tools: [Read, Write, Edit, Grep, Glob, AskUserQuestion, Bash]

  - name: fixes nothing until a test shows the fault
    stubs: [{ step: a-test-fails/tests/*/tests }]
    expect: { error: { code: GateFailed, message: { $contains: none of them shows the fault } }, notRan: [fix] }

  - name: has a review's findings mended once
    stubs: [{ step: verdict, value: { findings: [A negative total.] } }]
    expect: { outputs: { findings: [A negative total.] }, steps: { revision/change: { times: 1 } } }

  - name: says so when the reviewer gives no verdict
    stubs: [{ step: verdict, error: AISchemaMismatch }]
    expect: { outputs: { findings: [{ $contains: not reviewed }] }, notRan: [revision] }

  - name: takes tests that fail already for the reproduction, and broken lint for no gate
    stubs:
      - { step: project/tests/*/tests, error: { code: BashCommandFailed, message: 10 is not 8 } }
      - { step: project/checks/*/checks, error: BashCommandFailed }
    expect:
      notRan: [reproduction, lint-and-types-pass]
      steps: { change: { config: { prompt: { $contains: 10 is not 8 } } } }

  - name: gives no shell where the tests pass only outside the sandbox
    stubs: [{ step: project/inside/*/tests, error: BashCommandFailed }]
    expect:
      outputs: { confined: false }
      steps: { change: { config: { tools: [Read, Write, Edit, Grep, Glob, AskUserQuestion] } } }

  - name: pays no agent where it finds no tests
    stubs: [{ action: bash, error: { code: BashCommandFailed, message: No way to run the tests was found } }]
    expect: { error: NoTests, notRan: [agent] }

  - name: pays no agent outside a repository
    machine: {}
    expect: { error: NotARepository, notRan: [agent] }
