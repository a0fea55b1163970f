"""Fuzzes list files: `python -m tests.fuzzing.list_file -max_total_time=120` (needs Atheris).

Each input changes a few values of a sound file. What is still accepted must import, and only once.
"""

import json
import os
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["longlist.formats.list_file", "longlist.library.sharing"]):
    from longlist.formats.list_file import reader, writer
    from longlist.library.sharing import list_files

from longlist.library import Library
from longlist.library.organising import history
from longlist.model.errors import InputError
from tests.library.sharing.people import Person

VALUES = (
    None,
    True,
    0,
    -1.5,
    "",
    " ",
    "\0\ud800",
    "2031",
    "0" * 32,
    "a" * 14,
    "../x",
    [],
    [[]],
    [""],
    {},
    {"": 1},
)


def places_in(value):
    """Each container in the document, with each of its keys."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places_in(value[key])


def try_one(data):
    document = json.loads(SOUND)
    for start in range(0, min(len(data), 20) - 3, 4):
        places = list(places_in(document))
        holder, key = places[int.from_bytes(data[start : start + 2]) % len(places)]
        other, other_key = places[data[start + 3] % len(places)]
        match data[start + 2] % 4:
            case 0:
                del holder[key]
            case 1:
                holder[key] = json.loads(json.dumps(VALUES[data[start + 3] % len(VALUES)]))
            case 2:
                holder[key] = json.loads(json.dumps(other[other_key]))
            case 3 if isinstance(holder, dict):
                holder[str(other_key)] = holder.pop(key)
    try:
        file = reader.parse(json.dumps(document))
    except InputError:
        return
    reader.parse(writer.text_of(file))
    merge = list_files.take(OWNER.library, file, "fuzzed.llist")
    assert list_files.preview(OWNER.library, file).is_empty
    reader.parse(OWNER.send().read_text(encoding="utf-8"))
    OWNER.sent = 0
    if not merge.is_empty:
        history.undo(OWNER.library)
    with OWNER.library.store.housekeeping() as db:
        db.execute("UPDATE shared_lists SET ledger = ?", [LEDGER])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LONGLIST_HOME"] = folder
        OWNER = Person(Library(Path(folder, "fuzzed.longlist")))
        OWNER.plan_seminar()
        SOUND = OWNER.send().read_text(encoding="utf-8")
        with OWNER.library.store.read() as db:
            [(LEDGER,)] = db.execute("SELECT ledger FROM shared_lists")
        atheris.Setup(sys.argv, try_one)
        atheris.Fuzz()
