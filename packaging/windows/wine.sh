#!/bin/sh
# Runs Python for Windows under Wine, with Longlist and its test tools:
#     sh packaging/windows/wine.sh -m pytest tests/storage
#     sh packaging/windows/wine.sh -m longlist --help
# It needs x86-64 Linux, micromamba, and Debian's wine, wine64, binutils-mingw-w64-x86-64 and fonts-dejavu-core.
# The first run fills .tools/wine; delete that folder to start again.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
folder=$root/.tools/wine
python=$folder/python

need() {
    command -v "$1" >/dev/null && return
    echo "$1 was not found. Install $2 and try again." >&2
    exit 1
}

# Makes $1.dll, with the exports on standard input. One that is "= nothing" returns zero.
make_dll() {
    { echo EXPORTS; cat; } > "$folder/exports.def"
    echo '.globl nothing; nothing: xor %eax, %eax; ret' | x86_64-w64-mingw32-as -o "$folder/nothing.o"
    x86_64-w64-mingw32-ld --shared --entry 0 -o "$python/$1.dll" "$folder/nothing.o" "$folder/exports.def"
}

get_python() {
    need micromamba "micromamba (https://mamba.readthedocs.io)"
    rm -rf "$python"
    CONDA_OVERRIDE_WIN=10 micromamba create --yes --quiet --prefix "$python" --platform win-64 \
        --override-channels --channel conda-forge python=3.11
    # pip lands in lib, as on Linux, which Wine would confuse with Lib.
    rm -rf "${python:?}/lib"
}

get_packages() {
    . "$root/packaging/setup.sh"
    (cd "$root" && uv export --quiet --frozen --no-hashes --group bundle |
        uv pip install --quiet --python-platform x86_64-pc-windows-msvc --python-version 3.11 \
            --target "$python/Lib/site-packages" --requirements -)
    cp "$root/uv.lock" "$folder/installed.lock"
}

get_windows() {
    need x86_64-w64-mingw32-ld "Debian's binutils-mingw-w64-x86-64"
    # Wine 8 lacks the ICU of Windows, which Qt links to but needs only for rare encodings.
    x86_64-w64-mingw32-objdump -p "$python/Lib/site-packages/PySide6/Qt6Core.dll" |
        awk '$NF ~ /^(ucnv|UCNV)_/ { print $NF, "= nothing" }' | make_dll icuuc
    # It also lacks ProcessPrng, where Rust gets random bytes, but has an older function that does the same.
    echo 'ProcessPrng = advapi32.SystemFunction036' | make_dll bcryptprimitives
    env -u DISPLAY wine wineboot --init
    env -u DISPLAY wine winecfg -v win10
    # Qt's offscreen platform reads only the folder of fonts, which Wine leaves empty.
    find /usr/share/fonts -name 'DejaVuSans*.ttf' -exec cp {} "$WINEPREFIX/drive_c/windows/Fonts" \;
    wineserver --wait
    touch "$folder/ready"
}

need wine "Debian's wine and wine64"
export WINEPREFIX="$folder/prefix" WINEDEBUG="${WINEDEBUG:--all}"
# Use the C library that comes with Python. Offer no downloads, and add nothing to the desktop's menus.
export WINEDLLOVERRIDES="ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe="
mkdir -p "$folder"
[ -f "$folder/ready" ] || { get_python; rm -f "$folder/installed.lock"; } >&2
cmp -s "$root/uv.lock" "$folder/installed.lock" || get_packages >&2
[ -f "$folder/ready" ] || get_windows >&2

# Wine hides QT_* from programs, and passes WINEQT_* under that name.
[ -z "${QT_QPA_PLATFORM:-}" ] || export WINEQT_QPA_PLATFORM="$QT_QPA_PLATFORM"
unset PYTHONDONTWRITEBYTECODE
exec wine "$python/python.exe" "$@"
