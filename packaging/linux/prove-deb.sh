#!/bin/sh
# Installs dist/*.deb in a minimal Debian, starts it through its desktop entry, and removes it again.
# Needs root and debootstrap: sh packaging/linux/prove-deb.sh [MIRROR]
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
system=$root/build/debian
rm -rf "$system"
debootstrap --variant=minbase bookworm "$system" "$@" >/dev/null
cp "$root"/dist/*.deb "$system/longlist.deb"
cp "$root/packaging/linux/drive.sh" "$root/packaging/use.sh" "$system/"
cat > "$system/prove.sh" <<'INSIDE'
set -eu
export DEBIAN_FRONTEND=noninteractive LONGLIST_LIBRARY=/root/Driven.longlist
apt-get install -y -qq --no-install-recommends /longlist.deb >/dev/null
if command -v python3; then exit 1; fi
# Before anything else is installed, so that it cannot hide a missing dependency.
if find /opt/longlist -name '*.so*' ! -path '*ayland*' ! -name '*xdg-shell*' |
    LD_LIBRARY_PATH=/opt/longlist/_internal xargs ldd 2>/dev/null | grep 'not found'; then exit 1; fi
sh /use.sh longlist
apt-get install -y -qq --no-install-recommends xvfb xauth xdotool openbox libglib2.0-bin >/dev/null
xvfb-run -a sh /drive.sh longlist gio launch /usr/share/applications/org.longlist.Longlist.desktop
before=$(md5sum $LONGLIST_LIBRARY)
apt-get purge -y -qq longlist >/dev/null
[ "$before" = "$(md5sum $LONGLIST_LIBRARY)" ]
[ ! -e /opt/longlist ]
echo "Removing the package left the library alone."
INSIDE
# The mounts exist only for this one command.
unshare --mount sh -c 'mount -t proc proc "$1/proc" && mount -t tmpfs tmpfs "$1/dev/shm" && chroot "$1" sh /prove.sh' - "$system"
