"""Preferences, shared between processes through one file."""

from longlist.system.settings import Setting, Settings

THEME, SIZE = Setting("theme", "light"), Setting("size", 10)


def test_a_setting_that_cannot_be_saved_holds_and_is_saved_with_the_next(tmp_path):
    settings = Settings(path := tmp_path / "settings.json")
    settings.set(THEME, "old")
    path.chmod(0o444)
    settings.set(THEME, "dark")
    settings.set(SIZE, 11)
    assert (settings.get(THEME), Settings(path).get(THEME)) == ("dark", "old")
    path.chmod(0o644)
    settings.set(SIZE, 12)
    assert Settings(path).get(THEME) == "dark"
    Settings(path).set(THEME, "another's")
    settings.set(SIZE, 13)
    assert Settings(path).get(THEME) == "another's"


def test_the_newest_entries_of_a_mapping_are_kept_whoever_set_them(tmp_path):
    places = Setting("places", {})
    ours, theirs = Settings(path := tmp_path / "settings.json"), Settings(path)
    for settings, key in zip((ours, theirs) * 3, "zyxzba", strict=True):
        settings.set_entry(places, key, 0, most=3)
    assert list(Settings(path).get(places)) == ["z", "b", "a"]
    ours.set_entry(places, "b", None)
    assert ours.get(places) == {"z": 0, "a": 0}
