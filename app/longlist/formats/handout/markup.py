"""The user's words as HTML that fits into a handout."""

import re
from html import escape

from longlist.formats.fields.excerpts import Excerpt
from longlist.text.html import FormulaWriter
from longlist.text.notes import note_to_html, with_bare_urls_linked
from longlist.text.remarks import remark_spans
from longlist.text.tree import Prose

# Any "<" in the user's text has been escaped, so these find only the tags that `note_to_html` wrote.
_HEADING = re.compile(r"<h[1-6]>(.*?)</h[1-6]>", re.DOTALL)
_TASK = re.compile(r'<li class="(checked|unchecked)">(\s*<p>)?')


def markdown_html(markdown: str, write_formula: FormulaWriter) -> str:
    """Its headings become bold lines, so that they stay out of the handout's own outline."""
    html = _HEADING.sub(r"<p><b>\1</b></p>", note_to_html(markdown, write_formula))
    return _TASK.sub(lambda task: f"<li>{task[2] or ''}{'☑' if task[1] == 'checked' else '☐'} ", html)


def lines_html(text: str, write_formula: FormulaWriter) -> str:
    """Plain text, with its line ends kept, its formulas set and its addresses as links."""
    return "".join(
        "<br>".join(map(with_bare_urls_linked, span.text.split("\n")))
        if isinstance(span, Prose)
        else write_formula(span)
        for span in remark_spans("\n".join(text.splitlines()))
    )


def highlight_html(excerpt: Excerpt, write_formula: FormulaWriter) -> str:
    line = escape(excerpt.line)
    html = f"<blockquote>{line}</blockquote>" if excerpt.is_quotation else f"<p><i>{line}</i></p>"
    if excerpt.is_by_the_user:
        return html + markdown_html(excerpt.comment, write_formula)
    return html + (f"<p>{lines_html(excerpt.comment, write_formula)}</p>" if excerpt.comment else "")
