#!/bin/sh
# Runs the tests, without a display: sh packaging/test.sh [PYTEST ARGS]
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
. "$root/packaging/setup.sh"
sync_packages
if [ -d "${LONGLIST_TEST_DATA:-}" ]; then
    LONGLIST_TEST_DATA=$(cd "$LONGLIST_TEST_DATA" && pwd)
fi
cd "$root"
QT_QPA_PLATFORM=offscreen exec "$bin/python" -m pytest -n auto --maxprocesses 4 --dist worksteal "$@"
