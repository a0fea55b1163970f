"""What the monkey and the commands beside it can bring about, as facts such as "tag 3 moss"."""

from collections import Counter

from longlist.library.organising import reading_lists
from longlist.library.searching import browsing, queries
from tests import toy_catalogue as toy
from tests.plain_search import search_plainly

PAPERS = 40
IDENTIFIED = 20  # of the first papers
COMMANDS_PAPERS = range(2, PAPERS, 4)  # `note --set` replaces a note, so the window leaves these alone
_IN_A_DUMP = 35


def write_dump(folder, name):
    abstracts = [f"{name} {toy.abstract(f'{name} {number}')}" for number in range(_IN_A_DUMP)]
    (path := folder / f"{name}.txt").write_text(toy.dump(*abstracts), encoding="utf-8")
    return path


def facts_in(library):
    """Fails on what no order of events can explain: a doubled word, half an import or half an export."""
    papers = browsing.load(library, range(1, 100_000))
    facts = [f"note {paper.id} {word}" for paper in papers for word in paper.note.split()]
    facts += [f"tag {paper.id} {tag.name}" for paper in papers for tag in paper.tags]
    facts += [f"star {paper.id}" for paper in papers if paper.starred]
    facts += [f"trash {paper.id}" for paper in papers if paper.trashed]
    for each in reading_lists.everything(library):
        facts += [f"list {paper} {each.name}" for paper in reading_lists.paper_ids(library, each.id)]
        for entry in reading_lists.entries(library, each.id):
            facts += [f"presenter {entry.presenter}"] if entry.presenter else []
            facts += [f"cell {cell}" for cell in entry.cells.values()]
    assert [paper.abstract for paper in papers[:PAPERS]] == list(map(toy.abstract, range(PAPERS)))
    for name, size in Counter(paper.abstract.split()[0] for paper in papers[PAPERS:]).items():
        assert size == _IN_A_DUMP
        facts.append(f"import {name}")
    if titled := sum(not paper.title_is_guess for paper in papers):
        assert titled == IDENTIFIED
        facts.append("identified")
    for file in library.path.parent.glob("*.bib"):
        assert file.read_text(encoding="utf-8").endswith("}\n")
        facts.append(f"export {file.stem}")
    assert len(facts) == len(set(facts))
    for query in ("note:w*", toy.abstract(3).split()[1]):
        assert sorted(queries.search(library, query).ids) == search_plainly(library, query)
    return set(facts)
