import pytest

from longlist.text.anchors import whole_words


@pytest.mark.parametrize(
    ("selected", "snapped"),
    [
        ("Moss gr[ows on sha]ded stones", "grows on shaded"),
        ("Moss[ grows ]on", "grows"),
        ("it [grows.] Ferns", "grows."),
        ("the mo[del]’s 86.5%", "model’s"),
        ("the model’s 86.[5%] gain", "86.5%"),
        ("fine-tu[ni]ng", "tuning"),
        ("a Mate\u0301[rn] kernel", "Mate\u0301rn"),
        ("苔は[石の]上に", "石の"),
        ("Moss[ ]grows", ""),
    ],
)
def test_a_selection_grows_to_whole_words(selected, snapped):
    text = selected.replace("[", "").replace("]", "")
    start, end = whole_words(text, selected.index("["), selected.index("]") - 1)
    assert text[start:end] == snapped
