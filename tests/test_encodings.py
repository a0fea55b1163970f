"""Text is read and written in a named encoding, because the default on Windows is not UTF-8."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def takes_the_default(call):
    """Ruff's own rule misses a path that is computed, as in `(folder / name).read_text()`."""
    keywords = {keyword.arg for keyword in call.keywords}
    if "encoding" in keywords:
        return False
    match call:
        case ast.Call(func=ast.Attribute(attr="read_text"), args=[]):
            return True
        case ast.Call(func=ast.Attribute(attr="write_text"), args=[_]):
            return True
        case ast.Call(func=ast.Attribute(attr="open"), args=[ast.Constant("r" | "w" | "a" | "x")]):
            return True
        case ast.Call(func=ast.Attribute(value=ast.Name("subprocess"))):
            return "text" in keywords
    return False


@pytest.mark.parametrize("folder", ["app", "tests"])
def test_text_is_never_left_to_the_default_encoding(folder):
    found = [
        f"{file.relative_to(ROOT)}:{node.lineno}"
        for file in sorted((ROOT / folder).rglob("*.py"))
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Call) and takes_the_default(node)
    ]
    assert found == []
