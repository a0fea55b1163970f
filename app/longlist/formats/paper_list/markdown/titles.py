"""Finds the title in an item, by its links, its emphasis and its quotation marks."""

import re

from longlist.formats.dump.title_lines import is_title_case
from longlist.formats.paper_list.beside import GAP, is_edition, read_beside, size
from longlist.formats.paper_list.markdown.links import Target, is_button, leads_to_a_paper
from longlist.formats.paper_list.markdown.marked_text import Mark, Style
from longlist.formats.paper_list.markdown.words import Words

NUMBER_OR_LABEL = r"(?<![\w./-])\d{1,3}[.)]\s|\[[ xX\d]{1,3}\]|(?i:(?:paper )?title|paper)\s*:"
_LONGEST_TITLE = 300
_QUOTED = re.compile(r'(?<!\w)["“]([^"“”\0\n]{8,300})["”]|《([^《》\n]{2,300})》')
_OPENER = re.compile(rf"""[^\w"“'‘(\[【$\\¿<]+|{NUMBER_OR_LABEL}""")  # an icon, a number or a tick box
_TAG = re.compile(r"[(\[【][^()\[\]【】]{0,60}[)\]】](?=[\s\0:(\[.,]|[A-Z]|$)")
# A detail before the title, as in "2024 | ICLR | Moss".
_FIELD = re.compile(r"[^|:\0\n]{2,30}?(?: ?\||:|,(?! \d{4})| [-–—]) |\d{4}(?:\d\d){0,2} (?=[(\[])")
_LAST_TAG = re.compile(r"[\s,.]*[(\[][^()\[\]]{1,60}[)\]][\s.,]*$")
_UNFINISHED = re.compile(r"(?i)(?:\b(?:a|an|the|of|in|on|for|to|with|and|from|by|via|using)|:)\s*$")
# What stands between a model's name and its paper: ": ", "from Sample et al.: ", "comes with the paper ".
_INTRODUCES = re.compile(
    r"^[ :–—-]+$|\b(?:from|by) [A-Z][^:;]{2,80}: $|\b(?:the|our|their) paper:? +$|\b[Pp]aper: +$"
    r"|\b(?:proposed|introduced|described|presented|released) (?:in|with):? +$"
)
_PREFERRED = {Style.LINK: 0, Style.BOLD: 1, Style.ITALIC: 2}


def marked_title(words: Words) -> tuple[int, int] | None:
    """Where the title is, if a link, emphasis or quotation marks cover the whole of it."""
    text = words.text
    quoted = [Mark(*found.span(found.lastindex or 0), Style.BOLD) for found in _QUOTED.finditer(text)]
    short = None
    for mark in sorted([*words.marks, *quoted], key=lambda mark: (mark.start, _PREFERRED[mark.style]))[:12]:
        start, end = _trimmed(text, mark.start, mark.end)
        inner = [one for one in words.marks if one.url and start <= one.start and one.end < end - 1]
        if mark.style is not Style.LINK and any(size(text[one.start : one.end]) > 2 for one in inner):
            continue  # bold around a linked title and its venue
        title = text[start:end]
        if not size(title) or len(title) > _LONGEST_TITLE or _is_a_detail(title, mark, text):
            continue
        if not _is_only_a_lead(text[: mark.start], mark):
            break
        if short and is_linked(words, short[0]) and re.search(r" [a-z]+ $", text[: mark.start]):
            break  # a comment on a short title mentions another paper
        if not mark.url and _runs_on(title, text[mark.end :], has_button=bool(words.buttons)):
            continue
        if size(title) <= 5 and (introduced := _introduced_title(words, mark)):
            return introduced
        if size(title) <= 3 and (whole := _end_of_named_title(text, mark)):
            return _trimmed(text, start, whole)
        if size(title) >= 3:
            return start, end
        is_better = short is None or leads_to_a_paper(mark.url)
        short = (start, end) if is_better else short
    return None if short and _is_a_nickname(words, *short) else short


