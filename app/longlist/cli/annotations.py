"""The annotations in a paper's files, as JSON and as text."""

from textwrap import indent
from typing import Any

from longlist.library import Library
from longlist.model.paper import Paper


def annotations_json(library: Library, paper: Paper) -> list[dict[str, Any]]:
    return [
        {
            "file": str(library.path_of(file)),
            "kind": one.kind,
            "page": None if one.page is None else one.page + 1,
            "page_label": one.page_name or None,
            "quote": one.quote,
            "colour": one.colour or None,
            "comment": one.comment,
            "author": one.author or None,
            "tags": list(one.tags),
        }
        for file in paper.files
        for one in file.annotations
    ]


def annotations_text(paper: Paper) -> str:
    """Empty if there are none."""
    from longlist.formats.fields.excerpts import excerpts_of

    lines = []
    for excerpt in excerpts_of(paper):
        lines += [
            f"> {excerpt.line}" if excerpt.is_quotation else excerpt.line,
            indent(excerpt.comment, "  "),
        ]
    return "\n".join(["Annotations:", *filter(str.strip, lines)]) if lines else ""
