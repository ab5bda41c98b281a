name: _tests-fail
description: A gate that passes only if the project's tests do not.

steps:
  - name: tests
    try: [playbook: run-tests]
    catch: [{ code: default, steps: [log-info: "The tests fail, as they should."] }]
  - when: tests.outcome === 'success'
    throw: NoFailingTest
    message: The tests pass, so none of them shows the fault yet.
