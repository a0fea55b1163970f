"""Invented papers for the export tests, and other people's programs to read the exports with."""

import datetime
import io
import re
import shutil
import subprocess
import zipfile
from dataclasses import replace

import pytest

from longlist.formats.registry import ExportFormat
from longlist.formats.writing import write, write_file
from longlist.model.author import OTHERS, Author
from longlist.model.citation import FIELDS, Citation
from longlist.model.decision import Decision
from longlist.model.export import Contents, ExportedPaper, ExportOptions, Section
from longlist.model.fields import FieldKind
from longlist.model.paper import Highlight, Paper, Tag
from longlist.model.work_type import WorkType
from longlist.text.tex_fields import citation_of

EVERYTHING = ExportOptions(abstracts=True, notes=True, tags=True)
AWKWARD_NAMES = (
    Author("Moss and Fern Lab", is_organisation=True),
    Author("van der Exampel", "Ida"),
    Author("Sample", "Tom", "Jr."),
    Author("Schrödinger-Łoś", "Zoë"),
    OTHERS,
)
HOSTILE = (
    "An { unbalanced brace",
    "A closing } brace and a last backslash \\",
    r"\unknownmacro{x} and $\KSD^2$",
    "Emoji 🌿, Greek αβγ and 中文",
    r"\input{canary} and $\input{canary}$ and ^^5cinput canary",
    r"\def\x{\x}\x \end{document}",
    "100% of #1 & top_k ~ a^b costs $5",
    "@misc{injected, title={x}}\n\n@article{more,\nER  - \nTY  - JOUR",
    '<img src="x.png"> ![a](x.png) "quoted" \'; DROP TABLE paper; --',
    "=2+3",
    "../x: y? \x00\x1b",
)


def paper(id=1, key=None, **values):
    """`bibtex` are further fields as a .bib file has them."""
    cited = {name: values.pop(name) for name in (*FIELDS, "year") if name in values}
    tags = tuple(Tag(name) for name in values.pop("tags", ()))
    citation = Citation(**{"title": f"Toy Paper {id}", **cited})
    if sources := values.pop("bibtex", None):
        citation = citation_of("", sources, {}, type=citation.type).over(citation)
    return Paper(id, key or f"toy{id}", citation, tags=tags, added="2031-01-01T00:00:00", **values)


def accepted(id=1, **values):
    return paper(
        id,
        **{
            "key": f"sample2031moss{id}",
            "title": "Moss Grows on $n$ Stones",
            "authors": (Author("Sample", "Ida"), Author("Fern", "Tom")),
            "venue": "ToyConf",
            "year": 2031,
            "type": WorkType.PAPER_CONFERENCE,
            "container": "Proceedings of the Toy Conference",
            "decision": Decision.ORAL,
            "url": "https://example.org/top_k",
            "abstract": "We count the stones that moss grows on, and find that there are many.",
            **values,
        },
    )


def guessed(id=2, **values):
    return paper(
        id,
        **{
            "key": f"toyconf2031fernnet{id}",
            "title": "FernNet: a network of fronds",
            "title_is_guess": True,
            "venue": "ToyConf",
            "year": 2031,
            "abstract": "Fronds are hard to model. We propose FernNet, a network of fronds that unrolls.",
            **values,
        },
    )


def filled_with(id, text):
    """A paper with the text in every field that a user or a file can fill."""
    plain = [name for name, field in FIELDS.items() if field.empty == "" and field.kind is not FieldKind.LINK]
    plain = set(plain) - {"type", "decision"}
    return paper(
        id,
        **dict.fromkeys(("abstract", "note", "pdf_url", "code_url", *plain), text),
        url=f"https://example.org/{text}",
        type=WorkType.PAPER_CONFERENCE if id % 2 else WorkType.UNKNOWN,
        year=2031,
        authors=(Author(text, text), Author(text, is_organisation=True)),
        tags=[text],
        highlights=(Highlight(text, comment=text),),
        bibtex=dict.fromkeys(("note", "address", "series", "whatever"), text),
    )


def hostile_contents():
    sections = (
        Section(text, (ExportedPaper(filled_with(id, text), text),)) for id, text in enumerate(HOSTILE, 1)
    )
    return Contents(" ".join(HOSTILE), tuple(sections), "\n".join(HOSTILE))


def listed(*papers, title="Moss"):
    return Contents(title, (Section("", tuple(map(ExportedPaper, papers))),), identity="list 1")


def syllabus():
    first = accepted(
        tags=["safety"],
        note="See [[moss]] and $x_i$",
        highlights=(Highlight("there are many", comment="How many?"),),
    )
    return Contents(
        "Moss reading group",
        (
            Section("Week 1: stones", (ExportedPaper(first, "Ida presents"),)),
            Section("Week 2: fronds", (ExportedPaper(guessed()),)),
        ),
        "Thursdays at noon.",
        "list 1",
    )


def text_of(format, *papers, options=EVERYTHING):
    return write(listed(*papers), format, options).text


def words_of(contents, format, options=EVERYTHING):
    """What a file of any format holds, without the escapes and the packing that would hide a word."""
    if format is ExportFormat.CALENDAR:
        dated = (replace(section, date=datetime.date(2031, 3, 12)) for section in contents.sections)
        contents = replace(contents, sections=tuple(dated))
    return re.sub(
        r"\\|<style>.*?</style>", "", text_in(write_file(contents, format, options).data), flags=re.S
    )


def text_in(file):
    if zipfile.is_zipfile(packed := io.BytesIO(file)):
        with zipfile.ZipFile(packed) as parts:
            file = b"".join(map(parts.read, parts.namelist()))
    return file.decode(errors="replace").replace("\r\n ", "")


def run(folder, *command):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    done = subprocess.run(command, cwd=folder, capture_output=True, check=False, stdin=subprocess.DEVNULL)
    output = done.stdout.decode(errors="replace")
    assert done.returncode == 0, output[-3000:] + done.stderr.decode(errors="replace")[-1000:]
    return output


def typeset(folder, bib, preamble, body, processor):
    """Builds a document as an author would, and returns its .bbl and what TeX logged."""
    (folder / "refs.bib").write_text(bib, "utf-8")
    (folder / "canary.tex").write_text(r"\errmessage{A command from the text was run}", encoding="utf-8")
    document = rf"\documentclass{{article}}{preamble}\begin{{document}}\nocite{{*}}{body}\end{{document}}"
    (folder / "paper.tex").write_text(document, encoding="utf-8")
    latex = ("pdflatex", "-interaction=batchmode", "-halt-on-error", "-draftmode", "paper")
    for command in (latex, (processor, "paper"), latex):
        try:
            run(folder, *command)
        except AssertionError as error:
            error.add_note((folder / "paper.log").read_text(errors="replace", encoding="utf-8")[-1500:])
            raise
    return tuple((folder / f"paper.{kind}").read_text("utf-8", errors="replace") for kind in ("bbl", "log"))


def with_bibtex(folder, bib, style="plain", preamble=""):
    return typeset(folder, bib, preamble, rf"\bibliographystyle{{{style}}}\bibliography{{refs}}", "bibtex")


def with_biber(folder, bib):
    preamble = (
        r"\usepackage[sorting=none]{biblatex}\addbibresource{refs.bib}"
        r"\renewbibmacro*{finentry}{\newunit\printfield{abstract}\newunit\printfield{annotation}\finentry}"
    )
    return typeset(folder, bib, preamble, r"\printbibliography", "biber")
