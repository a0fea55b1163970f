"""What becomes of the items in a Zotero library."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from longlist.formats.input.input_file import Notice
from longlist.formats.reading import read_file, read_with_outline
from longlist.model.attachment import Annotation, Attachment
from longlist.model.author import Author
from longlist.model.citation import FIELDS, Citation
from longlist.model.date import Date
from longlist.model.fields import FieldKind
from longlist.model.record import Outline, Problem, Record
from longlist.model.work_type import WorkType
from longlist.text.plain import to_plain
from tests.invented_zotero import key


def records(zotero):
    found = list(read_file(zotero.path))
    assert [item for item in found if type(item) is Problem] == []
    return [item for item in found if isinstance(item, Record)]


def notices(zotero):
    return [item.message for item in read_file(zotero.path) if isinstance(item, Notice)]


def outline(zotero):
    return next(item for item in read_with_outline(zotero.path) if isinstance(item, Outline))


def citation(zotero, kind="journalArticle", **fields):
    zotero.item(kind, **fields)
    return records(zotero)[-1].citation


def test_an_article_comes_whole(zotero):
    item = zotero.item(
        title="<i>Bryum</i> and CO<sub>2</sub>",
        abstractNote="Moss grows.\n\nSlowly.",
        publicationTitle="Moss & Fern",
        date="2031-05-04 4 May 2031",
        volume=12,
        pages="3–17",
        DOI="https://doi.org/10.1000/moss",
        accessDate="2031-06-01 08:49:27",
    )
    zotero.creator(item, "van der Exampel", "Ida")
    zotero.creator(item, "Sample", "Tom, Jr.")
    zotero.creator(item, "Moss and Fern Lab")
    assert records(zotero) == [
        Record(
            Citation(
                r"\emph{Bryum} and CO\textsubscript{2}",
                (
                    Author("van der Exampel", "Ida"),
                    Author("Sample", "Tom", "Jr."),
                    Author("Moss and Fern Lab", is_organisation=True),
                ),
                type=WorkType.ARTICLE_JOURNAL,
                container="Moss & Fern",
                date=Date(2031, 5, 4),
                volume="12",
                pages="3-17",
                doi="10.1000/moss",
                accessed=Date(2031, 6, 1),
            ),
            "Moss grows.\n\nSlowly.",
            position=1,
            source_id=f"zotero:user/{key(item)}",
        )
    ]


def test_every_type_and_spelling_in_the_table_is_read(zotero):
    samples = {
        FieldKind.DATE: ("2031-05-00 May 2031", Date(2031, 5)),
        FieldKind.PEOPLE: ("", (Author("Sample", "Ida"),)),
    }
    expected = []
    for field in FIELDS.values():
        written, value = samples.get(field.kind, ("10.1000/7", "10.1000/7"))
        for name in field.zotero.names(WorkType.BOOK):
            item = zotero.item("book", **({name: written} if written else {}))
            if not written:
                zotero.creator(item, "Sample", "Ida", name)
            expected.append(Citation(type=WorkType.BOOK, **{field.name: value}))
    for name in {name for each in WorkType for name in each.zotero}:
        zotero.item(name)
        expected.append(Citation(type=next(each for each in WorkType if name in each.zotero)))
    found = [record.citation for record in records(zotero)]
    assert [each.changed(doi="") for each in found] == [each.changed(doi="") for each in expected]


def test_a_types_own_names_lead_to_the_shared_fields(zotero):
    thesis = citation(zotero, "thesis", university="Toy University", thesisType="Habilitation")
    assert (thesis.publisher, thesis.genre) == ("Toy University", "Habilitation")
    case = citation(zotero, "case", caseName="Moss v. Fern", court="Toy Court", dateDecided="2031-00-00 2031")
    assert case == Citation("Moss v. Fern", year=2031, type=WorkType.LEGAL_CASE, authority="Toy Court")
    assert citation(zotero, "preprint", archiveID="arXiv:2401.01234").arxiv == "2401.01234"


def test_the_primary_role_is_the_authors_and_no_role_is_lost(zotero):
    patent = zotero.item("patent")
    zotero.creator(patent, "Moth", "Ada", "attorneyAgent")
    zotero.creator(patent, "Sample", "Ida", "inventor")
    zotero.creator(patent, "Wang", "Di", "contributor")
    (found,) = (record.citation for record in records(zotero))
    assert (found.authors, found.contributors) == ((Author("Sample", "Ida"),), (Author("Wang", "Di"),))
    assert found.others() == {"attorneyAgent": "Ada Moth"}


def test_what_has_no_field_is_kept_under_its_name(zotero):
    found = citation(
        zotero, "hologram", series="Toys", seriesTitle="Mosses", DOI="pending", assignee="Fern Ltd"
    )
    assert (found.type, found.series) == (WorkType.DOCUMENT, "Toys")
    kept = {"itemType": "hologram", "seriesTitle": "Mosses", "DOI": "pending", "assignee": "Fern Ltd"}
    assert found.others() == kept


@pytest.mark.parametrize(
    ("stored", "date"),
    [
        ("2031-00-00 2031", Date(2031)),
        ("2031-03-00 03/2031", Date(2031, 3)),
        ("2031-04-05 05/04/2031", Date(2031, 4, 5)),
        ("2031-05-04 05/04/31", Date(2031, 5, 4)),
        ("2031-05-04 2031-05-04T10:00:00Z", Date(2031, 5, 4)),
        ("2031-00-00 Spring 2031", Date(2031, season=1)),
        ("2031-05-00 May-June 2031", Date(2031, 5, until=Date(2031, 6))),
        ("1485-00-00 c. 1485", Date(1485, is_approximate=True)),
        ("2031-00-00 Michaelmas 2031", Date(2031, words="Michaelmas 2031")),
        ("0000-00-00 in press", Date(words="in press")),
        ("2031-02-30 30 February 2031", Date(2031, 2, words="30 February 2031")),
        ("2031-05-04", Date(2031, 5, 4)),
    ],
)
def test_a_date_is_as_exact_as_it_is_known(zotero, stored, date):
    assert citation(zotero, date=stored).date == date


def test_lines_of_extra_fill_empty_fields_and_the_rest_stays(zotero):
    lines = [
        *(
            "DOI: 10.1000/moss",
            "PMID: 123",
            "arXiv: 2401.01234 [cs.LG]",
            "Original Date: 1851",
            "type: treaty",
        ),
        *("editor: Sample || Ida", "editor: Toy Society", "{:event-place:Toyland}", "Publisher: Toy Press"),
    ]
    left = ["Volume: 8", "tex.owner: ida", "Ask Tom: he has a copy", "", "Code: ask the authors"]
    found = citation(zotero, "book", volume="7", publisher="Toy Press", extra="\r\n".join(lines + left))
    assert found == Citation(
        type=WorkType.TREATY,
        volume="7",
        publisher="Toy Press",
        doi="10.1000/moss",
        pmid="123",
        arxiv="2401.01234",
        arxiv_category="cs.LG",
        original_date=Date(1851),
        editors=(Author("Sample", "Ida"), Author("Toy Society", is_organisation=True)),
        event_place="Toyland",
        extra="\n".join(left),
    )


@pytest.mark.parametrize("as_one_text", [False, True])
def test_a_key_comes_from_the_field_or_extra_or_better_bibtex(zotero, as_one_text):
    items = [zotero.item(citationKey="field"), zotero.item(extra="Citation Key: extra"), zotero.item()]
    zotero.item()
    with closing(sqlite3.connect(zotero.folder / "better-bibtex.sqlite")) as plugin, plugin:
        if as_one_text:
            data = json.dumps({"data": [{"itemKey": key(item), "citekey": "plugin"} for item in items]})
            plugin.execute("CREATE TABLE 'better-bibtex' (name, data)")
            plugin.execute("INSERT INTO 'better-bibtex' VALUES ('better-bibtex.citekey', ?)", [data])
        else:
            plugin.execute("CREATE TABLE citationkey (itemKey, citationKey)")
            plugin.executemany(
                "INSERT INTO citationkey VALUES (?, 'plugin')", [[key(item)] for item in items]
            )
    found = [(record.key, record.citation.extra) for record in records(zotero)]
    assert found == [("field", ""), ("extra", ""), ("plugin", ""), ("", "")]


def test_a_damaged_database_of_better_bibtex_costs_only_its_keys(zotero):
    zotero.item(title="Moss")
    (zotero.folder / "better-bibtex.sqlite").write_text("not a database" * 100, encoding="utf-8")
    assert len(records(zotero)) == 1
    assert notices(zotero)[0].startswith("Its citation keys were not read.")


def test_the_users_tags_are_apart_from_automatic_ones_and_have_their_colours(zotero):
    item = zotero.item()
    zotero.tag(item, "to teach")
    zotero.tag(item, "Botany", automatic=True)
    zotero.tag(zotero.note(item, "<p>Hm</p>"), "doubt")
    zotero.colour_tags(a="#FF6666", b="#FF8C19", c="#999999", d="#5FB236", e="#009980", f="#A28AE5", g="?")
    assert [(each.tags, each.keywords) for each in records(zotero)] == [(("doubt", "to teach"), ("Botany",))]
    colours = ["red", "orange", "grey", "green", "teal", "purple", ""]
    assert [colour for _, colour in outline(zotero).tag_colours] == colours


def test_collections_nest_and_a_group_is_a_list_of_its_own(zotero):
    zotero.insert("groups", 77, 2, "Moss Lab")
    mine, ours = zotero.item(), zotero.item(library=2)
    teaching = zotero.collection("Teaching")
    zotero.collection("Week 1", mine, parent=teaching)
    zotero.collection("week 1", parent=teaching)
    zotero.collection("Teaching", ours, library=2)
    zotero.insert("publicationsItems", mine)
    assert [each.path for each in outline(zotero).lists] == [
        *(("Teaching",), ("Teaching", "Week 1"), ("Teaching", "week 1 (2)")),
        *(("Moss Lab",), ("Moss Lab", "Teaching"), ("My Publications",)),
    ]
    assert [(each.source_id, each.lists) for each in records(zotero)] == [
        (f"zotero:user/{key(mine)}", (("My Publications",), ("Teaching", "Week 1"))),
        (f"zotero:group-77/{key(ours)}", (("Moss Lab",), ("Moss Lab", "Teaching"))),
    ]


def test_the_trash_feeds_and_saved_searches_are_left_out_with_a_notice(zotero):
    kept, trashed = zotero.item(title="Kept"), zotero.item(title="Trashed")
    zotero.note(trashed, "<p>Goes with its item</p>")
    old = zotero.collection("Old", kept)
    zotero.collection("Older", kept, parent=old)
    zotero.insert("deletedCollections", old)
    for item in (trashed, zotero.note(kept, "<p>Wrong</p>")):
        zotero.insert("deletedItems", item)
    zotero.insert("feeds", 3, "Moss News")
    zotero.item(library=3, title="News")
    zotero.insert("savedSearches", None, "Recent")
    assert [(each.citation.title, each.note, each.lists) for each in records(zotero)] == [("Kept", "", ())]
    assert notices(zotero) == [
        "Left out 2 items in Zotero's trash.",
        "Left out 2 collections in Zotero's trash.",
        "Left out 1 item of feeds.",
        "Left out 1 saved search.",
    ]


def test_notes_join_in_their_order_with_their_images(zotero):
    item = zotero.item()
    first = zotero.note(item, f'<p><b>Good</b></p><p><img data-attachment-key="{key(item + 2)}"></p>')
    image = zotero.attachment(first, "storage:image.png", "image/png")
    zotero.insert("itemNotes", zotero.attachment(item, "storage:a.pdf"), None, "<p>A bad scan</p>")
    (record,) = records(zotero)
    good, picture, *rest = record.note.split("\n\n")
    assert (good, rest, len(record.attachments)) == ("**Good**", ["---", "A bad scan"], 1)
    assert str(zotero.folder / "storage" / key(image) / "image.png") in picture


def test_a_note_or_file_without_an_item_becomes_a_document(zotero):
    zotero.collection("Ideas", zotero.note(None, "<h1>Moss &amp; more</h1><p>Count it.</p>"))
    zotero.attachment(None, "storage:scan.pdf")
    note, file = records(zotero)
    assert (note.note, note.lists) == ("# Moss & more\n\nCount it.", (("Ideas",),))
    assert [to_plain(each.citation.title) for each in (note, file)] == ["Moss & more", "scan.pdf"]
    assert len(file.attachments) == 1 and len(notices(zotero)) == 2


def test_related_items_are_named(zotero):
    first, second, third = (zotero.item(title=title) for title in ("Moss", "Fern", "Lichen"))
    zotero.relate(first, second)
    zotero.relate(first, third, "dc:replaces")
    assert records(zotero)[0].citation.others() == {"related-items": "Fern"}


def test_attachments_come_with_their_paths_and_annotations(zotero):
    item = zotero.item()
    stored = zotero.attachment(item, "storage:Moss, 2031.pdf", title="Full Text", url="https://example.org/a")
    mark = zotero.highlight(stored, "<i>Bryum</i> grows", "Is <b>that</b> so?", page=8)
    zotero.tag(mark, "doubt")
    zotero.insert("deletedItems", zotero.highlight(stored, "Removed"))
    for path in ("/papers/moss.pdf", "attachments:2031/moss.pdf", None):
        zotero.attachment(item, path)
    first, *rest = records(zotero)[0].attachments
    position = '{"pageIndex":8,"rects":[[72,700,300.5,712]]}'
    marked = ("highlight", 8, "9", "Bryum grows", "Is **that** so?", "#ffd400", position)
    assert first == Attachment(
        f"zotero:user/{key(stored)}",
        str(zotero.folder / "storage" / key(stored) / "Moss, 2031.pdf"),
        *("Full Text", "application/pdf", "https://example.org/a"),
        (Annotation(f"zotero:user/{key(mark)}", *marked, tags=("doubt",)),),
    )
    assert [each.path for each in rest] == ["/papers/moss.pdf", "attachments:2031/moss.pdf", ""]
    assert notices(zotero)[-1] == "Zotero's base directory for 1 linked file is not known here."


def test_a_library_of_zotero_4_is_read(zotero):
    item = zotero.item(library=None, title="Moss")
    zotero.note(item, "Plain\ntext")
    zotero.attachment(item, "storage:a.pdf")
    zotero.connection.executescript(f"""
        DROP TABLE itemAnnotations; DROP TABLE feeds; DROP TABLE deletedCollections; DROP TABLE itemRelations;
        ALTER TABLE itemNotes RENAME parentItemID TO sourceItemID;
        ALTER TABLE itemAttachments RENAME parentItemID TO sourceItemID;
        ALTER TABLE itemAttachments RENAME contentType TO mimeType;
        ALTER TABLE itemTags DROP type; ALTER TABLE tags ADD type;
        INSERT INTO tags VALUES (1, 'Botany', 1); INSERT INTO itemTags VALUES ({item}, 1);
        DROP TABLE creators; CREATE TABLE creators AS SELECT 1 AS creatorID, 5 AS creatorDataID;
        CREATE TABLE creatorData AS SELECT 5 AS creatorDataID, 'Ida' AS firstName, 'Sample' AS lastName;
        INSERT INTO creatorTypes VALUES (9, 'author'); INSERT INTO itemCreators VALUES ({item}, 1, 9, 0);
    """)
    (record,) = records(zotero)
    assert (record.citation.authors, record.keywords) == ((Author("Sample", "Ida"),), ("Botany",))
    assert (record.note, record.attachments[0].media_type) == ("Plain\ntext", "application/pdf")


def test_a_real_library_is_read(real_data):
    found = list(read_file(real_data / "zotero/zotero.sqlite"))
    assert [
        (each.citation.date.iso, len(each.citation.authors), each.citation.others()) for each in found
    ] == [
        *(
            ("2013-03", 1, {}),
            ("2009-11-01", 2, {}),
            ("2015-01", 1, {}),
            ("1998-06", 4, {}),
            ("2014-07", 2, {}),
        )
    ]
    assert [Path(file.path).is_file() for each in found for file in each.attachments] == [True] * 4
