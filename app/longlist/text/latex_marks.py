"""Reads the LaTeX in prose: commands, groups and the signs around formulas.

Each reader is given the mark just passed and its offset, and says whether it was markup.
"""

import re

from longlist.text import addresses, commands, delimiters, formulas, symbols
from longlist.text.scanner import Group, Scanner

_COMMAND = re.compile(r"(\\++)([a-zA-Z]+|.?)", re.DOTALL)
_ARGUMENT = re.compile(r"\*?\s*+\{([^{}]{0,2000}+)\}")
_ADDRESS = r"((?:[^{}]|\{\}|\{\\textasciitilde\}){0,2000}+)"
_ADDRESS_ARGUMENT = re.compile(rf"\s*+\{{{_ADDRESS}\}}")
_SPELT_OUT_LINK = re.compile(rf"~\(\\texttt\{{{_ADDRESS}\}}\)")
_CITED = re.compile(r"\*?((?:\[[^\[\]]{0,80}\]){0,2})\s*+\{([^{}]{1,500}+)\}")
_OPENING = re.compile(r"\*?\s*+\{")
_ACCENTED = re.compile(
    r"\s*+(?:\{\s*+(?:\\relax )?\{?(\\[ij]\b|[^\W\d_])\s*+(?:(?<=\{\{.)\})?\}|(\\[ij]\b ?|[^\W\d_]))"
)
_GROUP = r"\{[^{}]*+\}"
for _ in range(3):
    _GROUP = rf"\{{(?:[^{{}}]|{_GROUP})*+\}}"
_STRAY_MATHS = re.compile(
    rf"(?:\[\w\])?(?:{_GROUP}){{0,2}}(?:[_^](?:{_GROUP}|\\[a-zA-Z]+|[^\W_](?!\w))){{0,2}}"
)


def left_brace(scan: Scanner, _mark: str, start: int) -> bool:
    if scan.around(start)[0] not in "}" and delimiters.SET.match(scan.text, start):
        return scan.write("{") and scan.open(suffix="}")
    scan.groups.append(Group(len(scan.pieces), is_bare=True))
    return scan.write("")


def right_brace(scan: Scanner, _mark: str, _start: int) -> bool:
    if len(scan.groups) == 1:
        return False
    group = scan.groups.pop()
    spelt_out = _SPELT_OUT_LINK.match(scan.text, scan.at) if group.is_bare else None
    if spelt_out and (url := addresses.target(addresses.unescaped(spelt_out[1]))):
        group.url, scan.at = url, spelt_out.end()
    scan.finish(group)
    return True


def tilde(scan: Scanner, _mark: str, start: int) -> bool:
    before, after = scan.around(start)
    means_about = (before.isspace() or before in "([=~" or before.isdigit()) and after != "\\"
    if before.isdigit() and after.isalpha():
        means_about = False
    return not means_about and after != "~" and scan.write(" ")


def dollar(scan: Scanner, _mark: str, start: int) -> bool:
    if start == scan.idle_dollar:
        return True
    for opener, closer in (("$", "$$"), ("`", "`$")):
        if scan.text.startswith(opener, scan.at) and scan.formula_until(closer, opener == "$", skip=1):
            return True
    end = delimiters.closing_dollar(scan.text, scan.at)
    if end < 0:
        return False
    if "://" in scan.text[scan.at : end]:  # a link between dollar signs is prose
        scan.idle_dollar = end
    else:
        scan.formula(scan.text[scan.at : end])
        scan.at = end + 1
    return True


def backslash(scan: Scanner, _mark: str, start: int) -> bool:
    found = _COMMAND.match(scan.text, start)
    assert found
    scan.at, name, doubled = found.end(), found[2], len(found[1]) > 1
    if name.isascii() and name.isalpha():
        return _command(scan, name, doubled)
    if name and name in "%&#_${}*<>":
        return scan.write(name)
    if name == "`" and scan.text.startswith(("`", "\\`"), scan.at):  # quotes escaped against Markdown
        scan.at = scan.text.index("`", scan.at) + 1
        return scan.write("“")
    if name in ("(", "[") and scan.formula_until("\\)" if name == "(" else "\\]", name == "["):
        return True
    if name in symbols.TEXT_ACCENTS and not scan.around(start)[1].isspace() and _accent(scan, name):
        return True
    if name in commands.SPACES:
        return scan.write(" ")
    if name and name in "-/@!" and not doubled:
        return True
    scan.at -= len(name)
    if name and name in "~^":
        scan.at += 1
        return scan.write(name)
    return scan.write(" " if doubled else "" if name and name in "()[]|.+'\"’" else "\\")


