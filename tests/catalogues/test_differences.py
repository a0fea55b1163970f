from longlist.catalogues.differences import differences


def marked(one, other):
    sides = zip((one, other), differences(one, other), strict=True)
    return [[text[start:end] for start, end in spans] for text, spans in sides]


def test_changed_added_and_removed_words_are_marked():
    assert marked("We grow moss on 12 old rocks.", "We grow green moss on 40 rocks. Code follows.") == [
        ["12 old"],
        ["green", "40", "Code follows"],
    ]


def test_case_and_punctuation_are_no_difference():
    assert marked("Moss, fern; rock.", "moss fern rock") == [[], []]


def test_against_nothing_everything_differs():
    assert marked("", "Moss grows") == [[], ["Moss grows"]]
