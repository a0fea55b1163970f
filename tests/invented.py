"""Puts invented papers into a library."""

from longlist.library.importing import importer
from longlist.model.author import Author
from longlist.model.citation import Citation
from longlist.model.record import Record
from longlist.storage.values import column


def record(title="", abstract="", authors=(), **fields):
    """`authors` are "Given Family"; other keywords are fields of Record or of Citation."""
    of_record = Record.__dataclass_fields__.keys() - (set() if "lists" in fields else {"section"})
    own = {name: fields.pop(name) for name in list(fields) if name in of_record}
    people = tuple(Author(name.split()[-1], " ".join(name.split()[:-1])) for name in authors)
    return Record(Citation(title=title, authors=people, **fields), abstract, **own)


def add(library, *records, file="invented.txt"):
    """Import records, or bare abstracts given as text, and return the id that each has."""
    records = [record(abstract=each) if isinstance(each, str) else each for each in records]
    report = importer.import_records(library, file, [(file, records)])
    with library.store.read() as db:
        return column(db, "SELECT paper FROM sources WHERE import = ? ORDER BY id", report.import_id)
