"""Generated citation keys."""

import pytest

from longlist.library.organising import editing
from longlist.model.author import Author
from longlist.model.citation import Citation
from longlist.storage import keys
from longlist.text.keys import suggest_key


@pytest.mark.parametrize(
    ("title", "key"),
    [
        ("Do as I do (Safely): Moss", "sample2031safely"),
        ("$k$ Nearest Ferns", "sample2031nearest"),
        ("Q-learning for Moss", "sample2031qlearning"),
        ("R: A Language", "sample2031r"),
    ],
)
def test_a_key_takes_a_single_letter_only_for_want_of_a_word(title, key):
    assert suggest_key(Citation(title, (Author("Sample", "Ida"),), year=2031)) == key


def test_a_key_from_an_earlier_rule_outlasts_an_edit_and_a_second_import(cli, library, tmp_path):
    file = tmp_path / "papers.csv"
    file.write_text("Title,Authors,Year\nI Count Moss,Ida Sample,2031\n", encoding="utf-8")
    cli("import", file)
    with library.store.write("As an earlier release") as db:
        keys.assign(db, 1, "sample2031i", keys.Origin.GENERATED)
    editing.edit(library, 1, {"volume": "7"})
    cli("import", file)
    assert "{sample2031i," in cli("export", "--query", "moss", "--format", "bibtex").out
