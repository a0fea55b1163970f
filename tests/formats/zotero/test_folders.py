"""Finding Zotero's data folder, and reading its database without touching it."""

import json
import os
import shutil
from contextlib import closing

import pytest

from longlist.formats.reading import files_in, read_file
from longlist.formats.zotero.folders import find_data_folder
from tests.invented_zotero import Zotero


def data_folder(path):
    Zotero(path).close()
    return path


def profile(folder, **preferences):
    folder.mkdir(parents=True)
    lines = [
        f'user_pref("extensions.zotero.{name}", {json.dumps(value)});' for name, value in preferences.items()
    ]
    (folder / "prefs.js").write_text("\r\n".join(["// Mozilla User Preferences", *lines]), encoding="utf-8")


def read(path, **arguments):
    found = read_file(path, **arguments)
    return [item.citation.title if hasattr(item, "citation") else item.message for item in found]


@pytest.mark.parametrize("place", ["", "snap/zotero-snap/common", ".var/app/org.zotero.Zotero/data"])
def test_the_default_folder_is_found(users_home, place):
    assert find_data_folder() is None
    assert data_folder(users_home / place / "Zotero") == find_data_folder()


@pytest.mark.parametrize(
    "profiles",
    [
        ".zotero/zotero",
        ".var/app/org.zotero.Zotero/.zotero/zotero",
        "snap/zotero-snap/common/.zotero/zotero",
        "Library/Application Support/Zotero/Profiles",
        "Roaming/Zotero/Zotero/Profiles",
    ],
)
def test_the_folder_that_a_profile_names_goes_before_the_default(users_home, profiles):
    custom = data_folder(users_home / "Bücher (old)")
    data_folder(users_home / "Zotero")
    profile(users_home / profiles / "abc.default", useDataDir=True, dataDir=str(custom))
    assert find_data_folder() == custom


def test_a_folder_that_is_named_but_no_longer_used_is_passed_over(users_home):
    profile(users_home / ".zotero/zotero/abc.default", dataDir=str(data_folder(users_home / "Old")))
    assert data_folder(users_home / "Zotero") == find_data_folder()


def test_of_two_profiles_the_one_used_last_counts(users_home):
    for name in ("Old", "New"):
        profile(users_home / "profiles" / name, useDataDir=True, dataDir=str(data_folder(users_home / name)))
    os.utime(users_home / "Old/zotero.sqlite", (1, 1))
    (root := users_home / ".zotero/zotero").mkdir(parents=True)
    listed = [f"[{name}]\nIsRelative=0\nPath={users_home / 'profiles' / name}\n" for name in ("Old", "New")]
    (root / "profiles.ini").write_text("\n".join(listed), encoding="utf-8")
    assert find_data_folder() == users_home / "New"


def test_linked_files_start_from_the_profiles_base_directory(users_home, zotero):
    zotero.attachment(zotero.item(), "attachments:2031/moss.pdf")
    profile(users_home / ".zotero/zotero/abc.default", baseAttachmentPath=str(users_home / "Papers"))
    (record,) = read_file(zotero.path)
    assert record.attachments[0].path == str(users_home / "Papers/2031/moss.pdf")


def test_only_the_data_folder_itself_stands_for_the_database(zotero):
    (other := zotero.folder / "engines.json").write_text("[]", encoding="utf-8")
    assert files_in([zotero.folder]) == [zotero.path]
    assert files_in([zotero.folder.parent]) == [other]


@pytest.mark.parametrize("journal", ["wal", "delete"])
def test_a_running_zotero_is_read_as_of_its_last_commit_and_left_alone(zotero, journal):
    for pragma in ("locking_mode = exclusive", f"journal_mode = {journal}", "cache_size = 1"):
        zotero.sql(f"PRAGMA {pragma}")
    item = zotero.item(title="Committed")
    zotero.sql("BEGIN")
    zotero.set(item, title="Half written")
    for _ in range(50):  # more than the cache holds, so that it reaches the disk
        zotero.item(title="x" * 4000)
    before = {file.name: (file.read_bytes(), file.stat().st_mtime_ns) for file in zotero.folder.iterdir()}
    assert read(zotero.path) == ["Committed"]
    assert {
        file.name: (file.read_bytes(), file.stat().st_mtime_ns) for file in zotero.folder.iterdir()
    } == before


@pytest.mark.parametrize(("writes", "outcome"), [(1, "Moss"), (99, "Zotero is writing to its database.")])
def test_a_copy_that_zotero_wrote_into_is_made_again(zotero, writes, outcome):
    left = list(range(writes))

    def write_meanwhile(stage, done, total):
        if stage == "Copying" and left:
            zotero.item(title="Moss", abstractNote=str(left.pop()) * 9000)

    assert [text[: len(outcome)] for text in read(zotero.path, progress=write_meanwhile)] == [outcome]


def test_a_backup_is_read_too(zotero):
    zotero.item(title="Moss")
    assert read(shutil.copy(zotero.path, zotero.folder / "zotero.sqlite.1.bak")) == ["Moss"]


def test_a_database_that_cannot_be_read_says_why(tmp_path):
    with closing(Zotero(tmp_path / "other")) as zotero:
        assert read(zotero.path) == ["This Zotero library holds no items."]
        zotero.item(title="Moss")
        zotero.sql("ALTER TABLE items DROP key")
        assert read(zotero.path)[0].startswith("This version of Zotero's database is not known")
        zotero.sql("DROP TABLE items")
        assert read(zotero.path) == ["This is a database, but not Zotero's."]
    os.truncate(zotero.path, 5000)
    assert read(zotero.path)[0].startswith("The database is damaged")
