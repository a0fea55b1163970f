from dataclasses import replace
from datetime import date

import yaml

from longlist.formats.obsidian.writer import write_folder
from longlist.model.export import Contents, ExportedPaper, ExportOptions, Section
from longlist.model.list_column import ListColumn
from longlist.model.reading_list import Priority
from tests.formats.invented import EVERYTHING, listed, paper
from tests.formats.planned import reading_group

NOTE = "sample2031moss1.md"


def properties(vault):
    return yaml.safe_load((vault / NOTE).read_text("utf-8").split("---\n")[1])


def files(vault):
    return {path.name: path.read_bytes() for path in vault.iterdir()}


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def test_the_plan_is_updated_and_what_the_user_wrote_stays(tmp_path):
    write_folder(tmp_path, reading_group(), EVERYTHING)
    wanted = {
        "title": "Moss Grows on $n$ Stones",
        "section_date": "2031-03-12",
        "presenter": "Ida",
        "priority": "required",
        "accuracy": -86.25,
        "code_released": True,
        "column_title": "Not the title",
    }
    assert wanted.items() <= properties(tmp_path).items()
    index = tmp_path / "Moss group.md"
    edit(index, "12 March 2031\n", "12 March 2031\n\nI bring cake.\n")
    edit(tmp_path / NOTE, 'dataset: "Stones, wet"', "dataset: mine")

    later = reading_group(presenter="Tom", cells={"d": "Fronds", "a": "1e3"})
    moved = replace(later.sections[0], date=date(2031, 4, 2))
    assert not write_folder(tmp_path, replace(later, sections=(moved, later.sections[1])), EVERYTHING)
    found = properties(tmp_path)
    assert (found["section_date"], found["presenter"], found["dataset"]) == ("2031-04-02", "Tom", "mine")
    assert "code_released" not in found
    text = index.read_text("utf-8")
    assert "## Week 1\n\n**Date:** 2 April 2031\n\nI bring cake.\n" in text
    assert "\t- **Required** · **Presenter:** Tom\n\t- Skip the proofs\n\t- **Dataset:** Fronds\n" in text
    assert "12 March" not in text


def test_a_comment_moves_with_its_paper_though_many_have_the_same_line_under_them(tmp_path):
    def export(order):
        items = tuple(ExportedPaper(paper(id), priority=Priority.REQUIRED) for id in order)
        write_folder(vault, Contents("Moss", (Section("", items),)), EVERYTHING)

    for number, order in enumerate(((1, 3, 2, 4), (2, 1, 3, 4), (4, 3, 2, 1), (3, 4, 1, 2))):
        vault = tmp_path / str(number)
        export((1, 2, 3, 4))
        edit(vault / "Moss.md", "\n3. ", "\n\t- Mine\n3. ")
        export(order)
        text = (vault / "Moss.md").read_text("utf-8")
        assert "Toy Paper 2]]\n\t- **Required**\n\t- Mine\n" in text
        assert text.count("Required") == 4


def test_a_shared_note_keeps_the_first_lists_plan_until_that_list_drops_the_paper(tmp_path):
    first = reading_group()
    second = replace(reading_group(presenter="Zoë", cells={}), title="Other", identity="library 2")
    plain = listed(first.papers[0], title="Plain")
    exports = (first, EVERYTHING), (second, ExportOptions(tags=False)), (plain, EVERYTHING)
    for contents, options in exports:
        write_folder(tmp_path, contents, options)
    settled = files(tmp_path)
    for contents, options in exports:
        write_folder(tmp_path, contents, options)
        assert files(tmp_path) == settled
    assert properties(tmp_path)["presenter"] == "Ida"
    assert "Zoë" in (tmp_path / "Other.md").read_text("utf-8")

    week = replace(reading_group(presenter="Tom"), title="Week", identity="library 1 7")
    write_folder(tmp_path, week, EVERYTHING)
    assert properties(tmp_path)["presenter"] == "Tom"
    (tmp_path / "Week.md").unlink()
    write_folder(tmp_path, replace(first, sections=first.sections[1:]), EVERYTHING)
    write_folder(tmp_path, second, EVERYTHING)
    assert (properties(tmp_path)["presenter"], "dataset" in properties(tmp_path)) == ("Zoë", False)


def test_any_name_of_a_column_gives_a_property_of_its_own(tmp_path):
    names = "a: b", "A b", "#", "yes", "2031", "tags", "Größe"
    contents = reading_group(cells={name: name for name in names})
    write_folder(
        tmp_path, replace(contents, columns=tuple(ListColumn(one, one) for one in names)), EVERYTHING
    )
    found = properties(tmp_path)
    keys = "a_b", "a_b_2", "column", "column_yes", "column_2031", "column_tags", "größe"
    assert tuple(found[key] for key in keys) == names
