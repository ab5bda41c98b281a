name: shared
steps:
  - bash: echo uncommitted > draft.txt; echo drafted >> ran
  - checkpoint: Publish?
  - {name: publish, bash: "test ! -e ../../../kill || kill -9 $PPID; cat ran draft.txt"}
  - return: {published: "{{publish.stdout}}"}
