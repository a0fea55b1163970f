"""Reads Markdown, HTML, quotation marks and hyphens.

Each reader is given the mark just passed and its offset, and says whether it was markup.
"""

import re
from html import unescape
from html.entities import html5

from longlist.text import addresses, commands, delimiters
from longlist.text.cleaning import cleaned
from longlist.text.scanner import Scanner
from longlist.text.tree import Style

_LINK_TARGET = re.compile(r'\n?\(\s*+<?((?:[^\s()<>\[\]]|\([^\s()]*+\)|\n)++)>?(?:\s+"[^"]{0,200}")?\s*+\)')
_AUTOLINK = re.compile(r"<((?:https?://|mailto:)[^\s<>]++)>")
_CODE = re.compile(r"([^\s`'](?:[^`'\n]|\n(?!\n)){0,200}+)(?<!\s)`(?![\w`])")
_QUOTED = re.compile(r"(?:[^`']|'(?=\w)){1,200}+'(?!')")


def script(scan: Scanner, mark: str, _start: int) -> bool:
    scan.at += 1
    return scan.open(Style.RAISED if mark == "^" else Style.LOWERED)


def emphasis(scan: Scanner, mark: str, start: int) -> bool:
    before, after = scan.around(start)
    if mark == "_" and after == "{" and before.isalnum():
        return script(scan, mark, start)
    if len(mark) > 3:
        return False
    within_word = mark[0] == "*"
    if not before.isspace() and (within_word or not after.isalnum()) and _close_emphasis(scan, mark):
        return True
    if before.isalnum() and not (within_word and len(mark) > 1 and after.isalpha()):
        return False
    if after.isspace() or after in ",.;:)]}" or (before in ")]^" and len(mark) == 1):
        return False
    for part in (mark[:2], mark[2:]) if len(mark) == 3 else (mark,):
        scan.emphases[part] = len(scan.pieces)
        scan.pieces.append(part)
    return True


def _close_emphasis(scan: Scanner, mark: str) -> bool:
    parts = [part for part in (mark[:2], mark[2:]) if part in scan.emphases]
    for part in parts:
        opener = scan.emphases.pop(part)
        scan.pieces[opener] = ""
        scan.out.style(opener, Style.BOLD if len(part) == 2 else Style.ITALIC)
    if parts:
        scan.pieces.append(mark[sum(map(len, parts)) :])
    return bool(parts)


def backtick(scan: Scanner, _mark: str, start: int) -> bool:
    before, after = scan.around(start)
    if after == "`":
        scan.at += 1
        return scan.write("“")
    if code := scan.take(_CODE):
        return scan.address(code[1]) if addresses.is_safe_link(code[1]) else scan.write(code[1], Style.CODE)
    if not before.isalnum() and (quoted := _QUOTED.match(scan.text, scan.at)):
        scan.closing_quote = quoted.end() - 1
        return scan.write("‘")
    return False


def quotes(scan: Scanner, _mark: str, _start: int) -> bool:
    return scan.write("”")


def hyphens(scan: Scanner, mark: str, start: int) -> bool:
    before, after = scan.around(start)
    if len(mark) > 1:
        is_option = len(mark) == 2 and before.isspace() and after.islower()
        return len(mark) < 4 and not is_option and after != ">" and scan.write("–—"[len(mark) - 2])
    joint = scan.mender.joint(start) if before.isalnum() else None
    if joint is None:
        return False
    while scan.text[scan.at].isspace():
        scan.at += 1
    return scan.write(joint)


def line_end(scan: Scanner, mark: str, _start: int) -> bool:
    scan.emphases.clear()
    scan.write(None)
    return scan.write("" if mark.isspace() else "• ")


def entity(scan: Scanner, _mark: str, start: int) -> bool:
    end = scan.text.index(";", start) + 1
    entity = scan.text[start:end]
    if not (entity[1:] in html5 or re.fullmatch(r"&#(?:[0-9]{1,7}|[xX][0-9a-fA-F]{1,6});", entity)):
        return False
    scan.at = end
    return scan.write(cleaned(unescape(entity)))


def left_bracket(scan: Scanner, _mark: str, _start: int) -> bool:
    scan.brackets.append(len(scan.pieces))
    return False


def right_bracket(scan: Scanner, _mark: str, _start: int) -> bool:
    if not scan.brackets:
        return False
    opener = scan.brackets.pop()
    found = _LINK_TARGET.match(scan.text, scan.at)
    url = addresses.target(addresses.unescaped(found[1])) if found else ""
    if not found or not url:
        return False
    scan.pieces[opener] = url if scan.text[scan.at - 2] == "[" else ""
    scan.out.link(opener, url)
    scan.at = found.end()
    return True


def angle(scan: Scanner, _mark: str, start: int) -> bool:
    if found := _AUTOLINK.match(scan.text, start):
        scan.at = found.end()
        return scan.address(found[1])
    found = delimiters.TAG.match(scan.text, start) if scan.reads_tags else None
    if not found:
        return False
    scan.at, name = found.end(), found[2].lower()
    if name in ("p", "br"):
        scan.write(None)
    elif not found[1]:
        plain = Style.SMALL_CAPS if "small-caps" in found[0] else Style.NONE
        scan.tags.append((len(scan.pieces), commands.TAGS.get(name, plain)))
    elif scan.tags:
        scan.out.style(*scan.tags.pop())
    return True
