"""Make a stand-in title from an abstract: the method's name and what it is, or else the main claim."""

from longlist.text.markup import as_markup
from longlist.text.plain import to_plain
from longlist.text.standin.abstract import take_apart
from longlist.text.standin.choosing import LONGEST, Choice, capitalised
from longlist.text.standin.foreign import clipped, is_english, telling_words
from longlist.text.standin.naming import find_name

__all__ = ["LONGEST", "stand_in_title"]

_READ_AT_MOST = 6000


def stand_in_title(abstract: str) -> str:
    """Return markup that shows as at most `LONGEST` characters; "" only for a blank abstract."""
    markup = abstract.strip()[:_READ_AT_MOST]
    if not markup:
        return ""
    plain = to_plain(markup)
    parts = take_apart(plain)
    if not parts.sentences:
        return as_markup(clipped(plain, LONGEST) or "Untitled")
    title = Choice(parts).title(find_name(parts, markup)) if is_english(parts) else ""
    return as_markup(title or capitalised(telling_words(parts, LONGEST)))
