"""Sets first pages of papers in the layouts of several publishers, with pdflatex and with reportlab."""

import io
import re
import subprocess
from dataclasses import dataclass
from xml.sax.saxutils import escape

from anyascii import anyascii
from pypdf import PdfReader, PdfWriter
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Paragraph, SimpleDocTemplate, Spacer


@dataclass
class Sheet:
    title: str
    authors: list[str]
    abstract: str
    body: str
    layout: int
    imprint: str = ""  # the line that names its venue
    arxiv: str = ""
    doi: str = ""
    footnote: str = ""
    is_supplement: bool = False


_PREAMBLE = r"""\documentclass{article}\usepackage[margin=2.2cm]{geometry}\usepackage{graphicx}
\pagestyle{empty}\sloppy\setlength{\unitlength}{1cm}\begin{document}
"""
_TWO_COLUMNS = (
    r"\twocolumn[{\centering\Large\bfseries TITLE\par\bigskip\normalsize AUTHORS\par\bigskip}]STAMP"
    r"\centerline{\large\bfseries HEADING}\begin{quote}ABSTRACT\end{quote}NOTES\section*{1 Introduction}BODY"
)
_LAYOUTS = (
    r"\fontfamily{cmss}\selectfont " + _TWO_COLUMNS,
    r"\fontfamily{cmr}\selectfont " + _TWO_COLUMNS,
    # Small capitals under a running head.
    r"\onecolumn\fontfamily{cmr}\selectfont\noindent IMPRINT\par\bigskip"
    r"{\raggedright\LARGE\scshape TITLE\par}"
    r"\bigskip STAMP AUTHORS\par\begin{center}\large\scshape HEADING\end{center}\begin{quote}ABSTRACT"
    r"\end{quote}NOTES\section*{1 Introduction}BODY",
    r"\onecolumn\fontfamily{cmr}\selectfont{\centering\LARGE TITLE$^*$\par\bigskip\large AUTHORS\par}STAMP"
    r"\begin{quote}\small\textbf{HEADING.} ABSTRACT\end{quote}NOTES\section*{1 Introduction}BODY",
    # A journal, whose name is in larger type than the title.
    r"\onecolumn\fontfamily{cmss}\selectfont{\centering\LARGE Pattern Letters\par\small journal homepage: "
    r"example.org\par}\bigskip{\raggedright\Large TITLE\par}\medskip STAMP AUTHORS\par\medskip HEADING\par "
    r"{\small ABSTRACT\par}NOTES\section*{1. Introduction}BODY",
)
LAYOUTS = len(_LAYOUTS) + 1  # the last is a word processor's


def typeset(sheets, folder):
    """The bytes of a PDF for each."""
    by_tex = [sheet for sheet in sheets if sheet.layout < len(_LAYOUTS)]
    (folder / "all.tex").write_text(
        _PREAMBLE + "".join(map(_tex, by_tex)) + r"\end{document}", encoding="utf-8"
    )
    command = ["pdflatex", "-interaction=batchmode", "all.tex"]
    subprocess.run(command, cwd=folder, capture_output=True, check=True, timeout=300)
    starts = map(int, re.findall(r"STARTS (\d+)", (folder / "all.log").read_text("latin-1")))
    pages = PdfReader(folder / "all.pdf").pages
    return [
        _alone(pages[next(starts) - 1]) if sheet.layout < len(_LAYOUTS) else by_reportlab(sheet)
        for sheet in sheets
    ]


def by_reportlab(sheet):
    def paragraph(text, size=10):
        return Paragraph(escape(anyascii(text)), ParagraphStyle("", fontSize=size, leading=1.25 * size))

    made, title = (
        io.BytesIO(),
        f"Supplementary Material for {sheet.title}" if sheet.is_supplement else sheet.title,
    )
    texts = [] if sheet.is_supplement else ["Abstract", sheet.abstract, "Introduction"]
    texts += [sheet.body[:1200], sheet.footnote, sheet.imprint, sheet.doi and f"DOI: {sheet.doi}"]
    parts = [paragraph(title, 15), Spacer(1, 9), paragraph(", ".join(sheet.authors)), *map(paragraph, texts)]
    SimpleDocTemplate(made, title="Microsoft Word - final2.docx", invariant=True).build(parts)
    return made.getvalue()


def _tex(sheet):
    stamp = rf"\rotatebox{{90}}{{\huge arXiv:{sheet.arxiv}v2 [cs.LG] 3 Jan 2024}}"
    layout = _LAYOUTS[sheet.layout]
    notes = [sheet.footnote, "" if "IMPRINT" in layout else sheet.imprint]
    notes += ["(c) 2024 The Authors.", f"https://doi.org/{sheet.doi}"] if sheet.doi else []
    parts = {
        "TITLE": _escaped(sheet.title) + (r"\\(Supplementary Material)" if sheet.is_supplement else ""),
        "AUTHORS": r"\quad ".join(f"{_escaped(name)}$^1$" for name in sheet.authors[:12]),
        "HEADING": "Proofs" if sheet.is_supplement else "Abstract",
        "ABSTRACT": "" if sheet.is_supplement else _escaped(sheet.abstract),
        "BODY": _escaped(sheet.body),
        "IMPRINT": _escaped(sheet.imprint) + r"\mbox{}",
        "STAMP": rf"\noindent\begin{{picture}}(0,0)\put(-1.6,-14){{{stamp}}}\end{{picture}}\par "
        if sheet.arxiv
        else "",
        "NOTES": "".join(rf"\footnotetext{{{_escaped(note)}}}" for note in notes if note),
    }
    page = re.sub("|".join(parts), lambda found: parts[found[0]], layout)
    return rf"\clearpage\typeout{{STARTS \thepage}}\renewcommand\thefootnote{{}}{page}" + "\n"


def _escaped(text):
    return re.sub(r"[&%$#_{}]", r"\\\g<0>", re.sub(r"[\\^~\s]+", " ", anyascii(text)))


def _alone(page):
    writer, made = PdfWriter(), io.BytesIO()
    writer.add_page(page)
    writer.write(made)
    return made.getvalue()
