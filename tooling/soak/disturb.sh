#!/bin/bash
# Does to the tree one of the things that steps and people do, chosen by the number $1.
commit() { git add --all && git commit --allow-empty --message "$1"; }
rewrite_in_place() { git cat-file -e "HEAD:$1" && git show "HEAD:$1" >"$1"; }
# The branches `main` and `other` collect copies of the run, of many ages.
commands=(
  "commit now"
  "commit now"
  "git reset --hard"
  "git reset --hard HEAD~"
  "git clean -fdx"
  "git stash --include-untracked"
  "git stash pop"
  "git restore ."
  "git checkout --force main"
  "git switch --force other"
  "commit now && git merge --no-edit main other"
  "commit now && git rebase main"
  "git reset --hard && git pull --no-rebase --no-edit . other"
  "rm -rf .xe/runs"
  "rewrite_in_place .xe/runs/run-r/journal.jsonl"
)
command=${commands[$1 % ${#commands[@]}]}
# Many have nothing to do, or meet a conflict, which is left in the files.
if eval "$command" >/dev/null 2>&1; then echo "$command" >>"$HOME/disturbed"; else git rebase --quit 2>/dev/null || true; fi
