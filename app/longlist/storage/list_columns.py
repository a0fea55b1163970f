"""A list's own columns. Their cells are in the rows of its entries."""

import json
from collections.abc import Sequence

from longlist.model.list_column import ColumnKind, ListColumn
from longlist.storage.values import Db, storable


def of_list(db: Db, list_id: int) -> list[ListColumn]:
    rows = db.table("list_columns").rows_where("list = ?", [list_id], order_by="position")
    return [
        ListColumn(row["uid"], row["name"], ColumnKind(row["kind"]), tuple(json.loads(row["choices"])))
        for row in rows
    ]


def put(db: Db, list_id: int, columns: Sequence[ListColumn]) -> None:
    """Give the list these columns in this order. The cells of any other column are deleted."""
    before = of_list(db, list_id)
    if before == list(columns):
        return
    for gone in {column.uid for column in before} - {column.uid for column in columns}:
        db.execute(
            """UPDATE entries SET cells = json_patch(cells, json_object(?2, NULL))
               WHERE list = ?1 AND EXISTS (SELECT 1 FROM json_each(cells) WHERE key = ?2)""",
            (list_id, gone),
        )
    db.table("list_columns").delete_where("list = ?", [list_id])
    db.table("list_columns").insert_all(
        {
            "list": list_id,
            "uid": column.uid,
            "position": position,
            "name": storable(column.name),
            "kind": column.kind.value,
            "choices": json.dumps(
                list(map(storable, column.choices)), ensure_ascii=False, separators=(",", ":")
            ),
        }
        for position, column in enumerate(columns)
    )
