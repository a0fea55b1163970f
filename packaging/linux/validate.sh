#!/bin/sh
# Validates the desktop entry and the AppStream metadata of the package that was just built.
set -eu
share=$(cd "$(dirname "$0")/../.." && pwd)/build/deb/usr/share
desktop-file-validate "$share"/applications/*.desktop
appstreamcli validate --no-net "$share"/metainfo/*.xml
