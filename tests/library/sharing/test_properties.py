"""What holds for any edits and any order of sending. LONGLIST_EXAMPLES asks for more examples."""

import datetime
import os
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from longlist.library import Library
from longlist.library.duplicates import pairs
from longlist.library.organising import editing, history, marking, own_columns, planning, reading_lists
from longlist.model.errors import LonglistError
from longlist.model.reading_list import UNPLACED, Priority
from tests.library.sharing.people import PLANTS, Person, first_libraries, swap

# An example takes too long to be shrunk.
EXAMPLES = settings(max_examples=int(os.environ.get("LONGLIST_EXAMPLES", "4")), phases=[Phase.generate])
WRITING = ("remark", "presenter", "cell", "describe", "plan")
KEEPING = (*WRITING, "add", "move", "section", "move section", "column", "priority", "record", "rename")
ALL = (*KEEPING, "remove", "remove section", "remove column", "trash", "undo", "duplicates", "clear")
WORDS = (f"word{number}x" for number in count())


def edits(kinds, most=6):
    return st.lists(st.tuples(st.sampled_from(kinds), st.integers(0, 7), st.integers(0, 7)), max_size=most)


@contextmanager
def people(number):
    """A third has a copy of the second's library."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        paths = [Path(folder, f"{place}.longlist") for place in range(number)]
        for place, path in enumerate(paths):
            path.write_bytes(first_libraries()[bool(place)])
        yield [Person(stack.enter_context(Library(path))) for path in paths]


def make(person, kind, first, second):
    def pick(choices, number=first):
        return choices[number % len(choices)]

    do, library, word = person.do, person.library, next(WORDS)
    papers, columns = do(reading_lists.paper_ids), do(own_columns.columns)
    rows, sections = (
        [one.id for one in do(reading_lists.entries)],
        [one.id for one in do(reading_lists.sections)],
    )
    texts = [one.uid for one in columns if one.kind == "text"]
    day = datetime.date(2031, 5, 1 + second)
    with suppress(ZeroDivisionError, LonglistError):  # there is nothing to pick, or the edit is refused
        {
            "remark": lambda: do(reading_lists.set_remark, pick(papers), word),
            "clear": lambda: do(reading_lists.set_remark, pick(papers), ""),
            "presenter": lambda: do(planning.set_presenter, [pick(papers)], word),
            "priority": lambda: do(planning.set_priority, [pick(papers)], pick(list(Priority), second)),
            "cell": lambda: do(
                own_columns.set_cell,
                [pick(papers)],
                pick(texts, second) if texts else do(own_columns.add_column, "Data").uid,
                word,
            ),
            "describe": lambda: do(reading_lists.describe, word),
            "plan": lambda: do(planning.plan_section, pick(sections), day, word),
            "rename": lambda: reading_lists.rename_section(library, pick(sections), word),
            "record": lambda: editing.edit(library, pick(papers), {pick(("volume", "issue"), second): word}),
            "add": lambda: person.add(PLANTS[first]),
            "move": lambda: do(reading_lists.move, [pick(rows)], pick([*rows, None], second)),
            "section": lambda: do(reading_lists.add_section, f"Week {first}", pick([*rows, None], second)),
            "move section": lambda: do(
                reading_lists.move_sections, [pick(sections)], pick([*sections, UNPLACED], second)
            ),
            "column": lambda: do(own_columns.add_column, f"Column {first % 2}"),
            "remove": lambda: do(reading_lists.remove, [pick(papers)]),
            "remove section": lambda: do(reading_lists.remove, [], [pick(sections)]),
            "remove column": lambda: do(own_columns.delete_column, pick(columns).uid),
            "trash": lambda: marking.trash(library, [pick(papers)]),
            "duplicates": lambda: pairs.merge(library, [pairs.Pair(pick(papers), pick(papers, second), "")]),
            "undo": lambda: history.undo(library),
        }[kind]()


def make_all(person, chosen):
    for edit in chosen:
        make(person, *edit)


def entries(person):
    """The list without the records, in which a library may keep what it had before."""
    return [row[2:] if len(row) == 7 else row for row in person.whole()]


@EXAMPLES
@given(st.lists(st.tuples(edits(ALL[:-2]), edits(ALL[:-2]), st.booleans()), min_size=1, max_size=3))
def test_two_who_swap_files_have_one_list_and_twice_is_the_same_as_once(rounds):
    with people(2) as (ida, tom):
        files = []
        for hers, his, at_once in rounds:
            make_all(ida, hers)
            make_all(tom, his)
            files += [ida.send()]
            if at_once:
                files += [tom.send()]
            tom.take(files[-1 - at_once])
            files += [] if at_once else [tom.send()]
            ida.take(files[-1])
            assert entries(ida) == entries(tom)
            for person in (ida, tom):
                before = person.whole()
                assert all(person.take(file).is_empty for file in files[-2:])
                assert person.whole() == before


@EXAMPLES
@given(st.lists(st.tuples(st.integers(0, 2), edits(ALL, 4), st.integers(0, 20)), max_size=8))
def test_three_who_send_in_any_order_end_with_one_list(turns):
    with people(3) as group:
        files = []
        for number, chosen, read in turns:
            make_all(group[number], chosen)
            files.append(group[number].send())
            group[number].take(files[read % len(files)])
        for _ in range(2):
            for giver, taker in ((0, 1), (1, 2), (2, 0)):
                group[taker].take(group[giver].send())
        assert all(merge.is_empty for merge in swap(group[0], group[2]))
        assert group[0].send().read_bytes() == group[1].send().read_bytes() == group[2].send().read_bytes()
        assert len({len(person.whole()) for person in group}) == 1


@EXAMPLES
@given(edits((*KEEPING, *WRITING), 8), edits((*ALL[:-3], *WRITING), 8))
def test_no_typed_text_is_lost(hers, his):
    def words(person):
        text = str([row[3:] if len(row) == 7 else row for row in person.whole()])
        return {f"word{part.partition('x')[0]}x" for part in text.split("word")[1:]}

    with people(2) as (ida, tom):
        make_all(ida, hers)
        make_all(tom, his)
        typed = words(ida) | words(tom)
        swap(ida, tom)
        assert words(ida) == words(tom) == typed
