"""What imported records hold of their owner stays at home, unless the notes are sent too."""

import json

from longlist.library.importing import importer
from longlist.library.organising import editing, reading_lists
from longlist.library.searching import browsing

ENTRY = r"""@article{yew, title={Yew}, note={Gone \& forgotten}, eprint={hal-01}, eprinttype={hal},
  url={example.org/yew}, owner={secret1}, mynotes={secret2 \& more}, extra={secret3},
  mendeley-tags={secret4}, ranking={rank3}, bdsk-file-1={secret5},
  howpublished={file:///home/secret/yew.pdf}}"""
ITEM = {
    "id": "ash",
    "type": "article-journal",
    "title": "Ash",
    "author": [{"family": "Sample"}],
    "note": "secret6  \nmore",
    "annote": " secret7 ",
    "keyword": "secret8;b",
    "abstract": " secret9 ",
}


def add_imported(person):
    for text in (ENTRY, json.dumps([ITEM])):
        importer.import_text(person.library, text)
    person.do(reading_lists.add, [browsing.find(person.library, key) for key in ("yew", "ash")])


def test_neither_unknown_fields_nor_old_spellings_go_out(ida, tom):
    add_imported(ida)
    editing.edit(ida.library, ida.id("Yew"), {"citation_note": ""})
    text = (sent := ida.send(abstracts=False)).read_text(encoding="utf-8")
    assert [word for word in ("secret", "rank3", "mynotes", "Gone") if word in text] == []
    tom.take(sent)
    yew = tom.item("Yew").paper.citation
    assert (yew.others(), yew.url) == ({"eprint": "hal-01", "eprinttype": "hal"}, "example.org/yew")
    assert ida.take(tom.send()).is_empty
    assert ida.item("Yew").paper.citation.extra == "secret3"


def test_with_the_notes_they_fill_gaps_and_replace_nothing(ida, tom):
    add_imported(ida)
    tom.take(ida.send())
    editing.edit(tom.library, tom.id("Yew"), {"other:owner": "Tom"})
    full = ida.send(notes=True)
    assert [word for word in (b"secret4", b"secret5", b"rank3") if word in full.read_bytes()] == []
    assert "Yew: Brings 2 fields" in map(str, tom.take(full).differences)
    yew = tom.item("Yew").paper.citation
    assert (yew.extra, yew.get("other:mynotes"), yew.get("other:owner")) == (
        "secret3",
        "secret2 & more",
        "Tom",
    )
    editing.edit(tom.library, tom.id("Yew"), {"extra": ""})
    assert tom.take(full).is_empty
    assert ida.take(tom.send(notes=True)).is_empty
