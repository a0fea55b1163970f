"""Writes a reading list as one Markdown page, and the pieces that Obsidian notes share with it."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from longlist.formats.fields import facts
from longlist.formats.fields.excerpts import excerpts_of
from longlist.formats.fields.tidying import one_line, paragraphs
from longlist.model.citation import Citation
from longlist.model.decision import Decision
from longlist.model.export import Contents, ExportedPaper, ExportOptions
from longlist.model.paper import Paper
from longlist.text.author_line import author_line
from longlist.text.links import link_of
from longlist.text.markdown import Flavour, escape_markdown, to_markdown
from longlist.text.markup import as_markup
from longlist.text.plain import to_plain
from longlist.text.standing import standing_of
from longlist.text.urls import is_safe_link

GUESS = "*(title is a guess)*"
_AUTHORS_SHOWN = 12
_DECISIONS_SHOWN = (Decision.ORAL, Decision.SPOTLIGHT, Decision.POSTER, Decision.REJECTED)
_KEPT_IN_A_LINK = "!#%&'*+,/:;=?@~"
_HTML_ENDS = {"<!--": "-->", "<?": "?>", "<![": "]]>", "<!": ">"}


def write(contents: Contents, options: ExportOptions) -> Iterator[str]:
    title = _heading(1, literal(contents.title or "Reading list"))
    yield paragraphs((title, with_blocks_closed(contents.description))) + "\n"
    level = 3 if any(section.name for section in contents.sections) else 2
    for section in contents.sections:
        if section.name:
            yield f"\n{_heading(2, literal(section.name))}\n"
        for item in section.items:
            yield f"\n{_entry(item, level, options)}\n"


def _entry(item: ExportedPaper, level: int, options: ExportOptions) -> str:
    paper, flavour = item.paper, Flavour.GITHUB
    authors = literal(author_line(paper.citation.authors, _AUTHORS_SHOWN))
    details = [venue_line(paper.citation), *links(paper), f"Key: {_code_span(paper.key)}"]
    if options.tags and paper.tags:
        details.append("Tags: " + " ".join(_code_span(tag.name) for tag in paper.tags))
    blocks = [
        _heading(level, linked_title(paper, flavour)),
        "  \n".join(filter(None, (authors, " · ".join(filter(None, details))))),
    ]
    if item.remark.strip():
        blocks.append(f"**Remark:** {literal(item.remark)}")
    if options.abstracts:
        blocks.append(_quoted(to_markdown(paper.abstract, flavour, paragraphs=True)))
    if options.notes:
        if paper.note.strip():
            blocks += ["**Note**", with_blocks_closed(paper.note)]
        if marked := highlights(paper):
            blocks += ["**Highlights**", marked]
    return paragraphs(blocks)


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
    """Where the paper appeared, as in "ICLR 2025 (oral)" or "Submitted to ICLR 2025"."""
    standing = standing_of(citation) if citation.decision.is_unpublished else ""
    venue = standing or citation.venue_and_year
    if citation.decision in _DECISIONS_SHOWN:
        venue = f"{venue} ({citation.decision})".strip()
    return literal(venue)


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
