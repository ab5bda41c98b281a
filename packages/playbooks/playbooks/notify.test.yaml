allow: [script]

tests:
  - name: posts the question to Slack as text
    env: { CATALYST_NOTIFY_URL: "https://hooks.slack.com/services/made/up" }
    inputs:
      event: { playbook: ship, runId: one, status: paused, waiting: [{ kind: approval, message: "Tell <!channel>?" }] }
    stubs: [{ step: send, value: { status: 200 } }]
    expect: { steps: { post: { value: { body: { text: { $contains: "Tell &lt;!channel&gt;?" } } } } } }
