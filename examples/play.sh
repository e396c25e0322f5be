#!/usr/bin/env bash
# Installs what is missing, builds, and plays the built-in maze. Arguments replace `dfs`.
set -euo pipefail
root=$(dirname "$0")/..

# The font is for the Chinese in the window titles.
"$root/.ci/install" fonts-wqy-microhei
exec cargo run --release --locked --manifest-path "$root/Cargo.toml" -- "${@:-dfs}"
