"""What a first page says of its own paper: its arXiv id, its DOI, and where it was published."""

import re

from longlist.catalogues.single_papers import identifier_of
from longlist.text.venues import Heading, find_venue, venue_of, workshops_of

_STAMP = re.compile(
    r"(?m)(?:^|(?<=\S))arXiv:(\d{4}\.\d{4,5}|[a-z.A-Z-]+/\d{7})v\d+ +(?:\[[\w.-]+\] +)?\d\d? \w{3} \d{4} *$"
)

_DOI = re.compile(r"(?i)(?:https?://(?:dx\.|www\.)?doi\.org/|doi[: ]*)*\b(10\.\d{4,9}/\S+)")
# Deposits of data and code, and what templates have in place of a DOI.
_NO_PAPERS = re.compile(
    r"(?i)10\.(?:5281|6084|5061|17605|7910|17632|24432|21227|48550)/|nnnn|xxxx|1122445\.1122456|/123_4"
)
_PUBLISHERS_WORDS = re.compile(
    r"(?i)©|\(c\) ?\d{4}|copyright|\bIS[BS]N\b|\$\d|digital object identifier|cite this|^citation:"
    r"|\b(?:received|accepted|published online)\b(?: on)?:? *(?:\d\d?\w* )?(?:[a-z]{3,9}\.? (?:\d\d?,? )?)?"
    r"(?:\d\d?[./]){0,2}(?:19|20)\d\d\b|\(\d{4}\) \d+:\d+|\d+ pages\.|\| *(?:https?:|doi)"
)
_CITING_WORDS = re.compile(
    r"(?i)\b(?:see|cf|available (?:at|from|in|under)|version|appear(?:s|ed)|extends?|builds?|based on|code"
    r"|data(?:sets?)? (?:is|are|at|from)|earlier|previous|original (?:article|paper)|errat\w+|corrig\w+"
    r"|correction to|comment on|reply to|refers to)\b|\[\d+\]"
)
# A footnote's number, or names as a reference has them: "Sample I, ", "Sample, I." or "I. Sample".
_START_OF_A_REFERENCE = re.compile(
    r"\s*(?:(?:\d\d?[.)]? ?|[*∗†‡] ?)[A-Z](?:[a-z]|\.)|[A-Z][\w'’-]+(?: [A-Z]{1,3}[,.]|, [A-Z]\.) "
    r"|(?:[A-Z]\.[ -]?)+ ?[A-Z][\w'’-]+(?:,| and| et al))"
)
_REFERENCES = re.compile(r"(?im)^\W*(?:\d+\.? )?(?:references|bibliography)\W*$")
_LINES_OF_A_HEAD = 3

_IMPRINT = re.compile(
    r"(?i)(?:proceedings of|published (?:as|in)|accepted (?:for|at|to|as)|under review|submitted to"
    r"|to appear (?:in|at)|findings of|journal of|transactions (?:on|of)|(?:19|20)\d\d IEEE"
    r"|(?:the )?(?:\d+ ?(?:st|nd|rd|th)|(?:twen|thir|for|fif)ty-\w+) .*conference)\b"
)
_OF_THE_CVF = re.compile(r"This (\w+)(?: (\d{4}))?( workshop)? paper is the Open Access version")
_YEAR = re.compile(r"(?<![\d:–-])(?:19[89]|20\d)\d(?![\d–:])|(?<=[A-Z]-)\d\d(?=\))")
_NOT_ACCEPTED = re.compile(r"(?im)^(?:under review|submitted to)\b")
_BEFORE_A_NAME = re.compile(
    r"(?i)^(?:published|accepted|under review|submitted|to appear)(?: as a \w+ paper)? \w+ "
    r"|^proceedings of machine learning research.*?, \d{4} ?"
)


def own_arxiv_id(text: str) -> str:
    """That of the stamp which arXiv prints in the margin. A citation has no such date after it."""
    found = _STAMP.search(text)
    return found[1] if found else ""


