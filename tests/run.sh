#!/usr/bin/env bash
# Installs what the tests need and runs them. Arguments go to `cargo test`.
set -euo pipefail
cd "$(dirname "$0")/.."

.ci/install openbox wmctrl xdotool xvfb
exec cargo test --locked "$@"
