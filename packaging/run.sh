#!/bin/sh
# Sets Longlist up in .venv and runs it: sh packaging/run.sh [ARGS]
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
. "$root/packaging/setup.sh"
sync_packages --no-dev
exec "$bin/longlist" "$@"
