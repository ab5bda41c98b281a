tests:
  - name: allows a sandbox with no network, and keeps the dependencies from an agent
    expect: { outputs: { sandbox: true, network: [], dependencies: ["**/node_modules", .venv, venv] } }
