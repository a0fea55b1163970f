"""Decides where a formula written on one line of text has spaces."""

from longlist.text import symbols
from longlist.text.tree import GAP, Fenced, Fraction, Maths, Name, Node, Script, Symbol

_SPACE = Symbol(" ")
_OPENING = frozenset("([{⟨⌈⌊")
_CLOSING = frozenset(")]}⟩⌉⌋,;.")


def _char(node: Node | None) -> str:
    return node.char if isinstance(node, Symbol) else ""


def _is_operand(node: Node | None) -> bool:
    char = _char(node)
    return node is not None and char not in symbols.RELATIONS and char not in symbols.OPERATORS


def _is_term(node: Node) -> bool:
    return not isinstance(node, Fenced) and (not isinstance(node, Symbol) or node.char.isalnum())


def spaced(maths: Maths, tight: bool = False) -> list[Node]:
    """The nodes with a space wherever one is to be seen. Scripts are set `tight`."""
    nodes: list[Node] = []
    written: set[int] = set()  # the nodes that had a space before them in the source
    for node in maths:
        if node == _SPACE:
            written.add(len(nodes))
        else:
            nodes.append(_SPACE if _char(node) == GAP else node)
    gaps: set[int] = set()
    base: Node | None = None  # the latest node that is no script
    for at, node in enumerate(nodes):
        before = nodes[at - 1] if at else None
        char = _char(node)
        if isinstance(node, Script):
            continue
        if (
            before is None
            or _char(before) in _OPENING
            or (isinstance(node, Symbol) and node.font[:4] == "text")
        ):
            if before is not None and at in written:
                gaps.add(at)
        elif char in symbols.RELATIONS or (char in symbols.OPERATORS and {at, at + 1} <= written):
            if not tight and _is_operand(before) and at + 1 < len(nodes):
                last = at + 1 if _char(nodes[at + 1]) in symbols.RELATIONS else at
                gaps |= {at, last + 1}
        elif _is_term(node) and _is_term(before) and (_stands_apart(node) or _stands_apart(base)):
            gaps.add(at)
        elif at in written and not tight and char not in _CLOSING:
            words = _is_word(nodes[max(0, at - 2) : at]) or _is_word(nodes[at : at + 2])
            if _char(before) in (",", ";", ":") or isinstance(node, Name) or (words and _is_term(node)):
                gaps.add(at)
        if _char(base) in symbols.LARGE_OPERATORS and isinstance(before, Script):
            gaps.add(at)
        base = node
    return [each for at, node in enumerate(nodes) for each in ((_SPACE, node) if at in gaps else (node,))]


def _stands_apart(node: Node | None) -> bool:
    return isinstance(node, Name | Fraction)


def _is_word(pair: list[Node]) -> bool:
    return len(pair) == 2 and all(_char(node).isascii() and _char(node).isalpha() for node in pair)


def is_single(maths: Maths) -> bool:
    """Whether the formula reads as one thing, so that it needs no brackets in `a/b` or after a root sign."""
    bases = [node for node in maths if not isinstance(node, Script) and node != _SPACE]
    if len(bases) == 1:
        return not isinstance(bases[0], Fraction)
    chars = [_char(node) or "?" for node in bases]
    text = "".join(chars)
    is_bracketed = text[:1] + text[-1:] in ("()", "||", "‖‖") and text.count(text[0]) <= 1 + (text[0] != "(")
    is_upright_word = text.isalpha() and all(isinstance(node, Symbol) and node.font for node in bases)
    return text.replace(".", "").isdigit() or is_bracketed or is_upright_word
