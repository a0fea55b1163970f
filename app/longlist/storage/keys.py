"""Citation keys: unique among papers, and frozen once they have left the application."""

from bisect import bisect_left
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from longlist.storage import changes
from longlist.storage.values import EACH, Db, each, scalar, update, update_fast
from longlist.text.keys import suffixed

_LATEST_FREEZE = "(SELECT max(id) FROM frozen_keys WHERE paper = papers.id)"
_SINGLE_LETTERS = 26


class Origin(StrEnum):
    GENERATED = "generated"
    IMPORTED = "imported"
    EDITED = "edited"


class KeyState(NamedTuple):
    key: str
    origin: Origin
    before_edit: str | None  # the fixed key that the user's edit replaced


class KeyRing:
    """Hands out free keys within one transaction, without retrying the suffixes it has used up."""

    def __init__(self, db: Db, leaving: int = 0) -> None:
        """The keys of the paper `leaving` count as free, as they will once it is merged away."""
        self._db, self._leaving = db, leaving
        self._last: dict[str, int] = {}  # by key: the number of the last suffix that it was given

    def free(self, wanted: str, origin: Origin, paper: int = 0) -> str:
        """The wanted key if no other paper has it, and otherwise that key with a suffix."""
        if self._is_free(wanted, origin, paper):
            return wanted

        def is_free(number: int) -> bool:
            return self._is_free(suffixed(wanted, number), Origin.GENERATED, paper)

        # Suffixes are tried one by one up to z. Beyond it the steps double until one is free, and bisection
        # finds the first free suffix within that step, so that thousands of papers with one key cost little.
        taken, step = self._last.get(wanted, 1), 1
        while not is_free(taken + step):
            taken += step
            step = step * 2 if taken > _SINGLE_LETTERS else 1
        untried = range(taken + 1, taken + step)
        self._last[wanted] = untried.start + bisect_left(untried, True, key=is_free)
        return suffixed(wanted, self._last[wanted])

    def _is_free(self, key: str, origin: Origin, paper: int) -> bool:
        # A manuscript may still cite the exported key of a deleted paper, so we never generate it again.
        return not scalar(
            self._db,
            """SELECT EXISTS (SELECT 1 FROM papers WHERE key = ?1 AND id NOT IN (?2, ?4))
               OR EXISTS (SELECT 1 FROM aliases WHERE kind = 'key' AND value = ?1 AND paper NOT IN (?2, ?4))
               OR ?3 AND EXISTS (SELECT 1 FROM frozen_keys WHERE key = ?1 AND paper != ?2)""",
            key,
            paper,
            origin is Origin.GENERATED,
            self._leaving,
        )


def holder(db: Db, key: str) -> int | None:
    """The paper that has this key, or had it before a merge or an edit."""
    found: int | None = scalar(
        db,
        """SELECT coalesce(
               (SELECT id FROM papers WHERE key = ?1),
               (SELECT paper FROM aliases WHERE kind = 'key' AND value = ?1),
               (SELECT paper FROM frozen_keys WHERE key = ?1 AND paper IN (SELECT id FROM papers)
                ORDER BY id DESC))""",
        key,
    )
    return found


def may_improve(db: Db, paper: int) -> bool:
    """Whether the paper's key is a generated one that has never left the application."""
    where = f"id = ? AND key_origin = 'generated' AND {_LATEST_FREEZE} IS NULL"
    return db.table("papers").count_where(where, [paper]) > 0


def any_frozen(db: Db) -> bool:
    return db.table("frozen_keys").count > 0


def is_frozen(db: Db, paper: int) -> bool:
    return db.table("frozen_keys").count_where("paper = ?", [paper]) > 0


def assign(db: Db, paper: int, key: str, origin: Origin) -> None:
    # Numbering an edit as the next freeze lets `reconcile` tell whether it came after a paper's latest one.
    edited = scalar(db, "SELECT coalesce(max(id), 0) + 1 FROM frozen_keys") if origin is Origin.EDITED else 0
    update_fast(db, "papers", "id", paper, {"key": key, "key_origin": origin, "key_edited": edited})


def state(db: Db, paper: int) -> KeyState:
    row = db.table("papers").get(paper)
    return KeyState(row["key"], Origin(row["key_origin"]), row["key_before_edit"])


