"""Importing a file again after it has been corrected."""

from dataclasses import replace

import pytest

from longlist.library.duplicates import pairs
from longlist.library.importing import corrections, importer
from longlist.library.organising import (
    editing,
    highlighting,
    history,
    marking,
    new_papers,
    notes,
    reading_lists,
    tagging,
)
from longlist.library.searching import browsing, queries
from longlist.model.author import Author
from longlist.model.date import Date
from longlist.model.paper import Status
from longlist.model.work_type import WorkType
from longlist.text.anchors import anchor, locate
from tests.invented import add, record

TEXT = "We count moss from above with small cameras, and find much more of it than was thought. " * 3


def moss(**fields):
    usual = {"title": "Counting Moss from Above", "authors": ["Ida Sample"], "key": "moss", "year": 2031}
    usual |= {"type": WorkType.ARTICLE_JOURNAL, "container": "Toy Letters", "volume": "1"}
    return record(**usual | fields)


def offered(library):
    return {offer.field: (offer.old, offer.new) for offer in corrections.waiting(library)}


def accept_all(library):
    return corrections.accept(library, [offer.id for offer in corrections.waiting(library)])


@pytest.mark.parametrize("file", ["refs.bib", "elsewhere/refs (2).bib"])
@pytest.mark.parametrize("known_by", [{}, {"key": "", "doi": "10.5555/toy"}, {"key": "", "abstract": TEXT}])
def test_a_corrected_volume_is_offered_accepted_and_undone(library, file, known_by):
    (paper,) = add(library, moss(**known_by), file="refs.bib")
    assert add(library, moss(volume="7", pages="3-17", **known_by), file=file) == [paper]
    assert offered(library) == {"volume": ("1", "7")}
    citation = browsing.paper(library, paper).citation
    assert (citation.volume, citation.pages) == ("1", "3-17")
    assert accept_all(library) == 1
    assert (queries.search(library, "volume:7").ids, offered(library)) == ([paper], {})
    history.undo(library)
    assert offered(library) == {"volume": ("1", "7")}


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"title": "Counting moss from above"}, {"title": "Counting moss from above"}),
        ({"title": "Countng Moss from Above"}, {"title": "Countng Moss from Above"}),
        ({"year": 2032, "volume": "2"}, {"date": "2032", "volume": "2"}),
        ({"authors": ["Ida Sampel"]}, {"authors": "Ida Sampel"}),
        ({"volume": ""}, {"volume": ""}),
        ({"type": WorkType.PAPER_CONFERENCE}, {"type": "Conference paper"}),
        ({"abstract": f"{TEXT}And ferns."}, {"abstract": f"{TEXT}And ferns."}),
        ({"doi": "10.5555/right"}, {"doi": "10.5555/right"}),
    ],
)
def test_any_change_to_the_same_entry_is_a_correction(library, change, expected):
    first = {"abstract": TEXT, "doi": "10.5555/wrong"}
    (paper,) = add(library, moss(**first))
    assert add(library, moss(**first | change)) == [paper]
    assert {name: new for name, (_, new) in offered(library).items()} == expected
    accept_all(library)
    assert browsing.paper(library, paper).citation == moss(**first | change).citation
    # The file as it was finds the paper still, and takes the correction back.
    assert add(library, moss(**first)) == [paper]
    accept_all(library)
    shown = browsing.paper(library, paper)
    assert (shown.citation, shown.abstract) == (moss(**first).citation, TEXT)


@pytest.mark.parametrize(
    "other",
    [
        {"title": "Ferns on Walls"},
        {"title": "Counting Moss from Above II"},
        {"year": 2033, "volume": "3", "container": "Fern Letters"},
        {"title": "", "volume": "2"},
    ],
)
def test_another_work_under_the_same_key_is_another_paper(library, other):
    assert add(library, moss()) != add(library, moss(**other))
    assert offered(library) == {}


def test_two_entries_of_one_file_do_not_correct_each_other(library):
    assert len(set(add(library, moss(), moss(volume="2")))) == 2


def test_a_record_without_a_title_is_corrected_too_and_its_key_alone_proves_nothing(library):
    (paper,) = add(library, moss(title="", pages="345"))
    assert add(library, moss(title="", pages="346")) == [paper]
    accept_all(library)
    assert browsing.paper(library, paper).citation.title == "Sample, Toy Letters 1, 346"
    assert add(library, moss(title="", authors=["Ada Moth"], container="Fern Review")) != [paper]


