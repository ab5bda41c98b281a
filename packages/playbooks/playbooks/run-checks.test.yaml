allow: [bash]

tests:
  - name: runs lint and types without the tokens
    env: { GITHUB_TOKEN: made-up-token }
    files: { package.json: '{"scripts": {"lint": "echo \"token=[$GITHUB_TOKEN]\"", "typecheck": "echo typed"}}' }
    expect: { steps: { checks: { value: { stdout: { $contains: ["token=[]", typed] } } } } }

  - name: fails when lint does, whatever the types say
    files: { package.json: '{"scripts": {"lint": "false", "typecheck": "true"}}' }
    expect: { error: BashCommandFailed }

  - name: passes where the project has none
    files: { README.md: Hello }
    expect: { steps: { checks: { value: { stdout: "" } } } }
