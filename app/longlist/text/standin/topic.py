"""Finds the terms that an abstract is about."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from longlist.text.standin import english
from longlist.text.standin.abstract import Abstract, stems_in
from longlist.text.standin.english import VERBS, word_at
from longlist.text.standin.shortening import Candidate
from longlist.text.standin.title_words import title_words
from longlist.text.word_sets import word_set

_LEAST_FOR_TOPIC = 2.4  # a term that scores less is too doubtful
# What follows these is the trouble with earlier work, which is no topic for this one.
_COMPLAINT = re.compile(r" (?:but|yet|limited to|suffers? from|lacks?) ")
# What may stand before the subject: "Recent advances in", "Existing methods for".
_LEAD_IN = re.compile(
    r"^(?:(?:\w+ly|In \w+ \w+), |Recently,? |While |Although )?"
    r"(?:(?i:(?:\w+ ){0,2}(?:advance\w*|progress|developments?|success|task|problem)) (?:in|of) )?"
    r"(?:(?:\w+ )?(?i:methods|approaches|solutions|works?|techniques|research) (?:for|to|on|in) )?"
    r"(?i:the |recent |current |existing |modern |traditional )?"
)
_TOKEN = re.compile(r"\w[\w'’/-]*|[^\w\s]")
_TERM = re.compile(r"\w[\w-]*[^\W\d]")
_NOT_IN_TERMS = english.FUNCTION_WORDS.union(
    english.FINITE,
    english.PRAISE - {"systematic"},
    english.BACK_REFERENCES,
    english.WANT_AN_OBJECT,
    word_set("""
        recent current modern traditional conventional standard popular numerous corresponding given shown
        made called named termed based faces propose proposes present presents show shows use uses used aim
        aims plays argue et following
    """),
)
# Vague alone, but they can close a term: "diffusion models".
_KINDS_OF_THING = word_set("model models systems processes process problems problem ai")
# A term that ends in one of these names a task or a field, and reads well after "for" and "in".
_FIELDS = word_set("""
    learning optimization optimisation generation synthesis editing reconstruction segmentation detection
    recognition classification regression clustering estimation prediction forecasting tracking retrieval
    recommendation registration restoration enhancement super-resolution denoising deblurring inpainting
    completion compression quantization pruning distillation fine-tuning pretraining pre-training training
    adaptation generalization alignment unlearning watermarking reasoning planning control navigation
    manipulation driving understanding answering captioning grounding translation rendering animation imaging
    localization perception inference discovery design search selection testing verification evaluation
    modeling simulation privacy fairness attacks descent transport splatting quantification merging making
    decision-making engineering assessment analysis networks transformers bandits games agents equations
    models
