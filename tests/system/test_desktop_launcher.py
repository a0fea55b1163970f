"""The launcher that an install without an installer gets."""

import sys

import pytest

from longlist.system import desktop_launcher


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has desktop entries")
def test_it_tells_the_desktop_to_open_list_files(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert "application/x-longlist-list;" in desktop_launcher.install().read_text(encoding="utf-8")
    (file_types,) = (tmp_path / "mime/packages").iterdir()
    assert '"*.llist"' in file_types.read_text(encoding="utf-8")