def _introduced_title(words: Words, name: Mark) -> tuple[int, int] | None:
    """The paper's link after a name that has none: "[MossNet](...) from Ida Sample: [Counting Moss](...)"."""
    links = [mark for mark in words.marks if mark.url]
    link = next((mark for mark in links if mark.start >= name.end), None)
    has_own = any(leads_to_a_paper(mark.url) for mark in links if mark.start < name.end)
    if not link or has_own or any(one.target <= Target.DOCUMENT for one in words.buttons):
        return None
    label = words.text[link.start : link.end]
    is_title = size(label) >= 3 and not _is_a_detail(label, link, words.text)
    if is_title and leads_to_a_paper(link.url) and _INTRODUCES.search(words.text[name.end : link.start]):
        return _trimmed(words.text, link.start, link.end)
    return None


def _end_of_named_title(text: str, name: Mark) -> int:
    """Of "[MossNet](...): Counting Moss from Above", where a paper's link covers only the name. Else 0."""
    rest = re.compile(r"(?:(?<=:)| ?:) ([^\0\n|]+)").match(text, name.end)
    return (
        rest.end()
        if rest and leads_to_a_paper(name.url) and is_title_case(rest[1]) and ". " not in rest[1]
        else 0
    )


def is_linked(words: Words, at: int) -> bool:
    return any(mark.url and mark.start <= at < mark.end for mark in words.marks)


def _is_a_nickname(words: Words, start: int, end: int) -> bool:
    """Whether a marked word or two only lead in to the title, as in "**MossNet**: Counting Moss"."""
    after = words.text[end:]
    if is_linked(words, start) or re.match(r"[.?!]|,?[\"”]| *[(\n]", after):
        return False
    first_words = next((piece for piece in re.split(r"[\0\n]", after) if size(piece)), "")
    return size(read_beside(first_words).remark) >= 3


def mentioned_title(words: Words, usual: Style | None) -> tuple[int, int] | None:
    """A link to a paper in the middle of other words, as in "Start with [Counting Moss from Above](...)".

    Less is asked of words in the style that the page's titles usually have.
    """
    for mark in words.marks:
        label = words.text[mark.start : mark.end]
        is_paper = leads_to_a_paper(mark.url)
        is_usual = mark.style is usual and not label[:1].islower() and size(label) >= (2 if is_paper else 3)
        is_title = is_usual or (is_paper and size(label) >= 4)
        if is_title and size(label) <= 35 and not _is_a_detail(label, mark, words.text):
            return _trimmed(words.text, mark.start, mark.end)
    return None


def unmarked_title(words: Words, *, ends_at_link: bool) -> tuple[int, int]:
    """The first run of words, without the tags around it. It may be a whole reference."""
    text = words.text
    start = after_openers(text, 0, len(text))
    for tag in words.tags[:10]:  # "`MossNet` Counting Moss"
        if tag.style is Style.CODE and tag.start <= start < tag.end and re.match(r" +[A-Z]", text[tag.end :]):
            start = after_openers(text, tag.end, len(text))
    end = start + len(re.split(r"[\0\n]| \|", text[start:], maxsplit=1)[0])
    links = [mark for mark in words.marks if mark.url and ends_at_link]
    for tag in sorted([*words.tags, *links], reverse=True)[:20]:  # "Counting Moss (**Toy Letters**) `new`"
        title = text[start : tag.start].rstrip(" ([")
        is_last = tag.start < end and (tag.url or not size(text[tag.end : end]))
        if is_last and size(title) > 1 and not _UNFINISHED.search(title):
            end = start + len(title)
    return start, before_last_tags(text, start, end)


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    """Without the tags, icons, quotation marks and last full stop that the markup took in."""
    start = after_openers(text, start, end)
    if (gap := text.find(GAP, start, end)) >= 0:
        end = gap
    end = before_last_tags(text, start, end)
    title = text[start:end]
    if quoted := re.fullmatch(r'["“\[]([^"“”\[\]]+)["”\]][\s.,]*', title):
        start, title = start + 1, quoted[1]
    if not title.endswith("..."):
        title = title.rstrip(" \n.,;:" if "《" in title else " \n.,;:》")
    return start, start + len(title)


