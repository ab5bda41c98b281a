# Playbooks with their expected results, which every host must give through every way in. Each runs in a folder of its own.
# `then` lists the commands after `run`. `exits` has a code for each command, and `ran` the lines of the file "ran".
values:
  inputs: { text: "it's $(touch no) {{x}}" }
  playbook:
    inputs: [string: text]
    steps:
      - { name: said, bash: "printf %s {{text}}" }
      - { name: made, script: "set('side', get('said').stdout.length); return [1, 2]" }
      - { json-write: data.json, value: "{{made}}" }
      - { name: read, json-read: data.json }
      - log-warning: careful
      - return: { said: "{{said.stdout}}", side: "{{side}}", read: "{{read}}", logs: "${{ logs().length }}" }
  exits: [0]
  outputs: { said: "it's $(touch no) {{x}}", side: 22, read: [1, 2], logs: 1 }

flows:
  playbook:
    steps:
      - { function: double, inputs: [number: n], steps: [return: "${{ n * 2 }}"] }
      - { var: sum, value: 0 }
      - for-each: n
        in: [1, 2, 3]
        steps:
          - { name: d, double: "{{n}}" }
          - { if: n != 2, then: [{ var: sum, value: "${{ sum + d.result }}" }] }
      - { name: rounds, loop: [{ name: c, bash: echo x >> ran; wc -l < ran }], until: Number(c.stdout) == 2, max: 5 }
      - { name: fan, for-each: n, in: [a, b, c], maxParallel: 2, steps: [bash: "printf {{n}}"] }
      - parallel: [{ name: p, bash: printf p }, { wait: 10ms }]
      - return:
          ["{{sum}}", "{{rounds.iterations}}", "${{ fan.results.map((r) => r.value.stdout).join('') }}", "{{p.stdout}}"]
  exits: [0]
  outputs: { result: [8, 2, abc, p] }

errors:
  playbook:
    steps:
      - { bash: echo try >> ran; test $(wc -l < ran) = 2, errorPolicy: { default: { retryCount: 1, delay: 10 } } }
      - { name: soft, bash: exit 3, errorPolicy: Continue }
      - try: [bash: echo out; exit 7]
        catch: [{ code: BashCommandFailed, steps: [{ var: code, value: "{{$error.value.exitCode}}" }] }]
        finally: [bash: echo tidy >> ran]
      - return: ["{{soft.exitCode}}", "{{code}}"]
  exits: [0]
  outputs: { result: [3, 7] }
  ran: [try, try, tidy]

failure-and-gate:
  playbook:
    steps:
      - { name: publish, bash: echo publish >> ran, gates: [bash: "test -e once || { touch once; exit 1; }"] }
      - { name: flaky, bash: "echo flaky >> ran; test -e twice || { touch twice; exit 1; }" }
  then: [[resume], [resume]]
  exits: [1, 1, 0]
  ran: [publish, flaky, flaky]

approvals:
  files:
    child.yaml: "name: child\ninputs: [string: who]\nsteps: [{name: ask, checkpoint: '{{who}}?', options: [key: go, key: slow], default: go}, return: '{{ask.selected}}']"
  playbook:
    steps:
      - name: both
        parallel:
          - { name: a, playbook: ./child.yaml, inputs: { who: a } }
          - { name: b, playbook: ./child.yaml, inputs: { who: b } }
      - { name: last, checkpoint: Ship? }
      - return: ["{{a.result}}", "{{b.result}}"]
  then: [[approve], [approve, both/b/ask, --choice, slow], [approve], [reject, --comment, not yet], [resume], [approve]]
  exits: [3, 2, 3, 3, 1, 3, 0]
  outputs: { result: [go, slow] }

files-in-expressions:
  playbook:
    steps:
      - { var: before, value: "${{ get('xe://conformance-note') ?? 'nothing' }}" }
      - { file-write: "xe://conformance-note.md", content: written }
      - return: ["{{before}}", "${{ get('xe://conformance-note') }}"]
  exits: [0]
  outputs: { result: [nothing, written] }

timeouts:
  playbook:
    steps:
      - { name: own, bash: sleep 600, timeout: 200, errorPolicy: Continue }
      - { name: flow, try: [bash: sleep 600], finally: [bash: echo tidy >> ran], timeout: 2s }
  exits: [1]
  error: { code: StepTimeout, step: flow }
  ran: [tidy]

cancel:
  playbook:
    steps: [wait: 1d, bash: echo never >> ran]
    finally: [bash: echo tidy >> ran]
  then: [[resume], [cancel], [resume]]
  exits: [3, 3, 0, 2]
  error: { code: RunEnded }
  ran: [tidy]

refused:
  playbook:
    inputs: [{ string: needed, required: true }]
    steps: [bash: echo never >> ran]
  exits: [2]
  error: { code: MissingInput }
  ran: []

secrets:
  playbook:
    secrets: [TOKEN]
    steps:
      - { name: made, bash: echo made-$((6*7))-here, secret: true, idempotent: true }
      - { name: echoed, bash: "echo {{TOKEN}} | tee /dev/stderr | base64 >&2; printf %s {{TOKEN}}" }
      - checkpoint: Go?
      - {
          bash: "echo {{echoed.stdout}} ${{ TOKEN.toUpperCase() }} ${{ made.stdout.trim() }} >> ran",
          when: TOKEN.startsWith('tok-'),
        }
      - return: "{{echoed.stdout}}"
  then: [[approve]]
  exits: [3, 0]
  outputs: { result: "***" }
  ran: [tok-9f8e7d6c5b TOK-9F8E7D6C5B made-42-here]

large-value:
  playbook:
    steps:
      - { name: big, bash: "head -c 7500000 /dev/urandom | base64 -w0" }
      - { name: size, bash: "printf %s {{big.stdout}} | wc -c" }
      - return: "${{ Number(size.stdout) }}"
  exits: [0]
  outputs: { result: 10000000 }

big-integers:
  inputs: { given: "9007199254740993123", map: '{"id": -9007199254740993125}' }
  files: { in.json: '{"id": 9007199254740993123, "next": 9007199254740993124}', in.yaml: "id: 18446744073709551615" }
  playbook:
    inputs: [number: given, object: map]
    steps:
      - { name: json, json-read: in.json }
      - { name: yaml, yaml-read: in.yaml }
      - checkpoint: Go on with {{json.id}}?
      - { json-write: out.json, value: ["{{json}}", "{{yaml}}", "{{map}}", "{{given}}"], pretty: false }
      - bash: cat out.json >> ran; echo >> ran; echo ${{ json.id === given }} ${{ json.next === given }} >> ran
      - return: { id: "{{json.id}}" }
  then: [[approve]]
  exits: [3, 0]
  ran:
    - '[{"id":9007199254740993123,"next":9007199254740993124},{"id":18446744073709551615},{"id":-9007199254740993125},9007199254740993123]'
    - "true false"
