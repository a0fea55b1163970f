"""The thresholds of matching, and the sentences that explain a match or a doubt."""

import re

from longlist.catalogues.abstract_index import STOP_WORDS, Similarity
from longlist.catalogues.sameness import people_of, share_an_author
from longlist.catalogues.wording import words
from longlist.model.identification import Ground, MatchReason
from longlist.model.record import Record
from longlist.model.work_type import WorkType
from longlist.text.plain import to_plain
from longlist.text.standing import type_of

# docs/identifying.md has the measurements behind these.
CERTAIN_SCORE = 0.6
_CERTAIN_OVERLAP = 0.35
_CERTAIN_SHARED = 10
_NAMED_COSINE = 0.6  # for a reworded text that introduces the same method
_COINED_COSINE = 0.5  # if its name is like "MossNet", which unlike initials is seldom chosen twice
_UNNAMED_CLOSENESS = 0.87  # the cosine and half the overlap
_FEWEST_RECORDS = 100  # among fewer, a field's common terms look rare, and related papers get a high cosine
_NAMED_COSINE_AMONG_FEW = 0.65
_PART_CONTAINED = 0.9
_LONG_VERSION = 4 / 3  # times the length of the conference paper's abstract
_LIKELY_OVERLAP = 0.1
_LIKELY_COSINE = 0.4
_LIKELY_CONTAINED = 0.6

_CAMEL_CASE = re.compile("[a-z][A-Z]")
_LEADING_NAME = re.compile(r"\s*([\w+-]{3,30})\s*:")
_INTRODUCED = re.compile(
    r"\b(?:introduce|present|propose|call(?:ed)?|named?|termed|dubbed)\W{1,4}([\w-]{3,30})"
)


def is_likely(similarity: Similarity) -> bool:
    """Whether the record is close enough to be offered for review."""
    if similarity.shared < 3:
        return False
    return (
        similarity.overlap >= _LIKELY_OVERLAP
        or similarity.cosine >= _LIKELY_COSINE
        or (similarity.contained >= _LIKELY_CONTAINED and similarity.shared >= _CERTAIN_SHARED)
    )


def _is_strong(similarity: Similarity) -> bool:
    return (
        similarity.overlap >= _CERTAIN_OVERLAP
        and score(similarity) >= CERTAIN_SCORE
        and similarity.shared >= _CERTAIN_SHARED
    )


def score(similarity: Similarity) -> float:
    """From 0 to 1: the mean of the overlap and the cosine."""
    return (similarity.overlap + min(similarity.cosine, 1.0)) / 2


def explain(similarity: Similarity, text: str, record: Record, catalogue_size: int) -> list[MatchReason]:
    """What speaks for and against a record whose abstract is not quite the text."""
    reasons = [
        MatchReason(Ground.SAME_PHRASES, f"{similarity.overlap:.0%} of the wording is the same."),
        MatchReason(
            Ground.SAME_TERMS, f"The key terms have a similarity of {min(similarity.cosine, 1.0):.0%}."
        ),
    ]
    if _is_strong(similarity):
        if names := _clashing_names(text, record):
            introduced, in_title = names
            sentence = f"The abstract introduces {introduced}, but the title names {in_title}."
            reasons.append(MatchReason(Ground.OTHER_NAME, sentence))
    elif similarity.overlap >= _CERTAIN_OVERLAP and similarity.shared < _CERTAIN_SHARED:
        reasons.append(MatchReason(Ground.SHORT, "The text is too short to be sure."))
    elif similarity.contained >= _PART_CONTAINED:
        reasons.append(MatchReason(Ground.PART, "The text is only a part of the record's abstract."))
    elif sentence := _sign_of_rewording(similarity, text, record, catalogue_size):
        reasons.append(MatchReason(Ground.SAME_TERMS, sentence))
    else:
        reasons.append(MatchReason(Ground.REWORDED, "It may be another version, or a related paper."))
    return reasons


