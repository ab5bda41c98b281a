name: agent
budget: {usd: 5}
steps:
  - {name: draft, agent: Write a draft., command: node agent.mjs, gates: [bash: "grep -q '^turn 2' ran"]}
  - {name: port, agent: Ask for the port., command: node agent.mjs, continue: draft}
  - return: {draft: "{{draft}}", port: "{{port}}"}
