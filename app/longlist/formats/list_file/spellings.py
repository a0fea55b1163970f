"""Which of a record's spellings (`Citation.as_written`) may go into a list file, and come out of one."""

import json
import re
from collections.abc import Iterator, Mapping

from longlist.formats.bibtex.misc_entries import LINK_IN_TEXT
from longlist.formats.bibtex.values import Dialect
from longlist.formats.csl import values as csl_values
from longlist.formats.csl.variables import AS_CSL, VARIABLES
from longlist.model.citation import OTHER, Citation
from longlist.text import tex_fields, tex_names
from longlist.text.standing import type_of
from longlist.text.tex_dates import DATE_FIELDS, read_date
from longlist.text.tex_fields import AS_BIBTEX

_ENTRY_TYPE = f"{AS_BIBTEX}@"
_OF_THE_TYPE = (_ENTRY_TYPE, f"{AS_CSL}type", "zotero:itemType")
_ENTRY = re.compile("(?!(?:comment|string|preamble|xdata|set)$)[a-z]+")  # those are commands, not entries
_TEX = Dialect(biblatex=False, keep_unicode=True)


def in_use(citation: Citation) -> dict[str, str]:
    """Those that spell what the citation says now. Another may hold a note, or a text that was deleted."""
    return harmless({name: citation.as_written[name] for name in _names_in_use(citation)})


def harmless(spellings: Mapping[str, str]) -> dict[str, str]:
    """Writers repeat a spelling, so it must be one that a reader could have made."""
    return {name: text for name, text in sorted(spellings.items()) if _is_harmless(name, text)}


def _names_in_use(citation: Citation) -> Iterator[str]:
    if not (written := citation.as_written):
        return
    yield from (name for name in _OF_THE_TYPE if name in written)
    for name, value in ((LINK_IN_TEXT, citation.url), (f"{AS_BIBTEX}arxiv", citation.arxiv)):
        if written.get(name) == value:
            yield name
    dated = {name: written[AS_BIBTEX + name] for name in DATE_FIELDS if AS_BIBTEX + name in written}
    if read_date(dated) == citation.date:
        yield from (AS_BIBTEX + name for name in dated)
    for field, value in citation.fields():
        if field.name.startswith(OTHER):
            name = AS_BIBTEX + field.name.removeprefix(OTHER)
            if name in written and tex_fields.other_text(written[name]) == value:
                yield name
            continue
        for name in (AS_BIBTEX + one for one in tex_names.names_of(field.name, type_of(citation))):
            if name in written and tex_fields.read_value(field, written[name]) == value:
                yield name
        for name in (AS_CSL + one for one in VARIABLES.get(field.name, ())):
            if name in written and csl_values.read_value(field, json.loads(written[name])) == value:
                yield name
    yield from (name for name, text in written.items() if name.startswith(AS_CSL) and text == "null")


def _is_harmless(name: str, text: str) -> bool:
    if name == _ENTRY_TYPE:
        return bool(_ENTRY.fullmatch(text))
    if name.startswith(AS_CSL):
        try:
            json.loads(text)
        except (ValueError, RecursionError):
            return False
    elif "\\" in text or "^^" in text:
        # An export takes commands out of a field such as `note`, but repeats one such as `doi` as it is.
        return _TEX.imported(name.removeprefix(AS_BIBTEX), text) == _TEX.imported("note", text)
    return True
