"""Describes a work that has no title as a reference would: "Sample and Moth, Toy Rev. Lett. 12, 345"."""

from longlist.model.author import OTHERS
from longlist.model.citation import Citation
from longlist.text.markup import as_markup


def description(citation: Citation) -> str:
    """As markup, since it stands in for a title."""
    people = citation.authors or citation.editors
    names = [person.family for person in people if person != OTHERS]
    who = " and ".join(names) if len(names) == len(people) <= 2 else f"{''.join(names[:1])} et al.".strip()
    where = citation.container or citation.venue or citation.series or citation.publisher
    place = ", ".join(filter(None, (f"{where} {citation.volume}".strip(), citation.pages or citation.number)))
    clues = (citation.how_published, citation.citation_note, citation.doi, citation.url, citation.arxiv)
    what = place or next(filter(None, (*clues, str(citation.date or ""))), "")
    return as_markup(", ".join(filter(None, (who, what)))[:200]) or "Untitled"
