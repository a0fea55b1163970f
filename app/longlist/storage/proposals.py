"""Matches that wait for review, and the memory of those that were rejected or applied."""

import json
from collections import defaultdict
from collections.abc import Iterable

from longlist.model.details import Details
from longlist.model.identification import Ground, MatchReason, Proposal
from longlist.model.record import Record
from longlist.storage import citations
from longlist.storage.mentions import IS_INCOMPLETE
from longlist.storage.unidentified import NEEDS_IDENTIFYING
from longlist.storage.values import EACH, Db, column, each, get, storable

# A paper may have been identified some other way, or trashed, since its proposal was made.
_IS_OPEN = f"""(
    EXISTS (SELECT 1 FROM details WHERE details.paper = proposals.paper AND {NEEDS_IDENTIFYING})
    OR EXISTS (SELECT 1 FROM mentions WHERE mentions.paper = proposals.paper AND {IS_INCOMPLETE}))"""


def put(db: Db, proposal: Proposal, identity: str) -> None:
    """Store a proposal, in place of any earlier one of the same record for the paper."""
    row = {
        "paper": proposal.paper,
        "identity": identity,
        "record": citations.to_json(proposal.record.citation),
        "abstract": storable(proposal.record.abstract),
        "source": storable(proposal.source),
        "score": round(proposal.score * 1000),
        "reasons": json.dumps([(reason.ground, reason.text) for reason in proposal.reasons]),
    }
    db.table("proposals").upsert(row, pk=("paper", "identity"))


def waiting(db: Db) -> list[int]:
    """The papers that have a proposal, the surest first."""
    return column(
        db, f"SELECT paper FROM proposals WHERE {_IS_OPEN} GROUP BY paper ORDER BY max(score) DESC, paper"
    )


def of_paper(db: Db, paper: int) -> list[Proposal]:
    """A paper's proposals, the best first."""
    rows = db.table("proposals").rows_where(f"paper = ? AND {_IS_OPEN}", [paper], order_by="score DESC, id")
    return [
        Proposal(
            paper,
            Record(citations.from_json(row["record"]), row["abstract"]),
            row["source"],
            row["score"] / 1000,
            tuple(MatchReason(Ground(ground), text) for ground, text in json.loads(row["reasons"])),
            row["id"],
        )
        for row in rows
    ]


def withdraw(db: Db, paper: int) -> None:
    db.table("proposals").delete_where("paper = ?", [paper])


def reject(db: Db, paper: int, identity: str) -> None:
    db.table("proposals").delete_where("paper = ? AND identity = ?", (paper, identity))
    db.table("rejections").insert({"paper": paper, "identity": identity}, ignore=True)


def rejected(db: Db, papers: Iterable[int]) -> dict[int, set[str]]:
    """For each of the papers that has any, the identities of the records that the user rejected."""
    found = defaultdict(set)
    for row in db.table("rejections").rows_where(f"paper IN {EACH}", [each(papers)]):
        found[row["paper"]].add(row["identity"])
    return dict(found)


def settle(db: Db, paper: int) -> None:
    """Before a record is applied to a paper: delete its proposals, and remember the record that it had."""
    withdraw(db, paper)
    db.execute(
        """INSERT INTO identifications (paper, record, record_origin, origins)
           SELECT paper, record, record_origin, origins FROM details WHERE paper = ?
           ON CONFLICT DO NOTHING""",
        (paper,),
    )


def earlier_record(db: Db, paper: int) -> Details | None:
    """The record and its origins from before the paper was identified."""
    row = get(db, "identifications", paper)
    if not row:
        return None
    record, origins = citations.from_json(row["record"]), json.loads(row["origins"])
    return Details(record=record, record_origin=row["record_origin"], origins=origins)


def drop_earlier_record(db: Db, paper: int) -> None:
    db.table("identifications").delete_where("paper = ?", [paper])


def unsettle(db: Db, paper: int) -> None:
    """Forget that a paper was identified, and the titles that led to it."""
    drop_earlier_record(db, paper)
    db.table("aliases").delete_where("paper = ? AND kind = 'title_print'", [paper])
