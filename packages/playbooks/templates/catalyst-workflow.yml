# Copy this to .github/workflows/catalyst.yml. The project needs @catalyst/cli among its dependencies.
name: Catalyst

on:
  issues:
    types: [opened, labeled]
  issue_comment:
    types: [created, edited]
  # Not pull_request, which would run the pull request's own copy of this file.
  pull_request_target:
    types: [closed]
  pull_request_review:
    types: [submitted]
  pull_request_review_comment:
    types: [created, edited]
  # Timers, checks, and any event that came while its run was busy.
  schedule:
    - cron: "17 * * * *"
  workflow_dispatch:

permissions:
  contents: write
  issues: write
  pull-requests: write
  checks: read
  statuses: read

# There is no concurrency group, since one would drop queued events. Jobs claim runs by a push.
jobs:
  # github-pr-wait knows this name, and does not wait for this check.
  catalyst:
    # GitHub gives these no secrets and no right to push. The schedule takes up their approvals.
    if: ${{ !(startsWith(github.event_name, 'pull_request_review') && github.event.pull_request.head.repo.fork) }}
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.repository.default_branch }}
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci
      - name: Start and resume runs
        # exec lets a cancelled job's signal reach Catalyst, which then saves its run.
        run: exec node_modules/.bin/catalyst trigger --paused-ok
        env:
          # Pull requests that the default token opens start no workflows, so a token of your own is better.
          GITHUB_TOKEN: ${{ secrets.CATALYST_TOKEN || github.token }}
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
