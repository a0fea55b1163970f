"""Sections, and the papers that wait for one. All papers are invented."""

import random

import pytest

from longlist.formats.registry import ExportFormat
from longlist.library import Library
from longlist.library.backups import backups
from longlist.library.discovering import triaging
from longlist.library.duplicates.merging import merge_into
from longlist.library.exporting import exporter
from longlist.library.organising import early_remarks, history, marking, reading_lists
from longlist.library.searching import browsing, queries
from longlist.model.errors import InputError, NotFoundError
from longlist.model.export import Selection
from longlist.model.reading_list import UNPLACED, next_section_name, section_series
from longlist.model.scope import Order, Scope, Shelf
from longlist.model.triage import Verdict
from tests.invented import add, record

WAITING = "Not placed yet"
TREES = ("Ash", "Birch", "Cedar", "Elm", "Fir", "Hazel", "Larch", "Oak")


@pytest.fixture
def trees(library):
    """A list of the first four, without sections."""
    add(library, *(record(f"Toy {name}", f"About {name}.") for name in TREES))
    return reading_lists.create(library, "Trees", [1, 2, 3, 4])


@pytest.fixture
def weeks(library, trees):
    """Week 1 holds 1, Week 2 holds 2, and 3 and 4 wait."""
    made = reading_lists.add_sections(library, trees, ["Week 1", "Week 2"])
    for paper, week in enumerate(made, 1):
        reading_lists.add(library, trees, [paper], section=week)
    return made


def outline(library, list_id):
    return [
        (each.name, [entry.paper for entry in each.entries])
        for each in reading_lists.groups(library, list_id)
    ]


def entry_of(library, list_id, paper):
    return next(entry.id for entry in reading_lists.entries(library, list_id) if entry.paper == paper)


def test_the_first_empty_sections_leave_every_paper_waiting(library, trees):
    reading_lists.add_sections(library, trees, ["Week 1", "Week 2"])
    assert outline(library, trees) == [("Week 1", []), ("Week 2", []), (WAITING, [1, 2, 3, 4])]
    history.undo(library)
    assert outline(library, trees) == [("", [1, 2, 3, 4])]


def test_papers_above_the_first_heading_stay_there(library, trees):
    reading_lists.add_section(library, trees, "Week 1", entry_of(library, trees, 3))
    reading_lists.add(library, trees, [5])
    reading_lists.add_sections(library, trees, ["Week 2"])
    assert outline(library, trees) == [("", [1, 2]), ("Week 1", [3, 4]), ("Week 2", []), (WAITING, [5])]


def test_the_finds_of_triage_wait_and_a_copy_of_the_list_keeps_them_waiting(library, trees, weeks):
    triaging.decide(library, trees, [6, 1], Verdict.YES)
    expected = [("Week 1", [1]), ("Week 2", [2]), (WAITING, [3, 4, 6])]
    assert outline(library, trees) == outline(library, reading_lists.duplicate(library, trees)) == expected


def test_a_deleted_sections_papers_wait_until_no_section_is_left(library, trees, weeks):
    marking.trash(library, [2])
    reading_lists.remove(library, trees, [], weeks[1:])
    marking.put_back(library, [2])
    assert outline(library, trees) == [("Week 1", [1]), (WAITING, [2, 3, 4])]
    reading_lists.remove(library, trees, [], weeks[:1])
    assert outline(library, trees) == [("", [1, 2, 3, 4])]


def test_a_paper_is_nudged_out_of_the_waiting_papers_and_back(library, trees, weeks):
    entry = entry_of(library, trees, 3)
    reading_lists.nudge(library, trees, [entry], up=True)
    assert outline(library, trees)[1:] == [("Week 2", [2, 3]), (WAITING, [4])]
    reading_lists.nudge(library, trees, [entry], up=False)
    reading_lists.nudge(library, trees, weeks[1:], up=False)
    assert outline(library, trees)[1:] == [("Week 2", [2]), (WAITING, [3, 4])]


def test_a_section_that_is_gone_takes_no_papers(library, trees, weeks):
    reading_lists.remove(library, trees, [], weeks[:1])
    with pytest.raises(NotFoundError, match="no longer exists"):
        reading_lists.add(library, trees, [7], section=weeks[0])
    with pytest.raises(InputError, match="Choose another name"):
        reading_lists.rename_section(library, weeks[1], "not placed  yet")
    assert outline(library, trees) == [("Week 2", [2]), (WAITING, [1, 3, 4])]


@pytest.mark.parametrize(("keep", "other"), [(3, 1), (1, 3)])
def test_a_merged_paper_keeps_the_section_that_either_had(library, trees, weeks, keep, other):
    with library.store.write("Merge") as db:
        merge_into(db, keep, other)
    assert outline(library, trees) == [("Week 1", [keep]), ("Week 2", [2]), (WAITING, [4])]


