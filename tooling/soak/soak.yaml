name: soak
description: Every kind of flow around commands that each note their own name in the file "calls".
inputs:
  - number: level
    default: 0
steps:
  - var: trail
    value: ""
  - name: hosts
    for-each: host
    in: [a, b, c]
    steps:
      - name: once
        bash: echo once {{level}}/hosts/{{index}}/once >> calls; printf {{host}}
        gates:
          - file-not-empty: calls
      - var: trail
        value: "{{trail}}{{host}}"
  - name: fan
    for-each: n
    in: [1, 2, 3, 4]
    maxParallel: 3
    steps:
      - name: once
        bash: echo once {{level}}/fan/{{index}}/once >> calls
      - name: again
        idempotent: true
        bash: echo again {{level}}/fan/{{index}}/again >> calls; printf $(( {{n}} * {{n}} ))
  - name: guarded
    try:
      - name: once
        bash: echo once {{level}}/guarded/once >> calls
      - throw: Expected
    catch:
      - code: Expected
        steps:
          - name: once
            bash: echo once {{level}}/guarded/catch/once >> calls
    finally:
      - name: once
        bash: echo once {{level}}/guarded/finally/once >> calls
  - name: rounds
    index: round
    until: round == 199
    max: 200
    loop:
      - var: sum
        value: ${{ (get('sum') ?? 0) + round }}
  - name: both
    parallel:
      - name: ask
        checkpoint: Go on?
      - name: child
        when: level == 0
        playbook: ./soak.yaml
        inputs:
          level: 1
  - return:
      trail: "{{trail}}"
      squares: ${{ fan.results.map((one) => one.value.stdout) }}
      sum: "{{sum}}"
      caught: "{{guarded.caughtError}}"
      child: "{{child}}"
