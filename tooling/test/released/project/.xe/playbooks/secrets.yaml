name: secrets
secrets: [TOKEN]
inputs: [{string: password, secret: true}]
steps:
  - {name: login, bash: 'printf %s "session-of-$TOKEN"', secret: true, idempotent: true}
  - {var: both, value: "{{password}} and {{login.stdout}}"}
  - {var: encoded, value: "${{ encodeURIComponent(password) }}"}
  - checkpoint: Use them?
  - bash: printf '%s\n' {{both}} {{encoded}} {{TOKEN}} | wc -c | tr -d ' ' >> ran
  - return: {both: "{{both}}"}
