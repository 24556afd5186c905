#!/usr/bin/env bash
# Builds the action's own source, unless the cache gave a binary that runs here.
set -euo pipefail
# Also keeps the checked project's rust-toolchain.toml and .cargo/ out of the build.
cd "$GITHUB_ACTION_PATH"
source action/common.sh

if "$INSTALL_ROOT/bin/skillsure" --version 2>/dev/null; then
  exit
fi
command -v cargo >/dev/null ||
  fail "Building skillsure needs cargo. Install Rust in an earlier step, or use a release tag."

export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$RUNNER_TEMP/skillsure-target}
cargo install --locked --force --path . --root "$INSTALL_ROOT"
output built true