""")
# "roof moss [(RM)] detection"
_ABBREVIATION_IN_TERM = re.compile(rf" \(\S+\)(?= (?:{'|'.join(sorted(_FIELDS | _KINDS_OF_THING))})\b)")
_NOUN_ENDINGS = ("ing", "tion", "sion", "ment", "ence", "ity", "s", "data", "graphy", "scopy", "logy")
_BROAD_FIELDS = re.compile(
    r"(?:(?:deep|machine) learning|artificial intelligence|computer vision|(?:natural )?language processing)"
    r"(?: \w+)?|(?:deep )?(?:neural )?networks|(?:large )?(?:language )?models?|real-world \w+|"
    r"(?:learning|intelligence) models|(?:\w+ )?downstream \w+"
)
# After these comes a means, an example or a single thing.
_NOT_BEFORE_SETTING = word_set("with by via through using as like a an its their")
_AFTER_TERM = word_set("of for in with on from under via through")
_VERBS_IN_S = frozenset(english.THIRD_PERSON) - word_set("models attacks processes tests maps samples")
_ENDS_NOUN_PHRASE = english.FINITE.union(
    english.SUBORDINATORS, english.QUESTION_WORDS, _VERBS_IN_S, (",", "to", "as", "by", "we", "but", "due")
)
_CANNOT_OPEN_SUBJECT = _NOT_IN_TERMS - {"novel"}  # as in "novel view synthesis"
_AFTER_SUBJECT = english.FINITE | word_set("aims plays poses presents faces holds refers often typically")
_NOT_IN_SUBJECT = (english.FUNCTION_WORDS - _AFTER_TERM - {"and", "the", "between"}) | {",", ":", ";", "—"}
_LINKING_VERBS = english.AUXILIARIES | word_set("become becomes remain remains")
_BEFORE_NOUN_PHRASE = (english.FINITE - _LINKING_VERBS) | word_set("of for in on into that , :")


class Term(NamedTuple):
    score: float
    text: str
    is_setting: bool  # the abstract shows that work is done for this, and not merely with it

    @property
    def is_field(self) -> bool:
        return self.text.rpartition(" ")[2].lower() in _FIELDS


class _Phrase(NamedTuple):
    words: list[str]
    before: str  # "" if it opens its sentence; "task" after "the task of"
    after: str


def main_topic(terms: list[Term]) -> Term | None:
    """What the work is for, or else its main term; None if there is no term."""
    settings = (term for term in terms if term.is_setting and term.score > terms[0].score - 1.5)
    return next(settings, terms[0] if terms else None)


def repeated_terms(abstract: Abstract, least: float) -> Iterator[Term]:
    """Yields the noun phrases of two to four words that recur and weigh enough, the weightiest first."""
    spaced = abstract.text.replace(",", " ,").replace(". ", " . ")
    words = spaced.lower().split()
    pairs = [pair for pair, count in Counter(pairwise(words)).items() if count > 1]
    repeated = {pair for pair in pairs if _NOT_IN_TERMS.isdisjoint(pair) and _TERM.fullmatch("".join(pair))}
    terms, end = set(), 0
    for is_repeated, run in groupby(map(repeated.__contains__, pairwise(words))):
        start, end = end, end + len(list(run))
        if not is_repeated or end - start > 3 or words[start - 1] == ".":
            continue
        term, last, following = words[start : end + 1], words[end], word_at(words, end + 1)
        is_whole = following in _NOT_IN_TERMS or not following[:1].isalpha() or english.is_plural(last)
        is_noun = last.endswith(_NOUN_ENDINGS) and last not in _VERBS_IN_S and last not in ("ones", "methods")
        opens_well = abstract.weight(term[0]) and term[0] not in english.BASE_FORM
        if is_whole and is_noun and opens_well and english.may_end_phrase(last):
            score = sum(map(abstract.weight, term))
            if score >= least and not _BROAD_FIELDS.fullmatch(" ".join(term)):
                terms.add(Term(score, " ".join(spaced.split()[start : end + 1]), is_setting=False))
    yield from sorted(terms, reverse=True)


def key_terms(abstract: Abstract) -> list[Term]:
    """The noun phrases of the first sentence and of the authors' proposal, the likeliest topic first."""
    terms = [subject] if (subject := _opening_subject(abstract)) else []
    for number in {0, abstract.proposal}:
        sentence = _COMPLAINT.split(abstract.sentences[number], maxsplit=1)[0]
        if "(" in sentence:
            sentence = _ABBREVIATION_IN_TERM.sub("", sentence)
        for phrase in _noun_phrases(sentence):
            terms += _terms_in(phrase, number, abstract)
    return sorted((term for term in terms if term.score >= _LEAST_FOR_TOPIC), reverse=True)


def _opening_subject(abstract: Abstract) -> Term | None:
    """The whole subject of a first sentence such as "Counting moss on old roofs is slow"."""
    words = title_words(_LEAD_IN.sub("", abstract.sentences[0]), is_claim=True)
    subject = list(takewhile(lambda word: word not in _AFTER_SUBJECT, words))
    if subject and subject[-1] in ("methods", "techniques", "approaches"):
        subject.pop()
    if not 2 <= len(subject) < min(len(words), 11) or subject[0].lower() in _CANNOT_OPEN_SUBJECT:
        return None
    if any(word in _NOT_IN_SUBJECT for word in subject) or not english.may_end_phrase(subject[-1].lower()):
        return None
    if "of" in subject and abstract.weight(subject[subject.index("of") - 1].lower()) < 0.8:
        return None  # "the rise of …"
    if subject[0][1:].islower() and not subject[1][0].isupper() and subject[0] not in abstract.text[1:]:
        subject[0] = subject[0].lower()
    text = " ".join(subject)
    if _BROAD_FIELDS.fullmatch(text.lower()):
        return None
    weights = sorted(abstract.weight(word.lower()) for word in subject)
    return Term(2.7 + 0.8 * sum(weights[-3:]), text, is_setting=True)