def edit(db: Db, paper: int, key: str) -> None:
    """Give the paper the user's key. The one that it had is remembered, unless it can be generated again."""
    old = state(db, paper)
    if old.origin is not Origin.EDITED:
        update(db, "papers", paper, {"key_before_edit": None if may_improve(db, paper) else old.key})
    assign(db, paper, key, Origin.EDITED)


def end_edit(db: Db, paper: int, key: str) -> None:
    """Give the paper the key that it has without the user's edit."""
    origin = Origin.IMPORTED if state(db, paper).before_edit else Origin.GENERATED
    assign(db, paper, key, Origin.EDITED)  # this too is the user's choice, which outranks a frozen key
    update(db, "papers", paper, {"key_origin": origin, "key_before_edit": None})


def unfrozen(db: Db, papers: Iterable[int]) -> list[int]:
    """Those whose present key has not left the application."""
    where = f"""id IN {EACH} AND NOT EXISTS (SELECT 1 FROM frozen_keys f WHERE f.id = {_LATEST_FREEZE}
                AND f.key = papers.key COLLATE BINARY AND f.id >= papers.key_edited)"""
    return [row["id"] for row in db.table("papers").rows_where(where, [each(papers)], select="id")]


def freeze(db: Db, papers: Iterable[int]) -> None:
    """Note that the papers' present keys have left the application."""
    if fresh := unfrozen(db, papers):
        db.execute(
            f"""INSERT INTO frozen_keys (paper, key, identity)
                SELECT id, key, fingerprint || ':' || title_print FROM papers WHERE id IN {EACH}""",
            (each(fresh),),
        )
        changes.announce(db, ["frozen_keys"])


def adopt_orphan(db: Db, paper: int, fingerprint: str, title_print: str) -> None:
    """Give a paper that was exported, removed and imported again the key that it had."""
    if fingerprint:
        # The abstract alone decides, since the paper may have been identified before it was removed. The
        # range has all identities that start with "FINGERPRINT:", because ";" is the character after ":".
        low, high = f"{fingerprint}:", f"{fingerprint};"
    elif title_print:
        low = high = f":{title_print}"
    else:
        return
    where = "identity BETWEEN ? AND ? AND paper NOT IN (SELECT id FROM papers)"
    orphan = next(db.table("frozen_keys").rows_where(where, (low, high), order_by="id DESC"), None)
    if orphan and holder(db, orphan["key"]) in (None, paper):
        assign(db, paper, orphan["key"], Origin.GENERATED)
        freeze(db, [paper])


def reconcile(db: Db, papers: Iterable[int]) -> None:
    """After rows were put back by undo, redo or a restore: keep frozen keys, and keep keys unique."""
    ids = each(papers)
    _put_back_frozen_keys(db, ids)
    _suffix_shared_keys(db, ids)


def _put_back_frozen_keys(db: Db, ids: str) -> None:
    # An edit made after the latest freeze is the user's choice, and stands. A key that was exported for two
    # papers, as happens across a merge, belongs to the first of them.
    db.execute(
        f"""UPDATE papers SET key = (SELECT key FROM frozen_keys WHERE id = {_LATEST_FREEZE})
            WHERE id IN {EACH} AND {_LATEST_FREEZE} >= key_edited AND NOT EXISTS (
                SELECT 1 FROM frozen_keys own JOIN frozen_keys earlier ON earlier.key = own.key
                JOIN papers other ON other.id = earlier.paper AND other.key = earlier.key
                WHERE own.id = {_LATEST_FREEZE} AND earlier.id < own.id AND other.id != papers.id)""",
        (ids,),
    )


def _suffix_shared_keys(db: Db, ids: str) -> None:
    """Of the papers with one key, the one that exported it first keeps it, or else the oldest."""
    clashes = db.execute(
        f"""SELECT id, key FROM papers WHERE key IN (
                SELECT key FROM papers p WHERE id IN {EACH}
                AND EXISTS (SELECT 1 FROM papers WHERE key = p.key AND id != p.id))
            ORDER BY (SELECT min(id) FROM frozen_keys WHERE paper = papers.id AND key = papers.key)
                NULLS LAST, id""",
        (ids,),
    ).fetchall()
    ring, kept = KeyRing(db), set()
    for paper, key in clashes:
        if key.lower() in kept:
            update(db, "papers", paper, {"key": ring.free(key, Origin.GENERATED, paper)})
        kept.add(key.lower())
