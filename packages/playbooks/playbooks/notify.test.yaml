env: { CATALYST_NOTIFY_URL: "https://hooks.slack.com/services/made/up" }
inputs:
  event: { playbook: ship, runId: one, status: paused, waiting: [{ kind: approval, message: "Tell <!channel>?" }] }
allow: [script]

tests:
  - name: posts the question to Slack as text
    stubs: [{ step: send, value: { status: 200 } }]
    expect: { steps: { post: { value: { body: { text: { $contains: "Tell &lt;!channel&gt;?" } } } } } }

  - name: sends it again after an outage
    stubs:
      - { step: send, times: 1, error: { code: HttpPostFailed, message: It answered with status 503. } }
      - { step: send, times: 1 }

  - name: does not send again what may have arrived
    stubs: [{ step: send, times: 1, error: HttpPostTimeout }]
    expect: { error: HttpPostTimeout }