def _terms_in(phrase: _Phrase, number: int, abstract: Abstract) -> Iterator[Term]:
    """Yields each run of up to five words that could be a term, with points for being the topic."""
    words = [word.lower() for word in phrase.words]
    weights = [0.7 if word in _KINDS_OF_THING else abstract.weight(word) for word in words]
    if sum(weights) < 1.6:
        return
    is_subject = phrase.before in ("", "task") and (phrase.after in _AFTER_SUBJECT or phrase.after == "(")
    in_background = number == 0 and phrase.before not in _NOT_BEFORE_SETTING
    opens_sentence = not phrase.before and " ".join(phrase.words)[1:].islower()
    for end, last in enumerate(words, start=1):
        if end < len(words) and weights[end] and last not in _FIELDS:
            continue
        is_noun = last in _FIELDS or last.endswith(_NOUN_ENDINGS)
        is_whole = end == len(words) or not weights[end]
        may_qualify_a_noun = not is_noun and (end < len(words) or "-" in last)
        if may_qualify_a_noun or not weights[end - 1] or not english.may_end_phrase(last):
            continue
        # Only a repeat shows that a part of a phrase, or a phrase before an object, holds no verb.
        needs_repeat = not is_whole or not (is_noun or is_subject) or phrase.after in english.DETERMINERS
        for start in range(end - 1 if "-" in last else end - 2, max(end - 6, -1), -1):
            term = " ".join(words[start:end])
            if not weights[start] or ((mentions := abstract.mentions(term)) < 2 and needs_repeat):
                break
            if words[start].isdigit() or words[start].endswith(("ally", "tly", "ely")):
                break
            if start and words[start - 1].endswith(("ally", "high", "low")):
                continue
            if start and phrase.words[start - 1].istitle() and phrase.words[start].istitle():
                continue  # the middle of a name: "[Monte] Carlo search"
            follows_for = start == 0 and phrase.before in ("for", "task")
            opens_abstract = start == 0 and is_subject and is_whole and number == 0
            score = 0.4 * min(mentions, 4) + 0.8 * sum(weights[start:end]) - 0.15 * (end - start)
            score += 1.4 * (last in _FIELDS) + 0.5 * is_noun + 0.8 * (follows_for or opens_abstract)
            if _BROAD_FIELDS.fullmatch(term):
                score -= 3.3
            names_field = in_background and (last in _FIELDS or phrase.before == "in")
            text = term if opens_sentence else " ".join(phrase.words[start:end])
            yield Term(score, text, is_setting=opens_abstract or (follows_for and is_noun) or names_field)


def _noun_phrases(sentence: str) -> Iterator[_Phrase]:
    """Splits a sentence at its verbs, function words and punctuation, and leaves out single words."""
    words: list[str] = []
    before = previous = ""
    for token in [*_TOKEN.findall(sentence), "."]:
        word = token.lower()
        if word in _NOT_IN_TERMS or not word[0].isalnum() or _is_verb(word, previous, opens_phrase=not words):
            if len(words) > 1 or (words and "-" in previous):
                yield _Phrase(words, before, word)
            words, before = [], word
            if word == "of" and previous in ("task", "problem"):
                before = "task"
            elif word == "for" and previous in english.TAKE_FOR:
                before = "with"
        else:
            words.append(token)
        previous = word


def _is_verb(word: str, previous: str, *, opens_phrase: bool) -> bool:
    """Guesses whether a word is a verb here, and no noun as in "language models"."""
    if previous in english.MODALS or previous == "we" or (previous == "to" and not word.endswith(("s", "n"))):
        return True
    if not opens_phrase and previous[-1] == "s" and not previous.endswith(("ss", "is", "us", "ics", "ies")):
        return True  # a plural closes its phrase
    if word in english.THIRD_PERSON:
        return word in _VERBS_IN_S
    if word in english.GERUNDS:
        return opens_phrase and word not in ("learning", "reasoning")
    return word.endswith("ed") and previous in english.AUXILIARIES


def subject_phrases(abstract: Abstract, term: Term | None) -> Iterator[Candidate]:
    """Yields the long noun phrases of the key sentences: "moss detection in kite photographs"."""
    topic = set(stems_in(term.text)) if term else set()
    for number in sorted({0, abstract.turn, abstract.proposal}):
        words = title_words(_LEAD_IN.sub("", abstract.sentences[number]))
        if words and words[0][1:].islower() and not word_at(words, 1).istitle():
            words[0] = words[0].lower()
        for start, (previous, word) in enumerate(pairwise([":", *words])):
            if previous in _BEFORE_NOUN_PHRASE and (word in english.ARTICLES or word not in _NOT_IN_TERMS):
                phrase = list(takewhile(lambda later: later not in _ENDS_NOUN_PHRASE, words[start:]))
                has_topic = len(topic.intersection(stems_in(" ".join(phrase)))) * 2 > len(topic)
                if (has_topic or not topic) and _is_noun_phrase(phrase, word_at(words, start + len(phrase))):
                    yield Candidate(phrase, -2.3, min_words=4)


def _is_noun_phrase(words: list[str], following: str) -> bool:
    """Whether the words hold a preposition or open with a gerund, and show no sign of an unknown verb."""
    if len(words) < 4 or not english.may_end_phrase(words[-1]) or words[0] in english.PAST:
        return False
    if following == "," and not english.is_plural(words[-1]) and words[-1] not in _FIELDS:
        return False  # perhaps the start of a list
    for previous, word in pairwise(words):
        if word in english.ARTICLES and previous not in _AFTER_TERM and previous not in english.GERUNDS:
            return False
        is_verb = english.is_plural(previous) or (previous == "and" and word in VERBS)
        if is_verb and word not in _NOT_IN_TERMS:
            return False
    return words[0] in english.GERUNDS or not _AFTER_TERM.isdisjoint(words)
