#!/bin/sh
# Drives an installed Longlist's window through import, search and export, with keys alone.
# Run it under xvfb-run: drive.sh LONGLIST [STARTER...], where STARTER opens the window on the files after it.
set -eu
longlist=$1
shift
[ $# -gt 0 ] || set -- "$longlist" open
work=$(mktemp -d)
export LONGLIST_LIBRARY="${LONGLIST_LIBRARY:-$work/Driven.longlist}" LONGLIST_HOME="$work/home"
cat > "$work/dump.txt" <<'DUMP'
ToyConf 2031 Papers

This invented paper studies how moss grows on shaded stones. We propose MossNet, a network that counts moss in photographs of gardens, and find that it is right $\frac{9}{10}$ of the time.

This invented paper studies how ferns unroll in deep shade. We propose FernFlow, a model of their spores, and show that it predicts where they land better than any earlier one.
DUMP

wait_for() {
    for _ in $(seq 240); do
        if eval "$1" >/dev/null 2>&1; then return; fi
        sleep 0.25
    done
    echo "Timed out waiting for: $1" >&2
    cat "$LONGLIST_HOME"/log/*.log >&2
    exit 1
}
in_front() { wait_for "xdotool getactivewindow getwindowname | grep -q '$1'"; sleep 1; }

openbox >/dev/null 2>&1 &
manager=$!
trap 'kill $manager 2>/dev/null; rm -rf "$work"' EXIT
"$@" "$work/dump.txt" &
in_front "Longlist$"
wait_for "'$longlist' search FernFlow | grep -q FernFlow"
sleep 2
xdotool key ctrl+f
xdotool type "gardens "
sleep 2
xdotool key Return ctrl+e
in_front "^Export$"
dialog=$(xdotool getactivewindow)
xdotool key alt+s
wait_for "[ \$(xdotool getactivewindow) != $dialog ]"
sleep 1
xdotool type "$work/found.bib"
xdotool key Return
wait_for "test -s '$work/found.bib'"
in_front "Longlist$"
xdotool key ctrl+q
wait_for "! xdotool search --name 'Longlist$'"
[ "$(grep -c '^@misc' "$work/found.bib")" = 1 ]
grep -q MossNet "$work/found.bib"
if grep -A30 ERROR "$LONGLIST_HOME"/log/*.log; then exit 1; fi
"$longlist" check
"$longlist" themes >/dev/null
"$longlist" similar 1 | grep -q FernFlow
echo "The window imported, searched and exported."
