#!/usr/bin/env bash
# The steps of action.yml. Usage: action.sh locate | install | activate
set -euo pipefail
source=$(cd "$(dirname "$0")/.." && pwd)
prefix="$HOME/.catalyst-action"

package_of() {
  local version=latest
  if [[ $1 == *@* ]]; then version=${1#*@}; fi
  case ${1%%@*} in
    claude) echo "@agentclientprotocol/claude-agent-acp@$version" ;;
    codex) echo "@agentclientprotocol/codex-acp@$version" ;;
    gemini) echo "@google/gemini-cli@$version" ;;
    opencode) echo "opencode-ai@$version" ;;
    qwen) echo "@qwen-code/qwen-code@$version" ;;
    none) ;;
    *) echo "::error::There is no agent \"$1\". Use claude, codex, gemini, opencode, qwen or none." >&2 && return 1 ;;
  esac
}

locate() {
  local package hash
  package=$(package_of "$AGENT")
  # An action is downloaded without its history, so its files have to tell one version from another.
  hash=$(cd "$source" && find packages tooling pnpm-lock.yaml \( -name node_modules -o -name dist -o -name .turbo \) -prune -o -type f -print0 |
    sort -z | xargs -0 sha256sum | sha256sum | cut -c1-16)
  echo "prefix=$prefix" >>"$GITHUB_OUTPUT"
  echo "key=catalyst-${ImageOS:-$RUNNER_OS}-$RUNNER_ARCH-$package-$hash" >>"$GITHUB_OUTPUT"
}

install() {
  local package program script
  package=$(package_of "$AGENT")
  mkdir -p "$prefix/bin" "$prefix/lib"
  node "$source/tooling/prepare-global.mjs"
  cp -a "$source/standalone" "$prefix/lib/catalyst"
  ln -s ../lib/catalyst/bin/catalyst.js "$prefix/bin/catalyst"
  if [ -n "$package" ]; then npm install --global --prefix "$prefix" --no-audit --no-fund "$package"; fi
  # These keep our Node, whichever the project puts on the PATH.
  for program in "$prefix"/bin/*; do
    script=$(realpath "$program")
    if head -c 100 "$script" | grep -aq '^#!.*node'; then sed -i "1s|^#!.*node|#!$prefix/lib/node|" "$script"; fi
    chmod +x "$script"
  done
  if [ "$RUNNER_OS" = Linux ] && ! command -v bwrap >/dev/null; then
    (cd "$prefix/lib" && { apt-get download bubblewrap || { sudo apt-get update -qq && apt-get download bubblewrap; }; }) || true
  fi
}

activate() {
  ln -sf "$(node -p process.execPath)" "$prefix/lib/node"
  echo "$prefix/bin" >>"$GITHUB_PATH"
  if [ "$SANDBOX" != true ] || [ "$RUNNER_OS" != Linux ]; then return; fi
  if ! command -v bwrap >/dev/null; then sudo dpkg --install "$prefix"/lib/bubblewrap_*.deb; fi
  # Ubuntu 24.04 lets only the programs that have an AppArmor profile make user namespaces.
  if ! bwrap --ro-bind / / --unshare-net true 2>/dev/null; then sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0; fi
}

case ${1:-} in
  locate | install | activate) "$1" ;;
  *) echo "Usage: action.sh locate | install | activate" >&2 && exit 2 ;;
esac
