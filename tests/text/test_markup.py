"""Mixed LaTeX and Markdown as plain text and as HTML. All sentences are invented."""

import sys

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from longlist.text.fingerprint import fingerprint
from longlist.text.latex import to_latex
from longlist.text.markdown import to_markdown
from longlist.text.plain import to_plain
from tests.text import promises
from tests.text.promises import to_html

markups = st.lists(st.sampled_from(promises.FRAGMENTS), max_size=25).map("".join)


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        (r"$86.5\\%$", "86.5%"),
        (r"1.1$\sim$2.1$\times$", "1.1∼2.1×"),
        (r"$\KSD^2$", "KSD²"),
        (r"by~\cite{shi2024finite}", "by [shi2024finite]"),
        (r"see\citep[p.~3]{moss,fern}", "see [moss, fern, p. 3]"),
        ("$a*b*c$", "a*b*c"),
        ("{https://example.org/a_b}.", "https://example.org/a_b."),
        (r"\emph{a} \textbf{b} {\scshape Mirage} $\texttt{DyAug}$", "a b Mirage DyAug"),
        ("**bold**, *slanted*, _so_, ***both***, **M**oss", "bold, slanted, so, both, Moss"),
        (
            r"Mat\'ern Schr{\"o}dinger Erd\H{o}s na\"{\i}ve \L ukasz Fran\c cois",
            "Matérn Schrödinger Erdős naïve Łukasz François",
        ),
        ("``moss'' and `fern's kin' -- or---not", "“moss” and ‘fern's kin’ – or—not"),
        (r"\method{} beats \ours, \eg on \blue{toys}", "method beats ours, e.g. on blue toys"),
        (r"a \sqrt{T} rate for \alpha-stable noise", "a √T rate for α-stable noise"),
        (r"$O(\frac{1}{\sqrt{n+1}}\log n)$", "O(1/√(n+1) log n)"),
        (r"$x\in\mathbb{R}^{d\times k}$, $\tilde O$, $360^\circ$", "x ∈ ℝ^(d×k), Õ, 360°"),
        (r"\(a \not= b\) \[{n \choose k}\] $$c$$", "a ≠ b (n choose k) c"),
        (r"\begin{align*} a &= b \\ c &= d \end{align*}", "a = b; c = d"),
        (r"$\text{if $x$ holds}$", "if x holds"),
        ("$ x $ and $3 $", "x and 3"),
        ("R&amp;D &lt; &#955; &beta;", "R&D < λ β"),
        ("<i>E. coli</i> and CO<sub>2</sub>", "E. coli and CO₂"),
        ("<jats:p>One.</jats:p><jats:p>Two.</jats:p>", "One. Two."),
        (r"Moss\footnote{A plant.} grows", "Moss (A plant.) grows"),
        ("e\ufb03cient al\xad go(cid:173)\nrithm\x00 \u202eup\u200b", "efficient algorithm up"),
        ("The {BERT} {M}odel", "The BERT Model"),
        (r"\`\`moss''", "“moss”"),
    ],
)
def test_markup_is_read(source, shown):
    assert to_plain(source) == shown


@pytest.mark.parametrize(
    "text",
    [
        "costs $5 and $10",
        "from $5-$10, or 5$ and 10$",
        "US$ 5 against US$ 9",
        "<3% more",
        "<think> tokens",
        "<b>a</b> <img src='x.png'>",
        "a*b*c, A* and RRT*, x**2 + y**2",
        "top_k and snake_case_name",
        "R&D; AT&T",
        "about ~20% or 10~20",
        "labels in {0, 1}",
        "an open { brace",
        "a closed } brace",
        "[a](javascript:alert(1)) [b](file:///etc/hosts)",
        "run with --fast",
        "cost- and time-efficient, first- or second-order, low- to high-level",
    ],
)
def test_prose_that_only_looks_like_markup_is_kept(text):
    assert to_plain(text) == text


