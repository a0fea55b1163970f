"""Find the name that the authors give to their own method, model or data set."""

import re
from dataclasses import dataclass

from longlist.text.standin.abstract import Abstract
from longlist.text.standin.english import AUXILIARIES, FUNCTION_WORDS, KINDS_OF_WORK, THIRD_PERSON

PROPOSING = (
    r"(?:propos|introduc|releas|creat|devis|curat|contribut|describ|provid)(?:e[sd]?|ing)|"
    r"(?:present|develop|design|construct|unveil|offer|suggest|establish)(?:s|ed|ing)?|builds?|built|"
    r"puts? (?:forward|forth)"
)
AUTHORS = (
    r"\b(?:[Ww]e|(?:[Tt]his|[Oo]ur|[Tt]he present|[Tt]he current) "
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
_AFTER_CALLED = re.compile(rf"\b{CALLED}[:,]? (?:the |an? )?$")
_AFTER_KIND = re.compile(
    rf"\b(?:{'|'.join(sorted(KINDS_OF_WORK))}|benchmark|dataset|network|metric|agent|resource|LLM)(?:,|:| —)? $"
)
_APPOSITION = re.compile(r"(?: \([^()]{1,90}\))?(?:,|:| —| is) (?:an?|the first|the|which|short for) ")
_OWNED = re.compile(r"\b(?:[Oo]ur|proposed|resulting) $")
_PART = r"(?:[^\s(),;:?a-z—][^\s(),;:?]*|[a-z][a-z-]{0,12}[A-Z\d][^\s(),;:?]*)(?:\(\w{1,3}\)[\w-]*)?"
_CAPITALISED = re.compile(rf"(?<![^\s(]){_PART}(?: (?:(?:of|and|with|from|to|in|via|by) )?{_PART}){{0,7}}")
_PLAIN_TERM = r"(?!(?:an?|the|to|our|two|three|new|novel) )([a-z][\w.-]+(?: [a-z][\w-]+){0,3}?)"
_LOWER_CASE = re.compile(
    rf" (?:propose|introduce|present)s? {_PLAIN_TERM}(?=(?:[,:]| —) an? )|"
    rf" (?:called|named|dubbed|termed|we call) (?:the )?{_PLAIN_TERM}(?=,|$| that | which )"
)
_EMPHASIS = re.compile(r"(?:\\text(?:sc|tt|bf|it|sf)\{|\\emph\{|\\scshape |\*)([^{}*\\]{2,40})[}*]")
_COMMON = re.compile(
    r"(?:[A-Z]?LL?M|L?VLM|LMM|LM|AI|ML|RL|NLP|[CRDG]?NN|GAN|VAE|MLP|SGD|GPU|MDP|[OPS]DE|OOD|RLHF|RAG|ViT|CLIP|"
    r"LoRA|NeRF|MoE|SOTA|CoT|QA|API|RGB|MRI|CT|[1-4]D|Transformer|Gaussian|Bayesian|Markov|English|ImageNet)s?"
)
_MODIFIER = re.compile(r"-(?:based|driven|guided|like|style|aware|free|level|specific)$")
_LONGEST = 60
_CONVINCING = 4.0
_OWN_ABBREVIATION = 1.0


@dataclass(frozen=True)
class Name:
    text: str
    long_form: str
    sentence: int
    """Where the authors introduce it."""


def is_proposal(sentence: str) -> bool:
    return _PROPOSAL.search(sentence) is not None


def find_name(abstract: Abstract, markup: str) -> Name | None:
    """Weigh every capitalised phrase by how it is introduced and how it is used afterwards."""
    emphasised = set(_EMPHASIS.findall(markup)) if "\\" in markup or "*" in markup else set()
    best, best_score = None, _CONVINCING
    short_forms = {long: short for short, long in abstract.long_forms.items()}
    proposals, speaking = 0, False
    for number, sentence in enumerate(abstract.sentences):
        proposal = _PROPOSAL.search(sentence)
        speaking = speaking or _AUTHORS.search(sentence) is not None
        if not (speaking or proposal or "proposed" in sentence):
            continue
        spans = [match.span() for match in _CAPITALISED.finditer(sentence)]
        spans += [match.span(match.lastindex or 0) for match in _LOWER_CASE.finditer(sentence)]
        for start, end in spans:
            text = sentence[start:end]
            if start == 0 and text.partition(" ")[0].lower() in FUNCTION_WORDS:
                start = len(text.partition(" ")[0]) + 1
                text = sentence[start:end]
            text = text.strip("'‘’`")
            if not _could_be_name(text) or (start == 0 and text.istitle()):
                continue
            before, after = sentence[max(start - 40, 0) : start], sentence[end:]
            text, before, after = _prefer_short_form(text, before, after, sentence, abstract, short_forms)
            score = _introduction(text, before, after, proposal is not None and proposal.end() <= start)
            score += _OWN_ABBREVIATION * (text in abstract.long_forms and proposal is not None and proposal.end() <= start)
            score += _use(text, number, abstract) + (1.0 if text in emphasised else 0.0)
            score -= 0.6 * min(proposals, 3)
            if score > best_score:
                best, best_score = Name(text, abstract.long_forms.get(text, ""), number), score
        proposals += proposal is not None
    return best


def _could_be_name(text: str) -> bool:
    return (
        1 < len(text) <= _LONGEST
        and any(map(str.isalpha, text))
        and not _COMMON.fullmatch(text)
        and not _MODIFIER.search(text)
        and not text.endswith(("'s", "’s"))
        and not re.fullmatch(r"[\d.,]+[a-zA-Z]?", text)
        and not (text.islower() and FUNCTION_WORDS.intersection(text.split()))
        and text.count("(") == text.count(")")
    )


def _prefer_short_form(
    text: str, before: str, after: str, sentence: str, abstract: Abstract, short_forms: dict[str, str]
) -> tuple[str, str, str]:
    """Treat "Long Form (LF)" as one mention of LF."""
    long = abstract.long_forms.get(text)
    if long and before.endswith("(") and (start := sentence.find(long)) >= 0:
        return text, sentence[max(start - 40, 0) : start], after.removeprefix(")")
    bracket = re.match(r" \(([^\s(),;]{2,24})\)", after)
    if bracket and " " in text and not bracket[1].islower() and _could_be_name(bracket[1]):
        if bracket[1] not in abstract.long_forms and text not in short_forms:
            abstract.long_forms[bracket[1]] = text
        return bracket[1], before, after[bracket.end() :]
    return text, before, after


def _introduction(text: str, before: str, after: str, in_proposal: bool) -> float:
    score = 1.0 if in_proposal else 0.0
    following = after.split(maxsplit=1)[0] if after.strip() else ""
    stands_alone = not following[:1].isalpha() or following in FUNCTION_WORDS
    if _AFTER_CALLED.search(before):
        score += 4.5 if in_proposal or "we " in before.lower() else 3.0
    elif proposing := _AFTER_PROPOSING.search(before):
        if proposing[1]:
            score += 2.5 if stands_alone or following in KINDS_OF_WORK else 1.0
        else:
            score += 4.5 if stands_alone else 1.5
    elif _AFTER_KIND.search(before) and (stands_alone or following in THIRD_PERSON):
        score += 3.0
    elif _OWNED.search(before):
        score += 2.0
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
    for position, sentence in enumerate(abstract.sentences):
        start = sentence.find(text)
        if start < 0 and position > number and len(text) > 4:
            start = sentence.lower().find(text.lower())
        if start < 0 or sentence[start + len(text) : start + len(text) + 2].isalpha():
            continue
        if position < number:
            earlier = earlier or not _AUTHORS.search(sentence)
        elif position > number:
            mentions += 1
            following = sentence[start + len(text) :].lstrip().partition(" ")[0]
            subject = subject or following in THIRD_PERSON or following in AUXILIARIES
    linked = len(text) > 2 and re.sub(r"\W", "", text.lower()) in re.sub(r"[-_]", "", abstract.links)
    return 0.7 * min(mentions, 4) + 1.0 * subject + 2.5 * linked - 4.0 * earlier