def test_a_rejected_value_is_not_offered_again_but_another_is(library):
    add(library, moss())
    add(library, moss(volume="7"))
    assert corrections.reject(library, [offer.id for offer in corrections.waiting(library)]) == 1
    add(library, moss(volume="7", issue="2"))
    assert offered(library) == {}
    add(library, moss(volume="8", issue="2"))
    assert offered(library) == {"volume": ("1", "8")}
    add(library, moss(volume="1", issue="2"))
    assert offered(library) == {}


def test_the_users_edit_stands_until_a_correction_of_that_field_is_accepted(library):
    (paper,) = add(library, moss())
    editing.edit(library, paper, {"volume": "5", "container": "Moss Letters"})
    add(library, moss(volume="7"))
    (offer,) = corrections.waiting(library)
    assert (offer.old, offer.new, offer.replaces_edit) == ("5", "7", True)
    accept_all(library)
    citation = browsing.paper(library, paper).citation
    assert (citation.volume, citation.container) == ("7", "Moss Letters")


def test_another_database_offers_only_what_differs_in_substance(library):
    first = moss(
        key="", doi="10.5555/toy", date=Date(2031, 5, 4), pages="1123-1130", url="https://example.org/a"
    )
    (paper,) = add(library, first, file="one.ris")
    respelled = {"title": "COUNTING MOSS FROM ABOVE.", "authors": ["I. Sample"], "container": "TOY LETTERS"}
    other = moss(
        key="", doi="10.5555/TOY", pages="1123-30", url="https://example.org/b", volume="2", **respelled
    )
    assert add(library, other, file="other.txt") == [paper]
    assert offered(library) == {"volume": ("1", "2")}


def test_a_preprint_does_not_correct_its_published_version(library):
    (paper,) = add(library, moss(key="", abstract=TEXT), file="journal.ris")
    preprint = moss(key="", abstract=TEXT, type=WorkType.ARTICLE, container="", volume="", year=2030)
    assert (add(library, preprint, file="arxiv.json"), offered(library)) == ([paper], {})


@pytest.mark.parametrize("dois", [("10.5555/toy.5", "10.5555/toy.6"), ("", "")])
def test_a_conference_paper_and_its_journal_version_stay_two_and_are_offered_as_duplicates(library, dois):
    talk = moss(
        key="", abstract=TEXT, doi=dois[0], type=WorkType.PAPER_CONFERENCE, container="ToyConf", volume=""
    )
    first, second = add(library, talk, moss(key="", abstract=TEXT, doi=dois[1], volume="7"))
    assert [paper.citation.doi for paper in browsing.load(library, [first, second])] == list(dois)
    (pair,) = pairs.scan(library)
    assert (pair.first, pair.second, bool(pair.doubt)) == (first, second, True)


@pytest.mark.parametrize(
    ("mine", "again", "result"),
    [
        (None, "First.\n\nThe second is good.", "First.\n\nThe second is good."),
        (None, "First.\n\nThe second is very good.", "First.\n\nThe second is very good."),
        (None, "First.\n\nThe second is good.\n\nThird.", "First.\n\nThe second is good.\n\n---\n\nThird."),
        (None, "First.", "First.\n\nThe second is good."),
        ("My own words.", "First.\n\nThe second is good.", "My own words."),
        ("", "First.\n\nThe second is good.", ""),
        ("First, I say.", "First.\n\nThe second is good.\n\nThird.", "First, I say.\n\n---\n\nThird."),
    ],
)
def test_a_note_is_not_appended_a_second_time(library, mine, again, result):
    (paper,) = add(library, moss(note="First.\n\nThe second is good."))
    if mine is not None:
        notes.set_note(library, paper, mine)
    add(library, moss(volume="7", note=again))
    assert browsing.paper(library, paper).note == result


