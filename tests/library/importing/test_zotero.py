"""A Zotero library comes in as one step, and a second import brings only what changed."""

import pytest

from longlist.library.duplicates import pairs
from longlist.library.importing import importer
from longlist.library.organising import editing, history, marking, reading_lists, tagging
from longlist.library.searching import browsing
from longlist.model.errors import InputError
from longlist.model.work_type import WorkType
from longlist.storage import attachments
from tests.furnished import contents
from tests.invented import add, record


@pytest.fixture
def course(zotero):
    """Its items are 1 and 2, and its collections 1 to 4."""
    moss, fern = zotero.item(title="Moss"), zotero.item(title="Fern")
    teaching, research = zotero.collection("Teaching"), zotero.collection("Research")
    zotero.collection("Week 1", moss, parent=research)
    zotero.collection("Week 1", fern, parent=teaching)
    zotero.tag(moss, "to teach")
    zotero.tag(moss, "Botany", automatic=True)
    zotero.colour_tags(**{"to teach": "#A28AE5"})
    zotero.note(moss, "<p>Ask Ida</p>")
    zotero.highlight(zotero.attachment(moss, "/papers/moss.pdf"), "Moss grows", "Where?")
    return zotero


def bring(library, zotero):
    report = importer.import_files(library, [zotero.folder])
    assert report.problems == ()
    return report


def tree(library):
    """Each list's parent and papers."""
    everything = reading_lists.everything(library)
    names = {each.id: each.name for each in everything}
    return {
        each.name: (names.get(each.parent), reading_lists.paper_ids(library, each.id)) for each in everything
    }


def attached(library, paper):
    with library.store.read() as db:
        return attachments.of_paper(db, paper)


def test_the_commands_show_lists_tags_and_files(cli, course):
    assert cli("import", course.folder, "--json").json["added"] == 2
    assert [(each["name"], each["parent"]) for each in cli("list", "all", "--json").json] == [
        *(("Research", None), ("Teaching", None), ("Teaching / Week 1", "Teaching"), ("Week 1", "Research"))
    ]
    assert [each["title"] for each in cli("search", 'list:"Teaching / Week 1"', "--json").json] == ["Fern"]
    (moss,) = cli("search", "tag:botany", "--json").json
    assert (moss["tags"], moss["note"]) == (["Botany", "to teach"], "Ask Ida")
    assert moss["files"] == [{"path": "/papers/moss.pdf", "pages": None}]


def test_one_undo_takes_it_all_back(library, course):
    before = contents(library)
    bring(library, course)
    after = contents(library)
    history.undo(library)
    assert contents(library) == before
    history.redo(library)
    assert contents(library) == after


def test_importing_again_changes_nothing(library, course):
    bring(library, course)
    before = contents(library, without=("imports", "sources"))
    assert bring(library, course).added == 0
    assert contents(library, without=("imports", "sources")) == before


def test_a_list_stays_the_same_list_whatever_the_user_did_to_it(library, course):
    bring(library, course)
    week = reading_lists.find(library, "Week 1").id
    reading_lists.rename(library, week, "Mine")
    reading_lists.delete(library, reading_lists.find(library, "Research").id)
    reading_lists.delete(library, reading_lists.find(library, "Teaching / Week 1").id)
    course.sql("UPDATE collections SET collectionName = 'First week' WHERE collectionID = 3")
    course.insert("collectionItems", 3, course.item(title="Lichen"))
    bring(library, course)
    assert tree(library) == {"Mine": (None, [1, 3]), "Teaching": (None, [])}


def test_a_list_follows_a_collection_that_was_renamed_and_moved(library, course):
    bring(library, course)
    week = reading_lists.find(library, "Week 1").id
    archive = course.collection("Archive")
    course.sql(
        "UPDATE collections SET collectionName = 'Old', parentCollectionID = ? WHERE rowid = 3", [archive]
    )
    bring(library, course)
    assert (reading_lists.find(library, "Old").id, tree(library)["Old"]) == (week, ("Archive", [1]))


