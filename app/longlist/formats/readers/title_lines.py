"""Telling the title and the author line above an abstract from the abstract itself."""

import re

from longlist.domain.citation import OTHERS, Author
from longlist.formats.readers.paragraphs import ends_sentence
from longlist.text.names import parse_authors

_LONGEST_TITLE = 250
_SENTENCE_BREAK = re.compile(r"[a-z]{3}[.。] +[A-Z]|。.")
_FOOTNOTE_MARKS = re.compile(r"(?<=[^\W\d])(?:[\d*†‡§¹²³⁴⁵⁶⁷⁸⁹]+,?)*[\d*†‡§¹²³⁴⁵⁶⁷⁸⁹](?=[,;\s]|$)")
_NOT_IN_NAMES = re.compile(
    r"[:?!=$@/\d]|\b(?:[Ff]or|[Oo]f|with|[Tt]he|[Oo]n|in|to|via|[Ff]rom|is|[Aa]re|[Ww]e)\b"
    r"|\b(?:\w{3,}(?:tions?|ments?|ics|ness|ities|ive|ised|ized)|Learning|Models?|Networks?|Neural|Deep|Data)\b"
)


def undecorated(line: str) -> str:
    """A title without the Markdown that makes it a heading or bold."""
    text = re.sub(r"^#{1,6}\s+", "", line).strip()
    for mark in ("**", "__"):
        if text.endswith(mark) and text.count(mark) <= 1 + text.startswith(mark):
            text = text.removeprefix(mark).removesuffix(mark)
    return text.strip()


def is_title(line: str) -> bool:
    if len(line) > _LONGEST_TITLE:
        return False
    if re.match(r"#{1,6} ", line):
        return True
    text = undecorated(line)
    if text.endswith((",", ";", ":")) or (_SENTENCE_BREAK.search(text) and not is_title_case(text)):
        return False
    if text.endswith(("?", "!")):
        return len(text.split()) <= 20
    return not ends_sentence(text) or text.startswith(("http://", "https://"))


def is_title_case(text: str) -> bool:
    words = [word for word in text.split() if len(word) > 4 and word[0].isalpha()]
    return len(words) > 1 and sum(not word.islower() for word in words) >= 0.8 * len(words)


def authors_in(line: str, *, labelled: bool = False, sure: bool = False) -> tuple[Author, ...]:
    """The names on a line that holds nothing else. `sure` asks for more than one."""
    if len(line) > 3000:
        return ()
    text = re.sub(r"^[Bb]y:? ", "", line.strip("*_ "))
    text = re.sub(r"\([^()]*\)", "", re.sub(r"\s[·•]\s", "; ", text))
    if not labelled and sum(word.islower() for word in text.split()) > 2 + text.count(",") // 2 + text.count(
        " and "
    ):
        return ()
    text = _FOOTNOTE_MARKS.sub("", text)
    authors = parse_authors(re.sub(r"(?<=[a-z]{3})\.$", "", text))
    if labelled:
        return authors
    if _NOT_IN_NAMES.search(text) or (sure and len(authors) < 2):
        return ()
    named = [author for author in authors if author != OTHERS]
    whole = sum(
        author.is_organisation
        or (author.given[:1].isupper() and len(author.name.split()) <= 5 and not author.family.islower())
        for author in named
    )
    return authors if named and whole >= 0.8 * len(named) else ()
