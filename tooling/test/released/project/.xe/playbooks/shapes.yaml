name: shapes
steps:
  - function: mark
    inputs: [string: what]
    steps: [bash: "echo {{what}} >> ran", return: "{{what}}!"]
  - {name: first, mark: [first]}
  - {name: never, bash: echo never >> ran, when: "false"}
  - name: flaky
    bash: echo flaky >> ran; test $(grep -c flaky ran) = 2
    errorPolicy: {default: {retryCount: 2, delay: 1}}
  - {name: ignored, bash: exit 7, errorPolicy: Continue}
  - if: ignored.exitCode == 7
    then:
      - name: items
        for-each: item
        in: [x, y]
        maxParallel: 2
        steps: [{name: ask, checkpoint: "Take {{item}}?"}, mark: ["{{item}}"]]
    else: [throw: Wrong]
  - {name: left, mark: [left], dependsOn: [first]}
  - name: own
    twice: [{name: inside, shout: again}, {name: confirm, checkpoint: Once more?}, mark: ["{{inside}}"]]
  - return: {first: "{{first.result}}", items: "${{ items.results.map((one) => one.value.result) }}", own: "{{own}}"}
gates: [file-exists: ran]
