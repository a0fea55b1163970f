# Sourced by the other scripts, which set $root: gets uv and Qt's system libraries, and defines sync_packages.
# Standard output belongs to Longlist, so everything here speaks on standard error.

install_debian_packages() {
    as_root=
    [ "$(id -u)" = 0 ] || as_root=sudo
    echo "Installing: $*" >&2
    $as_root apt-get update -qq >&2 || true
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >&2
}

get_uv() {
    tools=$root/.tools
    PATH=$PATH:$tools/bin:$HOME/.local/bin
    uv --version >/dev/null 2>&1 && return
    echo "Getting uv into $tools" >&2
    python=$(command -v python3 || command -v python) || python=false
    "$python" -m pip install --quiet --disable-pip-version-check --target "$tools" uv >&2 ||
        { "$python" -m venv "$tools" && "$tools/bin/python" -m pip install --quiet uv; } >&2 ||
        curl -LsSf https://astral.sh/uv/install.sh | UV_UNMANAGED_INSTALL="$tools/bin" sh >&2 || true
    hash -r
    uv --version >/dev/null 2>&1 && return
    echo "Could not get uv. Install it (https://docs.astral.sh/uv/) and try again." >&2
    exit 1
}

get_qt_libraries() {
    [ "$(uname)" = Linux ] || return 0
    present=$(PATH=$PATH:/sbin:/usr/sbin ldconfig -p 2>/dev/null) || return 0
    libraries='' packages=''
    while read -r library package; do
        case $present in *"$library "*) ;; *) libraries="$libraries $library" packages="$packages $package" ;; esac
    done < "$root/packaging/linux/qt-libraries.txt"
    if [ -z "$(ls -A /usr/share/fonts 2>/dev/null)" ]; then
        libraries="$libraries and a font" packages="$packages fonts-dejavu-core fonts-dejavu-extra"
    fi
    [ -n "$packages" ] || return 0
    # shellcheck disable=SC2086
    command -v apt-get >/dev/null && install_debian_packages $packages && return
    echo "The window needs these system libraries:$libraries" >&2
}

sync_packages() {
    env -u VIRTUAL_ENV UV_PROJECT_ENVIRONMENT="$root/.venv" \
        uv sync --quiet --project "$root" --frozen --inexact --extra meaning "$@" >&2
    bin=$root/.venv/bin
    [ -d "$bin" ] || bin=$root/.venv/Scripts
}

# Containers often set this, and then every start compiles every module again.
unset PYTHONDONTWRITEBYTECODE
get_uv
get_qt_libraries
