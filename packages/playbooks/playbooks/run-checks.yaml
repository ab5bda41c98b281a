name: run-checks
description: Runs the project's lint and type checks, where it has any. Replace it in .xe/playbooks/ to run your own.
owner: Engineer

steps:
  - name: checks
    idempotent: true
    timeout: 30m
    strict: true
    env:
      CI: "true"
      npm_config_update_notifier: "false"
      PYTHONDONTWRITEBYTECODE: "1"
      GITHUB_TOKEN: ""
      GH_TOKEN: ""
      ANTHROPIC_API_KEY: ""
      CLAUDE_CODE_OAUTH_TOKEN: ""
      OPENAI_API_KEY: ""
      GEMINI_API_KEY: ""
    bash: |
      if [ -d .venv/bin ]; then PATH="$PWD/.venv/bin:$PATH"; fi
      manager=npm
      if [ -f pnpm-lock.yaml ]; then manager=pnpm; elif [ -f yarn.lock ]; then manager=yarn; fi
      for name in lint typecheck type-check check-types; do
        if [ -f Makefile ] && grep -q "^$name *:" Makefile; then make "$name"
        elif [ -f package.json ] && node -e 'process.exit(require("./package.json").scripts?.[process.argv[1]] ? 0 : 1)' "$name"
        then "$manager" run "$name"
        fi
      done
      if [ -f ruff.toml ] || grep -qs '^\[tool\.ruff' pyproject.toml; then python3 -m ruff check --no-cache .; fi
      if [ -f mypy.ini ] || grep -qs '^\[tool\.mypy' pyproject.toml; then python3 -m mypy .; fi
      if [ -f Cargo.toml ]; then cargo clippy; fi
      if [ -f go.mod ]; then go vet ./...; fi
