"""Finds the papers that have a link, a DOI or an arXiv id, however it was written."""

import json

from longlist.model.citation import field_named
from longlist.storage.values import Db
from longlist.text.addresses import stored_forms
from longlist.text.field_words import folded_for


def papers_at(db: Db, address: str) -> list[int]:
    forms = {(name, folded_for(field_named(name), value)) for name, value in stored_forms(address)}
    values = {value for _, value in forms if value}
    # Looking in the whole text first spares the parsing of nearly every row. A value that holds another
    # would find no more rows.
    sought = [value for value in values if not any(other in value for other in values - {value})]
    where = " OR ".join(["instr(words, ?)"] * len(sought)) or "0"
    rows = db.execute(
        f"SELECT paper, words FROM field_words WHERE {where}",
        [json.dumps(value, ensure_ascii=False)[1:-1] for value in sought],
    )
    return [
        paper
        for paper, words in rows
        if any((name, value.strip()) in forms for name, value in json.loads(words).items())
    ]
