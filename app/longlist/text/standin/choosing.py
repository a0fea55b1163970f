"""Chooses among an abstract's candidates, and puts the name, the best of them and the topic together."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from longlist.text.standin import english
from longlist.text.standin.abbreviations import in_familiar_words
from longlist.text.standin.abstract import Abstract
from longlist.text.standin.claims import contributions, plain_sentences
from longlist.text.standin.descriptions import descriptions
from longlist.text.standin.method_name import MethodName
from longlist.text.standin.shortening import NO_PHRASE, Candidate, ScoredPhrase, shorten
from longlist.text.standin.topic import Term, key_terms, phrases_around, share_in_title
from longlist.text.word_sets import word_set

LONGEST = 90

_LEAST_FOR_TOPIC = 2.8  # a term that scores less is too doubtful to be called the topic
_SURE_OF_TERM = 4.2
_COST_OF_ADDED_TOPIC = 1.4  # the authors' own wording is safer than ours
_HIGH_WORTH = 8.5  # the words of few titles are worth more
_KINDS_OF_STUDY = word_set("study analysis review survey trial theory evaluation")
_WORD = re.compile(r"[^\W_]{2,}")


def choose_title(abstract: Abstract, name: MethodName | None) -> str:
    """The title of an English abstract as plain text, or "" if no sentence could be used."""
    chooser = _Chooser(abstract, name)
    return chooser.title_with(name) if name else chooser.title_without_name()


def capitalised(title: str) -> str:
    """Gives the title a capital, unless it opens with something like "k-means" or "mossNet"."""
    first = title.partition(" ")[0]
    stem = first.partition("-")[0].rstrip(",:;")
    is_word = stem.isalpha() and stem.islower() and (first == "a" or len(stem) > 1)
    return title[0].upper() + title[1:] if is_word and len(title[0].upper()) == 1 else title


def _is_part_of(name: MethodName, term: Term) -> bool:
    """Whether the term says what the method is called, and so not what it is for."""
    text, short = term.text.lower(), name.text.lower()
    return short in text or text in short or text in name.long_form.lower()


class _Chooser:
    """Chooses the whole phrase that says most, and that does not repeat the method's name if there is one."""

    def __init__(self, abstract: Abstract, name: MethodName | None) -> None:
        self._abstract = abstract
        self._name = name.text if name else ""
        self._terms = [term for term in key_terms(abstract) if not (name and _is_part_of(name, term))]
        likely = (term for term in self._terms if term.score >= _LEAST_FOR_TOPIC)
        self._topic = next((term for term in likely if term.is_setting), None)
        if not name and not self._topic and self._terms and self._terms[0].score >= _SURE_OF_TERM:
            self._topic = self._terms[0]

    def title_without_name(self) -> str:
        best = self._best(contributions(self._abstract))
        if not best.text:
            best = self._best(plain_sentences(self._abstract))
        return capitalised(self._best(self._noun_phrases(), best=best).text)

    def title_with(self, name: MethodName) -> str:
        """A title of the form "Name: what it is"."""
        heading = name.text
        if " " in heading or heading.endswith(("ing", "tion")):  # ordinary words, not a coined name
            heading = capitalised(heading)
        # What else the authors say may not be about the named thing, unless only a link gives the name.
        doubt = 0.0 if name.sentence is None else 2.0
        others = (replace(other, score=other.score - doubt) for other in contributions(self._abstract))
        candidates = chain(descriptions(name, self._abstract), others, self._noun_phrases())
        return self._best(candidates, f"{heading}: ").text or self.title_without_name() or heading

    def _noun_phrases(self) -> Iterator[Candidate]:
        """Yields the abstract's terms, which are plain but seldom false."""
        score = -2.6 if self._name else -3.8  # alone, a term names a field rather than a paper
        for term in self._terms[:3]:
            words = term.text.split()
            may_take_topic = term.score >= _SURE_OF_TERM and not term.is_setting
            yield Candidate(words, score, min_words=len(words), may_take_topic=may_take_topic)
        yield from phrases_around(self._terms, self._abstract)

    def _best(
        self, candidates: Iterable[Candidate], heading: str = "", best: ScoredPhrase = NO_PHRASE
    ) -> ScoredPhrase:
        for candidate in candidates:
            if best.score - candidate.score > _HIGH_WORTH:
                continue  # cutting it to length takes time
            for phrase in self._wordings(in_familiar_words(candidate, self._abstract, self._name), heading):
                if phrase.text:
                    title = heading + phrase.text
                    best = max(best, ScoredPhrase(phrase.score + self._worth(title), title))
        return best

    def _worth(self, title: str) -> float:
        """Points for how much of the paper's subject the title names. The first few words count most."""
        words = _WORD.findall(title.removeprefix(self._name).lower().replace("llm", "language model"))
        weights = {word[:6]: self._abstract.weight(word) for word in words}.values()
        said = sum(max(weight - 0.3, 0) for weight in weights)
        side_words = sum(0 < weight < 0.7 for weight in weights)
        worth = 0.6 * said + 0.7 * min(said, 4) - 0.1 * side_words
        if topic := self._topic:
            worth += 0.45 * min(topic.score, 7) * share_in_title(topic.text, title, self._abstract) ** 2
        return worth - 0.07 * max(50 - len(title), 0)  # a very short title is seldom specific

    def _wordings(self, candidate: Candidate, heading: str) -> Iterator[ScoredPhrase]:
        """Yields the candidate cut to length and, if that lacks the topic, cut further to take it."""
        room = LONGEST - len(heading)
        phrase = shorten(candidate, room, self._abstract, self._name)
        yield phrase
        topic = self._topic if candidate.may_take_topic else None
        if topic and share_in_title(topic.text, heading + phrase.text, self._abstract) < 0.7:
            yield from self._with_topic(candidate, phrase, topic, heading)

    def _with_topic(
        self, candidate: Candidate, phrase: ScoredPhrase, topic: Term, heading: str
    ) -> Iterator[ScoredPhrase]:
        """Yields the phrase, and the noun that leads it, each joined to the topic."""
        words = in_familiar_words(Candidate(topic.text.split(), 0), self._abstract, self._name).words
        added = " ".join(words)
        room = LONGEST - len(f"{heading} for {added}")
        if len(phrase.text) > room:
            phrase = shorten(candidate, room, self._abstract, self._name)
        noun = Candidate(list(candidate.noun), candidate.score - 0.2, min_words=len(candidate.noun))
        for start in (phrase, shorten(noun, room, self._abstract, self._name)):
            if not start.text or share_in_title(added, start.text, self._abstract) > 0.5:
                continue
            score = start.score - _COST_OF_ADDED_TOPIC
            is_phrase = not candidate.is_clause and not start.text.endswith("?")
            if is_phrase and topic.is_setting and (link := _link(start.text.split(), topic)):
                yield ScoredPhrase(score, f"{start.text} {link} {added}")
            elif not heading and start.text.count(" ") > 2:
                # Before a colon, a guessed topic cannot make a claim false.
                yield ScoredPhrase(score - 0.3, f"{added}: {start.text}")


def _link(words: list[str], topic: Term) -> str:
    """The preposition that joins the topic to these words, or "" if none reads well."""
    if len(words) < 2 or any(word.endswith(",") for word in words):
        return ""
    if words[-1][:6] in topic.text or len(english.PREPOSITIONS.intersection(words)) > 1 or "in" in words:
        return ""
    if words[-1] in _KINDS_OF_STUDY:
        return "of"
    if words[0] in english.GERUNDS or not {"for", "to", "that"}.isdisjoint(words):
        return "in" if topic.is_field and topic.score >= _SURE_OF_TERM else ""
    is_means = words[0] in english.ARTICLES or words[-1].removesuffix("s") in english.KINDS_OF_WORK
    return "for" if is_means or not topic.is_field or words[-1][0].isupper() else "in"
