"""How far each attached file has been scrolled."""

from longlist.storage.values import Db, scalar

_PARTS = 10_000  # of a page


def get(db: Db, file: int) -> float:
    return float(scalar(db, "SELECT place FROM reading_places WHERE attachment = ?", file) or 0) / _PARTS


def put(db: Db, file: int, place: float) -> None:
    db.table("reading_places").upsert({"attachment": file, "place": round(place * _PARTS)}, pk="attachment")
