"""Markup as the HTML that Qt's rich text understands."""

from html import escape

from longlist.text.plain import to_plain


def to_html(markup: str) -> str:
    return escape(to_plain(markup))
