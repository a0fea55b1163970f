"""Finds the papers in a line that names several, or that names one inside a sentence."""

import re
from typing import NamedTuple

from longlist.formats.dump.title_lines import authors_in, is_title_case
from longlist.formats.paper_list.entry import ADDRESSED, LIST_MARK, Certainty, read_entry, without_mark
from longlist.formats.paper_list.entry_links import LINK

_LONGEST_SENTENCE = 600  # characters; anything longer may be an abstract
_LONGEST_ROW = 4000
_LONGEST_TITLE = 250
_RECOMMENDS = re.compile(r"\b(?:[Yy]ou|I|[Pp]lease|[Aa]lso|look at|read|recommend)\b")
_ADVISES = re.compile(
    r"(?:You|Oh|And|Then|Maybe|Finally|Read|Try|Skim|Check out"
    r"|(?:Start|Begin|Finish) with|(?:Have|Take) a look)\b"
)
_QUOTED = r"[\"“](?P<title>(?:[^\s\"“”]+ ){2,30}[^\s\"“”]+)[\"”]"
_MENTION = re.compile(rf"{_QUOTED}|{LINK.pattern}", re.IGNORECASE)
# A few words in lower case, such as "If you have time: " or "Oh, and the original is ".
_LEAD_IN = re.compile(r"[A-Z][a-z'’]*,?(?: (?:[a-z'’]+|I),?){1,12}(?P<colon>:)? (?=[A-Z])")
_LEADS_TO_A_TITLE = re.compile(r"(?:\b(?:is|read|see|try|recommend|suggest|at|out|with)|:) $")
_MANY_CAPITALS = re.compile(r"(?:\b[A-Z][\w:-]+ (?:[a-z]{1,5} ){0,2}){3}[A-Z]")


class Named(NamedTuple):
    around: str  # the other words of the line
    papers: list[str]


def papers_named_in(text: str) -> Named | None:
    """None if the line is one entry, or names no paper."""
    return _in_quotation_marks(text) or _in_a_row(text) or _after_advice(text)


def may_name_a_paper(sentence: str) -> bool:
    return bool(re.search(_QUOTED, sentence) or _MANY_CAPITALS.search(sentence))


def _in_quotation_marks(text: str) -> Named | None:
    """Each title with the link that follows it, and the other links."""
    found = list(_MENTION.finditer(text)) if len(text) < _LONGEST_ROW else []
    titles = [one["title"] for one in found if one["title"]]
    if not titles:
        return None
    around = _MENTION.sub("…", without_mark(text))
    lead_in, _, between = around.rpartition(":")
    is_row = len(titles) > 1 and "." not in lead_in and not re.sub(r"\b(?:and|or|then)\b|\W", "", between)
    is_advice = _is_advice(around) and len(text) < _LONGEST_SENTENCE and not around.startswith("…")
    if not (is_row or (is_advice and (len(titles) > 1 or not LIST_MARK.match(text)))):
        return None
    papers: list[str] = []
    for above, one in zip([None, *found], found, strict=False):
        follows_a_title = above and above["title"] and not re.search(r"\w", text[above.end() : one.start()])
        if follows_a_title and not one["title"]:
            papers[-1] += f" {one[0].rstrip(').,')}"
        else:
            papers.append(one["title"].rstrip(".,") if one["title"] else one[0])
    return Named("" if is_row and not lead_in else around, papers)


def _in_a_row(text: str) -> Named | None:
    """Titles with semicolons between them. A title may have commas, so with those it takes a long row."""
    if len(text) > _LONGEST_ROW or not ("; " in text or text.count(", ") > 1):
        return None
    text = without_mark(text).removesuffix(".")
    lead_in = _LEAD_IN.match(text)
    is_led_in = lead_in and (lead_in["colon"] or _leads_to_a_title(lead_in[0]))
    around = lead_in[0] if lead_in and is_led_in else ""
    has_semicolons = "; " in text
    parts = re.split(r"; (?:and )?" if has_semicolons else r", (?:and )?", text.removeprefix(around))
    if not has_semicolons and (len(text) < 130 or any(len(part.split()) < 4 for part in parts)):
        return None
    are_in_title_case = all(map(is_title_case, parts))
    if (are_in_title_case or (has_semicolons and len(parts) > 2)) and all(map(_is_title, parts)):
        return Named(around.strip(), parts)
    return None


def _after_advice(text: str) -> Named | None:
    """Without quotation marks, only the capitals show where the title starts."""
    lead_in = _LEAD_IN.match(text) if len(text) < _LONGEST_SENTENCE else None
    if not lead_in or not _leads_to_a_title(lead_in[0]):
        return None
    rest = text[lead_in.end() :]
    title = read_entry(rest).citation.title
    return (
        Named(lead_in[0].strip(), [rest]) if is_title_case(title) and _MANY_CAPITALS.search(title) else None
    )


def _is_advice(words: str) -> bool:
    return bool(_ADVISES.match(words) or (ADDRESSED.search(words) and _RECOMMENDS.search(words)))


def _leads_to_a_title(lead_in: str) -> bool:
    return _is_advice(lead_in) and _LEADS_TO_A_TITLE.search(lead_in) is not None


def _is_title(part: str) -> bool:
    """As opposed to the authors or the venue that may follow a title."""
    entry = read_entry(part)
    if len(entry.citation.title.split()) < 3 or part[0].islower() or entry.certainty < Certainty.LIKELY:
        return False
    is_prose = (
        len(part) > _LONGEST_TITLE or part.count("(") != part.count(")") or re.search(r"[a-z]{3}\. ", part)
    )
    is_source = re.search(
        r"\b(?:Proceedings|Conference|Journal|Transactions|University|Workshop|Press)\b", part
    )
    return not (is_prose or is_source) and len(authors_in(part)) < 2
