name: child
inputs: [string: host]
steps:
  - name: upload
    bash: echo upload {{host}} >> ran; if [ -e kill-{{host}} ]; then kill -$(cat kill-{{host}}) $PPID; sleep 1; fi; test ! -e fail-{{host}}
    gates: [file-exists: ran]
  - return: "{{host}} is up"
