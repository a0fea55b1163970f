"""The merge alone, without libraries, so that many more cases can be tried."""

import os

from hypothesis import given, settings
from hypothesis import strategies as st

from longlist.formats.list_file import history, reader, writer
from longlist.formats.list_file.content import COLUMNS, SECTIONS, UNPLACED, Kind, Row, digest, filled, kind_of
from longlist.formats.list_file.merging import merged
from longlist.formats.list_file.ordering import new_ranks
from longlist.formats.list_file.state import ListFile, content_of, stamped

EXAMPLES = settings(max_examples=int(os.environ.get("LONGLIST_EXAMPLES", "20")))
PAPERS = [Kind.PAPER.id(digest(number)) for number in range(4)]
START = stamped({"list": Row({"name": "Seminar"})} | {one: Row({}, UNPLACED) for one in PAPERS[:3]}, {})
VERBS = ("add", "section", "column", "remove", "move", "write", "write", "cell")
EDITS = st.lists(
    st.tuples(st.sampled_from(VERBS), st.integers(0, 9), st.integers(0, 9)), min_size=1, max_size=4
)


def edited(state, author, edits):
    for verb, first, second in edits:
        content = content_of(state)
        sections, columns, papers = (
            [one for one in content if kind_of(one) == kind]
            for kind in (Kind.SECTION, Kind.COLUMN, Kind.PAPER)
        )
        rows, word = [*sections, *columns, *papers], ("", "a", "b")[second % 3]
        place, row = [*sections, UNPLACED][second % (len(sections) + 1)], rows and rows[first % len(rows)]
        if verb == "add":
            content.setdefault(PAPERS[first % 4], Row({}, place))
        elif verb in ("section", "column"):
            new = Row({"name": f"Name {second % 2}"}, SECTIONS if verb == "section" else COLUMNS)
            content[Kind(verb).id(digest([author, sorted(state)]))] = new
        elif row and verb == "remove":
            del content[row]
        elif row and verb == "move":
            old = content.pop(row)
            content[row] = Row(old.fields, place if row in papers else old.within)
        elif row in papers:
            name = columns[0] if verb == "cell" and columns else "remark"
            content[row] = Row(filled(content[row].fields | {name: word}), content[row].within)
        elif row:
            content[row] = Row(content[row].fields | {"name": word or "c"}, content[row].within)
        state = stamped(content, state, author)
        state = stamped(content_of(state), state, author)  # as a library mends what a removal leaves
    return state


def through_a_file(state):
    file = reader.parse(writer.text_of(ListFile("0" * 32, state)))
    assert not file.is_edited
    return file.state


@EXAMPLES
@given(st.lists(st.tuples(st.integers(0, 2), EDITS, st.integers(0, 30)), min_size=3, max_size=10))
def test_the_order_of_merging_does_not_matter(turns):
    states, files = [START] * 3, [START]
    for person, edits, read in turns:
        ours, theirs = edited(states[person], str(person), edits), files[read % len(files)]
        files.append(through_a_file(ours))
        states[person] = both = merged(ours, theirs)[0]
        for again in (merged(theirs, ours), merged(both, theirs), merged(both, ours)):
            assert content_of(again[0]) == content_of(both)
            assert history.to_json(again[0]) == history.to_json(both)
    for _ in range(3):
        for giver, taker in ((0, 1), (1, 2), (2, 0)):
            states[taker] = merged(states[taker], states[giver])[0]
    assert len({writer.text_of(ListFile("", state)) for state in states}) == 1


@EXAMPLES
@given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30)), max_size=40))
def test_moving_one_row_changes_one_rank(moves):
    rows = list(map(str, range(8)))
    ranks = new_ranks(rows, {})
    for start, end in moves:
        rows.insert(end % 8, rows.pop(start % 8))
        changed = new_ranks(rows, ranks)
        assert len(changed) <= 1
        ranks |= changed
        assert sorted(rows, key=ranks.get) == rows