def before_last_tags(text: str, start: int, end: int) -> int:
    """Where a title ends, if "(ICLR 2031)" or "[pdf]" follows it."""
    while tag := _LAST_TAG.search(text, max(start, end - 80), end):
        is_dated = read_beside(tag[0]).year and not read_beside(tag[0]).remark
        is_keyword = re.match(r"[.,]? +\[", tag[0]) and not _UNFINISHED.search(text, start, tag.start())
        if not (is_dated or is_keyword or is_edition(tag[0]) or is_button(tag[0])):
            break
        end = tag.start()
    return end


def after_openers(text: str, start: int, end: int) -> int:
    for _ in range(12):
        found = _OPENER.match(text, start, end)
        if not found and (found := _TAG.match(text, start, end)):
            found = found if _is_a_tag(found[0], text[found.end() : end]) else None
        elif not found and (found := _FIELD.match(text, start, end)):
            is_detail = is_edition(found[0]) or (read_beside(found[0]).authors and "|" in found[0])
            found = found if is_detail and re.search(r"\d|\|", found[0]) else None
        if not found:
            break
        start = found.end()
    return start


def _is_a_tag(bracketed: str, rest: str) -> bool:
    """As opposed to the start of "(Un)fair Moss" or "(Almost) Free Ferns", or a whole title in brackets."""
    if bracketed.startswith("("):
        is_acronym = rest[:1] == " " and sum(map(str.isupper, bracketed)) > 1
        return is_edition(bracketed) or is_acronym or rest.startswith((" (", " ["))
    return size(bracketed) <= 3 or is_edition(bracketed)


def _is_a_detail(label: str, mark: Mark, text: str) -> bool:
    """Whether the marked words are the authors, the venue or a label such as "Authors:"."""
    if text[mark.start : mark.end + 1].rstrip().endswith(":") and size(label) == 1 and not mark.url:
        return label.lower() in ("authors", "author", "venue", "year", "abstract", "summary", "note", "code")
    if re.fullmatch(r"[A-Z][\w-]+,? [A-Z]{1,2}", label) and not mark.url and "," in text[mark.end - 1 :][:3]:
        return True  # the owner's name among the authors: "**Sample I**, Moth A"
    found = read_beside(label)
    if found.remark and not (found.year and size(found.remark) == 1):
        return False
    if found.may_be_a_title:
        return mark.style is Style.ITALIC
    if found.authors and not found.year:  # "Moss, Ferns and Lichen" reads as names too
        has_more = size(read_beside(text[mark.end :]).remark) >= 3
        return has_more or mark.style is Style.ITALIC or bool(re.search(r"\b[A-Z]\.|\bet al", label))
    return True


def _is_only_a_lead(before: str, title: Mark) -> bool:
    """Whether what stands before a title is no more than tags, details and a nickname."""
    if not re.search(r"\w", before):
        return True
    found = read_beside(_TAG.sub(GAP, before), expects_authors=True)
    if title.style is Style.ITALIC or (found.authors and "," in before):
        return not found.remark  # in a reference, what follows the title may be marked instead
    return size(found.remark) <= (4 if re.search(r"[:\-–—|,)\]][\s\0\"“]*$", before[-30:]) else 1)


def _runs_on(title: str, after: str, *, has_button: bool) -> bool:
    """Whether emphasised words are only a part of a title or a sentence."""
    if has_button and size(title) > 3 and is_title_case(title) and re.match(r"(?: [a-z]+){4}", after):
        return False  # a description follows the title
    is_mid_sentence = re.match(r"\w|-\w| (?!by |in |at |ar[xX]iv|et al)[a-z]", after)
    return bool(is_mid_sentence) and not title.endswith(("?", "!"))