def test_an_archive_keeps_the_waiting_papers(library, trees, weeks, tmp_path):
    backups.write_archive(library, archive := tmp_path / "archive.json")
    backups.restore(path := tmp_path / "restored.longlist", archive)
    with Library(path) as restored:
        assert outline(restored, trees) == outline(library, trees)


@pytest.mark.parametrize(
    "format", [each for each in ExportFormat if each not in ("ics", "references", "list")]
)  # those have no heading for the waiting papers
def test_every_format_exports_one_section_and_tells_waiting_papers_apart(library, trees, weeks, format):
    def exported(choice):
        return exporter.preview(library, choice, format, format.defaults).text

    whole = exported(Selection("", trees))
    waiting = "Further papers" if format in ("html", "docx", "rich-text") else WAITING
    assert waiting in whole[whole.index("Week 2") :]
    week = reading_lists.find_section(library, found := reading_lists.load(library, trees), "week 2")
    part = exported(Selection.of_section(found, week))
    assert [name for name in TREES if name in part] == ["Birch"]
    assert "Week 2" in part and "Week 1" not in part and waiting not in part


def test_the_commands_take_a_section(library, trees, weeks, cli, tmp_path):
    assert WAITING in cli("list", "add", "Trees", 5).err
    cli("list", "add", "Trees", 6, 4, "--section", "Week 1")
    assert [paper["id"] for paper in cli("list", "show", "Trees", "--json").json] == [1, 6, 4, 2, 3, 5]
    export = "export", "--list", "Trees", "--format"
    assert cli(*export, "bibtex", "--section", "Week 1", "--json").json["papers"] == 3
    assert cli(*export, "bibtex", "--section", WAITING, "--json").json["papers"] == 2
    assert "It has “Week 1”, “Week 2”" in cli(*export, "bibtex", "--section", "Week 9").err
    assert cli(*export, "bibtex", "--section", "Week 1", "--link", "-o", tmp_path / "a.bib").status == 2
    assert cli("export", "--query", "", "--format", "bibtex", "--section", "Week 1").status == 2
    cli(*export, "obsidian", "-o", vault := tmp_path / "vault")
    index = (vault / "Trees.md").read_text(encoding="utf-8")
    cli(*export, "obsidian", "-o", vault, "--section", "Week 2")
    assert (vault / "Trees.md").read_text(encoding="utf-8") == index and "Birch" in (
        vault / "Trees – Week 2.md"
    ).read_text(encoding="utf-8")
    reading_lists.rename_section(library, weeks[1], "Week 1")
    assert "Several sections" in cli(*export, "bibtex", "--section", "Week 1").err


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ([], "Week 1"),
        (["Week 1: Attacks"], "Week 2"),
        (["Week 3", "Week 1", "Extras"], "Week 4"),
        (["Week 1", "Sitzung 09"], "Sitzung 10"),
        (["Day 01"], "Day 02"),
    ],
)
def test_the_next_name_counts_on(names, expected):
    assert next_section_name(names) == expected


def test_a_series_of_names():
    assert section_series("Week 9: Moss", 3) == ["Week 9: Moss", "Week 10", "Week 11"]
    assert (section_series("Part", 2), section_series("Part", 1)) == (["Part 1", "Part 2"], ["Part"])


