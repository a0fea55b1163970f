"""People with a library each, who keep one list by list files."""

import datetime
import json
import tempfile
from functools import cache
from pathlib import Path

from longlist.formats.registry import ExportFormat
from longlist.library import Library
from longlist.library.exporting import exporter, linking
from longlist.library.importing import importer
from longlist.library.organising import own_columns, planning, reading_lists
from longlist.model.export import Selection
from longlist.model.list_column import ColumnKind
from longlist.model.reading_list import Priority
from tests.invented import add, record

FORMAT = ExportFormat.LIST_FILE
PLANTS = ("Moss", "Fern", "Reed", "Lichen", "Clover", "Sedge", "Heather", "Thistle")


def paper(plant, **fields):
    abstract = f"We count {plant.lower()} on {len(plant)} roofs, and find that {plant.lower()} likes rain."
    usual = {"abstract": abstract, "authors": [f"Ida {plant}son"], "venue": "ToyConf", "year": 2031}
    return record(plant, **usual | fields)


class Person:
    def __init__(self, library):
        self.library, self.sent = library, 0

    @property
    def list(self):
        return reading_lists.everything(self.library)[0].id

    def do(self, work, *arguments, **options):
        return work(self.library, self.list, *arguments, **options)

    def plan_seminar(self):
        """Week 1 has Moss and Fern, Week 2 has Reed, and Lichen is not placed yet."""
        moss, fern, reed, _ = papers = add(self.library, *map(paper, PLANTS[:4]))
        reading_lists.create(self.library, "Seminar", papers)
        self.do(reading_lists.describe, "Six weeks")
        week = self.do(reading_lists.move_to_section, [moss, fern], "Week 1")
        self.do(reading_lists.move_to_section, [reed], "Week 2")
        self.do(planning.plan_section, week, datetime.date(2031, 3, 12), "Counting")
        self.do(planning.set_presenter, [moss], "Tom")
        self.do(planning.set_priority, [moss], Priority.REQUIRED)
        self.do(reading_lists.set_remark, moss, "Start here")
        habitat = self.do(own_columns.add_column, "Habitat", ColumnKind.CHOICE, ["Bog", "Roof"])
        self.do(own_columns.set_cell, [moss], habitat.uid, "Roof")

    def add(self, plant, section=None, **fields):
        (new,) = add(self.library, paper(plant, **fields))
        self.do(reading_lists.add, [new], section=section and self.section(section))
        return new

    def contents(self):
        return exporter.gather(self.library, Selection("", self.list))

    def item(self, title):
        return next(item for _, item in self.contents().items() if item.paper.citation.title == title)

    def id(self, title):
        return self.item(title).paper.id

    def section(self, name):
        return next(one.id for one in self.do(reading_lists.sections) if one.text == name)

    def remark(self, title, text):
        self.do(reading_lists.set_remark, self.id(title), text)

    def outline(self):
        return {
            one.name: [item.paper.citation.title for item in one.items] for one in self.contents().sections
        }

    def whole(self):
        """All that a list file holds, but for the keys."""
        contents = self.contents()
        names = {column.uid: column.name for column in contents.columns}
        return [
            (
                contents.title,
                contents.description,
                [(one.name, one.kind, one.choices) for one in contents.columns],
            ),
            *((one.name, one.date, one.description, len(one.items)) for one in contents.sections),
            *(
                (
                    *(item.paper.citation, item.paper.title_is_guess, item.paper.abstract),
                    *(item.remark, item.presenter, item.priority),
                    {names[uid]: cell for uid, cell in item.cells.items()},
                )
                for _, item in contents.items()
            ),
        ]

    def send(self, choice=None, **switches):
        self.sent += 1
        path = self.library.path.with_name(f"{self.library.path.stem}-{self.sent}.llist")
        choice = choice or Selection("", self.list)
        exporter.to_path(self.library, choice, FORMAT, FORMAT.defaults.switched(switches), path)
        return path

    def take(self, path):
        report = importer.import_files(self.library, [path])
        assert not report.problems
        return report.merges[0]

    def link(self, path, **switches):
        return self.do(linking.link, FORMAT, FORMAT.defaults.switched(switches), path)

    def refresh(self):
        return linking.refresh(self.library)[0]


@cache
def first_libraries():
    """The files of Ida, and of somebody who has her list. Undo cannot take the list itself away."""
    with tempfile.TemporaryDirectory() as folder:
        paths = Path(folder, "ida.longlist"), Path(folder, "tom.longlist")
        with Library(paths[0]) as hers, Library(paths[1]) as his:
            Person(hers).plan_seminar()
            Person(his).take(Person(hers).send())
            for library in (hers, his):
                with library.store.housekeeping() as db:
                    db.execute("DELETE FROM steps")
                    db.execute("DELETE FROM journal")
        return [path.read_bytes() for path in paths]


def swap(first, second):
    """Both at once."""
    files = first.send(), second.send()
    return first.take(files[1]), second.take(files[0])


def edit_by_hand(path, change):
    document = json.loads(path.read_text(encoding="utf-8"))
    change(document)
    path.write_text(json.dumps(document, indent=4), encoding="utf-8")
    return path
