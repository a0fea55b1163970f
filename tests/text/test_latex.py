"""Markup as LaTeX, checked with TeX itself. All sentences are invented."""

import random
import re
import shutil
import subprocess

import pytest

from longlist.text import symbols
from longlist.text.latex import beyond_latex, to_latex
from longlist.text.markup import as_markup
from longlist.text.plain import to_plain
from tests.text import promises

needs_tex = pytest.mark.skipif(not (shutil.which("pdflatex") and shutil.which("bibtex")), reason="needs TeX")


@pytest.mark.parametrize(
    ("markup", "latex"),
    [
        (r"Up 7% and 8\% and $9\\%$.", r"Up 7\% and 8\% and $9\%$."),
        ("Moss & Fern #2: top_k", r"Moss \& Fern \#2: top\_k"),
        ("costs $5 and $10", r"costs \$5 and \$10"),
        (
            r"$O(n^2 \log n)$ and $\left(\frac{a}{b}\right)$",
            r"$O(n^2 \log n)$ and $\left(\frac{a}{b}\right)$",
        ),
        (r"**a** *b* {\sc c}", r"\textbf{a} \emph{b} \textsc{c}"),
        ("Schrödinger’s “α” – 2×", r"Schr{\"o}dinger's ``$\alpha$'' -- 2$\times$"),
        (r"\input{x} $\KSD$", r"input x $\mathrm{KSD}$"),
        ("a { b", r"a {\textbraceleft} b"),
        (r"$\{x^a^b\}$", r"$\lbrace x^a{}^b\rbrace$"),
        (r"$a \lesssim \mathbb{R}$", r"$a \stackrel{<}{\sim} \mathbf{R}$"),
        ("[code](https://e.org/a_b)", r"{code}~(\texttt{https://e.org/a\_b})"),
        ("one\n\ntwo", "one two"),
        ("🐩 Мох", "Mokh"),
    ],
)
def test_latex_says_the_same_and_a_second_export_changes_nothing(markup, latex):
    assert to_latex(markup) == latex
    assert to_latex(latex) == latex


def test_characters_beyond_pdflatex_are_named_or_kept_on_request():
    assert beyond_latex("é α 深度 深 🐩") == "深度🐩"
    assert to_latex("é 深度 & 🐩", keep_unicode=True) == r"{\'e} 深度 \& 🐩"


def test_a_literal_name_is_not_read_as_markup():
    name = r"*Moss* $5 $x$ \emph{Lab} -- co- op"
    assert to_plain(to_latex(as_markup(name))) == name


def _bibliography(folder, titles):
    """Compiles the titles in a lower-casing style with no package, and returns what BibTeX made of them."""
    entries = (
        f"@misc{{k{n}, key={{k}}, title={{{to_latex(title, True)}}}}}\n" for n, title in enumerate(titles)
    )
    (folder / "refs.bib").write_text("".join(entries), encoding="utf-8")
    (folder / "paper.tex").write_text(
        r"\documentclass{article}\begin{document}\nocite{*}\bibliographystyle{unsrt}\bibliography{refs}"
        r"\end{document}",
        encoding="utf-8",
    )
    pdflatex = ["pdflatex", "-draftmode", "-interaction=nonstopmode", "-no-shell-escape", "paper"]
    for command in (pdflatex, ["bibtex", "paper"], pdflatex):
        run = subprocess.run(
            command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace", check=False
        )
        assert run.returncode == 0, re.findall(r"^!.*\n.*\n.*", run.stdout, re.MULTILINE)[:3]
    assert "Missing character" not in (folder / "paper.log").read_text(errors="replace", encoding="utf-8")
    return (folder / "paper.bbl").read_text(encoding="utf-8")


@needs_tex
def test_capitals_and_maths_survive_a_lower_casing_style(tmp_path):
    titles = [
        "Tuning LoRA for Q Values",
        "An $O(n^2)$ bound",
        r"On *BERT*, Ørsted, Über and $\Omega$ in ***GANs***",
    ]
    written = to_plain(_bibliography(tmp_path, titles))
    for title in titles:
        assert to_plain(title) in written


@needs_tex
def test_any_text_compiles_without_packages(tmp_path):
    chance = random.Random(1)
    soup = ["".join(chance.choices(promises.FRAGMENTS, k=12)) for _ in range(300)]
    formulas = [f"${each.replace('$', '')}$" for each in soup]
    tables = (symbols.MATHS_SYMBOLS, symbols.MATHS_ACCENTS, symbols.MATHS_FONTS, symbols.TEXT_SYMBOLS)
    known = [f"\\{name}{{x}} $\\{name}{{x1}}^2$" for table in tables for name in table]
    letters = ["".join(map(chr, range(start, start + 32))) for start in range(0, 0x500, 32)]
    titles = [*soup, *formulas, *known, *letters, *(f"${each}$" for each in letters)]
    assert _bibliography(tmp_path, titles).count(r"\bibitem") == len(titles)
