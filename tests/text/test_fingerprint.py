"""Recognising a repeated abstract. All sentences are invented."""

import textwrap
import unicodedata
from hashlib import blake2b

import pytest

from longlist.text.fingerprint import fingerprint
from tests.text import promises

ABSTRACT = (
    r"We present {\scshape Moss}, a ``fine-grained'' Mat\'ern model -- **7\%** faster, with regret "
    r"$O(\sqrt{T} \log n)$ for $\alpha \in \mathbb{R}^2$. See [the code](https://example.org/moss-fern/a_b)."
)


@pytest.mark.parametrize(
    ("markup", "letters"),
    [
        ("Moss grows 7% a year.", "mossgrows7ayear"),
        (ABSTRACT, "wepresentmossafinegrainedmaternmodel7fasterwithregretotlognforar2seethecode"),
        ("Straße, Łódź, ﬁn", "strasselodzfin"),
        ("深度学习", "shenduxuexi"),
        ("Мох растёт", "mokhrastet"),
        ("βρύα", "vrya"),
        (r"$\frac{a}{b} \binom{n}{k} \KSD$ \cite{x1}", "abnchoosekksdx1"),
    ],
)
def test_stored_fingerprints_stay_valid(markup, letters):
    assert fingerprint(markup) == blake2b(letters.encode(), digest_size=16).hexdigest()


@pytest.mark.parametrize(
    "copy",
    [
        ABSTRACT.upper(),
        ABSTRACT.lower(),
        ABSTRACT.replace(" ", " \u00a0\t"),
        textwrap.fill(ABSTRACT, 40).replace("\n", "\r\n"),
        ABSTRACT.replace("present", "pre- sent"),
        unicodedata.normalize(
            "NFD",
            "We present Moss, a “fine grained” Matérn model — 7% faster, with regret O(√T log n) "
            "for α ∈ ℝ². See the code.",
        ),
    ],
)
def test_spacing_case_and_markup_do_not_matter(copy):
    assert fingerprint(copy) == fingerprint(ABSTRACT)


def test_other_words_numbers_and_scripts_do_matter():
    texts = [
        "Moss 1",
        "Moss 2",
        "Moss",
        "Fern 1",
        "深度学习",
        "强化学习",
        "이끼",
        "고사리",
        "طحلب",
        "काई",
        "१२",
        "१३",
    ]
    assert len({fingerprint(text) for text in texts} - {""}) == len(texts)


@pytest.mark.parametrize("markup", ["", " \n", "$$ {} ... 🐩", r"\emph{}"])
def test_a_text_without_words_has_no_fingerprint(markup):
    assert fingerprint(markup) == ""


@pytest.mark.parametrize(
    "markup", [ABSTRACT, "深度 Мох 🐩 ά µm ½ ẅ Việt", r"the `\input{x}` command &amp;amp; more"]
)
def test_an_exported_abstract_is_recognised(markup):
    promises.check_fingerprint_survives_exports(markup)


def test_real_abstracts_differ_and_are_recognised_after_export(real_data):
    dump = (real_data / "dumps/iclr-2025-full.txt").read_text(encoding="utf-8")
    abstracts = [block for block in dump.split("\n\n")[1:] if block.strip()]
    assert len(set(map(fingerprint, abstracts))) == len(abstracts) == 3703
    for abstract in abstracts[::4]:
        promises.check_fingerprint_survives_exports(abstract)
