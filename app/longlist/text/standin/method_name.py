"""Finds the name that the authors give to their own method, model or data set."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from longlist.text.standin import english
from longlist.text.standin.abstract import Abstract, long_form_in
from longlist.text.standin.author_phrases import AUTHORS, CALLED, PROPOSING, authors_speak, may_name
from longlist.text.standin.english import FUNCTION_WORDS, KINDS_OF_WORK, THIRD_PERSON, word_at

_PROPOSING = re.compile(rf" (?:{PROPOSING})\b")
_OPENERS = ("Here", "Introducing")  # with these the authors speak without "we"
_PROPOSER = re.compile(rf"(?:{AUTHORS}|\bby|\band|\bus to|^Here,?)(?: \w+){{0,2}}$")

# What may stand before or after a name.
_AFTER_PROPOSING = re.compile(rf"\b(?:{PROPOSING}|Introducing)[:,]? (the |an? (?:novel |new )?)?$")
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
# "we propose [counting moss by kite] (CMK)", whatever the initials
_IN_FULL = re.compile(r" (?:propose|introduce|present)s? (?!an? |to )(?:the )?((?:[\w-]+ ){1,6}[\w-]+) \($")
_EMPHASISED = re.compile(r"(?:\\text(?:sc|tt|bf|it|sf)\{|\\emph\{|\\scshape |\*)([^{}*\\]{2,40})[}*]")
_WELL_KNOWN = re.compile(
    r"(?:[A-Z]?LL?M|L?VLM|LMM|LM|AI|ML|RL|NLP|[CRDG]?NN|GAN|VAE|MLP|SGD|GPU|MDP|[OPS]DE|OOD|RLHF|RAG|ViT|"
    r"CLIP|LoRA|NeRF|MoE|SOTA|CoT|QA|API|RGB|MRI|CT|[1-4]D|Transformer|Gaussian|Jacobian|Hessian|Laplacian|Q-learning|Bayesian|Markov|English|"
    r"[Mm]ethod|METHOD|[Oo]ur|ImageNet|DINO(?:v\d)?|BERT|GPT-\d\w?|ChatGPT|LLaMA)s?"
)
_MODIFIER = re.compile(r"(?:-(?:based|driven|guided|like|style|aware|free|level|specific|type)|['’]s)$")
# Only a name in CamelCase.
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
_CERTAIN = 6.5
# What is proposed later is more often a part of the work than the whole.
_PER_EARLIER_PROPOSAL = 0.6
_PER_LATER_SENTENCE = 0.3
_TO_REPLACE_EARLIER_NAME = 1.0


class MethodName(NamedTuple):
    text: str
    long_form: str
    sentence: int | None  # the index of the one that introduces it; None if only a link gives it


class _Mention(NamedTuple):
    """A possible name in its sentence. "Moss Net (MN)" is one mention of MN."""

    text: str
    before: str  # up to 60 characters
    after: str
    long_form: str = ""  # only if this mention shows one that the abstract's `long_forms` may lack


def find_method_name(abstract: Abstract, markup: str, *, reads_all: bool = False) -> MethodName | None:
    """Scores every possible name by how it is introduced and then used, and returns the best that convinces.

    Long forms that it comes across are added to the abstract's. Unless it `reads_all`, it skips the sentences
    that seldom have the name.
    """
    emphasised = set(_EMPHASISED.findall(markup)) if "\\" in markup or "*" in markup else set()
    best: MethodName | None = None
    best_score = _CONVINCING
    proposals = 0  # how many sentences have proposed something
    in_background = True
    for number, sentence in enumerate(abstract.sentences):
        speaks = authors_speak(sentence) or " us to " in sentence or sentence.startswith(_OPENERS)
        in_background = in_background and not speaks
        if in_background and "proposed" not in sentence:
            continue
        is_settled = best and proposals and (best_score > _CERTAIN or number > (best.sentence or 0) + 2)
        is_unlikely = not speaks and number > abstract.proposal + 1 and not may_name(sentence)
        if is_settled and not reads_all:
            break
        if is_unlikely and not reads_all:
            continue
        proposal = _end_of_proposing(sentence) if speaks else 0
        for start, end in _possible_names(sentence, speaks):
            mention = _mention(sentence, start, end, abstract)
            text = mention.text
            if mention.long_form:
                abstract.long_forms.setdefault(text, mention.long_form)
            if text.islower() and "\\" + text in markup:
                continue  # a private macro, whose meaning the dump has lost
            if mention.before.endswith("(") and mention.after.startswith(","):
                continue  # one of a list of examples
            in_proposal = 0 < proposal <= start
            score = _introduction_score(mention, in_proposal)
            if proposal and not in_proposal and mention.before.endswith((" by ", " of ", " on ", " from ")):
                score -= 4.0  # "Inspired by FernNet, we propose"
            if text in emphasised:
                score += 1.0
            if in_proposal and (text in abstract.long_forms or mention.before.endswith("(")):
                score += _abbreviation_score(mention, sentence[proposal:start], abstract)
            if score < 1.0 and (text in abstract.long_forms or not proposals):
                continue  # much used, perhaps, but nothing says that it is the authors' own
            score += _usage_score(text, number, abstract) - _PER_EARLIER_PROPOSAL * min(proposals, 3)
            score -= _PER_LATER_SENTENCE * min(max(number - abstract.proposal, 0), 4)
            if score > best_score + (_TO_REPLACE_EARLIER_NAME if best and best.sentence != number else 0.0):
                best, best_score = MethodName(text, abstract.long_forms.get(text, ""), number), score
        if proposal:
            proposals += 1
    return best or _repository_name(markup)


def _end_of_proposing(sentence: str) -> int:
    """The position after "we propose" or the like; 0 if the sentence has no such phrase."""
    if sentence.startswith("Introducing"):
        return len("Introducing")
    for verb in _PROPOSING.finditer(sentence):
        before = sentence[max(verb.start() - 45, 0) : verb.start()]
        if before.endswith((" we", "We")) or _PROPOSER.search(before):
            return verb.end()
    return 0


def _repository_name(markup: str) -> MethodName | None:
    found = _REPOSITORY.search(markup)
    if found and _could_be_name(found[1]) and not _NOT_A_METHOD.search(found[1]):
        return MethodName(found[1], long_form="", sentence=None)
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
        and not _MODIFIER.search(text)
        and not re.fullmatch(r"[\d.,]+[a-zA-Z]?", text)  # "7B"
        and not (text.islower() and FUNCTION_WORDS.intersection(text.split()))
        and _NOT_IN_NAMES.isdisjoint(text)
        and text.count("(") == text.count(")")
    )


def _mention(sentence: str, start: int, end: int, abstract: Abstract) -> _Mention:
    text = sentence[start:end].strip(_QUOTES)
    before, after = sentence[max(start - 60, 0) : start], sentence[end:]
    long = abstract.long_forms.get(text)
    if long and before.endswith("(") and long in sentence:  # the MN of "Moss Net (MN)"
        start = sentence.index(long)
        return _Mention(text, sentence[max(start - 60, 0) : start], after.removeprefix(")"))
    if not long and after.startswith(")") and (spelled := _IN_FULL.search(sentence, 0, start)):
        return _Mention(text, sentence[: spelled.start(1)][-60:], after[1:], long_form=spelled[1])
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
    if may_name(before) and _AFTER_CALLED.search(before):  # "called MossNet"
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
    elif in_proposal and stands_alone and text[3:].isupper() and long_form_in(text, before.split()):
        score += 4.0  # "a Moss Net, MN, for"
    elif before.endswith((", ", ": ", "— ", "(")) and stands_alone and in_proposal:
        score += 1.0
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
    is_term_of_field = long.islower() or between[-1] in english.PREPOSITIONS
    return -1.5 if is_term_of_field else -0.5


def _usage_score(text: str, number: int, abstract: Abstract) -> float:
    """Points for how the other sentences use a name that sentence `number` introduces."""
    if text.endswith("s") and text[:-1] in abstract.long_forms:
        text = text[:-1]
    later_mentions, is_subject, is_in_background = 0, False, False
    for position, sentence in enumerate(abstract.sentences):
        start = sentence.find(text)
        if start < 0:
            continue
        rest = sentence[start + len(text) :]
        if rest[:2].isalpha():  # only the start of a longer word
            continue
        if position < number:
            is_defined = f"({text})" in sentence and number > abstract.turn >= position
            is_in_background = is_in_background or is_defined or not authors_speak(sentence)
        elif position > number:
            later_mentions += 1
            following = rest.lstrip().partition(" ")[0]
            is_subject = is_subject or following in THIRD_PERSON or following in english.AUXILIARIES
    score = 0.7 * min(later_mentions, 4) + (1.0 if is_subject else 0.0)
    if abstract.links and len(text) > 2 and re.sub(r"\W", "", text.lower()) in abstract.links:
        score += 2.5
    if is_in_background:  # so it is somebody else's
        score -= 4.0
    return score
