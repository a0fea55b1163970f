"""Find the name that the authors give to their own method, model or data set."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from longlist.text.standin.abstract import Abstract
from longlist.text.standin.english import (
    AUXILIARIES,
    FUNCTION_WORDS,
    KINDS_OF_WORK,
    PREPOSITIONS,
    SUBORDINATORS,
    THIRD_PERSON,
)

PROPOSING = (
    r"(?:propos|introduc|releas|creat|devis|curat|contribut|describ|provid)(?:e[sd]?|ing)|"
    r"(?:present|develop|design|construct|unveil|offer|suggest|establish)(?:s|ed|ing)?|builds?|built|"
    r"puts? (?:forward|forth)"
)
AUTHORS = (
    r"\b(?:[Ww]e|(?:^|(?<=, ))I|(?:[Tt]his|[Oo]ur|[Tt]he present|[Tt]he current) "
    r"(?:paper|work|study|article|research|review|report|survey|trial))\b"
)
CALLED = (
    r"(?:called|named|dubbed|termed|coined|namely|titled|denoted|known as|referred to as|abbreviated|"
    r"(?:we )?(?:call|name|term|dub|coin)(?: it| (?:this|our|the) \w+)?|(?:we )?refer to(?: \w+){0,2} as)"
    r"(?: as)?"
)
_PROPOSAL = re.compile(rf"(?:{AUTHORS}|\bby|\band|^Here,?)(?: \w+){{0,2}}? (?:{PROPOSING})\b|^Introducing")
_AUTHORS = re.compile(AUTHORS + r"|\b[Oo]ur\b")
_AFTER_PROPOSING = re.compile(rf"\b(?:{PROPOSING}|Introducing)[:,]? (the |an? (?:novel |new )?)?$")
_HINTS_AT_NAMING = re.compile("call|name|dub|term|coin|titled| as |denoted|abbrev")
_AFTER_CALLED = re.compile(rf"\b{CALLED}[:,]? (?:the |an? )?$")
_KINDS = KINDS_OF_WORK | {"benchmark", "dataset", "network", "metric", "agent", "resource", "LLM"}
_APPOSITION = re.compile(r"(?: \([^()]{1,90}\))?(?:,|:| —| is) (?:an?|the first|the|which|short for) ")
_PART = r"(?:[^\s(),;:?a-z—][^\s(),;:?]*|[a-z][a-z-]{0,12}[A-Z\d][^\s(),;:?]*)(?:\(\w{1,3}\)[\w-]*)?"
_CAPITALISED = re.compile(
    rf"[ (](?![a-z-]++[ ,])({_PART}(?: (?:(?:of|and|with|from|to|in|via|by) )?{_PART}){{0,7}})"
)
_PLAIN_TERM = r"(?!(?:an?|the|to|our|two|three|new|novel) )([a-z][\w.-]+(?: [a-z][\w-]+){0,3}?)"
_LOWER_CASE = re.compile(
    rf" (?:propose|introduce|present)s? {_PLAIN_TERM}(?=(?:[,:]| —) an? )|"
    rf" (?:called|named|dubbed|termed|we call) (?:the )?{_PLAIN_TERM}(?=,|$| that | which )|"
    r"Our (?:method|approach|framework|model|algorithm), (\w[\w-]+(?: [a-z][\w-]+){1,2}), "
)
_EMPHASIS = re.compile(r"(?:\\text(?:sc|tt|bf|it|sf)\{|\\emph\{|\\scshape |\*)([^{}*\\]{2,40})[}*]")
_COMMON = re.compile(
    r"(?:[A-Z]?LL?M|L?VLM|LMM|LM|AI|ML|RL|NLP|[CRDG]?NN|GAN|VAE|MLP|SGD|GPU|MDP|[OPS]DE|OOD|RLHF|RAG|ViT|"
    r"CLIP|"
    r"LoRA|NeRF|MoE|SOTA|CoT|QA|API|RGB|MRI|CT|[1-4]D|Transformer|Gaussian|Bayesian|Markov|English|[Mm]ethod|METHOD|[Oo]ur|"
    r"ImageNet)s?"
)
_MODIFIERS = ("-based", "-driven", "-guided", "-like", "-style", "-aware", "-free", "-level", "-specific")
_OPENS_WITH_NAME = re.compile(r"([A-Z]\w*[a-z][A-Z]\w*) (?:is an? (?:novel|new) |introduces |presents )")
_REPOSITORY = re.compile(
    r"github\.com/[\w-]{1,40}/([A-Z][A-Za-z\d]{0,12}[a-z][A-Z][A-Za-z\d]{0,12})(?![\w-])"
)
_NOT_A_METHOD = re.compile(r"20\d\d|ICLR|ICML|NeurIPS|CVPR|Official|Code$|PyTorch")
_NOT_IN_NAMES = frozenset("|=<>≤≥∈\\%")
_QUOTES = "'‘’`"
_LONGEST = 60
_CONVINCING = 3.9
_CERTAIN = 9.0
_LATER = 0.6
_LEADS_AWAY = PREPOSITIONS | SUBORDINATORS | {"combining", "leveraging", "integrating"}


@dataclass(frozen=True)
class Name:
    text: str
    long_form: str
    sentence: int
    """Where the authors introduce it."""
    confidence: float


def authors_speak(sentence: str) -> bool:
    """Look for "we", "our" or "this paper"; the substring tests spare most sentences the search."""
    if "We " in sentence or " we " in sentence or "Our " in sentence or " our " in sentence:
        return True
    might = "I " in sentence or "his " in sentence or "he present " in sentence or "he current " in sentence
    return might and _AUTHORS.search(sentence) is not None


def find_name(abstract: Abstract, markup: str) -> Name | None:
    """Weigh every capitalised phrase by how it is introduced and how it is used afterwards."""
    if opening := _OPENS_WITH_NAME.match(abstract.text):
        return Name(opening[1], "", 0, _CERTAIN)
    emphasised = set(_EMPHASIS.findall(markup)) if "\\" in markup or "*" in markup else set()
    best: Name | None = None
    best_score = _CONVINCING
    proposals, speaking = 0, False
    for number, sentence in enumerate(abstract.sentences):
        speaks = authors_speak(sentence) or sentence.startswith(("Here", "Introducing"))
        speaking = speaking or speaks
        if not (speaking or "proposed" in sentence):
            continue
        if proposals and best_score > _CERTAIN:
            break
        proposal = _PROPOSAL.search(sentence) if speaks else None
        for start, end in _candidates(sentence, speaks):
            proposed = sentence[proposal.end() : start] if proposal and proposal.end() <= start else None
            text, before, after, long_form = _mention(sentence, start, end, abstract)
            if long_form:
                abstract.long_forms.setdefault(text, long_form)
            if text.islower() and "\\" + text in markup:
                continue  # a private macro, whose meaning the dump has lost
            score = _introduction(text, before, after, proposed is not None) + (text in emphasised)
            if proposed is not None and (text in abstract.long_forms or before.endswith("(")):
                score += _ownership(text, proposed, after, abstract)
            if score < 1.0 and (text in abstract.long_forms or not proposals):
                continue  # much used, perhaps, but nothing says that it is the authors' own
            score += _use(text, number, abstract) - _LATER * min(proposals, 3)
            if score > best_score:
                best, best_score = Name(text, abstract.long_forms.get(text, ""), number, score), score
        proposals += proposal is not None
    return best or _repository_name(markup, abstract)


def _candidates(sentence: str, speaks: bool) -> Iterator[tuple[int, int]]:
    if not (sentence[1:].islower() and sentence.isascii()):
        for match in _CAPITALISED.finditer(" " + sentence):
            start, end = match.start(1) - 1, match.end(1) - 1
            first = match[1].partition(" ")[0]
            if start == 0 and (first.lower() in FUNCTION_WORDS or first.endswith(("ing", "ly"))):
                start = len(first) + 1
            text = sentence[start:end].strip(_QUOTES)
            if _could_be_name(text) and not (start == 0 and text.istitle()):
                yield start, end
    if speaks and "," in sentence:
        for match in _LOWER_CASE.finditer(sentence):
            if _could_be_name(match[match.lastindex or 0]):
                yield match.span(match.lastindex or 0)


def _ownership(short: str, proposed: str, after: str, abstract: Abstract) -> float:
    """An abbreviation is the authors' own if it is what they propose, or is fancifully spelt."""
    long = abstract.long_forms.get(short, "")
    between = (proposed.replace(long, "") if long else proposed).split()
    if len(between) < 8 and _LEADS_AWAY.isdisjoint(between):
        following = after.split(maxsplit=1)[0] if after.startswith(" ") and after.strip() else ""
        if short.isupper() and following.isalpha() and following not in _KINDS | FUNCTION_WORDS:
            return 0.0  # it only qualifies the noun that follows
        return 2.4 if long != long.lower() else 1.3
    return 1.5 if not short.removesuffix("s").isupper() or not long else -1.5 if long.islower() else -0.5


