"""Adds Longlist to the desktop's applications, for an install that came without an installer."""

import os
import plistlib
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from longlist.model.errors import SystemFaultError
from longlist.system.paths import APPLICATION_ID, shipped


def install() -> Path:
    """Adds the launcher for this user only, and returns its path."""
    command = [sys.executable] if getattr(sys, "frozen", False) else [sys.executable, "-m", "longlist"]
    try:
        if sys.platform == "win32":
            return _start_menu_shortcut(command)
        return _macos_application(command) if sys.platform == "darwin" else _desktop_entry(command)
    except (OSError, subprocess.SubprocessError) as error:
        raise SystemFaultError(f"Cannot add the launcher: {error}") from error


def _desktop_entry(command: list[str]) -> Path:
    data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
    # The Desktop Entry specification escapes twice: once for the command line, and once for the file.
    quoted = " ".join('"' + re.sub(r'(["`$\\])', r"\\\1", word) + '"' for word in command)
    line = "Exec=" + quoted.replace("\\", "\\\\").replace("%", "%%")
    template = shipped(f"resources/desktop/{APPLICATION_ID}.desktop").read_text(encoding="utf-8")
    entry = template.replace("Exec=longlist", line)
    icon = shipped("resources/icons/longlist.svg").read_bytes()
    _write(data / f"icons/hicolor/scalable/apps/{APPLICATION_ID}.svg", icon)
    file_types = shipped(f"resources/desktop/{APPLICATION_ID}.xml").read_bytes()
    _write(data / f"mime/packages/{APPLICATION_ID}.xml", file_types)
    launcher = _write(data / f"applications/{APPLICATION_ID}.desktop", entry.encode())
    # The desktop reads only its caches to learn what a double-click on a list file opens.
    for program, folder in (("update-mime-database", "mime"), ("update-desktop-database", "applications")):
        if shutil.which(program):
            subprocess.run([program, data / folder], capture_output=True, check=False, timeout=60)
    return launcher


def _macos_application(command: list[str]) -> Path:
    contents = Path.home() / "Applications/Longlist Launcher.app/Contents"
    info = {
        "CFBundleName": "Longlist",
        "CFBundleIdentifier": f"{APPLICATION_ID}.launcher",
        "CFBundleExecutable": "longlist",
    }
    _write(contents / "Info.plist", plistlib.dumps(info))
    _write(contents / "MacOS/longlist", f"#!/bin/sh\nexec {shlex.join(command)} open\n".encode()).chmod(0o755)
    return contents.parent


def _start_menu_shortcut(command: list[str]) -> Path:
    link = Path(os.environ["APPDATA"]) / "Microsoft/Windows/Start Menu/Programs/Longlist.lnk"
    without_console = Path(command[0]).with_name("pythonw.exe")
    variables = {  # in the environment, these need no quoting for PowerShell
        "LINK": str(link),
        "TARGET": str(without_console) if without_console.exists() else command[0],
        "WORDS": subprocess.list2cmdline(command[1:]),
    }
    script = (
        "$s = (New-Object -ComObject WScript.Shell).CreateShortcut($env:LINK); "
        "$s.TargetPath = $env:TARGET; $s.Arguments = $env:WORDS; $s.Save()"
    )
    subprocess.run(
        ["powershell", "-NoProfile", "-Command", script], env=os.environ | variables, check=True, timeout=60
    )
    return link


def _write(path: Path, content: bytes) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path
