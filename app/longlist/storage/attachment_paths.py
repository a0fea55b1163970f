"""Where the attached files of the whole library lie."""

from longlist.storage.values import Db


def everything(db: Db) -> list[str]:
    """Those of papers in the Trash too."""
    return [path for (path,) in db.execute("SELECT DISTINCT path FROM attachments WHERE path != ''")]