def _sign_of_rewording(similarity: Similarity, text: str, record: Record, catalogue_size: int) -> str:
    """What shows that the text is this paper in other words, and no related one; "" if nothing does."""
    if similarity.cosine < _COINED_COSINE or similarity.shared < _CERTAIN_SHARED:
        return ""
    if _may_be_extended(record) or _clashing_names(text, record):
        return ""
    from longlist.text.standin import method_names_in  # slow to import, and seldom needed

    ours, theirs = method_names_in(text), method_names_in(record.abstract)
    # An abstract may introduce several things, but a title like "MossNet: Counting Moss" names the main one.
    head, colon, _ = to_plain(record.citation.full_title).partition(":")
    for name in ours:
        least = _COINED_COSINE if _CAMEL_CASE.search(name) else _NAMED_COSINE
        if catalogue_size < _FEWEST_RECORDS:
            least = _NAMED_COSINE_AMONG_FEW
        if similarity.cosine < least:
            continue
        if name.casefold() in map(str.casefold, theirs):
            return f"Both abstracts introduce {name}."
        if colon and name.casefold() == head.casefold():
            return f"The abstract introduces {name}, and the title names it."
    if (ours and theirs) or catalogue_size < _FEWEST_RECORDS:
        return ""
    # A sequel's title usually has a word that sets it apart, and the earlier abstract lacks that word.
    title_terms = _stems(record.citation.full_title) & _stems(record.abstract)
    if similarity.cosine + similarity.overlap / 2 >= _UNNAMED_CLOSENESS and title_terms <= _stems(text):
        return "Both abstracts use the same words of the title."
    return ""


def may_be_long_version(similarity: Similarity, record: Record) -> bool:
    """Whether the text reads like the journal version of this conference paper: reworded, and much longer."""
    return (
        type_of(record.citation) is WorkType.PAPER_CONFERENCE
        and similarity.covered < _PART_CONTAINED  # or else it is the same abstract, with something around it
        and similarity.covered > _LONG_VERSION * similarity.contained
    )


def _may_be_extended(record: Record) -> bool:
    """Whether it could be the long version of a conference paper, which reads just like a rewording."""
    # TMLR does not accept such versions.
    return type_of(record.citation) is WorkType.ARTICLE_JOURNAL and record.citation.venue != "TMLR"


def _stems(text: str) -> set[str]:
    return {word.rstrip("s")[:6] for word in words(text) if word not in STOP_WORDS}


def same_title(one: str, other: str) -> bool:
    return _letters(one) == _letters(other)


def titles_agree(one: str, other: str) -> bool:
    """Whether two titles are the same, or share more than half their words."""
    ours, theirs = set(words(one)), set(words(other))
    return same_title(one, other) or 2 * len(ours & theirs) > max(len(ours), len(theirs))


def same_paper(one: Record, other: Record) -> bool:
    """Whether two records describe one work, as two catalogues of one edition do."""
    a, b = one.citation, other.citation
    if (a.openreview and a.openreview == b.openreview) or (a.doi and a.doi.lower() == b.doi.lower()):
        return True
    return same_title(a.title, b.title) and (not people_of(a) or not people_of(b) or share_an_author(a, b))


def _clashing_names(text: str, record: Record) -> tuple[str, str] | None:
    """The method that the text introduces and the one that the title opens with, if they differ.

    Catalogues sometimes file an abstract under another paper's title, and this gives it away.
    """
    title = to_plain(record.citation.full_title)
    leading = _LEADING_NAME.match(title)
    if not leading or not _is_method_name(leading[1]):
        return None
    if _letters(leading[1]) in _letters(f"{text} {record.abstract}"):
        return None
    for name in _INTRODUCED.findall(to_plain(text)):
        if _is_method_name(name) and _letters(name) not in _letters(title):
            return name, leading[1]
    return None


def _is_method_name(name: str) -> bool:
    """Names such as LoRA and FernBench have a capital after their first letter."""
    return any(letter.isupper() for letter in name[1:])


def _letters(text: str) -> str:
    return "".join(words(text))
