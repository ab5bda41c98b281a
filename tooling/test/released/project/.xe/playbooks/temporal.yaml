name: temporal
secrets: [TOKEN]
locks: [deploy]
steps:
  - {name: login, bash: 'printf %s "session-of-$TOKEN"', secret: true, idempotent: true}
  - {name: big, bash: "printf 'x%.0s' $(seq 17000)"}
  - try: [throw: Expected]
    catch: [{code: Expected, steps: [bash: echo caught >> ran]}]
  - {name: nap, wait: 200}
  - name: each
    for-each: host
    in: [a, b]
    maxParallel: 2
    steps: [{name: child, playbook: child, inputs: {host: "{{host}}"}}]
  - {name: flaky, bash: "echo flaky >> ran; test $(grep -c flaky ran) = 3", errorPolicy: {default: {retryCount: 1, delay: 10}}}
  - name: both
    parallel:
      - {name: ask, checkpoint: Announce?}
      - bash: echo aside >> ran
  - bash: test {{login.stdout}} = "session-of-$TOKEN"
  - return: {size: "{{big.stdout.length}}", hosts: "${{ each.results.map((one) => one.value.result) }}"}
finally: [log-info: over]
