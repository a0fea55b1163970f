"""Builds the folder bundle, and from it this platform's packages."""

import os
import platform
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from time import strftime

from licences import debian_packages

from longlist import __version__
from longlist.system.paths import APPLICATION_ID

ROOT = Path(__file__).resolve().parent.parent
BUILD, DIST, LINUX = ROOT / "build", ROOT / "dist", ROOT / "packaging/linux"
BUNDLE = DIST / "longlist"
ICON = ROOT / "resources/icons/longlist.svg"
CONTROL = """\
Package: longlist
Version: {version}
Architecture: {architecture}
Maintainer: The Longlist project <longlist@example.invalid>
Installed-Size: {kilobytes}
Depends: {depends}, ca-certificates, fonts-dejavu-core
Recommends: fonts-dejavu-extra, xdg-utils
Section: science
Priority: optional
Description: turn conference dumps into reading lists
 Longlist works out which paper each abstract is, and lets you search, tag,
 annotate and order the papers and export them as BibTeX or Markdown.
"""


def run(*words: object) -> str:
    return subprocess.run(list(map(str, words)), check=True, stdout=subprocess.PIPE, text=True).stdout


def draw_icons() -> None:
    from PIL import Image
    from PySide6.QtGui import QImage, QPainter
    from PySide6.QtSvg import QSvgRenderer

    image = QImage(1024, 1024, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    image.save(str(BUILD / "icon.png"))
    with Image.open(BUILD / "icon.png") as large:
        large.save(BUILD / "icon.ico")
        large.save(BUILD / "icon.icns")
        large.resize((256, 256)).save(BUILD / "icon-256.png")


def system_packages() -> list[str]:
    """The Debian packages of the libraries that the bundle loads and does not carry."""
    files = [
        file
        for file in BUNDLE.rglob("*")
        if file.is_file() and (".so" in file.name or file.name == "longlist")
    ]
    headers = subprocess.run(["objdump", "-p", *files], capture_output=True, text=True, check=False).stdout
    needed = set(re.findall(r"NEEDED\s+(\S+)", headers)) - {file.name for file in files}
    # Qt loads its Wayland plugin only on a Wayland desktop, which has those libraries.
    found = {name for library in needed if "wayland" not in library for name in debian_packages(library)}
    found |= {
        line.split()[1] for line in (LINUX / "qt-libraries.txt").read_text(encoding="utf-8").splitlines()
    }
    newest = max(tuple(map(int, version)) for version in re.findall(r"GLIBC_(\d+)\.(\d+)", headers))
    return [f"libc6 (>= {newest[0]}.{newest[1]})", *sorted(found - {"libc6"})]


def make_deb() -> None:
    tree = BUILD / "deb"
    shutil.rmtree(tree, ignore_errors=True)
    shutil.copytree(BUNDLE, tree / "opt/longlist", symlinks=True, copy_function=os.link)
    metainfo = (LINUX / f"{APPLICATION_ID}.metainfo.xml").read_text(encoding="utf-8")
    architecture = run("dpkg", "--print-architecture").strip()
    kilobytes = run("du", "-sk", BUNDLE).split()[0]
    contents = {
        f"usr/share/applications/{APPLICATION_ID}.desktop": ROOT
        / f"resources/desktop/{APPLICATION_ID}.desktop",
        f"usr/share/icons/hicolor/scalable/apps/{APPLICATION_ID}.svg": ICON,
        f"usr/share/icons/hicolor/256x256/apps/{APPLICATION_ID}.png": BUILD / "icon-256.png",
        f"usr/share/mime/packages/{APPLICATION_ID}.xml": ROOT / f"resources/desktop/{APPLICATION_ID}.xml",
        f"usr/share/metainfo/{APPLICATION_ID}.metainfo.xml": metainfo.replace(
            "@VERSION@", __version__
        ).replace("@DATE@", strftime("%Y-%m-%d")),
        "usr/share/doc/longlist/copyright": (ROOT / "LICENSE").read_text(encoding="utf-8")
        + "\nThe licences of what is bundled are in /opt/longlist/_internal/licences.\n",
        "DEBIAN/control": CONTROL.format(
            version=__version__,
            architecture=architecture,
            kilobytes=kilobytes,
            depends=", ".join(system_packages()),
        ),
    }
    for name, content in contents.items():
        (tree / name).parent.mkdir(parents=True, exist_ok=True)
        (tree / name).write_bytes(content.read_bytes() if isinstance(content, Path) else content.encode())
    (tree / "usr/bin").mkdir()
    (tree / "usr/bin/longlist").symlink_to("/opt/longlist/longlist")
    package = DIST / f"longlist_{__version__}_{architecture}.deb"
    run("dpkg-deb", "--root-owner-group", "-Zzstd", "-z6", "--build", tree, package)


def make_tarball() -> None:
    with tarfile.open(
        DIST / f"longlist-{__version__}-linux-{platform.machine()}.tar.gz", "w:gz", compresslevel=4
    ) as archive:
        archive.add(BUNDLE, "longlist")


def make_dmg() -> None:
    folder = BUILD / "dmg"
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(DIST / "Longlist.app", folder / "Longlist.app", symlinks=True)
    (folder / "Applications").symlink_to("/Applications")
    image = DIST / f"Longlist-{__version__}-{platform.machine()}.dmg"
    run("hdiutil", "create", "-volname", "Longlist", "-srcfolder", folder, "-ov", "-format", "UDZO", image)


def make_windows_installer() -> None:
    compiler = shutil.which("iscc") or r"C:\Program Files (x86)\Inno Setup 6\ISCC.exe"
    values = {"Version": __version__, "Bundle": BUNDLE, "Icon": BUILD / "icon.ico", "Output": DIST}
    run(
        compiler,
        *(f"/D{name}={value}" for name, value in values.items()),
        ROOT / "packaging/windows/longlist.iss",
    )


def main() -> None:
    os.umask(0o022)
    BUILD.mkdir(exist_ok=True)
    draw_icons()
    places = ("--distpath", DIST, "--workpath", BUILD / "pyinstaller")
    run(
        sys.executable,
        "-m",
        "PyInstaller",
        "--noconfirm",
        "--log-level",
        "WARN",
        *places,
        ROOT / "packaging/longlist.spec",
    )
    if sys.platform == "darwin":
        make_dmg()
    elif sys.platform == "win32":
        make_windows_installer()
    else:
        make_tarball()
        if shutil.which("dpkg-deb"):
            make_deb()
    print(*sorted(DIST.iterdir()), sep="\n")


if __name__ == "__main__":
    main()