def test_no_list_comes_to_lie_in_itself(library, course):
    bring(library, course)
    teaching, research = (reading_lists.find(library, name).id for name in ("Teaching", "Research"))
    reading_lists.nest(library, research, teaching)
    for inner in (teaching, research, reading_lists.find(library, "Week 1").id):
        with pytest.raises(InputError, match="itself"):
            reading_lists.nest(library, teaching, inner)
    course.sql("UPDATE collections SET parentCollectionID = 2 WHERE collectionID = 1")
    bring(library, course)
    assert (tree(library)["Teaching"][0], tree(library)["Research"][0]) == (None, "Teaching")


def test_a_deleted_list_comes_back_only_for_a_new_paper(library, course):
    bring(library, course)
    reading_lists.delete(library, reading_lists.find(library, "Week 1").id)
    course.insert("collectionItems", 3, course.item(title="Lichen"))
    bring(library, course)
    assert tree(library)["Week 1"] == ("Research", [3])


def test_the_users_list_is_joined_only_by_a_collection_in_the_same_place(library, course):
    for name in ("teaching", "Week 1"):
        reading_lists.create(library, name)
    bring(library, course)
    assert tree(library) == {
        "Research": (None, []),
        "Research / Week 1": ("Research", [1]),
        "teaching": (None, []),
        "teaching / Week 1": ("teaching", [2]),
        "Week 1": (None, []),
    }


def test_a_changed_annotation_or_path_is_updated_and_a_new_one_added(library, course):
    bring(library, course)
    course.sql("UPDATE itemAnnotations SET comment = 'On stones'")
    course.sql("UPDATE itemAttachments SET path = '/moved/moss.pdf'")
    course.highlight(course.sql("SELECT itemID FROM itemAttachments").fetchone()[0], "Ferns too", page=1)
    bring(library, course)
    (file,) = attached(library, 1)
    assert (file.path, browsing.paper(library, 1).note) == ("/moved/moss.pdf", "Ask Ida")
    assert [(each.quote, each.comment) for each in file.annotations] == [
        ("Moss grows", "On stones"),
        ("Ferns too", ""),
    ]


def test_a_file_follows_its_item_and_survives_a_merge(library, course):
    bring(library, course)
    (file,) = attached(library, 1)
    course.sql("UPDATE itemAttachments SET parentItemID = 2")
    bring(library, course)
    assert (attached(library, 1), attached(library, 2)) == ([], [file])
    pairs.merge(library, [pairs.Pair(1, 2, "")])
    assert attached(library, 1) == [file]


def test_a_tag_is_automatic_until_the_user_chooses_it(library, course):
    def described():
        return [(tag.name, tag.is_automatic) for tag in browsing.overview(library).tags]

    bring(library, course)
    assert described() == [("Botany", True), ("to teach", False)]
    assert browsing.overview(library).tags[1].colour == "purple"
    tagging.add(library, "botany", [1])
    tagging.set_colour(library, "to teach", "red")
    course.tag(2, "to teach", automatic=True)
    bring(library, course)
    assert described() == [("Botany", False), ("to teach", False)]
    assert browsing.overview(library).tags[1].colour == "red"


def test_jabrefs_groups_nest_and_stay_the_same_lists(library, tmp_path):
    groups = ["0 AllEntriesGroup:", r"1 StaticGroup:Thesis\;0\;", r"2 StaticGroup:Methods\;0\;"]
    comment = "@Comment{jabref-meta: grouping:\n" + "".join(f"{group};\n" for group in groups) + "}"
    for title, name in (("Moss", "Methods"), ("Fern", "How")):
        (bib := tmp_path / "refs.bib").write_text(
            f"@misc{{{title}, title={{{title}}}, groups={{Methods}}}}\n{comment}", encoding="utf-8"
        )
        importer.import_files(library, [bib])
        reading_lists.rename(library, reading_lists.find(library, name).id, "How")
    assert tree(library) == {"How": ("Thesis", [1, 2]), "Thesis": (None, [])}


def test_a_field_and_a_note_follow_zotero_but_an_edit_stays(library, course):
    course.set(1, volume="1", issue="1")
    bring(library, course)
    editing.edit(library, 1, {"issue": "Mine"})
    course.set(1, title="Mosses", volume="7", issue="7")
    course.sql("UPDATE itemNotes SET note = '<p>Ask Ida and Tom</p>'")
    assert bring(library, course).added == 0
    paper = browsing.paper(library, 1)
    assert (paper.citation.title, paper.citation.volume, paper.citation.issue) == ("Mosses", "7", "Mine")
    assert paper.note == "Ask Ida and Tom"


