"""Reads an entry that opens with its title, and what people write beside one: authors, venue, a comment."""

import re

from longlist.formats.dump.title_lines import is_title_case
from longlist.formats.paper_list.beside import LINK_LABEL, read_details
from longlist.formats.paper_list.leading_authors import leading_authors
from longlist.formats.paper_list.published_in import YEAR, edition_at, opens_with_source
from longlist.formats.paper_list.reference import quoted_title
from longlist.model.citation import Citation
from longlist.text.venues import find_venue

_LONGEST_TITLE = 300
_SEPARATOR = re.compile(
    r" (?:[-–—]{1,2}|[|·]|<-+|-+>|[←→]|//) |(?<!\bvs)[.,;] |(?<=[?!]) | ?(?=[(\[])| by |—"
)
_BETWEEN_DETAILS = re.compile(
    r" (?:[-–—]{1,2}|[|·]|<-+|-+>|[←→]|//) |(?:^| )[(\[]([^()\[\]]*)[)\]](?=[ .,(\[]|$)"
)
_LEADING_TAG = re.compile(r"[(\[]([^()\[\]]{2,40})[)\]][ :-]+")
# What sites add to the title of a browser's tab.
_SITE = re.compile(
    r"(?: \| (?:OpenReview|IEEE |Proceedings of|Springer|Nature|Science|Semantic Scholar"
    r"|Papers With Code|PNAS).*"
    r"| [-–|] (?:ACL Anthology|arXiv(?:\.org)?|ScienceDirect|PubMed|PMC|Google Scholar|bioRxiv))$"
    r"|^Paper page - |^\[(?:PDF|HTML|BOOK|CITATION)\] ?|^\(PDF\) "
)
_COMMENT = re.compile(
    r"\b(?:I|[Mm]y|[Tt]his (?:one|is|paper)|(?:[Ss]tart|begin) (?:here|with)|[Oo]ptional|[Rr]equired|[Ss]kim"
    r"|[Rr]ead|[Mm]ust|[Cc]lassic|[Rr]ecommended|[Ss]ee|[Ss]ections? \d|[Cc]hapters? \d"
    r"|[Pp]resent(?:er|ed by)|[Gg]ood|[Gg]reat|[Nn]ice)\b"
)


def read_titled(text: str) -> tuple[Citation, str]:
    """The citation and the remark."""
    text = _SITE.sub("", text)
    tagged = Citation()
    if tag := _LEADING_TAG.match(text):
        details, remark = read_details(tag[1])
        if details.values() and not remark:
            tagged, text = details, text[tag.end() :]
    elif (
        (edition := edition_at(text)) and find_venue(edition[0].venue) and re.match(r":| [-–—|] ", edition[1])
    ):
        tagged, text = edition[0], edition[1].lstrip(" :-–—|")
    title, rest = quoted_title(text) or _split(text)
    details, remark = read_details(rest)
    if is_title_case(remark) and not details.values() and quoted_title(text):
        title, rest = _split(text)  # the quotation only opens the title
        details, remark = read_details(rest)
    return details.over(tagged).changed(title=re.sub(r" ?(?<!\.)\.$", "", title.strip(" ,;"))), remark


def _split(text: str) -> tuple[str, str]:
    """The title, and the details or the comment after it."""
    for found in _SEPARATOR.finditer(text, 1, _LONGEST_TITLE):
        title, rest = text[: found.start()], text[found.end() :]
        sign = found[0].strip()
        if _opens_with_details(rest, sign) or _is_comment(title, rest, sign):
            return title, rest
    return text, ""


def _opens_with_details(text: str, sign: str) -> bool:
    is_bracketed = text.startswith(("(", "["))
    piece = next(filter(None, _BETWEEN_DETAILS.split(text[:_LONGEST_TITLE])), "").strip(" .")
    if re.fullmatch(rf"{YEAR}[a-z]?", piece) or (is_bracketed and re.fullmatch(rf"{LINK_LABEL}\W*", piece)):
        return sign != "by"
    if sign != "by" and (find_venue(piece) or edition_at(piece.removeprefix("In "))):
        return not is_bracketed or not piece.isalpha() or text.rstrip(".").endswith((")", "]"))
    if people := leading_authors(piece):
        has_year = re.match(rf"[ ,.(]*{YEAR}\b", people.rest)
        is_whole = not people.rest.strip(".") or people.rest.startswith((".", ","))
        # "Moss, Ferns, Lichen, and Stones" is a title, unlike a list of whole names.
        are_names = all(author.given for author in people.authors)
        is_list = are_names and len(people.authors) > 1 and sign not in (",", "by", "")
        is_plain = people.is_plain and (are_names or " al" in piece)
        if sign == "by" and not is_plain and edition_at(piece.partition(", ")[2]):
            return False  # "Counting by Watching Moss Grow, ICML 2031"
        if (has_year and (sign or is_bracketed or is_plain)) or (is_whole and (is_plain or is_list)):
            return True
    is_dated = re.search(rf"\b{YEAR}\b", text) is not None
    if is_bracketed and not re.search(r"\d", piece) and re.match(r"[^)\]]*[)\]] \w", text):
        return False  # "Moss (in High Places) Can Be Counted"
    if sign == "," and "," not in piece and _is_dated_name(piece):
        return True
    if sign in (",", "", "by") and not is_bracketed:
        return sign != "by" and is_dated and opens_with_source(piece.partition(",")[0][:30])
    return opens_with_source(piece) or _is_dated_name(piece)


def _is_dated_name(text: str) -> bool:
    """Whether the text is like "Toy Review, 2031"."""
    return re.fullmatch(rf"(?:[A-Z][\w.]*,? (?:of |and |on |in |& |report )?){{1,5}}{YEAR}", text) is not None


def _is_comment(title: str, rest: str, sign: str) -> bool:
    if sign in (",", ";", "by") or not rest:
        return False
    if not sign:
        aside = re.fullmatch(r"[(\[]([^()\[\]]+)[)\]]\.?", rest)
        if not aside or re.match(r"(?:and|or|but|with|in|for|if|almost)\b", aside[1]):
            return False
        is_lower = re.match(r"[a-z]+ [a-z]", aside[1]) is not None and is_title_case(title)
        return is_lower or (_COMMENT.search(aside[1]) is not None and not is_title_case(aside[1]))
    if sign == ".":
        are_long = min(len(title.split()), len(rest.split())) > 3
        return are_long and is_title_case(title) and not is_title_case(rest)
    if sign not in ("-", "–", "—", "--"):
        return " " in title
    if is_title_case(rest) and " et al" not in rest:
        return False  # a subtitle
    if _COMMENT.search(rest):
        return True
    is_sentence = any(word.islower() and len(word) > 3 for word in rest.split())
    return len(title.split()) > 1 and (rest[0].islower() or is_sentence)
