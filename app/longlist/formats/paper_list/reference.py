"""Reads a formatted reference: authors, perhaps a year, the title, and where the work appeared."""

import re

from longlist.formats.paper_list.leading_authors import LeadingAuthors, leading_authors
from longlist.formats.paper_list.published_in import MONTH, YEAR, opens_with_source, published_in
from longlist.model.author import Author
from longlist.model.citation import Citation
from longlist.text.venues import find_venue

SAME_AUTHORS = re.compile(r"(?:[—–_-]{3,}|—+)(?=\. |, [\d“]|, [A-Z][a-z]* |,? \(\d)")
"""Stands for the authors of the reference above."""

_SOME_SAME_AUTHORS = re.compile(r"(?:—+(?:, | and ))+")
_ORGANISATION = re.compile(rf"((?:[A-Z][\w&-]*+ ?){{1,5}})(?=\. \(?{YEAR}[a-z]?[.)]|\({YEAR}[a-z]?\)[.,] )")
_ONE_WORD = re.compile(r"([A-Z][\w-]++)(?=\. [A-Z])")  # "OpenAI. A report. 2031."
_EDITORS = re.compile(r",? \(?(?:[Ee]ds?\.|editors?\b)\)?")
_DATE = re.compile(
    rf"[ .,:]*(?:[(\[](?:{MONTH} )?(?:({YEAR})[a-z]?(?:,? [\w .–-]{{3,20}})?|n\.d\.|in press)[)\]]"
    rf"|(?:{MONTH} )?({YEAR})[a-z]?(?:, {MONTH}(?<=\.)(?= )|(?=[.,:;]| [-–—\"“‘']| [A-Z]|$))|n\.d\.)"
)
_QUOTES = {'"': '"”', "“": '”"“', "„": "“”", "‘": "’'", "'": "'’", "«": "»", "``": "'\""}
_SENTENCE_END = re.compile(r"[.?!]+[\"”’]?(?: |$)|, [Ii]n:? (?=[A-Z\d])")
_ABBREVIATION = re.compile(
    r"(?:\b(?:vs|v|e\.g|i\.e|etc|al|St|Dr|Mr|Mrs|No|w\.r\.t|i\.i\.d)|\.[A-Z]|\.\.)$", re.IGNORECASE
)
_AFTER_TITLE = re.compile(
    rf"(?:, (?:{MONTH} )?{YEAR}[a-z]?| \({YEAR}\)| ?\[(?:[A-Z]|[A-Z]+/OL|Internet|Preprint)\]"
    r"|, volume \w+(?: of .*)?|, ser|, \d+\w\w edition.*|, pages \d.*| \((?:Vol\.|pp\.|\d\w\w ed).*)$"
)
# Text copied from a PDF loses the space before a word in italics.
_LOST_SPACE = re.compile(
    r"(?<=[a-z]{2}[.?])(?=[A-Z][a-z]|[A-Z]{3,} |arXiv)|(?<=[.?] In)(?=[A-Z][a-z]{4}|[A-Z]{3})"
)
_LONGEST_TITLE = 400


def read_reference(text: str, *, has_link: bool = False) -> tuple[Citation, str] | None:
    """The citation and the text after its title, or None if the text does not open as a reference does."""
    opening = _opening(text)
    if not opening:
        return None
    rest = opening.rest
    role = "authors"
    if editors := _EDITORS.match(rest):
        rest, role = rest[editors.end() :], "editors"
    date = _DATE.match(rest)
    year = int(date[1] or date[2] or 0) if date else 0
    rest = rest[date.end() :] if date else rest
    if date and date[2] and not opening.is_plain and _is_dated_title(text[: -len(opening.rest)], rest):
        return None
    has_commas = rest.startswith(",")
    is_marked = bool(date or re.match(r"[.,:]? ?[\"“‘]", rest))
    if not (opening.is_plain or is_marked or rest.startswith((".", ",")) or "Jr." in text[:100]):
        return None
    rest = rest.lstrip(" .,:;-–—|")
    title, after = quoted_title(rest) or _title(rest, has_commas=has_commas)
    authors = opening.authors
    has_only_commas = has_commas and not re.search(r"\.| and ", text.removesuffix(rest))
    if has_only_commas and find_venue(title) and len(authors) > 1:
        # With only commas, a title of two words has passed for the last name.
        title, after, authors = authors[-1].name, rest, authors[:-1]
    source = published_in(after)
    is_titled = len(title.split()) > 1 or source.container
    if not is_titled and not (opening.is_plain and (title or year)):
        return None
    if not opening.is_plain:
        if len(title) == 1:
            return None  # an initial: "Faster Moss Counts (2031), I. Sample"
        # Two capitalised words may as well be a title, with its authors or venue after it.
        has_source = year or source.year or has_link or (is_marked and title)
        if not has_source or not (is_marked or ((after or has_link) and not _is_no_title(title))):
            return None
    return source.changed(title=title, year=year or source.year, **{role: authors}), after


def _opening(text: str) -> LeadingAuthors | None:
    text = _LOST_SPACE.sub(" ", re.sub(rf" ?（({YEAR}[a-z]?)）", r" (\1)", text))
    if dashes := SAME_AUTHORS.match(text):
        return LeadingAuthors((), text[dashes.end() :], is_plain=True)
    if (dashes := _SOME_SAME_AUTHORS.match(text)) and (people := leading_authors(text[dashes.end() :])):
        return LeadingAuthors((), people.rest, is_plain=True)  # the dashes do not say who is meant
    if people := leading_authors(text):
        return people
    if body := _ORGANISATION.match(text) or _ONE_WORD.match(text):
        return LeadingAuthors((Author(body[1].strip(), is_organisation=True),), text[body.end() :], False)
    return None


