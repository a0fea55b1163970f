#!/bin/sh
# Builds the bundle and this platform's packages in dist/: sh packaging/build.sh
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
. "$root/packaging/setup.sh"
if [ "$(uname)" = Linux ] && ! command -v objdump >/dev/null; then
    install_debian_packages binutils
fi
sync_packages --group bundle
exec "$bin/python" "$root/packaging/build.py"