def test_a_price_does_not_swallow_the_formula_after_it():
    assert to_plain(r"It costs $5 per run, while $n^2$ is free") == "It costs $5 per run, while n² is free"


@pytest.mark.parametrize(
    ("broken", "mended"),
    [
        ("its compu- tation", "its computation"),
        ("its compu-\ntation", "its computation"),
        ("more it- erations", "more iterations"),
        ("a Spatial- wise token", "a Spatial-wise token"),
        ("self-\nsupervised", "self-supervised"),
        ("state-of- the-art", "state-of-the-art"),
        ("GPT- 4 and CNN- style", "GPT-4 and CNN-style"),
        ("other- wise", "otherwise"),
        ("a moss-fern, a moss- fern", "a moss-fern, a moss-fern"),
        ("a timestep, a time- step", "a timestep, a timestep"),
    ],
)
def test_words_broken_at_a_line_end_are_mended(broken, mended):
    assert to_plain(broken) == mended


@pytest.mark.parametrize(
    ("source", "html"),
    [
        (r"$\KSD^2$", "KSD<sup>2</sup>"),
        (r"$x_i - \mathbf{w}$", "<i>x</i><sub><i>i</i></sub> − <b>w</b>"),
        (r"$\mathcal{O}\mathcal{L}$", "𝒪ℒ"),
        (r"\emph{a} **b** `c`", "<i>a</i> <b>b</b> <code>c</code>"),
        ("<think> & $a<b$", "&lt;think&gt; &amp; <i>a</i> &lt; <i>b</i>"),
        ("one\ntwo\n\nthree", "one two<br>three"),
        ("{https://example.org/a_b}.", '<a href="https://example.org/a_b">https://example.org/a_b</a>.'),
        (r"\href{https://e.org/a\_b}{here}", '<a href="https://e.org/a_b">here</a>'),
        ("[https://e.org/a](https://e.org/b)", '<a href="https://e.org/b">https://e.org/a</a>'),
        (r"\href{file:///etc/hosts}{here}", "here"),
    ],
)
def test_html_shows_styles_and_escapes_text(source, html):
    assert to_html(source) == html


def _calls(work):
    count = 0

    def note(*_):
        nonlocal count
        count += 1

    sys.setprofile(note)
    try:
        work()
    finally:
        sys.setprofile(None)
    return count


@pytest.mark.parametrize("mark", ["$", "{", "*", "[", "\\", r"\emph{", "*a ", "[a](", "a- ", "<i>"])
def test_work_grows_in_step_with_a_run_of_marks(mark):
    assert _calls(lambda: to_plain(mark * 2000)) < 2.2 * _calls(lambda: to_plain(mark * 1000)) + 100


@pytest.mark.parametrize(
    "source",
    [
        *(mark * 10_000 for mark in "${*[\\"),
        r"\emph{" * 3000 + "x" + "}" * 3000,
        *(
            f"${opener * (1900 // len(opener))}x$"
            for opener in ("{", r"\frac{", r"\sqrt[", r"\left(", "^{", r"\hat")
        ),
    ],
    ids=lambda source: source[:8],
)
def test_no_depth_of_nesting_overflows_the_stack(source):
    assert (
        ("x" in source) == ("x" in to_plain(source)) == ("x" in to_html(source)) == bool(fingerprint(source))
    )
    assert to_latex(source).count("{") == to_latex(source).count("}")
    assert "\n" not in to_markdown(source)


@settings(max_examples=200)
@given(markups | st.text(max_size=40))
def test_any_text_gives_inert_html_and_latex(markup):
    promises.check_html_is_inert(markup)
    promises.check_latex_is_inert(markup)
    promises.check_second_export_is_the_same(markup)


@settings(max_examples=200)
@given(markups)
@example("-\x01\nmoss")
def test_literal_text_is_shown_as_it_is(text):
    promises.check_literal_text_is_kept(text)


@settings(max_examples=200)
@given(markups)
def test_any_text_is_recognised_after_any_export(markup):
    promises.check_fingerprint_survives_exports(markup)
