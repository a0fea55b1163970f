"""Writes a list as a LaTeX table to put into a manuscript."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from longlist.formats.comparison.latex_widths import Part, parts_for, pieces
from longlist.formats.comparison.table import Column, Holds, columns_of
from longlist.formats.fields import facts, plans
from longlist.formats.fields.export_marks import AFTER_A_GUESS
from longlist.model.export import Contents, ExportedPaper, ExportOptions, Section
from longlist.model.list_column import ColumnKind
from longlist.model.record import Problem
from longlist.text.keys import tex_key
from longlist.text.latex import beyond_latex, to_latex
from longlist.text.markup import as_markup

_OPENING = r"""% Needs \usepackage{longtable}. Looks better with \usepackage{booktabs,amssymb} too.
% \input it outside any table environment; in a two-column paper, after \onecolumn.
% Its citation keys are those of the list's BibTeX export.
\begingroup
\providecommand{\toprule}{\hline}\providecommand{\midrule}{\hline}
\providecommand{\bottomrule}{\hline}\providecommand{\checkmark}{$\surd$}
\setlength{\tabcolsep}{3pt}\renewcommand{\arraystretch}{1.2}
"""
_END = r"\tabularnewline"
_WHOLE_ROW = r"p{\dimexpr\linewidth-2\tabcolsep\relax}"
_OF_THE_PAPER = (Holds.AUTHORS, Holds.VENUE, Holds.YEAR)
# What gives up its column and goes below the title, as the table gets more crowded.
_FOLDED: tuple[tuple[Holds, ...], ...] = ((), _OF_THE_PAPER, (*_OF_THE_PAPER, Holds.PLAN))
_SHORT = (*_OF_THE_PAPER, Holds.PLAN, Holds.VALUE)
_LONG = (Holds.PROSE, Holds.ABSTRACT)


class _Layout(NamedTuple):
    folded: list[Column]
    headers: list[str]  # this and the next two start with the paper's column
    alignments: list[str]
    rows: list[list[str]]
    parts: list[Part]


def write(contents: Contents, options: ExportOptions) -> Iterator[str | Problem]:
    """A page is narrow, so only short values get columns. Sections and longer texts get rows of their own."""
    columns = columns_of(contents, options)
    yield from _lost("", (contents.title, *(column.header for column in columns)))
    layout = _layout(contents, columns)
    long = [column for column in columns if column.holds in _LONG]
    printed = [column for column in columns if column.holds not in (Holds.SECTION, Holds.DESCRIPTION)]
    yield _OPENING
    for part in layout.parts:
        is_first, rows = part is layout.parts[0], iter(layout.rows)
        yield _head(layout, part, contents.title or "Reading list")
        for section in contents.sections:
            if is_first:
                yield from _lost("", (section.name, section.description))
            yield _section(part, section, is_whole=is_first)
            for item in section.items:
                if is_first:
                    yield from _lost(item.paper.key, (column.text(section, item) for column in printed))
                paper = _paper(part, layout.folded if is_first else [], section, item)
                below = _texts(part, long, section, item) if is_first else []
                yield _rows(part, paper, next(rows), layout.alignments, below)
        yield "\\end{longtable}\n"
    yield "\\endgroup\n"


def _layout(contents: Contents, columns: Sequence[Column]) -> _Layout:
    """The one with the most columns that leaves the titles room."""
    cells = {
        column: [_value(column, column.text(*row)) for row in contents.items()]
        for column in columns
        if column.holds in _SHORT
    }
    for folded in _FOLDED:
        shown = [column for column in cells if column.holds not in folded]
        headers = ["Paper", *(_literal(column.header) for column in shown)]
        rows = [["", *(cells[column][at] for column in shown)] for at in range(len(contents.papers))]
        parts = parts_for(headers, rows)
        if len(parts) == 1 and parts[0].is_roomy:
            break
    alignments = [r"\raggedright", *map(_alignment, shown)]
    return _Layout([column for column in cells if column.holds in folded], headers, alignments, rows, parts)


def _head(layout: _Layout, part: Part, title: str) -> str:
    headers, alignments, is_first = layout.headers, layout.alignments, part is layout.parts[0]
    # Rounded down, so that they never add up to more than the line.
    widths = (
        rf"  p{{\dimexpr{int(share * 1000) / 1000}\linewidth-2\tabcolsep\relax}}" for share in part.shares
    )
    names = " & ".join(
        rf"{alignments[at]}\bfseries {' '.join(pieces(headers[at], width / 1.15))}"
        for at, width in zip(part.columns, part.widths, strict=True)
    )
    header = rf"\toprule {names}{_END}\midrule"
    lines = [
        part.size,
        # Each longtable takes a number, but these are parts of one table.
        *([] if is_first else [r"\addtocounter{table}{-1}"]),
        r"\begin{longtable}{",
        *widths,
        "}",
        rf"\caption{{{_literal(title)}}}{_END}" if is_first else rf"\caption[]{{Further columns}}{_END}",
        header,
        r"\endfirsthead",
        header,
        r"\endhead",
        r"\bottomrule",
        r"\endfoot",
    ]
    return "\n".join(lines) + "\n"


def _section(part: Part, section: Section, *, is_whole: bool) -> str:
    """Its rows end in a star, which keeps them on the page of the first paper."""
    if not section.name:
        return ""
    day = f" ({plans.in_words(section.date)})" if section.date else ""
    texts = [rf"\textbf{{{_literal(section.name)}}}{day}"]
    if is_whole and section.description.strip():
        texts.append(_literal(section.description))
    rows = [row for text in texts for row in _across(part, text)]
    star = "*" if section.items and len(rows) <= len(texts) else ""
    return "\\noalign{\\smallskip}\n" + "".join(f"{row}{_END}{star}\n" for row in rows)


def _paper(part: Part, columns: Sequence[Column], section: Section, item: ExportedPaper) -> list[str]:
    """The pieces of the first cell."""
    paper = item.paper
    title = to_latex(paper.citation.full_title) or "Untitled"
    if facts.is_guess(paper):
        title += rf" \emph{{{AFTER_A_GUESS}}}"
    found = pieces(title, part.widths[0])
    found[-1] += rf" \cite{{{tex_key(paper.key)}}}"
    said = {column.header: column.text(section, item) for column in columns}
    edition = f"{said.get('Venue', '')} {said.get('Year', '')}".strip()
    presenter = said.get(plans.PRESENTER) and f"{plans.PRESENTER}: {item.presenter}"
    for line in ((said.get("Authors"), edition), (presenter, said.get(plans.PRIORITY))):
        if text := ", ".join(filter(None, line)):
            first, *rest = pieces(_literal(text), part.widths[0])
            found[-1] += rf"\par\itshape {first}"
            found += [rf"\itshape {piece}" for piece in rest]
    return found


def _texts(part: Part, columns: Sequence[Column], section: Section, item: ExportedPaper) -> list[str]:
    rows = []
    for column in columns:
        text = column.text(section, item)
        if latex := to_latex(text) if column.holds is Holds.ABSTRACT else _literal(text):
            rows += _across(part, rf"\emph{{{column.header}:}} {latex}")
    return rows


def _rows(
    part: Part, paper: list[str], cells: Sequence[str], alignments: Sequence[str], below: list[str]
) -> str:
    """Each cell starts with a command, so a bracket or a star in it is no part of the row above."""
    others = (pieces(cells[at], width) for at, width in zip(part.columns[1:], part.widths[1:], strict=True))
    rows = [
        " & ".join(f"{alignments[at]} {piece}".rstrip() for at, piece in zip(part.columns, row, strict=True))
        for row in zip_longest(paper, *others, fillvalue="")
    ]
    return "".join(f"{row}{_END}\n" for row in (*rows, *below)) + "\\noalign{\\smallskip}\n"


def _across(part: Part, latex: str) -> list[str]:
    span = rf"\multicolumn{{{len(part.columns)}}}{{{_WHOLE_ROW}}}"
    return [rf"{span}{{\raggedright {piece}}}" for piece in pieces(latex, sum(part.widths))]


def _alignment(column: Column) -> str:
    if column.own.kind is ColumnKind.TICK:
        return r"\centering"
    return r"\raggedleft" if column.is_numeric else r"\raggedright"


def _value(column: Column, text: str) -> str:
    if column.own.number(text) is not None:
        return text.replace("-", "$-$")
    return r"\checkmark" if column.own.is_ticked(text) else _literal(text)


def _literal(text: str) -> str:
    return to_latex(as_markup(" ".join(text.split())))


def _lost(key: str, texts: Iterable[str]) -> Iterator[Problem]:
    text = " ".join(texts)
    if not text.isascii() and (characters := beyond_latex(as_markup(text))):
        yield Problem(key, None, f"pdflatex cannot set {characters[:20]}; transliterated or left out.")
