# shellcheck shell=bash
# Shared by the action's scripts, which must run in macOS's bash 3.2 and in Git for Windows.

# Bytes, not characters: for sorting, and for cutting text in the middle of a character.
export LC_ALL=C

# On Windows the runner's paths have backslashes, which some Unix tools take for escapes.
RUNNER_TEMP=${RUNNER_TEMP//\\//}

# The message is a workflow command, so it must hold no input.
fail() {
  echo "::error title=skillsure::$1"
  exit 2
}

output() {
  printf '%s=%s\n' "$1" "$2" >>"$GITHUB_OUTPUT"
}