def test_what_the_user_has_removed_stays_away_and_what_is_new_arrives(library):
    first = moss(tags=("old", "kept"), lists=(("Thesis",),), starred=True, status=Status.READ)
    (paper,) = add(library, first)
    thesis = reading_lists.find(library, "Thesis").id
    tagging.remove(library, "old", [paper])
    reading_lists.remove(library, thesis, [paper])
    marking.star(library, [paper], False)
    marking.set_status(library, [paper], Status.NONE)
    add(library, replace(first, tags=(*first.tags, "new")))
    held = browsing.paper(library, paper)
    assert ([tag.name for tag in held.tags], held.starred, held.status) == (["kept", "new"], False, "")
    assert reading_lists.paper_ids(library, thesis) == []


def test_a_change_in_zotero_arrives_unasked_under_the_users_edits(library):
    (paper,) = add(library, moss(source_id="zotero:user/MOSS"), file="zotero.sqlite")
    editing.edit(library, paper, {"container": "Mine"})
    changed = moss(source_id="zotero:user/MOSS", title="Quite Another Title", volume="", container="Theirs")
    report = importer.import_records(library, "Zotero", [("zotero.sqlite", [changed])])
    assert (report.added, report.updated, report.corrections) == (0, 1, ())
    citation = browsing.paper(library, paper).citation
    assert (citation.title, citation.volume, citation.container) == ("Quite Another Title", "", "Mine")


def test_the_commands_show_and_decide(cli, tmp_path):
    entry = "@article{{moss, title = {{Moss}}, author = {{Sample, Ida}}, volume = {}, number = {}}}"
    for values in ((1, 2), (7, 3)):
        (file := tmp_path / "refs.bib").write_text(entry.format(*values), encoding="utf-8")
        report = cli("import", file, "--json")
    assert (report.status, report.json["added"], report.json["corrections"]) == (0, 0, 2)
    assert "wait for your review" in report.json["notices"][0]["message"]
    shown = cli("corrections", "show", "--json").json
    assert {one["field"]: (one["old"], one["new"]) for one in shown} == {
        "volume": ("1", "7"),
        "issue": ("2", "3"),
    }
    assert cli("corrections", "accept").status == 2
    assert cli("corrections", "accept", "moss", "--field", "volume", "--json").json == {"accepted": 1}
    assert cli("corrections", "reject", "--all", "--json").json == {"rejected": 1}
    assert "volume = {7},\n  number = {2}" in cli("export", "--query", "", "--format", "bibtex").out


@pytest.mark.parametrize("key", ["", "moss"])
def test_a_note_from_another_file_replaces_nothing(library, key):
    mine, theirs = "A good fit for our second chapter.", "A poor fit for our second chapter."
    (paper,) = add(library, moss(doi="10.5555/toy", note=mine), file="mine.bib")
    assert add(library, moss(doi="10.5555/toy", key=key, note=theirs), file="theirs.bib") == [paper]
    assert browsing.paper(library, paper).note == f"{mine}\n\n---\n\n{theirs}"


def test_a_file_withdraws_only_its_own_corrections(library):
    add(library, moss(doi="10.5555/toy"), file="mine.bib")
    add(library, moss(doi="10.5555/toy", key="", volume="2"), file="theirs.ris")
    add(library, moss(doi="10.5555/toy", tags=("new",)), file="mine.bib")
    assert offered(library) == {"volume": ("1", "2")}


def test_a_highlight_outlives_a_corrected_abstract(library):
    (paper,) = add(library, moss(abstract=f"{TEXT}We saw one elk near here."))
    highlighting.add(
        library, paper, anchor(f"{TEXT}We saw one elk near here.", len(TEXT) + 11, len(TEXT) + 14)
    )
    corrected = f"{TEXT}We saw an elk, far away."
    add(library, moss(abstract=corrected))
    accept_all(library)
    assert locate(corrected, browsing.paper(library, paper).highlights[0]) == (len(TEXT) + 10, len(TEXT) + 13)


def yearly(year, **fields):
    return record("The State of the Mosses", authors=["Ida Sample"], year=year, **fields)


@pytest.mark.parametrize(
    ("first", "again"),
    [
        (yearly(2030), [yearly(2031), yearly(2030)]),
        (yearly(2030, key="a"), [yearly(2031, key="b"), yearly(2030, key="a", tags=("old",))]),
    ],
)
def test_a_new_entry_does_not_correct_one_that_comes_later_in_its_file(library, first, again):
    (old,) = add(library, first)
    assert (add(library, *again), offered(library)) == ([old + 1, old], {})