def own_doi(text: str) -> str:
    """The one DOI that stands where publishers print it, and not in a sentence or a reference."""
    lines = _REFERENCES.split(text)[0].splitlines()
    own = set()
    for number, line in enumerate(lines):
        if (found := _DOI.search(line)) and _is_own(found, lines[max(number - 2, 0) : number], number):
            identifier = identifier_of(_without_stray_bracket(found[1]))
            if identifier and not _NO_PAPERS.search(found[1]) and found[1][-1] not in "-/":
                own.add(identifier.value.lower())
    return own.pop() if len(own) == 1 else ""


def _without_stray_bracket(doi: str) -> str:
    """A DOI may have brackets of its own, but they come in pairs."""
    bare = doi.rstrip(".,;")
    is_stray = any(bare.endswith(end) and bare.count(end) > bare.count(start) for start, end in ("()", "[]"))
    return bare[:-1] if is_stray else doi


def _is_own(found: re.Match[str], above: list[str], number: int) -> bool:
    line, before = found.string, found.string[: found.start()].strip()
    if _cites(line) and (number >= _LINES_OF_A_HEAD or _CITING_WORDS.search(line)):
        return False
    if _PUBLISHERS_WORDS.search(line):
        return "et al" not in before or before.lower().startswith(("citation", "cite this"))
    if line[found.end() :].strip():
        return False
    if before:  # as in a running head: "Toy Letters 12 (2031) 345"
        return (
            number < _LINES_OF_A_HEAD and bool(_YEAR.search(before)) and not re.search(r"[a-z]{3}\. ", before)
        )
    # Alone on its line, it may still be the end of a footnote.
    last = above[-1].strip() if above else ""
    if _PUBLISHERS_WORDS.search(last) and not _cites(last):
        return True
    is_continued = re.search(r"(?:[,:(]|\b(?:at|in|from|doi|and|of)|\d{4}\)?\.|\d ?[-–] ?\d+\.)$", last)
    is_in_reference = number >= _LINES_OF_A_HEAD and _cites(last) and re.search(r"\d\)?\.?$", last)
    return not (is_continued or is_in_reference or _CITING_WORDS.search(" ".join(above)))


def _cites(line: str) -> bool:
    return bool(_CITING_WORDS.search(line) or _START_OF_A_REFERENCE.match(line))


def edition_on(text: str) -> Heading:
    """The known venue, and the year, in a line such as "Published as a conference paper at ICLR 2031"."""
    if (found := _OF_THE_CVF.search(text)) and (venue := find_venue(found[1])):
        name = workshops_of(venue.name) if found[3] else venue.name
        return Heading(name, int(found[2]) if found[2] else None)
    lines = [line.strip() for line in _REFERENCES.split(text)[0].splitlines()]
    for number, line in enumerate(lines):
        # The running text may have a line that starts with the same words, but in small letters.
        if _IMPRINT.match(line) and not line[0].islower():
            for length in (1, 2, 3):
                heading = _edition_in(" ".join(lines[number : number + length]))
                if heading.venue and heading.year:
                    return heading
    return Heading()


def is_submission(text: str) -> bool:
    return bool(_NOT_ACCEPTED.search(text))


def _edition_in(imprint: str) -> Heading:
    year = _YEAR.search(imprint)
    if not year or re.search(r"(?i)workshop", imprint):
        return Heading()
    words = re.sub(r"(?<=\d) (?=(?:st|nd|rd|th)\b)|\.(?= |$)", "", _BEFORE_A_NAME.sub("", imprint))
    short_names = re.findall(r"\b([A-Z]\w*[A-Z])[ -](?:\d\d){1,2}\b", words)
    venue = venue_of(words) or next(filter(None, map(find_venue, short_names)), None)
    if not venue:
        return Heading()
    return Heading(venue.name, int(year[0]) + (2000 if len(year[0]) == 2 else 0))
