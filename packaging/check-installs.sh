#!/bin/sh
# Installs the wheel and the git repository as tools, and uses each from outside the checkout.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
. "$root/packaging/setup.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
uv build --quiet --wheel --out-dir "$work" "$root"
repository=$root
if ! git -C "$root" rev-parse HEAD >/dev/null 2>&1; then  # an unpacked archive
    repository=$work/repository
    git init -q "$repository"
    (cd "$root" && cp -R app resources data docs pyproject.toml README.md LICENSE .gitignore "$repository")
    git -C "$repository" add -A
    git -C "$repository" -c user.name=check -c user.email=check@example.invalid commit -q -m "A copy"
fi
cd "$work"
for source in ./*.whl "git+file://$repository"; do
    place=$(mktemp -d -p "$work")
    UV_TOOL_DIR=$place/tools UV_TOOL_BIN_DIR=$place/bin uv tool install --quiet "$source"
    export LONGLIST_HOME="$place/home" XDG_DATA_HOME="$place/share"
    entry=$("$place/bin/longlist" launcher)
    if command -v desktop-file-validate >/dev/null; then desktop-file-validate "$entry"; fi
    QT_QPA_PLATFORM=offscreen "$place/tools/longlist/bin/python" - <<'CHECK'
import sys, time
from PySide6.QtWidgets import QApplication
from longlist.system import paths
from longlist.gui.launcher import Launcher
from longlist.gui.widgets.theme import Theme
from longlist.system.settings import Settings

sys.modules["__main__"].__dict__.pop("__file__", None)  # a worker cannot read standard input again
assert paths.shipped("data").is_relative_to(sys.prefix)
assert paths.shipped("docs/guide.md").is_file()
app = QApplication([])
launcher = Launcher(Settings(), theme := Theme(app, Settings()))
launcher.open_sample()
deadline = time.monotonic() + 120
while len(launcher.window.table.rows) != 21:
    assert time.monotonic() < deadline, "the sample did not appear"
    app.processEvents()
    time.sleep(0.05)
assert not theme.icon("star").pixmap(16).isNull()
launcher.window.close()
CHECK
    sh "$root/packaging/use.sh" "$place/bin/longlist"
    echo "$source works outside the checkout."
done
