# Each command adds to what it finds, so a change that is applied twice, or is not undone, shows in the files.
name: files
defaults: { bash: { strict: true } }
steps:
  - name: wreck
    bash: |
      rm -r one lib/lib.txt mine.txt
      : > .gitignore
      echo wrecked > one
      chmod -x run.sh
      for file in two/*; do echo wrecked >> "$file"; done
      exit 1
    rollback: true
    idempotent: true
    errorPolicy: Ignore
  - name: edit
    bash: echo edit >> app.txt; echo edit >> mine.txt
    rollback: true
    idempotent: true
  - name: move
    worktree: merge
    try:
      - bash: |
          mv one moved
          echo a file now > one
          ln -sf run.sh link
          printf '\0\377' >> picture.png
          echo move | tee -a lib/lib.txt >> app.txt
        rollback: true
        idempotent: true
  - name: each
    for-each: line
    in: [1, 5]
    maxParallel: 2
    worktree: merge
    steps:
      - bash: |
          for file in two/* app.txt; do
            mapfile -t lines < "$file"
            lines[{{line}} - 1]+=" each"
            printf '%s\n' "${lines[@]}" > "$file"
          done
        rollback: true
        idempotent: true
  - name: race
    best-of: [3, 1]
    score: -$changes.lines
    steps:
      - bash: for file in moved/*; do seq {{candidate}} >> "$file"; done
        rollback: true
        idempotent: true
  - name: look
    bash: cat app.txt ready.log
    output: lines
    worktree: true
    idempotent: true
  - return: { seen: "{{look}}", winner: "{{race.winner.index}}" }
