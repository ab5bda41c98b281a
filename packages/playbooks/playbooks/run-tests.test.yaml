allow: [bash]

tests:
  - name: runs the tests without the tokens
    env: { GITHUB_TOKEN: made-up-token }
    files: { package.json: '{"scripts": {"test": "echo \"token=[$GITHUB_TOKEN]\""}}' }
    expect: { steps: { tests: { value: { stdout: { $contains: "token=[]" } } } } }

  - name: fails where it finds no tests, so that a gate cannot pass on nothing
    files: { README.md: Hello }
    expect: { error: BashCommandFailed, steps: { tests: { value: { stderr: { $contains: run-tests.yaml } } } } }