def _is_dated_title(names: str, after_year: str) -> bool:
    """Tells "MossBench 2031: A Benchmark" and "Moss 2031 Challenge Report" from "Sample 2031: A Title"."""
    if re.search(r"[,&.]| and ", names) or names.endswith(" ") or after_year.startswith((".", ",")):
        return False
    return bool(re.match(r" [A-Z]", after_year) or re.search(r"(?!ac)[a-z]{2}[A-Z]|[A-Z]{3}| [A-Z]", names))


def _is_no_title(text: str) -> bool:
    people = leading_authors(text)
    is_names = (
        people and len(people.rest) < 8 and "," in text and all(one.given for one in people.authors[:2])
    )
    is_source = opens_with_source(text) and len(text.split()) < 7 and not text.lower().endswith("report")
    return bool(is_names) or is_source


def quoted_title(text: str) -> tuple[str, str] | None:
    """The title in the quotation marks that the text opens with, and the text after them."""
    opener = next((mark for mark in _QUOTES if text.startswith(mark)), None)
    if not opener:
        return None
    # A title may open with a quotation of its own, which the rest of the title follows.
    closing = rf"(?<=[,.])[{_QUOTES[opener]}]+(?= |$)|[{_QUOTES[opener]}]+(?=[.,;](?: |$)|$| [-–—(\[]| by )"
    closing += rf"|(?<=[?!])[{_QUOTES[opener]}]+(?= )"
    for found in re.finditer(closing, text[:_LONGEST_TITLE]):
        title = text[len(opener) : found.end() - (2 if found[0].endswith("''") else 1)]
        if opener in "‘'" or sum(map(title.count, '"“”')) % 2 == 0:
            return title.strip(" ,."), text[found.end() :].lstrip(" .,;")
    return None


def _title(text: str, *, has_commas: bool) -> tuple[str, str]:
    """The title that the text opens with, and the text after it."""
    if re.match(r"(?:[A-Z][A-Za-z]{0,9}\.? ){1,6}\d+, [A-Z]?\d+(?:[-–]\d+)? \(", text) and has_commas:
        return "", text  # physics journals cite without titles
    end = _sentence_end(text, has_commas=has_commas)
    if has_commas:
        end = _clause_end(text, end)
    if end >= len(text) - 1 and (comment := re.search(r" [-–—]{1,2} (?=[a-z])", text)):
        end = comment.start()
    if added := _AFTER_TITLE.search(text[:end].rstrip(". ")):
        end = added.start()
    return text[:end].strip(" .,"), text[end:].lstrip(" .,")


def _sentence_end(text: str, *, has_commas: bool) -> int:
    for found in _SENTENCE_END.finditer(text, 0, _LONGEST_TITLE):
        before, following = text[: found.start()], text[found.end() :]
        if found[0].startswith(",") or opens_with_source(following[:12]):
            return found.end() if found[0][0] != "," else found.start()
        if found[0].startswith(".") and _ABBREVIATION.search(before[-8:] + found[0].rstrip()[:-1]):
            continue
        is_question = not found[0].strip('"”’ ').endswith(".")
        if not (is_question and has_commas) and not _goes_on(following, after_question=is_question):
            return found.end()
    return len(text)


def _goes_on(following: str, *, after_question: bool) -> bool:
    """Whether the next sentence is still the title: it names no source, and a source comes after it."""
    sentence, _, later = following.partition(". ")
    words = _AFTER_TITLE.sub("", sentence.rstrip(".")).split()
    if after_question and sentence[:1].islower():
        return True
    if len(words) < 2 or opens_with_source(" ".join(words)) or words[-1][-1].isdigit():
        return False
    if after_question:
        return not later[:1].isdigit() and (bool(later) or words[-1].islower())
    return words[-1].islower() and re.match(r"In:? [A-Z]", later) is not None


def _clause_end(text: str, limit: int) -> int:
    """Where the title ends in a style that has only commas between its parts."""
    for comma in re.finditer(", ", text[: min(limit, _LONGEST_TITLE)]):
        clause, _, later = text[comma.end() :].partition(", ")
        is_abbreviated = re.match(r"(?:[A-Z]\w* )?[A-Z]\w*\. [A-Z\d]", clause)
        is_before_numbers = re.match(rf"vol\b|pp\b|\d+ ?[(,:]|{YEAR}\b", later) and clause[:1].isupper()
        if opens_with_source(clause) or is_abbreviated or is_before_numbers:
            return comma.start()
    return limit


def opens_as_reference(text: str, *, within: int) -> bool:
    """Whether a reference starts here. Its first line has the first `within` characters of the text."""
    opening = _opening(text)
    if not opening:
        return False
    if opening.is_plain:
        return not _EDITORS.match(opening.rest) or _DATE.match(_EDITORS.sub("", opening.rest, 1)) is not None
    # A publisher or a place that ends a reference looks like one name, but no title follows it on its line.
    is_alone = len(opening.authors) == 1 and len(text) - len(opening.rest) >= within - 1
    return not is_alone and read_reference(text, has_link=True) is not None
