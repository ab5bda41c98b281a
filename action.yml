name: Set up Catalyst
description: Installs Catalyst, a coding agent and the sandbox, from a cache after the first time.

inputs:
  agent:
    description: One of claude, codex, gemini, opencode and qwen, with "@VERSION" if you want one; or none.
    default: claude
  sandbox:
    description: Whether to install bubblewrap, and to let it make user namespaces.
    default: "true"

runs:
  using: composite
  steps:
    # The agents need Node 22. A later setup-node chooses the project's own Node, and leaves theirs alone.
    - uses: actions/setup-node@v4
      with:
        node-version: 22
    - id: place
      shell: bash
      env:
        AGENT: ${{ inputs.agent }}
      run: bash "$GITHUB_ACTION_PATH/tooling/action.sh" locate
    - id: cache
      uses: actions/cache/restore@v4
      with:
        path: ${{ steps.place.outputs.prefix }}
        key: ${{ steps.place.outputs.key }}
    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      env:
        AGENT: ${{ inputs.agent }}
      run: bash "$GITHUB_ACTION_PATH/tooling/action.sh" install
    # Saved now, since a job that fails or is cancelled saves nothing at its end.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.place.outputs.prefix }}
        key: ${{ steps.place.outputs.key }}
    - shell: bash
      env:
        SANDBOX: ${{ inputs.sandbox }}
      run: bash "$GITHUB_ACTION_PATH/tooling/action.sh" activate
