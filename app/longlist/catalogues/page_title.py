"""Guesses the title of a PDF from its first page, and tells a supplement from a paper."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

from longlist.model.first_page import FirstPage, TypeLine, TypesetPage
from longlist.text.venues import find_venue

_LOWEST = 0.6  # of the page's height
_LEAST_ENLARGEMENT = 1.08  # over the running text
_SAME_SIZE = 0.94
_SMALL_CAPITALS = 0.78
_LONGEST = 300  # characters
_LINES_OF_A_HEAD = 6

_LABEL = (
    r"(?:(?:online|technical|electronic) )?(?:(?:supplementary|supplemental|supporting) "
    r"(?:materials?|information|appendix|document|file|text|notes?)|appendix|appendices)"
)
_MARK = r"[:.,–—-]"
_SUPPLEMENT = re.compile(
    rf"^\W*(?:A\.? )?(?:{_LABEL}|supplement(?:ary|al)?)\W*$"
    rf"|^\W*(?:{_LABEL}(?: (?:for|to|of)\b| ?{_MARK}|(?<!appendix) )|supplement(?:ary|al)? ?(?:to\b|:))"
    r"(?: the)?(?: paper| article)?\W*"
    rf"|(?:[\s:.,–—-]*[(\[]|\s*{_MARK}+\s*)(?:{_LABEL}|supplement(?:ary|al)?)\W*$"
    rf"|\s+(?=sup|appendix(?<!the appendix)){_LABEL}\W*$",
    re.IGNORECASE,
)
_ABSTRACT = re.compile(r"(?im)^abstract\b")
# "Appendix" alone, which a paper's title may open or end with, and not "Appendix to" or "Online Appendix".
_BARE_APPENDIX = re.compile(r"(?i)\W*appendi(?:x|ces)\W*")
_NO_TITLE = re.compile(
    r"(?i)(?:(?:\d+|[A-Z]|[IVX]+)\.? )?(?:abstract|introduction|contents|references|summary)\W*$"
    r"|(?:(?:original|research|review|regular|full length) )*(?:article|paper|research|letter|review)s?$"
    r"|open access$|arxiv:|proceedings of |published (?:as|in) |under review |journal of [\w &]+$"
    r"|https?:|www\.|preprint\b|draft$|anonymous "
)
_NO_METADATA_TITLE = re.compile(
    r"(?i)untitled|^microsoft |^(?:doi|pii|arxiv)\b|\.(?:pdf|docx?|dvi|tex|indd|qxd|ps|rtf|odt|pptx?)\b"
    r"|template|formatting instructions|^(?:paper |full |short |the )?title\b|[\\/_]\S*[\\/_]"
)
# TeX's older fonts set an accent as a character of its own, before its letter.
_LOOSE_ACCENTS = dict(zip("¨´ˆ˜ˇ˘˚˝¸", "\u0308\u0301\u0302\u0303\u030c\u0306\u030a\u030b\u0327", strict=True))
_ACCENTED = re.compile(f"([{''.join(_LOOSE_ACCENTS)}]) ?(\\w)")


def first_page_of(page: TypesetPage) -> FirstPage:
    """Its title is in the largest type, or else in the file's metadata."""
    titles = (without_label(_joined(block), page.text).strip(' "“”*∗†‡⋆') for block in _blocks(page.lines))
    title = next(filter(_is_title, titles), "")
    if not title and not _NO_METADATA_TITLE.search(page.metadata_title):
        written = "".join(filter(str.isprintable, " ".join(page.metadata_title.split())))
        title = written if _is_title(written) and " " in written else ""
    return FirstPage(title, _with_accents(page.text))


def is_supplement(text: str) -> bool:
    """Whether one of the lines above any abstract says so."""
    for line in text.split("\n", _LINES_OF_A_HEAD)[:_LINES_OF_A_HEAD]:
        if line.lower().startswith("abstract"):
            break
        # A paper's own text may end a sentence with "in the supplementary material."
        is_labelled = without_label(line, text) != line.strip()
        if is_labelled and not re.search(r"(?i)\b(?:the|in|see) (?:sup|app)", line):
            return True
    return False


def without_label(line: str, page_text: str) -> str:
    """A title without "Supplementary material for" and the like."""

    def kept(label: re.Match[str]) -> str:
        return label[0] if _BARE_APPENDIX.fullmatch(label[0]) and _ABSTRACT.search(page_text) else ""

    return _SUPPLEMENT.sub(kept, line.strip())


def _blocks(lines: Sequence[TypeLine]) -> list[list[TypeLine]]:
    """The runs of lines that stand out near the top, the largest first."""
    letters = Counter[float]()
    for line in lines:
        letters[line.size] += len(line.text) if line.size else 0
    # On a page with little but a title, that has the most letters.
    running = min((size for size in letters if size and 4 * letters[size] >= letters.total()), default=0)
    blocks = [
        block for block in _runs(lines) if block[0].size >= _LEAST_ENLARGEMENT * running and block[0].size
    ]
    return sorted(blocks, key=lambda block: (-round(block[0].size), block[0].depth))[:3]


def _runs(lines: Sequence[TypeLine]) -> Iterator[list[TypeLine]]:
    run: list[TypeLine] = []
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        if re.match(r"(?i)abstract\b(?:$| ?[.:—–-])|(?:1|I)\.? introduction$", line.text) and run:
            break
        is_journal = following is not None and following.text.lower().startswith("journal homepage")
        if line.depth > _LOWEST or is_journal or _NO_TITLE.match(line.text):
            continue
        if run and not _goes_on(run, line):
            yield run
            run = []
        run.append(line)
    if run:
        yield run


def _goes_on(run: list[TypeLine], line: TypeLine) -> bool:
    smaller, larger = sorted((run[0].size, line.size))
    least = _SMALL_CAPITALS if line.text.isupper() and run[0].text.isupper() else _SAME_SIZE
    return smaller >= least * larger and -0.01 < line.depth - run[-1].depth < 2.2 * larger / 792


def _joined(block: list[TypeLine]) -> str:
    text = "\n".join(line.text for line in block)
    # A hyphen breaks a word if small letters follow it, or if small capitals do.
    text = re.sub(r"(?<=[A-Z]{2})-\n(?=[A-Z]{2})" if text.isupper() else r"-\n(?=[a-z])", "", text)
    return unicodedata.normalize("NFKC", _with_accents(text.replace("-\n", "-").replace("\n", " ")))


def _with_accents(text: str) -> str:
    marked = _ACCENTED.sub(lambda found: found[2].replace("ı", "i") + _LOOSE_ACCENTS[found[1]], text)
    return unicodedata.normalize("NFC", marked)


def _is_title(text: str) -> bool:
    letters = sum(map(str.isalpha, text))
    return letters >= 4 and 2 * letters > len(text) and len(text) <= _LONGEST and not find_venue(text)
