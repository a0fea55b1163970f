"""Tells when the words that were taken for a title do not look like one."""

import re

from longlist.formats.paper_list.beside import size
from longlist.formats.paper_list.leading_authors import leading_authors
from longlist.formats.paper_list.markdown.links import is_button
from longlist.model.citation import Citation

_FRAGMENT = re.compile(r"[,;:)\]&/|–—]|[.-] |(?:and|or|of|by|with|in|at|from|for|via|et)\b(?!-).*[A-Z]")
_DESCRIPTION = re.compile(
    r"(?:(?:In t|T)his (?:paper|work|article|study|is)|The (?:authors|paper)|They|A list of"
    r"|(?:We )?(?i:propose|introduce|present|describe|show)(?:s|e?d)? (?:an?|the|that|how))\b(?! [A-Z])"
)
_LEFTOVERS = re.compile(
    r"\bet al\b|://|ar[xX]iv\b|[\[\]|]|\b(?:19|20)\d\d\W*$|^(?:19|20)\d\d"
    r"|\b[A-Z]\.,|, [A-Z]\. |\d[:,] ?\d+[-–]\d"
)


def is_better_untitled(citation: Citation) -> bool:
    """Whether its title is plainly none, and an identifier can bring the real one."""
    return bool(citation.arxiv or citation.doi or citation.openreview) and _is_no_title(citation.title)


def doubt_about(citation: Citation) -> str:
    title = re.sub(r"\$.*\$", "x", citation.title)
    names = _names_in(title)
    # In a reference without a title, the last of many authors is taken for it.
    is_last_author = names == [title] and size(title) == 2 and len(citation.authors) > 5
    if is_last_author or (len(names) > 1 and not citation.authors):
        return "This title may be the names of people."
    if _is_no_title(title):
        return "This looks like a name, a label or a comment, not a title."
    return "The title seems to hold more than a title." if _LEFTOVERS.search(title) else ""


def _is_no_title(title: str) -> bool:
    is_name = size(title) == 1 or (size(title) <= 3 and title.lower().endswith(" paper"))
    are_names = (
        len(_names_in(title)) > 3 and ":" not in title
    )  # three may be "Wet Moss, Dry Ferns, Old Walls"
    is_label = title and is_button(title)
    return bool(is_name or are_names or is_label or _FRAGMENT.match(title) or _DESCRIPTION.match(title))


def _names_in(title: str) -> list[str]:
    """The whole names that make up the title, or its part before a colon."""
    people = leading_authors(title)
    if not people or people.rest[:1] not in ("", ":") or not all(one.given for one in people.authors):
        return []
    return [one.name for one in people.authors]
