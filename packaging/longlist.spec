# The PyInstaller recipe for every platform. build.py runs it, after making build/icon.*.
import re
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

sys.path.insert(0, SPECPATH)
import licences

from longlist import __version__
from longlist.formats.reading import SUFFIXES

root = Path(SPECPATH).parent
UNUSED_QT = re.compile(
    r"Qt6?(Qml|Quick|Pdf|VirtualKeyboard|EglFS|EglFs|WlShell|Test|Sql)|Qt/translations|opengl32sw"
    r"|plugins/(egldevice|generic|tls|networkinformation|xcbglintegrations|wayland-graphics)"
    r"|q(eglfs|linuxfb|minimal|vnc|vkkhrdisplay|gtk3|tiff|webp|wbmp|tga|pdf|gif|jpeg|direct2d|tvirtualkeyboard)"
    r"|(wl|ivi|qt|fullscreen)-shell"
)
# Python's own needs, and the small X helpers that desktops often lack. The rest must be the system's.
CARRIED = re.compile(r"lib(python|ssl|crypto|sqlite3|ffi|bz2|lzma|expat|xcb-(cursor|icccm|image|keysyms|render-util|util))")

WITH_DATA = ("anyascii", "chardet", "citeproc", "docx", "latex2mathml", "ziafont", "ziamath")

analysis = Analysis(
    [str(root / "app/longlist/__main__.py")],
    pathex=[str(root / "app")],
    datas=[
        (str(root / "resources"), "longlist/_bundled/resources"),
        (str(root / "data"), "longlist/_bundled/data"),
        (str(root / "docs"), "longlist/_bundled/docs"),
        *(file for name in WITH_DATA for file in collect_data_files(name)),
        *copy_metadata("longlist"),
        *copy_metadata("snowballstemmer"),
    ],
    hiddenimports=[
        *collect_submodules("longlist"),
        *collect_submodules("chardet"),
        *collect_submodules("ijson.backends"),
        *collect_submodules("tokenizers"),
        *("anyascii._data", "ziamath.fonts", "ziafont.fonts", "socksio"),
    ],
    module_collection_mode={"docx": "pyz+py"},  # it finds its templates by a path through its own folders
    excludes=[
        *("tkinter", "readline", "curses", "pytest", "_pytest", "hypothesis", "mypy", "PIL", "pip", "setuptools"),
        *("rich", "pygments", "IPython", "matplotlib", "pandas", "PySide6.QtTest", "PySide6.QtOpenGL"),
    ],
)


def is_wanted(entry):
    name, source = (Path(part).as_posix() for part in entry[:2])
    is_systems = sys.platform == "linux" and source.startswith(("/lib/", "/usr/lib/", "/lib64/", "/usr/lib64/"))
    is_systems = is_systems and "/python3" not in source and not CARRIED.match(Path(name).name)
    return not (UNUSED_QT.search(name) or is_systems)


binaries, datas = (list(filter(is_wanted, entries)) for entries in (analysis.binaries, analysis.datas))
notices = licences.collect([entry[1] for entry in (*analysis.pure, *binaries)], root / "build/licences")
datas += [(f"licences/{file.name}", str(file), "DATA") for file in notices]
icon = {"win32": root / "build/icon.ico", "darwin": root / "build/icon.icns"}.get(sys.platform)
code = PYZ(analysis.pure)
# On Windows a program either has a console or never can, so there are two.
consoles = {"longlist": sys.platform != "darwin"} | ({"longlistw": False} if sys.platform == "win32" else {})
programs = [
    EXE(code, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon and str(icon))
    for name, console in consoles.items()
]
folder = COLLECT(*programs, binaries, datas, name="longlist")

if sys.platform == "darwin":
    kinds = (
        ("Longlist library", "Owner", ["longlist"]),
        ("Longlist list file", "Owner", ["llist"]),
        ("Papers", "Alternate", [suffix[1:] for suffix in SUFFIXES if suffix != ".llist"]),
    )
    BUNDLE(
        folder,
        name="Longlist.app",
        icon=str(icon),
        bundle_identifier="org.longlist.Longlist",
        version=__version__,
        info_plist={
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {"CFBundleTypeName": name, "CFBundleTypeRole": "Editor", "LSHandlerRank": rank, "CFBundleTypeExtensions": endings}
                for name, rank, endings in kinds
            ],
        },
    )
