"""Finds the terms that an abstract is about, and tells whether a title has them."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from longlist.text.standin import english
from longlist.text.standin.abstract import Abstract
from longlist.text.standin.shortening import Candidate
from longlist.text.standin.title_words import title_words
from longlist.text.word_sets import word_set

# What follows these is the trouble with earlier work, which is no topic for this one.
_COMPLAINT = re.compile(r" (?:but|yet|limited to|suffers? from|lacks?) ")
# What may stand before the subject: "Recent advances in", "Existing methods for".
_LEAD_IN = re.compile(
    r"^(?:(?:\w+ly|In \w+ \w+), |Recently,? |While |Although )?"
    r"(?:(?i:(?:\w+ ){0,2}(?:advance\w*|progress|developments?|success|task|problem)) (?:in|of) )?"
    r"(?:(?:\w+ )?(?i:methods|approaches|solutions|works?|techniques) (?:for|to|on|in) )?"
    r"(?i:the |recent |current |existing |modern |traditional )?"
)
_TOKEN = re.compile(r"\w[\w'’/-]*|[^\w\s]")
_NOT_IN_TERMS = english.FUNCTION_WORDS.union(
    english.FINITE,
    english.PRAISE - {"systematic"},
    english.BACK_REFERENCES,
    english.WANT_AN_OBJECT,
    word_set("""
        recent current modern traditional conventional standard popular numerous corresponding given shown
        made called named termed based faces propose proposes present presents show shows use uses used aim
        aims plays argue et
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
    english.SUBORDINATORS, english.QUESTION_WORDS, _VERBS_IN_S, (",", "to", "as", "by")
)
_CANNOT_OPEN_SUBJECT = _NOT_IN_TERMS - {"novel"}  # as in "novel view synthesis"
_AFTER_SUBJECT = english.FINITE | word_set("aims plays poses presents faces holds refers often typically")
_NOT_IN_SUBJECT = (english.FUNCTION_WORDS - _AFTER_TERM - {"and", "the", "between"}) | {",", ":", ";", "—"}
_GOES_ON = re.compile(rf"(?: \(\w+\))? ((?:{'|'.join(sorted(_AFTER_TERM))}) [^.?]+)")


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


def key_terms(abstract: Abstract) -> list[Term]:
    """The noun phrases up to the authors' proposal, the likeliest topic first."""
    best: dict[str, Term] = {}
    for number, whole in enumerate(abstract.sentences[: abstract.proposal + 1]):
        sentence = _ABBREVIATION_IN_TERM.sub("", _COMPLAINT.split(whole, maxsplit=1)[0])
        for phrase in _noun_phrases(sentence):
            for term in _terms_in(phrase, number, abstract):
                lower = term.text.lower()
                opens_sentence = sentence.startswith(term.text) and term.text[1:] == lower[1:]
                found = term._replace(text=lower) if opens_sentence else term
                known = best.get(lower, found)
                best[lower] = max(found, known)._replace(is_setting=found.is_setting or known.is_setting)
    if subject := _opening_subject(abstract):
        best[subject.text.lower()] = max(subject, best.get(subject.text.lower(), subject))
    return sorted(best.values(), reverse=True)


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
    is_subject = phrase.before in ("", "task") and (
        phrase.after in english.FINITE or phrase.after in ("(", "aims")
    )
    in_background = (number == 0 or number < abstract.turn) and phrase.before not in _NOT_BEFORE_SETTING
    for end, last in enumerate(words, start=1):
        is_noun = last in _FIELDS or last.endswith(_NOUN_ENDINGS)
        is_whole = end == len(words) or not weights[end]
        may_qualify_a_noun = not is_noun and (end < len(words) or "-" in last)
        if may_qualify_a_noun or not (is_whole or last in _FIELDS):
            continue
        if not weights[end - 1] or not english.may_end_phrase(last):
            continue
        # Only a repeat shows that a part of a phrase, or a phrase before an object, holds no verb.
        needs_repeat = not is_whole or not (is_noun or is_subject) or phrase.after in english.DETERMINERS
        for start in range(end - 1 if "-" in last else end - 2, max(end - 6, -1), -1):
            term = " ".join(words[start:end])
            if not weights[start] or ((mentions := abstract.mentions(term)) < 2 and needs_repeat):
                break
            if words[start].isdigit() or (
                words[start].endswith("ly") and not english.may_end_phrase(words[start])
            ):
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
            may_be_setting = in_background and (mentions > 1 or number == 0)
            is_setting = (
                opens_abstract
                or (follows_for and is_noun)
                or (may_be_setting and (last in _FIELDS or phrase.before == "in"))
            )
            yield Term(score, " ".join(phrase.words[start:end]), is_setting)


def _noun_phrases(sentence: str) -> Iterator[_Phrase]:
    """Splits a sentence at its verbs, function words and punctuation, and leaves out single words."""
    words: list[str] = []
    before = previous = ""
    for token in [*_TOKEN.findall(sentence), "."]:
        word = token.lower()
        if word in _NOT_IN_TERMS or _is_verb(word, previous, opens_phrase=not words) or not word[0].isalnum():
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


def phrases_around(terms: list[Term], abstract: Abstract) -> Iterator[Candidate]:
    """Yields the best terms as the authors go on with them: "moss detection in aerial images"."""
    for term in terms[:3]:
        for later in abstract.text.split(term.text)[1:]:
            if found := _GOES_ON.match(later):
                rest = found[1]
                words = list(takewhile(lambda word: word not in _ENDS_NOUN_PHRASE, title_words(rest)))
                has_verb = not english.ARTICLES.isdisjoint(words[2:])  # "… in society underscores a need"
                if (
                    len(words) > 1
                    and not has_verb
                    and not any(word.isdigit() for word in words)  # a result
                    and english.may_end_phrase(words[-1])
                    and abstract.weight(words[-1].lower()) > 0.3
                ):
                    start = term.text.split()
                    yield Candidate(start + words, -2.0, min_words=len(start) + 2, may_take_topic=False)


def share_in_title(term: str, title: str, abstract: Abstract) -> float:
    """How much of the term the title has, in any inflection or abbreviated, from 0 to 1."""
    for short, long in abstract.long_forms.items():
        if short.removesuffix("s") in title:
            title += " " + long
    title = title.lower().replace("llm", "llm large language model")
    stems = [part.removesuffix("s")[:6] for part in term.lower().replace("-", " ").split()]
    return sum(stem in title for stem in stems) / max(len(stems), 1)
