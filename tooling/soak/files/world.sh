# Makes a checkout with a submodule, in which someone is in the middle of their own work.
set -e
git config --global user.name Soak
git config --global user.email soak@example.com
git config --global gc.auto 0
git init -q -b main --template= "$HOME/lib"
echo library > "$HOME/lib/lib.txt"
git -C "$HOME/lib" add .
git -C "$HOME/lib" commit -qm Begin

git init -q -b main --template=
mkdir .xe one two
echo 'worktrees: { copy: [kept.log], setup: cat kept.log >> ready.log }' > .xe/config.yaml
printf '*.log\n.xe/runs/\n' > .gitignore
for n in {1..60}; do printf "one $n line %s\n" {1..5} > "one/$n"; printf "two $n line %s\n" {1..5} > "two/$n"; done
seq 8 > app.txt
printf '\0\1\2' > picture.png
echo committed | tee mine.txt > run.sh
chmod +x run.sh
git -c protocol.file.allow=always submodule --quiet add ../lib lib
git add .
git commit -qm Begin

echo stashed >> mine.txt
git stash -q
echo staged >> mine.txt
git add mine.txt
echo edited >> mine.txt
echo untracked > notes.txt
echo hush-ignored > kept.log
echo KEY=hush-of-env > .env
