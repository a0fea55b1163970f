"""Writes a reading list as one Markdown page, and the pieces that Obsidian notes share with it."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from longlist.formats.fields import facts, plans
from longlist.formats.fields.excerpts import excerpts_of
from longlist.formats.fields.export_marks import AFTER_A_GUESS
from longlist.formats.fields.tidying import one_line, paragraphs, printable
from longlist.model.citation import Citation
from longlist.model.export import Contents, ExportedPaper, ExportOptions, Section
from longlist.model.list_column import ListColumn
from longlist.model.paper import Paper
from longlist.text.author_line import author_line
from longlist.text.links import link_of
from longlist.text.markdown import Flavour, escape_markdown, to_markdown
from longlist.text.markup import as_markup
from longlist.text.plain import to_plain
from longlist.text.urls import is_safe_link

GUESS = f"*{AFTER_A_GUESS}*"
DATE, ABOUT, PRESENTER = "**Date:** ", "**About:** ", f"**{plans.PRESENTER}:** "
LINE_BREAK = "<br>"
_AUTHORS_SHOWN = 12
_KEPT_IN_A_LINK = "!#%&'*+,/:;=?@~"
_HTML_ENDS = {"<!--": "-->", "<?": "?>", "<![": "]]>", "<!": ">"}


def write(contents: Contents, options: ExportOptions) -> Iterator[str]:
    title = _heading(1, literal(contents.title or "Reading list"))
    yield paragraphs((title, with_blocks_closed(contents.description))) + "\n"
    level = 3 if any(section.name for section in contents.sections) else 2
    for section in contents.sections:
        if section.name:
            yield f"\n{paragraphs((_heading(2, literal(section.name)), *section_plan(section)))}\n"
        for item in section.items:
            yield f"\n{_entry(item, contents.columns, level, options)}\n"


def _entry(item: ExportedPaper, columns: Sequence[ListColumn], level: int, options: ExportOptions) -> str:
    paper, flavour = item.paper, Flavour.GITHUB
    authors = literal(author_line(paper.citation.authors, _AUTHORS_SHOWN))
    details = [venue_line(paper.citation), *links(paper), f"Key: {_code_span(paper.key)}"]
    if options.tags and paper.tags:
        details.append("Tags: " + " ".join(_code_span(tag.name) for tag in paper.tags))
    blocks = [
        _heading(level, linked_title(paper, flavour)),
        "  \n".join(filter(None, (authors, " · ".join(filter(None, details))))),
    ]
    blocks.append(entry_plan(item))
    if item.remark.strip():
        blocks.append(f"**Remark:** {literal(item.remark)}")
    blocks.append("\n".join(cell_items(item, columns)))
    if options.abstracts:
        blocks.append(_quoted(to_markdown(paper.abstract, flavour, paragraphs=True)))
    if options.notes:
        if paper.note.strip():
            blocks += ["**Note**", with_blocks_closed(paper.note)]
        if marked := highlights(paper):
            blocks += ["**Highlights**", marked]
    return paragraphs(blocks)


def section_plan(section: Section) -> list[str]:
    """A paragraph of one line for its date, and one for its description, as far as it has them."""
    said = (
        (DATE, plans.in_words(section.date) if section.date else ""),
        (ABOUT, literal_lines(section.description)),
    )
    return [label + text for label, text in said if text]


def entry_plan(item: ExportedPaper) -> str:
    priority = f"**{item.priority.capitalize()}**" if item.priority else ""
    presenter = _in_line(item.presenter)
    return " · ".join(filter(None, (priority, presenter and PRESENTER + presenter)))


def cell_items(item: ExportedPaper, columns: Sequence[ListColumn]) -> list[str]:
    """As items of a list, which sets a column called Remark or Presenter apart from the real one."""
    return [f"- **{_in_line(name)}:** {_in_line(cell)}" for name, cell in plans.cells_of(item, columns)]


def literal_lines(text: str) -> str:
    """As `literal`, with its line breaks shown, for a place after a label or in a table."""
    return LINE_BREAK.join(map(_in_line, printable(text).strip().splitlines()))


def _in_line(text: str) -> str:
    """Where no block can start, so that -3 need not be escaped as if it were an item of a list."""
    return literal(f"a {text}")[2:]


def literal(text: str) -> str:
    """Markdown that shows this plain text as it is, on one line."""
    return escape_markdown(one_line(text))


def title_of(paper: Paper, flavour: Flavour) -> str:
    return one_line(to_markdown(paper.citation.full_title, flavour)) or "Untitled"


def linked_title(paper: Paper, flavour: Flavour) -> str:
    """The title as a link to the paper if it has one, marked if it is a guess."""
    title = title_of(paper, flavour)
    if address := link_of(paper.citation):
        markup = paper.citation.full_title
        if flavour is Flavour.GITHUB and "$" in title:
            markup = as_markup(to_plain(markup))  # GitHub typesets no maths inside a link
        title = link(to_markdown(markup, flavour, links=False) or title, address)
    return f"{title} {GUESS}" if facts.is_guess(paper) else title


def link(label: str, address: str) -> str:
    return f"[{label}]({quote(address, safe=_KEPT_IN_A_LINK, errors='replace')})"


def links(paper: Paper) -> list[str]:
    """Links to the paper's PDF and code, as far as it has them."""
    named = (("PDF", paper.citation.pdf_url), ("Code", facts.code_of(paper)))
    return [link(label, address) for label, address in named if address and is_safe_link(address)]


def venue_line(citation: Citation) -> str:
    return literal(facts.venue_of(citation))


def highlights(paper: Paper) -> str:
    """Those in the abstract, and then the annotations in the paper's files."""
    in_abstract = (
        paragraphs((_quoted(literal(highlight.quote)), with_blocks_closed(highlight.comment)))
        for highlight in paper.highlights
    )
    return paragraphs((*in_abstract, annotations(paper)))


def annotations(paper: Paper) -> str:
    blocks = []
    for excerpt in excerpts_of(paper):
        # The page shares its line with the quotation, so that Obsidian's merge moves them together.
        blocks.append(
            _quoted(literal(excerpt.line)) if excerpt.is_quotation else f"*{literal(excerpt.line)}*"
        )
        if excerpt.is_by_the_user:
            blocks.append(with_blocks_closed(excerpt.comment))
        else:
            blocks += map(literal, excerpt.comment.splitlines())
    return paragraphs(blocks)


def _quoted(markdown: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in markdown.splitlines())


def _code_span(text: str) -> str:
    text = one_line(text)
    ticks = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`"


def with_blocks_closed(markdown: str) -> str:
    """The user's Markdown byte for byte, closed if it ends inside a block that would swallow the page."""
    if not re.search("```|~~~|<", markdown):
        return markdown
    from markdown_it import MarkdownIt

    # If every block is closed, the last one parsed is the paragraph that is added here.
    last = MarkdownIt("commonmark").disable("inline").parse(f"{markdown}\n\nend")[-1]
    if last.type == "fence":
        return f"{markdown}\n{last.markup}"
    if last.type == "html_block":
        start = last.content.lstrip()
        if tag := re.match(r"<(\w+)", start):
            return f"{markdown}\n</{tag[1]}>"
        end = next(end for opening, end in _HTML_ENDS.items() if start.startswith(opening))
        return f"{markdown}\n{end}"
    return markdown


def _heading(level: int, text: str) -> str:
    # Markdown drops a run of # at the end of a heading.
    return "#" * level + " " + re.sub(r"(?<= )(#+)$", r"\\\1", text)
