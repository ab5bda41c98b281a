name: project-rules
description: Says how the shipped playbooks may treat this project. Replace it in .xe/playbooks/ to change that.

steps:
  - return:
      # Whether agents get a shell, and they and the tests a sandbox, where this machine has one.
      sandbox: true
      # The hosts that the tests need to reach from there.
      network: []
      # Installed dependencies, which are read-only there.
      dependencies: ["**/node_modules", .venv, venv]
      # Gates run with the tests as they were, unless a task names the file.
      tests:
        - "**/{test,tests,__tests__,spec,__snapshots__,testdata}"
        - "**/*{.test,.spec,_test,_spec}.*"
        - "**/test_*.py"
      # What decides how the tests are run. An agent cannot change these, unless a task names the file.
      settings:
        - "**/{package.json,pyproject.toml,conftest.py,Cargo.toml,go.mod,pom.xml,Gemfile,Rakefile}"
        - "**/{*.config.*,.*rc,.*rc.*,tsconfig*.json,biome.json*,build.gradle*}"
        - "{Makefile,makefile,GNUmakefile,gradlew,mvnw,pnpm-workspace.yaml,.pnpmfile.cjs,bunfig.toml,turbo.json,.rspec}"
        - "{pytest,.pytest,tox,mypy,ruff,.ruff}.{ini,toml,py}"
        - "{setup.cfg,sitecustomize.py,pytest/**,.cargo/**,.github/workflows/**,scripts/*{test,lint,check}*}"