def _repository_name(markup: str, abstract: Abstract) -> Name | None:
    """Take the name from a link such as github.com/someone/MossNet, when the prose gives none."""
    found = _REPOSITORY.search(markup) if "github.com" in markup else None
    if found and _could_be_name(found[1]) and not _NOT_A_METHOD.search(found[1]):
        return Name(found[1], "", len(abstract.sentences), _CONVINCING)
    return None


@lru_cache(maxsize=1024)
def _could_be_name(text: str) -> bool:
    return (
        1 < len(text) <= _LONGEST
        and any(map(str.isalpha, text))
        and not _COMMON.fullmatch(text)
        and not text.endswith(_MODIFIERS)
        and not text.endswith(("'s", "’s"))
        and not re.fullmatch(r"[\d.,]+[a-zA-Z]?", text)
        and not (text.islower() and FUNCTION_WORDS.intersection(text.split()))
        and _NOT_IN_NAMES.isdisjoint(text)
        and text.count("(") == text.count(")")
    )


def _mention(sentence: str, start: int, end: int, abstract: Abstract) -> tuple[str, str, str, str]:
    """Return a candidate, the text on either side, and any long form that this mention gives it.

    "Long Form (LF)" is one mention of LF.
    """
    text, before, after = (
        sentence[start:end].strip(_QUOTES),
        sentence[max(start - 40, 0) : start],
        sentence[end:],
    )
    long = abstract.long_forms.get(text)
    if long and before.endswith("(") and (start := sentence.find(long)) >= 0:
        return text, sentence[max(start - 40, 0) : start], after.removeprefix(")"), ""
    bracket = re.match(r" \(([^\s(),;]{2,24})\)", after)
    if bracket and " " in text and not bracket[1].islower() and _could_be_name(bracket[1]):
        return bracket[1], before, after[bracket.end() :], text
    return text, before, after, ""


