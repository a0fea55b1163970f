"""Writes a list as one web page that loads nothing and needs no script."""

import base64
import hashlib
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from jinja2 import Environment, StrictUndefined, Template
from markupsafe import Markup

from longlist.formats.bibtex.writer import write_bibtex
from longlist.formats.fields import facts
from longlist.formats.handout.markup import highlight_html, lines_html, markdown_html
from longlist.formats.handout.outline import outline_of
from longlist.model.export import Contents, ExportedPaper, ExportOptions, Section
from longlist.model.names import counted
from longlist.model.paper import Paper
from longlist.model.record import Problem
from longlist.system.paths import shipped
from longlist.text.html import paragraph_html
from longlist.text.mathml import formula_mathml
from longlist.text.tree import Formula

_ONLY_THE_RECORD = ExportOptions(abstracts=False, notes=False, tags=False)
_DECISION = re.compile(r"^  decision = .*,\n", re.MULTILINE)
_MATH_AND_PUNCTUATION = re.compile(r"([(\[“‘]{0,3})(<math\b.*?</math>)([.,;:?!)\]”’-]*)")
_DISPLAYED_AND_PUNCTUATION = re.compile(r'(<span class="displayed">(?:(?!</span>).)*)</span> ?([.,;:]+)')


def write(contents: Contents, options: ExportOptions) -> Iterator[str | Problem]:
    outline = outline_of(contents, options)
    entries: dict[int, str] = {}  # of the papers so far, for the BibTeX of the whole list
    problems = list(outline.problems)

    def bibtex_of(paper: Paper) -> str:
        entries[paper.id], found = _bibtex(paper)
        problems.extend(found)
        return entries[paper.id]

    waiting = []
    for text in _template().generate(outline=outline, bibtex_of=bibtex_of, entries=entries):
        waiting.append(text)
        if "</article>" in text:
            yield "".join(waiting)
            waiting.clear()
    yield "".join(waiting)
    yield from problems


def _bibtex(paper: Paper) -> tuple[str, list[Problem]]:
    public = ExportedPaper(facts.for_readers(paper))
    pieces = list(write_bibtex(Contents("", (Section("", (public,)),)), _ONLY_THE_RECORD))
    problems = [piece for piece in pieces if isinstance(piece, Problem)]
    entry = "".join(piece for piece in pieces if isinstance(piece, str))
    if not paper.citation.decision.is_unpublished:  # that it was accepted goes without saying
        entry = _DECISION.sub("", entry)
    return entry, [replace(each, message=f"In its BibTeX: {each.message}") for each in problems]


@cache
def _template() -> Template:
    def shipped_text(name: str) -> str:
        return shipped(f"resources/page/{name}").read_text(encoding="utf-8")

    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {
        "spans": lambda paragraph: _safe(paragraph_html(paragraph, _formula)),
        "markdown": lambda text: _safe(markdown_html(text, _formula)),
        "highlight": lambda excerpt: _safe(highlight_html(excerpt, _formula)),
        "lines": lambda text: _safe(lines_html(text, _formula)),
        "counted": counted,
        # By the key and not the place, so that a link to a paper still holds when the page is sent again.
        "anchor": lambda key: re.sub(r"[^A-Za-z0-9-]", lambda found: f"_{ord(found[0]):x}_", key),
    }
    script = shipped_text("copy.js")
    constants = {
        "styles": Markup(shipped_text("page.css")),
        "script": Markup(script),
        "script_hash": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    }
    return environment.from_string(shipped_text("page.html"), constants)


def _formula(formula: Formula) -> str:
    mathml = formula_mathml(formula)
    return f'<span class="displayed">{mathml}</span>' if formula.displayed and mathml else mathml


def _safe(html: str) -> Markup:
    """HTML whose text is escaped already, with punctuation tied to its formula so that no line parts them."""

    def tied(found: re.Match[str]) -> str:
        return f'<span class="tied">{found[0]}</span>' if found[1] or found[3] else found[0]

    if "<math" in html:
        html = _MATH_AND_PUNCTUATION.sub(tied, _DISPLAYED_AND_PUNCTUATION.sub(r"\1\2</span>", html))
    return Markup(html)
