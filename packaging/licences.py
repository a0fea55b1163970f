"""Gathers the licences of what goes into the bundle."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

_NOTICE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)
_COMMON = Path("/usr/share/common-licenses")
_STYLES = Path(__file__).resolve().parent.parent / "data/styles/README.md"
_QT = """\
Qt and PySide6 are used under the GNU Lesser General Public License, version 3
(https://www.gnu.org/licenses/lgpl-3.0.html). They are unchanged, and lie in PySide6/ and shiboken6/ as shared
libraries that you may replace. Their source is at https://download.qt.io/official_releases/, and the
third-party code inside Qt is listed at https://doc.qt.io/qt-6/licenses-used-in-qt.html. Qt's ICU libraries
are under the Unicode licence (https://www.unicode.org/license.txt).
"""
_FONTS = """\
ziamath carries STIX Two Math, under the SIL Open Font License 1.1 (https://github.com/stipub/stixfonts).
ziafont carries DejaVu Sans, under the Bitstream Vera licence (https://dejavu-fonts.github.io/License.html).
"""


def collect(bundled: Iterable[str], folder: Path) -> list[Path]:
    """Writes a text file for each package that any of the bundled files comes from."""
    sources = {Path(source) for source in bundled if source}
    texts = {"Qt": _QT, "fonts": _FONTS, "Python": _python_licence(), "CSL styles": _read(_STYLES)}
    for package in metadata.distributions():
        files = [Path(str(file.locate())) for file in package.files or ()]
        if package.name.lower() in ("longlist", "pyinstaller") or not sources.isdisjoint(files):
            texts[package.name] = _described(package, files)
    for source in sources:
        if source.is_relative_to("/lib") or source.is_relative_to("/usr/lib"):
            texts |= {
                name: _read(Path("/usr/share/doc", name, "copyright"))
                for name in debian_packages(source.name)
            }
    texts |= {name: _read(_COMMON / name) for name in ("LGPL-3", "GPL-3", "Apache-2.0") if _COMMON.is_dir()}
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text, encoding="utf-8")
    return sorted(folder.iterdir())


def debian_packages(library: str) -> list[str]:
    if not shutil.which("dpkg"):
        return []
    found = subprocess.run(["dpkg", "-S", f"*/{library}"], capture_output=True, text=True, check=False)
    return sorted(
        {line.partition(":")[0] for line in found.stdout.splitlines() if "-linux-gnu/" + library in line}
    )


def _described(package: metadata.Distribution, files: list[Path]) -> str:
    facts = package.metadata
    named = [*facts.get_all("License-Expression", []), *facts.get_all("License", [])]
    named += [each for each in facts.get_all("Classifier", []) if each.startswith("License ::")]
    notices = [
        _read(file) for file in files if _NOTICE.search(file.name) and file.suffix not in (".py", ".pyc")
    ]
    return "\n\n".join([f"{package.name} {package.version}", *named, *notices])


def _python_licence() -> str:
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    return next(
        filter(None, (_read(place / "LICENSE.txt") for place in places)),
        "https://docs.python.org/3/license.html",
    )


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""