def _accent(scan: Scanner, name: str) -> bool:
    found = scan.take(_ACCENTED)
    return bool(found and scan.write(formulas.accented(name, (found[1] or found[2]).strip("\\ "))))


def _command(scan: Scanner, name: str, doubled: bool) -> bool:
    lower = name.lower()
    if name.isupper() and (len(name) > 4 or scan.text.startswith("{", scan.at)) and _is_known(lower):
        name = lower
    if name in commands.WRAPPERS and scan.take(_OPENING):
        return scan.open(commands.WRAPPERS[name])
    if name in commands.ENCLOSERS and scan.take(_OPENING):
        scan.write(commands.ENCLOSERS[name][0])
        return scan.open(suffix=commands.ENCLOSERS[name][1])
    if name in commands.DECLARATIONS:
        scan.groups[-1].styles.append((len(scan.pieces), commands.DECLARATIONS[name]))
        return scan.skip_space()
    if name in symbols.TEXT_ACCENTS and _accent(scan, name):
        return True
    if name in symbols.TEXT_LETTERS:
        return scan.write(symbols.TEXT_LETTERS[name]) and scan.skip_space()
    if name in symbols.TEXT_SYMBOLS:
        return scan.write(symbols.TEXT_SYMBOLS[name])
    if _reference(scan, name) or _layout(scan, name):
        return True
    glued = formulas.GLUED.fullmatch(name)
    if glued and glued[1] in commands.WRAPPERS:
        return scan.write(glued[2], commands.WRAPPERS[glued[1]])
    if name.startswith("text") and name in commands.WRAPPERS:
        return True
    if name in formulas.COMMANDS or glued:
        arguments = scan.take(_STRAY_MATHS)
        scan.formula(f"\\{name}{arguments[0] if arguments else ''}")
        return True
    # Nothing here can resolve a private macro, and its name is the best hint of what it meant.
    has_argument = scan.text.startswith("{", scan.at) and not scan.text.startswith("{}", scan.at)
    is_joined = doubled or (name in symbols.FUNCTIONS and scan.text[scan.at - len(name) - 2].isalnum())
    return scan.write(" " * is_joined + name + " " * has_argument)


def _reference(scan: Scanner, name: str) -> bool:
    if name in ("url", "href", "nolinkurl") and (found := scan.take(_ADDRESS_ARGUMENT)):
        url = addresses.target(addresses.unescaped(found[1]))
        if name == "href" and scan.take(_OPENING):
            return scan.open(url=url)
        address = found[1].rstrip(". ")
        return scan.address(address) and scan.write(found[1][len(address) :]) if url else scan.write(found[1])
    if commands.CITATION.fullmatch(name) and (found := scan.take(_CITED)):
        parts = [*found[2].split(","), *re.findall(r"\[([^\]]+)\]", found[1])]
        keys = ", ".join(part.strip() for part in parts).replace("\\", "").replace("~", " ")
        before = scan.text[found.start() - len(name) - 2 : found.start() - len(name) - 1]
        return scan.write(f"{' ' * before.isalnum()}[{keys}]")
    return False


def _layout(scan: Scanner, name: str) -> bool:
    if name in commands.SPACES or name == "xspace":
        return scan.write("" if name == "xspace" else " ")
    if name in commands.PARAGRAPHS or name == "item":
        return scan.write(None) and scan.write("• " if name == "item" else "")
    if name in commands.UNSEEN_ARGUMENT:
        return bool(scan.take(_ARGUMENT))
    if name == "ensuremath" and (found := scan.take(_STRAY_MATHS)):
        scan.formula(found[0])
        return True
    if name in ("begin", "end") and (found := scan.take(_ARGUMENT)):
        if name == "begin" and commands.MATHS_ENVIRONMENT.fullmatch(found[1]):
            scan.at = found.start() - len("\\begin")
            if scan.formula_until(f"\\end{{{found[1]}}}", True):
                return True
            scan.at = found.end()
        return scan.write(None)
    return False


def _is_known(name: str) -> bool:
    return (
        name in commands.WRAPPERS
        or name in commands.DECLARATIONS
        or name in commands.ENCLOSERS
        or name in formulas.COMMANDS
        or name in ("url", "href")
        or bool(commands.CITATION.fullmatch(name))
    )
