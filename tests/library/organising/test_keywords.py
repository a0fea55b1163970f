"""Keywords that came with files are kept apart from the user's tags."""

import csv
import sqlite3
from contextlib import closing

import pytest

from longlist.library import Library
from longlist.library.importing import corrections, importer
from longlist.library.organising import history, marking, tagging
from longlist.library.searching import browsing, queries
from longlist.model.scope import Scope, Shelf
from tests.invented import add, record
from tests.storage.test_formats import unpacked

FILES = {
    "a.bib": "@article{moss, title={Moss}, keywords={spores, shade}}",
    "a.ris": "TY  - JOUR\nTI  - Moss\nKW  - spores\nKW  - shade\nER  - \n",
    "a.csv": "Title,Author Keywords\nMoss,spores; shade\n",
    "a.json": '[{"id": "moss", "type": "article-journal", "title": "Moss", "keyword": "spores, shade"}]',
}


def groups(library):
    overview = browsing.overview(library)
    return [tag.name for tag in overview.own_tags], [tag.name for tag in overview.keywords]


@pytest.mark.parametrize("name", FILES)
def test_a_files_keywords_are_not_the_users_tags_but_answer_to_tag(library, tmp_path, name):
    (tmp_path / name).write_text(FILES[name], encoding="utf-8")
    importer.import_files(library, [tmp_path / name])
    assert groups(library) == ([], ["shade", "spores"])
    assert queries.search(library, "tag:spores").ids == [1]


def test_the_manual_tags_in_zoteros_table_are_the_users(library, tmp_path):
    (path := tmp_path / "a.csv").write_text(
        "Key,Item Type,Title,Manual Tags,Automatic Tags\n"
        "AB12CD34,journalArticle,Moss,to teach,Botany; To Teach\n",
        encoding="utf-8",
    )
    importer.import_files(library, [path])
    assert groups(library) == (["to teach"], ["Botany"])


def test_a_keyword_that_the_user_applies_becomes_their_tag_everywhere(library):
    add(library, record("Moss", tags=("spores", "shade")), record("Ferns", tags=("spores",)), record("Ivy"))
    assert groups(library) == ([], ["spores", "shade"])
    tagging.add(library, "Spores", [3])
    assert groups(library) == (["spores"], ["shade"])
    assert [tag.name for tag in browsing.paper(library, 1).own_tags] == ["spores"]
    add(library, record("Lichen", tags=("spores",)))
    assert groups(library) == (["spores"], ["shade"])
    tagging.move_to_keywords(library, ["spores"])
    assert groups(library) == ([], ["spores", "shade"])
    history.undo(library)
    assert groups(library) == (["spores"], ["shade"])


def test_a_keyword_that_loses_its_last_paper_does_not_turn_into_a_tag(library):
    add(library, record("Moss", tags=("spores", "shade", "damp")), record("Ferns", tags=("spores",)))
    tagging.add(library, "mine", [1])
    tagging.remove(library, "damp", [1])
    marking.trash(library, [1])
    assert groups(library) == (["mine"], ["spores"])
    marking.empty_trash(library)
    assert [tag.name for tag in tagging.everything(library)] == ["mine", "spores"]
    for _ in range(3):
        history.undo(library)
    assert groups(library) == (["mine"], ["spores", "damp", "shade"])


def test_format_1_keeps_the_users_tags_and_gives_up_those_that_files_brought(tmp_path):
    """Two invented files were imported. The user added “mine” and “spores” to papers, and coloured “air”."""
    with Library(unpacked("1-keywords", tmp_path)) as library:
        own, keywords = groups(library)
        assert own == ["air", "mine", "spores"]
        assert sorted(keywords) == ["Damp Soil", "acorns", "bark", "climbing", "shade", "walls", "waves"]
        # Of the second file's three papers, one has been tagged.
        assert queries.search(library, "", Scope(Shelf.NEW)).ids == [5, 7]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "Title,Tags,Keywords\nMoss,to teach,Botany; to teach\n"),
        ("a.csv", "Title,Labels,MeSH Terms\nMoss,to teach,Botany\n"),
        ("a.json", '[{"title": "Moss", "tags": ["to teach"], "keywords": ["Botany"]}]'),
        ("a.json", '[{"title": "Moss", "tags": [{"tag": "to teach"}, {"tag": "Botany", "type": 1}]}]'),
    ],
)
def test_a_column_of_tags_is_the_users_and_one_of_keywords_is_not(library, tmp_path, name, content):
    (tmp_path / name).write_text(content, encoding="utf-8")
    importer.import_files(library, [tmp_path / name])
    assert groups(library) == (["to teach"], ["Botany"])


def test_tags_and_keywords_are_exported_by_name_and_come_back_apart_from_csv(library, cli, tmp_path):
    add(library, record("Moss", tags=("spores", "damp")))
    tagging.add(library, "mine", [1])
    assert cli("show", "1", "--json").json["tags"] == ["damp", "mine", "spores"]
    cli("export", "--query", "", "--format", "csv", "--tags", "--output", str(path := tmp_path / "a.csv"))
    (row,) = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    assert (row["Tags"], list(row.items())[-1]) == ("damp; mine; spores", ("Keywords", "damp; spores"))
    with Library(tmp_path / "other.longlist") as other:
        importer.import_files(other, [path])
        assert groups(other) == (["mine"], ["damp", "spores"])


def test_format_1_leaves_the_tags_of_a_table_to_the_user(tmp_path):
    path = unpacked("1-keywords", tmp_path)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE sources SET file = 'My Library.CSV'")
    with Library(path) as library:
        own, keywords = groups(library)
        assert (len(own), keywords) == (10, [])


@pytest.mark.parametrize("is_accepted", [True, False])
def test_tags_and_keywords_stay_apart_in_a_correction(library, tmp_path, is_accepted):
    (path := tmp_path / "a.csv").write_text("Title,Author,Year\nMoss,Ann Oak,2020\n", encoding="utf-8")
    importer.import_files(library, [path])
    with library.store.housekeeping() as db:
        db.execute("UPDATE sources SET brought = 'null'")  # as after format 1
    path.write_text("Title,Author,Year,Tags,Keywords\nMoss,Ann Oak,2020,to teach,Botany\n", encoding="utf-8")
    importer.import_files(library, [path])
    (offer,) = corrections.waiting(library)
    (corrections.accept if is_accepted else corrections.reject)(library, [offer.id])
    importer.import_files(library, [path])
    assert groups(library) == ((["to teach"], ["Botany"]) if is_accepted else ([], []))
    assert corrections.waiting(library) == []


@pytest.mark.parametrize(("name", "into"), [("mine", "spores"), ("spores", "mine")])
def test_merging_a_tag_and_a_keyword_gives_a_tag_on_all_their_papers(library, name, into):
    add(library, record("Moss", tags=("spores",)), record("Ferns"))
    tagging.add(library, "mine", [2])
    tagging.rename(library, name, into)
    (first,), (second,) = (paper.own_tags for paper in browsing.load(library, [1, 2]))
    assert first == second
    assert (first.name, first.colour != "grey") == (into, True)


def test_two_merged_keywords_are_a_keyword(library):
    add(library, record("Moss", tags=("spores",)), record("Ferns", tags=("spore",)))
    tagging.rename(library, "spore", "spores")
    assert groups(library) == ([], ["spores"])
