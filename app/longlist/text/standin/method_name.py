"""Finds the name that the authors give to their own method, model or data set."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from longlist.text.standin import english
from longlist.text.standin.abstract import Abstract
from longlist.text.standin.author_phrases import AUTHORS, CALLED, PROPOSING, authors_speak
from longlist.text.standin.english import FUNCTION_WORDS, KINDS_OF_WORK, THIRD_PERSON, word_at

_PROPOSAL = re.compile(rf"(?:{AUTHORS}|\bby|\band|^Here,?)(?: \w+){{0,2}}? (?:{PROPOSING})\b|^Introducing")

# What may stand before or after a name.
_AFTER_PROPOSING = re.compile(rf"\b(?:{PROPOSING}|Introducing)[:,]? (the |an? (?:novel |new )?)?$")
_HINTS_AT_NAMING = re.compile("call|name|dub|term|coin|titled| as |denoted|abbrev")  # a quick test for CALLED
_AFTER_CALLED = re.compile(rf"\b{CALLED}[:,]? (?:the |an? )?$")
_KINDS = KINDS_OF_WORK | {"benchmark", "dataset", "network", "metric", "agent", "resource", "LLM"}
_APPOSITION = re.compile(r"(?: \([^()]{1,90}\))?(?:,|:| —| is) (?:an?|the first|the|which|short for) ")

# What a name may look like.
_NAME_WORD = (
    r"(?:[^\s(),;:?a-z—][^\s(),;:?]*"  # it opens with no small letter: "MossNet", "3D-Moss", "σ-Moss"
    r"|[a-z][a-z-]{0,12}[A-Z\d][^\s(),;:?]*)"  # or it has a capital or a digit later: "mossNet"
    r"(?:\(\w{1,3}\)[\w-]*)?"  # "SE(3)-Moss"
)
_CAPITALISED = re.compile(
    r"[ (](?![a-z-]++[ ,])"  # passes quickly over ordinary words
    rf"({_NAME_WORD}(?: (?:(?:of|and|with|from|to|in|via|by) )?{_NAME_WORD}){{0,7}})"  # "Atlas of Moss"
)
_PLAIN_TERM = r"(?!(?:an?|the|to|our|two|three|new|novel) )([a-z][\w.-]+(?: [a-z][\w-]+){0,3}?)"
# Words in lower case count as a name only in these settings. Each branch has one group.
_LOWER_CASE = re.compile(
    rf" (?:propose|introduce|present)s? {_PLAIN_TERM}(?=(?:[,:]| —) an? )|"  # "propose lichen, a "
    rf" (?:called|named|dubbed|termed|we call) (?:the )?{_PLAIN_TERM}(?=,|$| that | which )|"
    r"Our (?:method|approach|framework|model|algorithm), (\w[\w-]+(?: [a-z][\w-]+){1,2}), "
)
_EMPHASISED = re.compile(r"(?:\\text(?:sc|tt|bf|it|sf)\{|\\emph\{|\\scshape |\*)([^{}*\\]{2,40})[}*]")
_WELL_KNOWN = re.compile(
    r"(?:[A-Z]?LL?M|L?VLM|LMM|LM|AI|ML|RL|NLP|[CRDG]?NN|GAN|VAE|MLP|SGD|GPU|MDP|[OPS]DE|OOD|RLHF|RAG|ViT|"
    r"CLIP|LoRA|NeRF|MoE|SOTA|CoT|QA|API|RGB|MRI|CT|[1-4]D|Transformer|Gaussian|Bayesian|Markov|English|"
    r"[Mm]ethod|METHOD|[Oo]ur|ImageNet)s?"
)
_MODIFIERS = (
    "-based",
    "-driven",
    "-guided",
    "-like",
    "-style",
    "-aware",
    "-free",
    "-level",
    "-specific",
    "-type",
)
# These two take only a name in CamelCase.
_OPENS_WITH_NAME = re.compile(r"([A-Z]\w*[a-z][A-Z]\w*) (?:is an? (?:novel|new) |introduces |presents )")
_REPOSITORY = re.compile(  # "github.com/someone/MossNet"
    r"github\.com/[\w-]{1,40}/([A-Z][A-Za-z\d]{0,12}[a-z][A-Z][A-Za-z\d]{0,12})(?![\w-])"
)
_NOT_A_METHOD = re.compile(r"20\d\d|ICLR|ICML|NeurIPS|CVPR|Official|Code$|PyTorch")
_NOT_IN_NAMES = frozenset("^√ϵε|=<>≤≥∈\\%")
_QUOTES = "'‘’`"
_LONGEST = 60
_LEADS_ELSEWHERE = english.PREPOSITIONS | english.SUBORDINATORS | {"combining", "leveraging", "integrating"}

# Scores.
_CONVINCING = 3.9
_CERTAIN = 9.0
# What is proposed later is more often a part of the work than the whole.
_PER_EARLIER_PROPOSAL = 0.6
_PER_LATER_SENTENCE = 0.3
_TO_REPLACE_EARLIER_NAME = 1.0


@dataclass(frozen=True)
class MethodName:
    text: str
    long_form: str
    sentence: int | None  # the index of the one that introduces it; None if only a link gives it
    confidence: float


class _Mention(NamedTuple):
    """A possible name in its sentence. "Moss Net (MN)" is one mention of MN."""

    text: str
    before: str  # up to 40 characters
    after: str
    long_form: str = ""  # only if this mention shows one that the abstract's `long_forms` may lack


def find_method_name(abstract: Abstract, markup: str) -> MethodName | None:
    """Scores every possible name by how it is introduced and then used, and returns the best that convinces.

    Long forms that it comes across are added to the abstract's.
    """
    if opening := _OPENS_WITH_NAME.match(abstract.text):
        return MethodName(opening[1], long_form="", sentence=0, confidence=_CERTAIN)
    emphasised = set(_EMPHASISED.findall(markup)) if "\\" in markup or "*" in markup else set()
    best: MethodName | None = None
    best_score = _CONVINCING
    proposals = 0  # how many sentences have proposed something
    in_background = True
    for number, sentence in enumerate(abstract.sentences):
        speaks = authors_speak(sentence) or sentence.startswith(("Here", "Introducing"))
        if speaks:
            in_background = False
        if in_background and "proposed" not in sentence:
            continue
        if proposals and best_score > _CERTAIN:
            break
        proposal = _PROPOSAL.search(sentence) if speaks else None
        for start, end in _possible_names(sentence, speaks):
            mention = _mention(sentence, start, end, abstract)
            text = mention.text
            if mention.long_form:
                abstract.long_forms.setdefault(text, mention.long_form)
            if text.islower() and "\\" + text in markup:
                continue  # a private macro, whose meaning the dump has lost
            in_proposal = proposal is not None and proposal.end() <= start
            score = _introduction_score(mention, in_proposal)
            if text in emphasised:
                score += 1.0
            if proposal and in_proposal and (text in abstract.long_forms or mention.before.endswith("(")):
                score += _abbreviation_score(mention, sentence[proposal.end() : start], abstract)
            if score < 1.0 and (text in abstract.long_forms or not proposals):
                continue  # much used, perhaps, but nothing says that it is the authors' own
            score += _usage_score(text, number, abstract) - _PER_EARLIER_PROPOSAL * min(proposals, 3)
            score -= _PER_LATER_SENTENCE * min(max(number - abstract.proposal, 0), 4)
            if score > best_score + (_TO_REPLACE_EARLIER_NAME if best and best.sentence != number else 0.0):
                best, best_score = MethodName(text, abstract.long_forms.get(text, ""), number, score), score
        if proposal:
            proposals += 1
    return best or _repository_name(markup)


def _repository_name(markup: str) -> MethodName | None:
    found = _REPOSITORY.search(markup)
    if found and _could_be_name(found[1]) and not _NOT_A_METHOD.search(found[1]):
        return MethodName(found[1], long_form="", sentence=None, confidence=_CONVINCING)
    return None


def _possible_names(sentence: str, speaks: bool) -> Iterator[tuple[int, int]]:
    """Yields where each possible name starts and ends. `speaks` says whether the authors speak here."""
    if not (sentence[1:].islower() and sentence.isascii()):
        for match in _CAPITALISED.finditer(" " + sentence):
            start, end = match.start(1) - 1, match.end(1) - 1
            # The first word of a sentence has its capital anyway.
            first = match[1].partition(" ")[0]
            if start == 0 and (first.lower() in FUNCTION_WORDS or first.endswith(("ing", "ly"))):
                start = len(first) + 1
            text = sentence[start:end].strip(_QUOTES)
            if _could_be_name(text) and not (start == 0 and text.istitle()):
                yield start, end
    if speaks and "," in sentence:
        for match in _LOWER_CASE.finditer(sentence):
            group = match.lastindex or 0
            if _could_be_name(match[group]):
                yield match.span(group)


@lru_cache(maxsize=1024)
def _could_be_name(text: str) -> bool:
    return (
        1 < len(text) <= _LONGEST
        and any(map(str.isalpha, text))
        and not _WELL_KNOWN.fullmatch(text)
        and not text.endswith((*_MODIFIERS, "'s", "’s"))
        and not re.fullmatch(r"[\d.,]+[a-zA-Z]?", text)  # "7B"
        and not (text.islower() and FUNCTION_WORDS.intersection(text.split()))
        and _NOT_IN_NAMES.isdisjoint(text)
        and text.count("(") == text.count(")")
    )


def _mention(sentence: str, start: int, end: int, abstract: Abstract) -> _Mention:
    text = sentence[start:end].strip(_QUOTES)
    before, after = sentence[max(start - 40, 0) : start], sentence[end:]
    long = abstract.long_forms.get(text)
    if long and before.endswith("(") and long in sentence:  # the MN of "Moss Net (MN)"
        start = sentence.index(long)
        return _Mention(text, sentence[max(start - 40, 0) : start], after.removeprefix(")"))
    bracket = re.match(r" \(([^\s(),;]{2,24})\)", after) if " " in text else None
    if bracket and not bracket[1].islower() and _could_be_name(bracket[1]):  # "Moss Net" before "(MN)"
        return _Mention(bracket[1], before, after[bracket.end() :], long_form=text)
    return _Mention(text, before, after)


def _introduction_score(mention: _Mention, in_proposal: bool) -> float:
    """Points for the words around a mention. `in_proposal` says that "we propose" stands before it."""
    text, before, after, _ = mention
    score = 1.0 if in_proposal else 0.0
    preceding = before[-24:].rstrip(",:— ").rpartition(" ")[2]
    following = word_at(after.split(maxsplit=1), 0)
    stands_alone = not following[:1].isalpha() or following in FUNCTION_WORDS  # it qualifies no noun
    if _HINTS_AT_NAMING.search(before) and _AFTER_CALLED.search(before):  # "called MossNet"
        score += 4.5 if in_proposal or "we " in before.lower() or "our " in before.lower() else 3.0
    elif (in_proposal or "ing " in before) and (proposing := _AFTER_PROPOSING.search(before[-26:])):
        if proposing[1]:  # "we propose the Moss Net"
            score += 2.5 if stands_alone or following in KINDS_OF_WORK else 1.0
        else:  # "we propose MossNet"
            score += 4.5 if stands_alone else 1.5
    elif preceding in _KINDS and (stands_alone or following in THIRD_PERSON):  # "our model, MossNet"
        score += 4.2 if "our " in before[-25:].lower() or "proposed " in before[-25:] else 3.0
    elif before.endswith(("Our ", " our ", "proposed ", "resulting ")):
        score += 2.5
    elif before.endswith((", ", ": ", "— ", "(")) and stands_alone and in_proposal:
        score += 1.0
    if after.startswith((" outperforms", " achieves", " surpasses", " consistently", " significantly")):
        score += 1.5
    if _APPOSITION.match(after):  # "MossNet, a network"
        score += 1.5
    if not text.islower() and not text.istitle() and " " not in text:
        score += 0.5
    return score


def _abbreviation_score(mention: _Mention, since_proposal: str, abstract: Abstract) -> float:
    """Points for an abbreviation that is the thing proposed, or that is spelt like a coined name."""
    short, after = mention.text, mention.after
    long = abstract.long_forms.get(short, "")
    between = since_proposal.replace(long, "").split()
    if len(between) < 8 and _LEADS_ELSEWHERE.isdisjoint(between):
        following = word_at(after.split(maxsplit=1), 0) if after.startswith(" ") else ""
        if short.isupper() and following.isalpha() and following not in _KINDS | FUNCTION_WORDS:
            return 0.0  # it only qualifies the noun that follows
        return 2.4 if long != long.lower() else 1.3
    if not long or not short.removesuffix("s").isupper():
        return 1.5
    return -1.5 if long.islower() else -0.5  # most likely a term of the field


def _usage_score(text: str, number: int, abstract: Abstract) -> float:
    """Points for how the other sentences use a name that sentence `number` introduces."""
    later_mentions, is_subject, is_in_background = 0, False, False
    case_varies = len(text) > 4 and abstract.lower_text.count(text.lower()) > abstract.text.count(text)
    for position, sentence in enumerate(abstract.sentences):
        start = sentence.find(text)
        if start < 0 and position > number and case_varies:
            start = sentence.lower().find(text.lower())
        if start < 0:
            continue
        rest = sentence[start + len(text) :]
        if rest[:2].isalpha():  # only the start of a longer word
            continue
        if position < number:
            is_in_background = is_in_background or not authors_speak(sentence)
        elif position > number:
            later_mentions += 1
            following = rest.lstrip().partition(" ")[0]
            is_subject = is_subject or following in THIRD_PERSON or following in english.AUXILIARIES
    score = 0.7 * min(later_mentions, 4)
    if is_subject:
        score += 1.0
    if abstract.links and len(text) > 2 and re.sub(r"\W", "", text.lower()) in abstract.links:
        score += 2.5
    if is_in_background:  # so it is somebody else's
        score -= 4.0
    return score