def test_loose_files_and_notes_that_share_a_name_stay_apart(library, zotero):
    for name in ("a", "b"):
        zotero.attachment(None, f"storage:{name}.pdf", title="Full Text PDF")
        zotero.note(None, f"<p>Ideas</p><p>{name}</p>")
        zotero.item("letter")
    assert [bring(library, zotero).added for _ in range(2)] == [6, 0]


def test_an_item_that_zotero_holds_twice_is_one_paper_with_the_work_of_both(library, zotero):
    for volume in ("1", "2"):
        item = zotero.item(title="Counting moss on stones", DOI="10.1000/moss", volume=volume)
        zotero.creator(item, "Sample", "Ida")
        zotero.attachment(item, f"/papers/{volume}.pdf")
    assert bring(library, zotero).added == 1
    before = contents(library, without=("imports", "sources"))
    bring(library, zotero)
    assert contents(library, without=("imports", "sources")) == before
    assert [file.path for file in browsing.paper(library, 1).files] == ["/papers/1.pdf", "/papers/2.pdf"]


def test_what_the_user_removed_here_is_not_brought_again(library, course):
    bring(library, course)
    tagging.remove(library, "to teach", [1])
    tagging.delete(library, "Botany")
    reading_lists.remove(library, reading_lists.find(library, "Week 1").id, [1])
    marking.trash(library, [2])
    before = contents(library, without=("imports", "sources"))
    assert bring(library, course).added == 0
    assert contents(library, without=("imports", "sources")) == before


def test_a_paper_that_was_sent_to_zotero_comes_back_as_itself(cli, library, zotero, running_zotero):
    (paper,) = add(
        library, record("Counting moss", "On stones.", ["Ida Sample"], year=2031, note="Ask *Tom*")
    )
    cli("zotero", "send", "--query", "", "--notes")
    (sent,) = running_zotero.items
    stored = zotero.item(
        sent.pop("itemType"), **{name: text for name, text in sent.items() if isinstance(text, str)}
    )
    zotero.creator(stored, "Sample", "Ida")
    zotero.note(stored, sent["notes"][0]["note"])
    assert bring(library, zotero).added == 0
    assert browsing.paper(library, paper).note == "Ask *Tom*"


@pytest.mark.parametrize(
    ("change", "parent", "name"),
    [
        (reading_lists.delete, "Research", "Week 1 (2)"),  # Research has a Week 1 of its own
        (
            lambda library, teaching: reading_lists.rename(library, teaching, "Courses"),
            "Courses",
            "Courses / Week 1",
        ),
        (
            lambda library, teaching: reading_lists.nest(library, teaching, None),
            "Teaching",
            "Teaching / Week 1",
        ),
    ],
)
def test_a_list_outlives_a_change_to_its_parent_which_can_be_undone(
    cli, library, course, change, parent, name
):
    bring(library, course)
    teaching = reading_lists.find(library, "Teaching").id
    reading_lists.nest(library, teaching, reading_lists.find(library, "Research").id)
    before = contents(library)
    change(library, teaching)
    after = contents(library)
    assert tree(library)[name] == (parent, [2])
    history.undo(library)
    assert contents(library) == before
    history.redo(library)
    assert (contents(library), cli("check").status) == (after, 0)


def test_a_paper_made_of_two_items_follows_neither_unasked(library, zotero):
    article = zotero.item(
        title="Counting moss on stones", publicationTitle="Toy Letters", volume="7", date="2031"
    )
    preprint = zotero.item("preprint", title="Moss, counted", date="2030", url="https://example.org/v1")
    bring(library, zotero)
    pairs.merge(library, [pairs.Pair(1, 2, "")])
    before = browsing.paper(library, 1).citation
    zotero.tag(preprint, "early")
    assert bring(library, zotero).corrections == ()
    paper = browsing.paper(library, 1)
    assert (paper.citation, [tag.name for tag in paper.tags]) == (before, ["early"])
    zotero.set(article, volume="8")
    assert [(offer.old, offer.new) for offer in bring(library, zotero).corrections] == [("7", "8")]


