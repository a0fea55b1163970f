"""Writes a handout as plain text with its addresses spelt out, for where rich text cannot be pasted."""

from itertools import groupby

from longlist.formats.fields.export_marks import AFTER_A_GUESS
from longlist.formats.fields.tidying import paragraphs
from longlist.formats.handout.outline import Item, outline_of
from longlist.model.export import Contents, ExportOptions
from longlist.text.notes import note_to_plain
from longlist.text.plain import span_text
from longlist.text.remarks import remark_to_plain
from longlist.text.tree import Paragraph


def plain_text(contents: Contents, options: ExportOptions) -> str:
    """Lines are not wrapped, because the program that shows them does that."""
    outline = outline_of(contents, options)
    blocks = [_lines(_underlined(outline.title, "="), outline.summary), note_to_plain(outline.description)]
    for part in outline.parts:
        if part.name:
            about = remark_to_plain(part.description)
            blocks.append("\n" + _lines(_underlined(part.name, "-"), part.when, about))
        blocks += map(_paper, part.items)
    return paragraphs(blocks) + "\n"


def _paper(item: Item) -> str:
    presenter = item.presenter and f"Presented by {item.presenter}"
    head = _lines(
        _text(item.title) + (f" {AFTER_A_GUESS}" if item.guess else ""),
        f"{item.label} {_text(item.reference)}".strip() or item.byline,
        " · ".join(filter(None, (item.priority, presenter))),
        remark_to_plain(item.remark),
        *(f"{cell.column.name}: {remark_to_plain(cell.text)}" for cell in item.cells if cell.text),
        f"Tags: {', '.join(item.tags)}" if item.tags else "",
        item.url,
        *(f"{link.label}: {link.url}" for link in item.links if link.url != item.url),
    )
    highlights = (
        _lines(f"> {excerpt.line}" if excerpt.is_quotation else excerpt.line, excerpt.comment)
        for excerpt in item.highlights
    )
    return paragraphs((head, *map(_text, item.abstract), item.note and f"Note:\n{item.note}", *highlights))


def _text(paragraph: Paragraph) -> str:
    parts = []
    for url, spans in groupby(paragraph, key=lambda span: span.url):
        words = "".join(map(span_text, spans))
        is_spelt_out = not url or ("." in words and url.rstrip("/").endswith(words.rstrip("/")))
        parts.append(words if is_spelt_out else f"{words} <{url}>")
    return "".join(parts)


def _lines(*lines: str) -> str:
    return "\n".join(filter(None, lines))


def _underlined(text: str, sign: str) -> str:
    return f"{text}\n{sign * min(len(text), 60)}"
