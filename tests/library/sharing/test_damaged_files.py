"""A list file that cannot be trusted whole changes nothing."""

import json

from longlist.library.importing import importer
from tests import furnished
from tests.library.sharing.people import edit_by_hand

ID = "0" * 32


def test_each_fault_is_named_and_nothing_changes(ida, tom):
    tom.add("Clover")
    path = tom.send()
    text = path.read_text(encoding="utf-8")
    document = json.loads(text)

    def changed(**parts):
        return json.dumps(document | parts)

    def with_paper(**fields):
        return changed(unplaced=[{"id": ID, **fields}])

    faults = {
        "newer Longlist": changed(version=2),
        "which version": changed(version=[1]),
        "not a list file": "[]",
        "is empty": "",
        "cut short": text[: len(text) // 2],
        "conflict markers": text.replace('  "name"', '<<<<<<< HEAD\n  "name"', 1),
        "not valid JSON": text.replace('"Seminar",', '"Seminar"'),
        "nested too deeply": '{"format": "longlist-list", "papers": ' + "[" * 200_000,
        "“name” twice": text.replace('"name"', '"name": "A", "name"', 1),
        "The list: “id”": changed(id="../../x"),
        "must be an array": changed(sections={"a": 1}),
        "Paper 5: Another paper has the same id": changed(unplaced=[{"id": ID}, {"id": ID}]),
        "“remark” must be text": with_paper(remark=["x"]),
        "required, optional": with_paper(priority="urgent"),
        '["Family", "Given"]': with_paper(record={"authors": ["Ida Sample"]}),
        "must be a date": with_paper(record={"date": "soon"}),
        "no such column": with_paper(cells={"Colour": "red"}),
        "limit of 5,000": with_paper(title="x" * 5001),
        "must be a day": changed(sections=[{"name": "Week", "date": "2031-02-30"}]),
        "200 columns": changed(columns=[{"name": str(number)} for number in range(201)]),
        "The history": changed(history={"list": {"name": ["x"]}}),
        "Save it as UTF-8": text.replace("Seminar", "Séminaire à l’été").encode("cp1252"),
    }
    before = furnished.contents(ida.library)
    for reason, damaged in faults.items():
        path.write_bytes(damaged if isinstance(damaged, bytes) else damaged.encode())
        (problem,) = importer.import_files(ida.library, [path]).problems
        assert reason in problem.message
    assert furnished.contents(ida.library) == before


def test_pasted_with_a_fence_or_a_comment_it_is_still_a_list_file(ida, tom):
    tom.remark("Moss", "His")
    text = tom.send().read_text(encoding="utf-8")
    assert "not valid JSON" in importer.import_text(ida.library, f"// From Tom\n{text}").problems[0].message
    importer.import_text(ida.library, f"```json\n{text}```\n")
    assert ida.item("Moss").remark == "His"


def test_a_records_spelling_cannot_bring_commands_into_an_export(ida, cli):
    records = [
        {"as_written": {"bibtex:@": r"misc{x}\input{y}", "bibtex:title": r"Yew 0\input{}", "csl:type": "{"}},
        {"as_written": {"bibtex:@": "preamble"}},
        {"other:eprint": "y", "as_written": {"bibtex:eprint": r"\input{y}"}},
        {"subjects": "y", "as_written": {"bibtex:subjects": r"\input{y}"}},
        {"doi": r"10.1/x\inputy", "as_written": {"bibtex:doi": r"10.1/x\input{y}"}},
    ]
    papers = [{"title": f"Yew {number}", "record": record} for number, record in enumerate(records)]
    ida.take(edit_by_hand(ida.send(), lambda file: file["unplaced"].extend(papers)))
    for format in ("bibtex", "csl-json"):
        exported = cli("export", "--list", "Seminar", "--format", format).out
        assert all(paper["title"] in exported for paper in papers)
        assert "\\input{" not in exported
        assert "@preamble" not in exported


def test_choices_typed_by_hand_are_tidied(ida):
    ida.take(
        edit_by_hand(ida.send(), lambda file: file["columns"][0]["choices"].extend([" ", "Roof", "Sea"]))
    )
    assert ida.contents().columns[0].choices == ("Bog", "Roof", "Sea")
