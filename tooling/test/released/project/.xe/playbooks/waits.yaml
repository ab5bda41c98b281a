name: waits
steps:
  - try:
      - parallel:
          - {name: timer, wait: 876000h}
          - {name: suspends, bash: "echo suspends >> ran; test $(grep -c suspends ran) = 2", errorPolicy: Suspend}
          - {name: inquires, bash: "echo inquires >> ran; false", errorPolicy: Inquire, dependsOn: [suspends]}
    finally: [bash: echo inner finally >> ran]
finally: [bash: echo outer finally >> ran]