class Sketch:
    """The same edits on plain lists: `held` has the papers under each heading, in order."""

    def __init__(self, library, list_id, chance):
        self.library, self.list_id, self.chance = library, list_id, chance
        self.held = {None: [1, 2, 3, 4], UNPLACED: []}

    @property
    def sections(self):
        return list(self.held)[1:-1]

    @property
    def papers(self):
        return [paper for papers in self.held.values() for paper in papers]

    def some(self, among):
        return self.chance.sample(list(among), min(self.chance.randint(1, 3), len(among)))

    def take_out(self, papers):
        self.held = {key: [each for each in held if each not in papers] for key, held in self.held.items()}

    def heading_of(self, paper):
        return next(key for key, held in self.held.items() if paper in held)

    def put_headings(self, new, before):
        items = [item for item in self.held.items() if item[0] not in new]
        at = [key for key, _ in items].index(before)
        self.held = dict([*items[:at], *new.items(), *items[at:]])

    def add(self):
        papers = self.some(range(1, 9))
        reading_lists.add(self.library, self.list_id, papers)
        self.held[UNPLACED] += [paper for paper in papers if paper not in self.papers]

    def add_to_section(self):
        papers, section = self.some(range(1, 9)), self.chance.choice([*self.sections, UNPLACED])
        reading_lists.move_to_section(self.library, self.list_id, papers, section)
        self.take_out(papers)
        self.held[section] += papers

    def add_sections(self):
        if not self.sections:
            self.held = {None: [], UNPLACED: self.papers}
        made = reading_lists.add_sections(self.library, self.list_id, self.some("ABC"))
        self.put_headings({section: [] for section in made}, UNPLACED)

    def start_section(self):
        for paper in self.some(self.papers)[:1]:
            made = reading_lists.add_section(self.library, self.list_id, "S", self.entry(paper))
            heading, headings = self.heading_of(paper), [*self.held, UNPLACED]
            taken = self.held[heading][self.held[heading].index(paper) :]
            self.take_out(taken)
            self.put_headings({made: taken}, headings[headings.index(heading) + 1])

    def move(self):
        if len(self.papers) > 1:
            before = self.chance.choice(self.papers)
            papers = self.some([paper for paper in self.papers if paper != before])
            reading_lists.move(self.library, self.list_id, list(map(self.entry, papers)), self.entry(before))
            self.take_out(papers)
            held = self.held[self.heading_of(before)]
            held[held.index(before) : held.index(before)] = papers

    def move_sections(self):
        chosen = self.some(self.sections)
        before = self.chance.choice([*(each for each in self.sections if each not in chosen), UNPLACED])
        reading_lists.move_sections(self.library, self.list_id, chosen, before)
        self.put_headings({key: held for key, held in self.held.items() if key in chosen}, before)

    def remove(self):
        papers, sections = self.some(self.papers)[1:], self.some(self.sections)
        reading_lists.remove(self.library, self.list_id, papers, sections)
        self.take_out(papers)
        freed = [paper for key in self.sections if key in sections for paper in self.held.pop(key)]
        self.held[UNPLACED][:0] = freed

    def entry(self, paper):
        return entry_of(self.library, self.list_id, paper)

    def step(self):
        edits = self.add, self.add_to_section, self.add_sections, self.start_section, self.move
        self.chance.choice([*edits, self.move_sections, self.remove, self.remove])()
        if not self.sections:
            self.held = {None: self.papers, UNPLACED: []}


@pytest.mark.parametrize("seed", range(6))
def test_any_edits_keep_the_order_of_a_plain_model_and_can_be_undone(library, trees, seed):
    sketch, earlier = Sketch(library, trees, random.Random(seed)), []
    for _ in range(60):
        before, revision = outline(library, trees), browsing.revision(library)
        sketch.step()
        if browsing.revision(library) != revision:
            earlier.append(before)
        found = [
            (each.heading, [e.paper for e in each.entries]) for each in reading_lists.groups(library, trees)
        ]
        assert found == [(key, held) for key, held in sketch.held.items() if held or key in sketch.sections]
        searched = queries.search(library, "", Scope(Shelf.LIST, trees), Order.NATURAL).ids
        assert list(searched) == reading_lists.paper_ids(library, trees) == sketch.papers
    for expected in reversed(earlier):
        history.undo(library)
        assert outline(library, trees) == expected


def test_unplaced_papers_are_stored_after_a_new_section(library, trees, weeks):
    reading_lists.add_sections(library, trees, ["Week 3"])
    stored = [entry.paper or entry.text for entry in reading_lists.entries(library, trees)]
    assert stored == ["Week 1", 1, "Week 2", 2, "Week 3", 3, 4]


@pytest.mark.parametrize(
    ("trashed", "moved", "up", "expected"), [(5, 1, False, [[5], [1, 2, 6]]), (2, 6, True, [[1, 5, 6], [2]])]
)
def test_a_trashed_paper_keeps_its_section_when_another_steps_past(
    library, trees, weeks, trashed, moved, up, expected
):
    for paper, week in zip((5, 6), weeks, strict=True):
        reading_lists.add(library, trees, [paper], section=week)
    marking.trash(library, [trashed])
    (entry,) = (each.id for each in reading_lists.entries(library, trees) if each.paper == moved)
    reading_lists.nudge(library, trees, [entry], up=up)
    marking.put_back(library, [trashed])
    assert [sorted(papers) for _, papers in outline(library, trees)[:2]] == expected


@pytest.mark.parametrize(("keep", "other"), [(1, 5), (5, 1)])
def test_a_remark_from_triage_joins_the_entry_of_the_paper_it_is_merged_with(library, trees, keep, other):
    reading_lists.set_remark(library, trees, 1, "Ana presents")
    early_remarks.set_remark(library, trees, 5, "If there is time")
    with library.store.write("Merge") as db:
        merge_into(db, keep, other)
    assert reading_lists.entries(library, trees)[0].text == "Ana presents; If there is time"
    assert early_remarks.text(library, trees, keep) == ""