def _introduction(text: str, before: str, after: str, in_proposal: bool) -> float:
    score = 1.0 if in_proposal else 0.0
    following = after.split(maxsplit=1)[0] if after.strip() else ""
    stands_alone = not following[:1].isalpha() or following in FUNCTION_WORDS
    if _HINTS_AT_NAMING.search(before) and _AFTER_CALLED.search(before):
        score += 4.5 if in_proposal or "we " in before.lower() or "our " in before.lower() else 3.0
    elif (in_proposal or "ing " in before) and (proposing := _AFTER_PROPOSING.search(before[-26:])):
        if proposing[1]:
            score += 2.5 if stands_alone or following in KINDS_OF_WORK else 1.0
        else:
            score += 4.5 if stands_alone else 1.5
    elif before[-24:].rstrip(",:— ").rpartition(" ")[2] in _KINDS and (
        stands_alone or following in THIRD_PERSON
    ):
        score += 4.2 if "our " in before[-25:].lower() or "proposed " in before[-25:] else 3.0
    elif before.endswith(("Our ", " our ", "proposed ", "resulting ")):
        score += 2.5
    elif before.endswith((", ", ": ", "— ", "(")) and stands_alone and in_proposal:
        score += 1.0
    if after.startswith((" outperforms", " achieves", " surpasses", " consistently", " significantly")):
        score += 1.5
    if _APPOSITION.match(after):
        score += 1.5
    if not text.islower() and not text.istitle() and " " not in text:
        score += 0.5
    return score


def _use(text: str, number: int, abstract: Abstract) -> float:
    mentions, subject, earlier = 0, False, False
    varies = len(text) > 4 and abstract.spaced.count(text.lower()) > abstract.text.count(text)
    for position, sentence in enumerate(abstract.sentences):
        start = sentence.find(text)
        if start < 0 and position > number and varies:
            start = sentence.lower().find(text.lower())
        if start < 0 or sentence[start + len(text) : start + len(text) + 2].isalpha():
            continue
        if position < number:
            earlier = earlier or not authors_speak(sentence)
        elif position > number:
            mentions += 1
            following = sentence[start + len(text) :].lstrip().partition(" ")[0]
            subject = subject or following in THIRD_PERSON or following in AUXILIARIES
    linked = bool(abstract.links) and len(text) > 2 and re.sub(r"\W", "", text.lower()) in abstract.links
    return 0.7 * min(mentions, 4) + 1.0 * subject + 2.5 * linked - 4.0 * earlier
