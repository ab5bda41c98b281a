name: soak
description: Every kind of flow around commands that each note their own path and values in the file "calls".
secrets: [SOAK_TOKEN]
inputs:
  - number: level
    default: 0
  - number: disturbance
    description: Chooses what the steps do to the tree. They leave it alone if this is negative.
  - boolean: vault
  - string: password
    secret: true
steps:
  - var: version
    value: v1.5.0
  - var: login
    value: { key: none }
  - name: unlock
    if: vault
    then:
      - name: secret
        secret: true
        idempotent: true
        json-read: ../vault
      - var: login
        value: { key: "{{secret.key}}" }
  - var: trail
    value: ""
  - name: hosts
    for-each: host
    in: [a, b, c]
    steps:
      - name: once
        bash: echo once {{level}}/hosts/{{index}}/once {{version}} prod {{login.key}} >> ~/calls; printf {{host}}
        gates:
          - file-not-empty: ../calls
      - name: tidy
        when: disturbance >= 0
        idempotent: true
        bash: bash ~/disturb.sh ${{ disturbance + index * 4 + level * 7 }}
      - var: trail
        value: "{{trail}}{{host}}"
  - name: fan
    for-each: n
    in: [1, 2, 3, 4]
    maxParallel: 3
    steps:
      - name: once
        bash: echo once {{level}}/fan/{{index}}/once "$SOAK_TOKEN" {{password}} | tee -a ~/calls; sleep 0.01
      - name: tidy
        when: disturbance >= 0 && index % 2 == 0
        idempotent: true
        bash: bash ~/disturb.sh ${{ disturbance + index * 13 + level * 2 }}
      - name: again
        idempotent: true
        bash: echo again {{level}}/fan/{{index}}/again >> ~/calls; printf $(( {{n}} * {{n}} ))
  - name: large
    idempotent: true
    bash: head -c 70000 /dev/zero | tr '\0' x
  - name: guarded
    try:
      - name: once
        bash: echo once {{level}}/guarded/once >> ~/calls
      - throw: Expected
    catch:
      - code: Expected
        steps:
          - name: once
            bash: echo once {{level}}/guarded/catch/once >> ~/calls
    finally:
      - name: once
        bash: echo once {{level}}/guarded/finally/once >> ~/calls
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
          disturbance: "{{disturbance}}"
          vault: "{{vault}}"
          password: "{{password}}"
  - name: last
    bash: echo once {{level}}/last {{version}} {{trail}} {{sum}} ${{ large.stdout.length }} {{login.key}} >> ~/calls
  - return:
      version: "{{version}}"
      trail: "{{trail}}"
      squares: ${{ fan.results.map((one) => one.value.stdout) }}
      sum: "{{sum}}"
      caught: "{{guarded.caughtError}}"
      child: "{{child}}"
