import json

import pytest

from longlist.library import Library
from longlist.library.searching import browsing


@pytest.fixture(autouse=True)
def picks(sample_library, cli):
    cli("list", "create", "Picks")
    cli("list", "add", "Picks", 3, 1)
    cli("tag", "add", "mossy", 3)
    cli("note", 3, "--set", "See [[moss]]")


def test_a_list_goes_to_standard_output_in_its_order(cli):
    outcome = cli("export", "--list", "Picks", "--format", "csl-json")
    keys = [paper["key"] for paper in cli("list", "show", "Picks", "--json").json]
    assert (outcome.status, [item["id"] for item in json.loads(outcome.out)]) == (0, keys)
    assert "2 titles marked as guessed" in outcome.err


def test_an_empty_query_is_everything(cli):
    assert cli("export", "--query", "", "--format", "bibtex").out.count("@misc{") == 21
    assert cli("export", "--query", "tag:mossy", "--format", "bibtex", "--json").json["papers"] == 1


def test_flags_change_a_formats_defaults(cli):
    page = cli("export", "--list", "Picks", "--format", "markdown").out
    assert ("mossy" in page, "See [[moss]]" in page, "\n> " in page) == (True, True, False)
    page = cli(
        "export", "--list", "Picks", "--format", "markdown", "--no-tags", "--no-notes", "--abstracts"
    ).out
    assert ("mossy" in page, "See [[moss]]" in page, "\n> " in page) == (False, False, True)


def test_a_lists_name_becomes_a_safe_file_name_in_a_folder(cli, tmp_path):
    (folder := tmp_path / "out").mkdir()
    cli("list", "create", "../x: y?")
    assert cli("export", "--list", "../x: y?", "--format", "markdown", "--output", folder).status == 0
    assert [file.name for file in folder.iterdir()] == ["x y.md"]


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (("--format", "ris"), 2, "either --list or --query"),
        (("--format", "ris", "--list", "Picks", "--query", "a"), 2, "either --list or --query"),
        (("--format", "obsidian", "--list", "Picks"), 2, "needs --output"),
        (("--format", "ris", "--query", "(a"), 2, "longlist:"),
        (("--format", "docx", "--list", "Picks"), 2, "needs --output"),
        (("--format", "ris", "--list", "Picks", "--style", "apa"), 2, "takes no --style"),
        (("--format", "html", "--list", "Picks", "--style", ""), 2, "--style needs"),
        (("--format", "html", "--list", "Picks", "--style", "~nobody-here/a.csl"), 1, "no such file"),
        (("--format", "ris", "--list", "Nope"), 1, "no list “Nope”"),
        (("--format", "ris", "--list", "Picks", "--output", "no/such/a.ris"), 1, "does not exist"),
    ],
)
def test_a_bad_request_names_its_cause(cli, arguments, status, words):
    outcome = cli("export", *arguments)
    assert (outcome.status, outcome.out) == (status, "")
    assert words in outcome.err


def test_commands_keep_a_linked_file_up_to_date(cli, tmp_path):
    bib = tmp_path / "refs.bib"
    assert cli("export", "--list", "Picks", "--format", "bibtex", "--output", bib, "--link").status == 0
    cli("list", "add", "Picks", 2)
    assert bib.read_text(encoding="utf-8").count("@misc") == 3
    bib.write_text("theirs", encoding="utf-8")
    assert "changed outside Longlist" in cli("undo").err
    shown = cli("links", "show", "--json")
    assert (shown.status, shown.json[0]["state"], bib.read_text(encoding="utf-8")) == (1, "changed", "theirs")
    assert cli("links", "overwrite", bib).status == 0
    assert cli("links", "remove", bib).status == 0
    cli("list", "add", "Picks", 4)
    assert bib.read_text(encoding="utf-8").count("@misc") == 2


def test_an_export_that_cannot_be_written_freezes_no_key(sample_library, cli, tmp_path):
    assert cli("export", "--query", "", "--format", "bibtex", "--output", tmp_path / "no/x.bib").status == 1
    assert not browsing.context(sample_library, 1).key_is_frozen


def test_another_library_is_never_overwritten_whatever_its_name(sample_library, cli, tmp_path):
    Library(other := tmp_path / "other.db").close()
    before = other.read_bytes()
    assert cli("export", "--query", "", "--format", "csv", "--output", other).status == 1
    assert other.read_bytes() == before


@pytest.mark.parametrize("command", ["allow", "overwrite", "remove"])
def test_the_commands_for_links_answer_in_json(cli, tmp_path, command):
    cli("export", "--list", "Picks", "--format", "bibtex", "--output", file := tmp_path / "a.bib", "--link")
    shown = cli("links", "show", "--json").json
    assert cli("links", command, file, "--json").json == shown != []


def test_linking_says_where_the_old_text_is_kept(cli, tmp_path):
    (bib := tmp_path / "refs.bib").write_text("theirs", encoding="utf-8")
    command = ("export", "--list", "Picks", "--format", "bibtex", "--output", bib, "--link", "--json")
    outcome = cli(*command)
    assert (tmp_path / "refs.bib.bak").read_text(encoding="utf-8") == "theirs"
    assert (outcome.status, outcome.json["kept_as"]) == (0, f"{bib}.bak")
    assert f"kept as {bib}.bak" in outcome.err
    assert cli(*command).json["kept_as"] is None


def test_a_bib_says_whose_notes_it_left_out_unless_that_was_asked_for(cli):
    command = "export", "--list", "Picks", "--format", "bibtex"
    outcome = cli(*command, "--json")
    assert (outcome.status, outcome.json["problems"]) == (0, [])
    assert "of 1 paper were left out; --notes includes them" in outcome.err
    assert not any("left out" in cli(*command, flag).err for flag in ("--notes", "--no-notes"))
