name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      matrix:
        node: ["20", latest]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      - uses: mamba-org/setup-micromamba@v2
      - name: Put micromamba on the PATH
        run: dirname "$MAMBA_EXE" >> "$GITHUB_PATH"
      - run: bash .ci/run
