name: run-tests
description: Runs the project's tests, as the gate on an implementation. Replace it in .xe/playbooks/ to run your own.
owner: Engineer

steps:
  - name: tests
    idempotent: true
    timeout: 30m
    # The tests run code that an agent wrote.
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
      if [ -f Makefile ] && grep -q '^test *:' Makefile; then make test
      elif [ -f pnpm-lock.yaml ]; then { [ -d node_modules ] || pnpm install --frozen-lockfile; } && pnpm test
      elif [ -f yarn.lock ]; then { [ -d node_modules ] || [ -f .pnp.cjs ] || yarn install; } && yarn test
      elif [ -f package-lock.json ]; then { [ -d node_modules ] || npm ci; } && npm test
      elif [ -f package.json ]; then npm test
      elif [ -f Cargo.toml ]; then cargo test
      elif [ -f go.mod ]; then go test ./...
      elif [ -f pyproject.toml ] || [ -f pytest.ini ] || [ -f setup.py ] || [ -f requirements.txt ]; then python3 -m pytest
      elif [ -f pom.xml ]; then mvn --batch-mode test
      elif [ -f gradlew ]; then ./gradlew test
      elif [ -f Gemfile ]; then bundle exec rake
      else
        echo "No way to run the tests was found. Say how in .xe/playbooks/run-tests.yaml." >&2
        exit 1
      fi
