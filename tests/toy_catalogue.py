"""Invented papers in invented words, and the files in which services would publish them."""

import gzip
import hashlib
import json
import random
from itertools import product

from tests.invented import record

_WORDS = [
    "".join(parts) for parts in product(*[("bra", "ke", "lo", "mun", "pi", "sto", "ta", "vel", "zu")] * 4)
]


def sentences(seed, count=8):
    chance = random.Random(seed)
    return [
        f"We {' '.join(chance.choices(_WORDS, k=6))} the {' '.join(chance.choices(_WORDS, k=7))}."
        for _ in range(count)
    ]


def abstract(seed):
    return " ".join(sentences(seed))


def reworded(seed, changed):
    """The abstract with its last `changed` sentences of eight replaced."""
    return " ".join(sentences(seed)[: 8 - changed] + sentences(f"other {seed}", changed))


def paper(seed, **fields):
    given = {
        "title": f"Moss Study {seed}",
        "abstract": abstract(seed),
        "authors": (f"Ida Sample{'abcdefghij'[seed % 10]}", "Tom Fern"),
    }
    return record(**{**given, "venue": "ICLR", "year": 2031, **fields})


def papers(count=6):
    return [paper(seed) for seed in range(count)]


def dump(*abstracts, heading="ICLR 2031 Papers"):
    return "\n\n".join([heading, *abstracts])


def anthology(records, venue="iclr", year=2031):
    rows = [
        {
            "title": one.citation.title,
            "authors": [{"given": author.given, "family": author.family} for author in one.citation.authors],
            "abstract": one.abstract,
            "year": str(year),
            "venue": venue,
            "venue_type": "conference",
            "pages": "1-9",
            "venue_url": f"https://example.org/paper/{number}",
            "pdf_url": f"https://example.org/paper/{number}.pdf",
            "bibtex_key": f"theirs{number}",
            "source": "invented",
            "source_id": str(number),
        }
        for number, one in enumerate(records)
    ]
    return gzip.compress(json.dumps({"venue": venue, "year": str(year), "papers": rows}).encode())


def legacy(*editions):
    """ML Anthology's file of all years. Each edition is a slug, a year and records."""
    files = (json.loads(gzip.decompress(anthology(records, slug, year))) for slug, year, records in editions)
    return gzip.compress("".join(f"{json.dumps(row)}\n" for file in files for row in file["papers"]).encode())


def acl_volume(name, records, *slugs, year=2031, title="Proceedings of an Invented Meeting"):
    venues = "".join(f"<venue>{slug}</venue>" for slug in slugs)
    lines = [
        f'<volume id="{name}">',
        f"<meta><booktitle>{title}</booktitle><year>{year}</year>{venues}</meta>",
    ]
    for number, one in enumerate(records, 1):
        lines.append(f'<paper id="{number}"><title>{one.citation.title}</title>')
        for author in one.citation.authors:
            lines.append(f"<author><first>{author.given}</first><last>{author.family}</last></author>")
        lines.append(f"<abstract>{one.abstract}</abstract></paper>")
    return "\n".join([*lines, "</volume>"])


def acl_collection(name, *volumes):
    return "\n".join(
        ["<?xml version='1.0'?>", f'<collection id="{name}">', *volumes, "</collection>\n"]
    ).encode()


def copilot(records, status="Poster", without=()):
    rows = [
        {
            "id": f"invented{number:02}",
            "title": one.citation.title,
            "status": status,
            "track": "main",
            "author": ";".join(author.name for author in one.citation.authors),
            "abstract": one.abstract,
            "site": f"https://example.org/paper/{number}",
            "keywords": "moss;fern",
            "linkedin": "private-profile",
        }
        for number, one in enumerate(records)
    ]
    return json.dumps([{name: row[name] for name in row if name not in without} for row in rows]).encode()


def lfs_pointer(content, size=None):
    digest = hashlib.sha256(content).hexdigest()
    lines = (
        "version https://git-lfs.github.com/spec/v1",
        f"oid sha256:{digest}",
        f"size {size or len(content)}",
    )
    return "".join(f"{line}\n" for line in lines).encode()


def point_at(server, monkeypatch):
    folders = {"ANTHOLOGY": "anthology", "ACL": "acl", "COPILOT": "copilot", "COPILOT_LFS": "media"}
    for name, folder in folders.items():
        monkeypatch.setenv(f"LONGLIST_{name}_URL", f"{server.url}/{folder}")


ANTHOLOGY = "/anthology/iclr-2031.json.gz"
COPILOT = "/copilot/iclr/iclr2031.json"
MEDIA = "/media/iclr/iclr2031.json"