def test_renaming_a_collection_brings_back_nothing_that_the_user_took_out(library, course):
    bring(library, course)
    reading_lists.remove(library, reading_lists.find(library, "Week 1").id, [1])
    reading_lists.delete(library, reading_lists.find(library, "Teaching / Week 1").id)
    course.sql("UPDATE collections SET collectionName = 'Old ' || collectionName WHERE collectionID < 3")
    bring(library, course)
    assert tree(library) == {
        "Old Research": (None, []),
        "Old Teaching": (None, []),
        "Week 1": ("Old Research", []),
    }


def test_a_tag_that_the_user_chose_is_still_theirs_after_a_merge(library, course):
    bring(library, course)
    tagging.add(library, "Botany", [2])
    pairs.merge(library, [pairs.Pair(1, 2, "")])
    assert not any(tag.is_automatic for tag in browsing.paper(library, 1).tags)


def test_a_related_note_puts_none_of_its_words_into_the_record(cli, course):
    course.relate(2, course.note(1, "<p>The proof is wrong</p>"))
    cli("import", course.folder)
    assert "proof" not in cli("export", "--query", "", "--format", "csl-json", "--no-notes").out


def test_nested_lists_and_annotations_come_back_from_an_archive(cli, library, course, tmp_path):
    bring(library, course)
    outer = reading_lists.create(library, "Later")
    reading_lists.nest(library, reading_lists.find(library, "Teaching").id, outer)
    before = contents(library)
    cli("archive", tmp_path / "all.json")
    reading_lists.delete(library, outer)
    assert cli("restore", tmp_path / "all.json").status == 0
    assert contents(library) == before


def test_a_preprint_in_zotero_adds_nothing_to_the_published_paper_that_it_was_merged_into(library, zotero):
    add(library, record("Counting moss", type=WorkType.ARTICLE_JOURNAL, container="Toy Letters", year=2031))
    preprint = zotero.item("preprint", title="Moss, counted", date="2030", publisher="Toy Archive")
    bring(library, zotero)
    pairs.merge(library, [pairs.Pair(1, 2, "")])
    before = browsing.paper(library, 1).citation
    zotero.tag(preprint, "early")
    assert (bring(library, zotero).corrections, browsing.paper(library, 1).citation) == ((), before)


def said(report):
    return " ".join(notice.message for notice in report.notices)


def test_a_paper_emptied_from_the_trash_stays_away_until_none_from_zotero_is_left(library, course):
    bring(library, course)
    marking.trash(library, [2])
    marking.empty_trash(library)
    report = bring(library, course)
    assert report.summary == "1 read, 0 new, 1 already here"
    assert said(report).startswith("Left out 1 item that you deleted here.")
    marking.trash(library, [1])
    marking.empty_trash(library)
    assert [bring(library, course).added for _ in range(2)] == [2, 0]


@pytest.mark.parametrize(
    ("change", "notice"),
    [
        ("DELETE FROM items WHERE itemID = 2", "Kept 1 paper that Zotero no longer has: fern."),
        *(
            (f"DELETE FROM {rows}", "that Zotero has removed from 1 paper: moss.")
            for rows in (
                *("itemTags WHERE type = 0", "collectionItems WHERE itemID = 1", "items WHERE itemID = 3"),
                *("items WHERE itemID IN (4, 5)", "items WHERE itemID = 5"),
            )
        ),
    ],
)
def test_what_was_removed_in_zotero_stays_and_is_reported_once(library, course, change, notice):
    bring(library, course)
    before = contents(library, without=("imports", "sources"))
    course.sql(change)
    assert notice in said(bring(library, course))
    assert (said(bring(library, course)), contents(library, without=("imports", "sources"))) == ("", before)


def test_a_rewritten_note_or_a_renamed_collection_is_no_removal(library, course):
    bring(library, course)
    course.sql("UPDATE itemNotes SET note = '<p>Ask Ida and Tom</p>'")
    course.sql("UPDATE collections SET collectionName = 'Old ' || collectionName")
    assert said(bring(library, course)) == ""


def test_a_key_that_was_changed_in_zotero_is_reported_once(library, course):
    course.set(1, citationKey="old")
    bring(library, course)
    course.set(1, citationKey="new")
    assert (
        said(bring(library, course))
        == "“new” is already here as “old”. Exports use that key until you edit it."
    )
    course.set(1, volume="7")
    assert (said(bring(library, course)), browsing.paper(library, 1).key) == ("", "old")
