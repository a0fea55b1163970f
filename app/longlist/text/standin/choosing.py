"""Choose among an abstract's drafts, and put the name, the best of them and the topic together."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from itertools import tee

from longlist.text.standin.abbreviations import shortened, spelled_in_full
from longlist.text.standin.abstract import Abstract
from longlist.text.standin.claims import assertions, contributions
from longlist.text.standin.cutting import MOST_A_CUT_ADDS, NO_CUT, Cut, Draft, shorten
from longlist.text.standin.descriptions import descriptions
from longlist.text.standin.naming import Name
from longlist.text.standin.topic import key_terms, link_after, missing_term, with_topic

LONGEST = 90
# A cut that scores this well ends the search among less likely kinds of draft.
_GOOD = 2.8
_EXCELLENT = 4.6
_USABLE = -0.5
_SURE_OF_NAME = 7.0
_SHORT_ENOUGH_TO_SPELL_OUT = 46
_MAY_LACK_TOPIC = 58


class Choice:
    """The choice of a title for one English abstract; what several steps need is worked out once."""

    def __init__(self, abstract: Abstract) -> None:
        self._abstract = abstract

    def title(self, name: Name | None) -> str:
        """Return the title as plain text, or "" if no sentence could be read."""
        return self._named(name) if name else self._unnamed()

    @cached_property
    def _terms(self) -> list[str]:
        return key_terms(self._abstract)

    def _unnamed(self) -> str:
        best = self._best_on_topic(contributions(self._abstract), LONGEST)
        if best.score < _USABLE:
            best = max(best, self._best(assertions(self._abstract), LONGEST))
        if best.score < _USABLE - 1.5 and self._terms and len(self._terms[0]) <= LONGEST:
            return capitalised(self._terms[0])
        return capitalised(self._finished(best.text, LONGEST))

    def _named(self, name: Name) -> str:
        heading = label = name.text
        drafts, again = tee(descriptions(name, self._abstract))
        room = LONGEST - len(heading) - 2
        best = self._best_on_topic(drafts, room, label)
        if best.score < _GOOD:
            other = self._best(contributions(self._abstract), room, label)
            best = max(best, replace(other, score=other.score - 1.2))
        if name.long_form and len(spelled := f"{name.long_form} ({label})") <= _SHORT_ENOUGH_TO_SPELL_OUT:
            # Initials alone tell a reader nothing, so their words are worth a shorter description.
            others = (draft for draft in again if name.long_form not in " ".join(draft.words))
            other = self._best(others, LONGEST - len(spelled) - 2, label)
            if other.score > _GOOD - 0.5 and other.score + 1.3 > best.score:
                heading, best = spelled, other
        if best.score < 1.0 and name.sentence == len(self._abstract.sentences):
            return self._unnamed()  # the name of a repository, which may hold other things too
        if (best.score < 1.0 and name.confidence < _SURE_OF_NAME) and (
            self._best(contributions(self._abstract), LONGEST).score > _GOOD
        ):
            return self._unnamed()
        heading = capitalised(heading) if " " in heading or heading.endswith(("ing", "tion")) else heading
        room = LONGEST - len(heading) - 2
        if best.score < _USABLE:
            term = missing_term(heading, self._terms, label) or best.text
            return f"{heading}: {term}" if 0 < len(term) <= room else heading
        return f"{heading}: {self._finished(best.text, room, label, heading)}"

    def _finished(self, text: str, room: int, name: str = "", heading: str = "") -> str:
        text = spelled_in_full(text, room, self._abstract, name)
        if 0 < len(text) < _MAY_LACK_TOPIC:
            return with_topic(
                text, missing_term(f"{heading} {text}", self._terms, name), room, self._abstract
            )
        return text

    def _best_on_topic(self, drafts: Iterable[Draft], room: int, name: str = "") -> Cut:
        """Take the best draft; if it says little, try "<its noun> for <the abstract's topic>" too."""
        drafts, again = tee(drafts)
        best = self._best(drafts, room, name)
        if best.score < _GOOD + 1:
            for draft in [draft for draft in again if draft.head][:2]:
                noun = draft.words[: draft.head]
                says_something = any(self._abstract.weight(word.lower()) for word in noun)
                if says_something and (term := missing_term(" ".join(noun), self._terms, name)):
                    words = [*noun, link_after(noun[-1]), *term.split()]
                    best = max(
                        best, self._best([Draft(words, draft.merit - 1.0, keep=len(words))], room, name)
                    )
        return best

    def _best(self, drafts: Iterable[Draft], room: int, name: str = "") -> Cut:
        best = NO_CUT
        for draft in drafts:
            if best.score > _EXCELLENT and draft.merit < 0.4:
                break  # drafts come roughly in order of merit, and making more of them takes time
            if draft.merit + MOST_A_CUT_ADDS > best.score:
                best = max(best, shorten(shortened(draft), room, self._abstract, name))
        return best


def capitalised(title: str) -> str:
    first = title.partition(" ")[0]
    stem = first.partition("-")[0].rstrip(",:;")
    is_word = stem.isalpha() and stem.islower() and (first == "a" or len(stem) > 1)
    return title[0].upper() + title[1:] if is_word and len(title[0].upper()) == 1 else title
