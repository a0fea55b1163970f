"""Markup as Markdown."""

import re
from enum import StrEnum

from longlist.text.plain import to_plain


class Flavour(StrEnum):
    GITHUB = "github"
    OBSIDIAN = "obsidian"


def to_markdown(markup: str, flavour: Flavour = Flavour.GITHUB) -> str:
    return re.sub(r"([\\*_\[\]<`])", r"\\\1", to_plain(markup))
