"""Makes a stand-in title from an abstract: the method's name and what it is, or else the main claim.

1. `abstract` splits the text into sentences, and weighs each word by how much it says about the topic.
2. `method_name` looks for the name that the authors give to their work.
3. `descriptions` (of that name) and `claims` pick phrases, which `rephrasing` and `title_words` turn into
   candidates.
4. `abbreviations` spells out the paper's own, and `shortening` finds where a candidate can be cut.
5. `choosing` takes the one that says most about the subject, and adds the `topic` where it is lacking.

The numbers in these modules are points, tuned on real abstracts: only their sizes relative to each other
mean anything. Citation keys are made from stand-in titles, so a changed rule changes the keys of new imports.
"""

from longlist.text.markup import as_markup
from longlist.text.plain import to_plain
from longlist.text.standin.abstract import Abstract
from longlist.text.standin.choosing import capitalised, choose_title
from longlist.text.standin.fallback import clipped, is_english, main_sentence
from longlist.text.standin.method_name import find_method_name

_READ_AT_MOST = 6000


def stand_in_title(abstract: str) -> str:
    """Markup that shows as at most `LONGEST` characters; "" only for a blank abstract."""
    markup = abstract.strip()[:_READ_AT_MOST]
    if not markup:
        return ""
    plain = to_plain(markup)
    parts = Abstract(plain)
    if not parts.sentences:
        return as_markup(clipped(plain) or "Untitled")
    title = choose_title(parts, find_method_name(parts, markup)) if is_english(parts) else ""
    return as_markup(title or capitalised(main_sentence(parts)))


def method_names_in(abstract: str) -> list[str]:
    """The name that the authors give to their work, and its long form, as far as they give them."""
    markup = abstract.strip()[:_READ_AT_MOST]
    name = find_method_name(Abstract(to_plain(markup)), markup, reads_all=True)
    return [text for text in (name.text, name.long_form) if text] if name else []
