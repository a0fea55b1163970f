"""Writes BibTeX and BibLaTeX."""

from collections.abc import Iterator

from longlist.formats.bibtex.citation_fields import fields_of
from longlist.formats.bibtex.misc_entries import entry_type_in
from longlist.formats.bibtex.predefined import MONTHS
from longlist.formats.bibtex.values import Dialect
from longlist.formats.fields import export_marks, facts, plans
from longlist.formats.fields.name_lists import joined, split_list
from longlist.formats.fields.tidying import one_line, printable
from longlist.model.export import Contents, ExportedPaper, ExportOptions
from longlist.model.names import folded
from longlist.model.paper import Paper, Status
from longlist.model.record import Problem
from longlist.text.author_line import author_line
from longlist.text.keys import tex_key
from longlist.text.latex import beyond_latex
from longlist.text.tex import tex_to_text
from longlist.text.tex_names import AS_OTHER

_READ_STATUS = {Status.TO_READ: "to-read", Status.READING: "skimmed", Status.READ: "read"}
# Imported fields that hold tags, lists, stars and the like.
_NAME_LISTS = ("author_keywords", "mendeley-groups", "mendeley-tags")
_USERS_MARKS = (*_NAME_LISTS, "ranking", "relevance", "priority", "readstatus")
# biblatex keeps each cited abstract in TeX's memory, a word for a character; about three million are free.
_TEX_MEMORY = 2_000_000
_MEMORY_ADVICE = (
    "To cite all these papers in one biblatex document, leave the abstracts out "
    "or give pdflatex more memory (extra_mem_top=20000000)."
)


def write_bibtex(contents: Contents, options: ExportOptions) -> Iterator[str | Problem]:
    return _write(contents, options, Dialect(biblatex=False, keep_unicode=options.unicode))


def write_biblatex(contents: Contents, options: ExportOptions) -> Iterator[str | Problem]:
    return _write(contents, options, Dialect(biblatex=True, keep_unicode=options.unicode))


def _write(contents: Contents, options: ExportOptions, tex: Dialect) -> Iterator[str | Problem]:
    if tex.biblatex and options.abstracts and sum(len(p.abstract) for p in contents.papers) > _TEX_MEMORY:
        yield Problem("", None, _MEMORY_ADVICE)
    gap, keys = "", {paper.key for paper in contents.papers}
    if heading := _comment(contents.title) + _comment(contents.description):
        yield heading
        gap = "\n"
    for section in contents.sections:
        if section.name:
            yield gap + _comment(f"--- {one_line(section.name)} ---") + _plan(plans.of_section(section))
            gap = "\n"
        for item in section.items:
            yield from _problems(item.paper, tex)
            above = _comment(item.remark) + _plan(plans.of_entry(item, contents.columns))
            yield gap + above + _entry(item, options, tex, keys)
            gap = "\n"


def _entry(item: ExportedPaper, options: ExportOptions, tex: Dialect, keys: set[str]) -> str:
    paper = item.paper
    citation = paper.citation.changed(title=facts.title_of(paper))
    fields = {
        name: _without_removed_marks(name, source, item, options)
        for name, source in fields_of(citation, tex).items()
    }
    if "related" in fields and not keys.issuperset(map(str.strip, fields["related"].split(","))):
        fields[f"{AS_OTHER}related"] = fields.pop("related")  # biber crashes if it leads to no entry
    fields.setdefault("keywords", fields.get("subjects", ""))
    _add_fields_for_styles(fields, paper, tex)
    for name, value in _user_fields(item, options, tex).items():
        if value and name == "keywords" and fields.get(name):
            fields[name] = ", ".join(dict.fromkeys(f"{fields[name]}, {value}".split(", ")))
        elif value and not export_marks.is_star(name, fields.get(name, "")):
            fields[name] = value
    body = "".join(_field(name, value) for name, value in fields.items() if value)
    return f"@{entry_type_in(tex, citation)}{{{tex_key(paper.key)},\n{body}}}\n"


def _without_removed_marks(name: str, source: str, item: ExportedPaper, options: ExportOptions) -> str:
    """An imported field, less the tags, lists and stars that the user has removed or is leaving out."""
    if name not in _USERS_MARKS:
        return source
    if not options.tags:
        return ""
    if export_marks.is_star(name, source):
        return source if item.paper.starred else ""
    if name not in _NAME_LISTS:
        return source
    current = item.lists if name == "mendeley-groups" else (tag.name for tag in item.paper.tags)
    wanted, imported = set(map(folded, current)), split_list(source)
    kept = [part.strip() for part in imported if folded(tex_to_text(part)) in wanted]
    if len(kept) == len(imported):
        return source
    # A field without a semicolon would be split at the comma in the name.
    return f"{kept[0]};" if len(kept) == 1 and "," in kept[0] else "; ".join(kept)


def _problems(paper: Paper, tex: Dialect) -> Iterator[Problem]:
    if tex_key(paper.key) != paper.key:
        yield Problem(
            paper.key, None, f"BibTeX cannot hold this key, so it is written as {tex_key(paper.key)}."
        )
    printed = f"{paper.citation.full_title} {author_line(paper.citation.authors)}"
    if not (tex.keep_unicode or printed.isascii()) and (characters := beyond_latex(printed)):
        yield Problem(paper.key, None, f"pdflatex cannot set {characters[:20]}; transliterated or left out.")


def _add_fields_for_styles(fields: dict[str, str], paper: Paper, tex: Dialect) -> None:
    if mark := facts.guess_mark(paper):
        own = export_marks.split_guess_mark(fields.get("note", ""))[0].rstrip(". ")
        fields["note"] = f"{own}. {mark}" if own else mark
    if not (fields.get("author") or fields.get("editor") or fields.get("key")):
        # Styles sort and label an authorless entry by `key`; many with one label overflow plainnat.
        fields["key"] = tex.literal(paper.key)


def _user_fields(item: ExportedPaper, options: ExportOptions, tex: Dialect) -> dict[str, str]:
    paper = item.paper
    fields = {}
    if options.tags:
        fields["keywords"] = joined((tex.literal(tag.name) for tag in paper.tags), ", ")
        fields["groups"] = joined(map(tex.literal, item.lists), ", ")
        fields["readstatus"] = _READ_STATUS.get(paper.status, "")
        fields["ranking"] = "rank5" if paper.starred else ""
    if options.abstracts:
        fields["abstract"] = tex.markup(paper.abstract)
    if options.notes:
        # Every style prints `note`, and some print `annote`. None prints `comment`.
        fields["comment"] = export_marks.escape_note(printable(facts.annotations_of(paper)))
    return fields


def _field(name: str, value: str) -> str:
    if name == "month" and value in MONTHS:
        return f"  month = {value},\n"
    # Some readers take a backslash before the closing brace for an escape.
    if value.endswith("\\"):
        value += " "
    return f"  {name} = {{{value}}},\n"


def _plan(said: list[plans.Fact]) -> str:
    return _comment("\n".join(plans.lines(said)))


def _comment(text: str) -> str:
    # BibTeX has no comment sign: an @ would start an entry even here.
    lines = printable(text).strip().replace("@", "(at)").splitlines()
    return "".join(f"% {line}".rstrip() + "\n" for line in lines)