def test_a_title_and_the_name_of_a_file_in_another_folder_prove_nothing(library):
    (old,) = add(library, yearly(2030), file="one/export.ris")
    assert add(library, yearly(2031), file="other/export.ris") != [old]


def test_two_entries_that_the_user_merged_stay_one_paper_when_either_is_corrected(library):
    entries = {key: moss(key=key) for key in "ab"}
    add(library, *entries.values())
    pairs.merge(library, [pairs.Pair(1, 2, "")])
    for key in entries:
        assert add(library, *(entries | {key: moss(key=key, volume="7")}).values()) == [1, 1]
        assert offered(library) == {"volume": ("1", "7")}


def test_a_draft_that_is_now_published_is_corrected_and_not_overwritten(library):
    draft = {
        "type": WorkType.MANUSCRIPT,
        "container": "",
        "volume": "",
        "citation_note": "Draft",
        "year": 2029,
    }
    (paper,) = add(library, moss(**draft))
    assert add(library, moss()) == [paper]
    assert offered(library) == {
        "type": ("Manuscript", "Journal article"),
        "date": ("2029", "2031"),
        "citation_note": ("Draft", ""),
    }
    accept_all(library)
    assert browsing.paper(library, paper).citation == moss().citation


@pytest.mark.parametrize("title", ["Counting Moss", "Counting Moss and Its Spores from High Above"])
def test_a_title_that_is_longer_or_shorter_is_a_correction_if_nothing_else_differs(library, title):
    (paper,) = add(library, moss())
    assert add(library, moss(title=title)) == [paper]
    assert offered(library) == {"title": ("Counting Moss from Above", title)}
    assert add(library, moss(title=f"{title} Again", volume="2")) != [paper]


def test_a_misspelt_name_is_corrected_from_a_renamed_file(library):
    (paper,) = add(library, moss(authors=["Ida Sampel"]), file="refs.bib")
    assert add(library, moss(), file="refs-new.bib") == [paper]
    assert add(library, moss(authors=["Tom Fern"]), file="other.bib") != [paper]


@pytest.mark.parametrize("format", ["bibtex", "biblatex", "csl-json", "ris", "csv"])
def test_an_export_of_edited_papers_adds_nothing_when_it_is_imported(library, cli, tmp_path, format):
    (paper,) = add(library, moss())
    editing.edit(library, paper, {"title": "Ferns on Walls", "volume": "9", "date": Date(2020, 5)})
    add(library, moss(title="Under a Suffixed Key", authors=[], year=None), file="other.bib")
    by_hand = {"title": "Lichen by Hand", "authors": (Author("Moth", "Ada"),), "date": Date(2030)}
    editing.edit(library, new_papers.add(library).id, by_hand)
    (tmp_path / "out").write_text(cli("export", "--query", "", "--format", format).out, encoding="utf-8")
    report = importer.import_files(library, [tmp_path / "out"])
    assert (report.read, report.added, report.identified, report.corrections) == (3, 0, 0, ())


def test_a_key_that_exports_will_not_use_is_reported(library):
    add(library, moss(doi="10.5555/toy"), file="zotero.json")
    report = importer.import_records(library, "refs", [("refs.bib", [moss(key="Old31", doi="10.5555/toy")])])
    (notice,) = report.notices
    assert notice.message.startswith("“Old31” is already here as “moss”.")


@pytest.mark.parametrize("new", ["Second note, revised", "Something else"])
def test_a_note_follows_zotero_however_it_was_rewritten(library, new):
    (paper,) = add(library, replace(moss(), source_id="zotero:A", note="First.\n\nSecond note"))
    again = replace(moss(), source_id="zotero:A", note=f"First.\n\n{new}")
    assert importer.import_records(library, "Zotero", [("zotero.sqlite", [again])]).updated == 1
    assert browsing.paper(library, paper).note == f"First.\n\n{new}"


def test_a_renamed_file_is_known_by_its_keys(library):
    others = [moss(key=name, title=f"The Book of {name}") for name in ("Ferns", "Lichen")]
    before = add(library, moss(), *others, file="refs.bib")
    assert add(library, moss(year=2033, volume="2"), *others, file="refs-final.bib") == before
    assert offered(library) == {"date": ("2031", "2033"), "volume": ("1", "2")}
