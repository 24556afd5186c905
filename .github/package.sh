#!/usr/bin/env bash
# Usage: package.sh BINARY TARGET FOLDER. Writes the archive and checksum that the action downloads.
set -euo pipefail
binary=$1 name=skillsure-$2 folder=$3
top=$(dirname "$0")/..

mkdir -p "$folder/$name/completions"
cp "$binary" "$top"/LICENSE-* "$folder/$name"
for pair in bash:skillsure.bash zsh:_skillsure fish:skillsure.fish powershell:_skillsure.ps1; do
  "$binary" completions "${pair%:*}" >"$folder/$name/completions/${pair#*:}"
done

cd "$folder"
tar -czf "$name.tar.gz" "$name"
rm -r "$name"
if command -v sha256sum >/dev/null; then
  sha256sum "$name.tar.gz"
else
  shasum -a 256 "$name.tar.gz"
fi >"$name.tar.gz.sha256"
