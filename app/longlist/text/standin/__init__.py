"""Make a stand-in title from an abstract: the method's name and what it is, or else the main claim."""

from collections.abc import Iterable
from dataclasses import replace

from longlist.text.plain import to_plain
from longlist.text.standin.abbreviations import shortened, spelled_in_full
from longlist.text.standin.abstract import Abstract, take_apart
from longlist.text.standin.cutting import NO_CUT, Cut, Draft, shorten
from longlist.text.standin.drafts import assertions, contributions, descriptions
from longlist.text.standin.foreign import clipped, is_english, telling_words
from longlist.text.standin.naming import Name, find_name
from longlist.text.standin.topic import key_term, with_topic

LONGEST = 90
_READ_AT_MOST = 6000
# A cut that scores this well ends the search among less likely kinds of draft.
_GOOD = 2.8
_USABLE = 0.0
_SHORT_ENOUGH_TO_SPELL_OUT = 42
_LACKS_TOPIC = 58


def stand_in_title(abstract: str) -> str:
    """Return markup that shows as at most `LONGEST` characters; "" only for a blank abstract."""
    markup = abstract.strip()[:_READ_AT_MOST]
    if not markup:
        return ""
    plain = to_plain(markup)
    parts = take_apart(plain)
    if not parts.sentences:
        return clipped(plain, LONGEST) or "Untitled"
    title = ""
    if is_english(parts):
        name = find_name(parts, markup)
        title = _named(name, parts) if name else _unnamed(parts)
    return title or _capitalised(telling_words(parts, LONGEST))


def _unnamed(abstract: Abstract) -> str:
    best = _best(contributions(abstract), LONGEST, abstract)
    if best.score < _USABLE:
        best = max(best, _best(assertions(abstract), LONGEST, abstract))
    if best.score < _USABLE - 1 and (term := key_term(abstract)):
        return _capitalised(clipped(term, LONGEST))
    return _capitalised(_finished(best, LONGEST, abstract))


def _named(name: Name, abstract: Abstract) -> str:
    heading = name.text
    drafts = list(descriptions(name, abstract))
    room = LONGEST - len(heading) - 2
    best = _best(drafts, room, abstract, name.text)
    if best.score < _GOOD:
        other = _best(contributions(abstract), room, abstract, name.text)
        best = max(best, replace(other, score=other.score - 1.2))
    long_form = name.long_form
    if long_form and len(spelled := f"{long_form} ({heading})") <= _SHORT_ENOUGH_TO_SPELL_OUT:
        # Initials alone tell a reader nothing, so their words are worth a shorter description.
        others = (draft for draft in drafts if long_form.split()[0] not in draft.words[:3])
        other = _best(others, LONGEST - len(spelled) - 2, abstract, name.text)
        if other.score > _GOOD - 0.5 and other.score + 1.3 > best.score:
            heading, best = spelled, other
    heading = _capitalised(heading) if " " in heading else heading
    room = LONGEST - len(heading) - 2
    if best.score < _USABLE - 1:
        best = Cut(0.0, term if len(term := key_term(abstract)) <= room and name.text not in term else "")
    return f"{heading}: {_finished(best, room, abstract, name)}" if best.text else heading


def _finished(cut: Cut, room: int, abstract: Abstract, name: Name | None = None) -> str:
    title = spelled_in_full(cut.text, room, abstract, name.text if name else "")
    if title and len(title) < _LACKS_TOPIC:
        term = key_term(abstract, name.sentence if name else 3)
        if not name or name.text.lower() not in term.lower():
            title = with_topic(title, term, room, abstract)
    return title


def _best(drafts: Iterable[Draft], room: int, abstract: Abstract, name: str = "") -> Cut:
    return max((shorten(shortened(draft), room, abstract, name) for draft in drafts), default=NO_CUT)


def _capitalised(title: str) -> str:
    first = title.partition(" ")[0]
    stem = first.partition("-")[0]
    is_word = stem.isalpha() and stem.islower() and (first == "a" or len(stem) > 1)
    return title[0].upper() + title[1:] if is_word and len(title[0].upper()) == 1 else title
