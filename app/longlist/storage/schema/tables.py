"""Every table of a library. Creating it, undo, merging, the archive and `check` all follow from this.

A released format never changes: mark what a later one adds with `since`, and what it drops with `until`.
"""

from sqlite_utils.db import DescIndex

from longlist.model.change import Changed
from longlist.storage.schema.declaration import Column, DeclaredTable, Fault, OnMerge, TableIndex

FORMAT = 2

ID = Column("id", int, primary_key=True)
PERMANENT_ID = Column("id", int, primary_key=True, autoincrement=True)
PAPER = Column("paper", int, references="papers")
PAPER_AS_KEY = Column("paper", int, references="papers", primary_key=True)  # at most one row for a paper
LIST = Column("list", int, references="lists")
NAME = Column("name", str)
FOLDED_NAME = Column("folded", str)  # the name without differences of case, spacing or Unicode form
UID = Column("uid", str, default="", since=2)  # 32 hex digits that name the row in any library

RECORD_IS_INCOMPLETE = """instr(record, '"authors":') = 0 OR instr(record, '"title":') = 0"""
"""SQLite uses the index `details_incomplete` only for a query that has this very condition."""


def _uid_fault(table: str) -> Fault:
    shared = f"SELECT uid FROM {table} GROUP BY uid HAVING count(*) > 1"
    return Fault(f"uid = '' OR uid IN ({shared})", f"Some {table} lack an id of their own.", since=2)


TABLES = [
    # What papers are sorted, filtered and looked up by. All but ids, key and added is derived from details.
    DeclaredTable(
        "papers",
        [
            PERMANENT_ID,
            Column("key", str, nocase=True),  # the citation key
            Column("key_origin", str),  # generated, imported or edited
            Column("key_edited", int, default=0),  # the next id in frozen_keys when the user edited the key
            Column("title", str),
            Column("title_is_guess", int),
            Column("sort_title", str),
            Column("venue", str, nocase=True),
            Column("year", int, nullable=True),
            Column("decision", str),
            Column("doi", str, nocase=True),
            Column("arxiv", str),
            Column("fingerprint", str),  # of the abstract
            Column("title_print", str),  # the fingerprint of the record's title
            Column("text_stamp", int),  # a checksum of title and abstract, for the caches built on them
            Column("added", str),  # ISO 8601, UTC
            UID,
            Column("type", str, default="", since=2),  # CSL's
            Column("key_before_edit", str, nullable=True, since=2),  # if it was imported or had been exported
            Column("sort_authors", str, default="", since=2),
        ],
        indexes=(
            TableIndex("papers_by_key", ["key"]),
            TableIndex("papers_by_title", ["sort_title"]),
            TableIndex("papers_by_year", [DescIndex("year")]),
            TableIndex("papers_by_fingerprint", ["fingerprint"]),
            TableIndex("papers_by_title_print", ["title_print"]),
            TableIndex("papers_unidentified", ["venue", "year"], where="title_is_guess"),
            TableIndex(
                "papers_by_edition", ["venue", "year", "decision"]
            ),  # filters need not read whole rows
            TableIndex("papers_by_type", ["type"], since=2),
            TableIndex("papers_by_doi", ["doi"], where="doi != ''", since=2),
            TableIndex("papers_by_uid", ["uid"], since=2),
        ),
        faults=(
            Fault("id NOT IN (SELECT paper FROM details)", "Some papers have lost their details."),
            Fault(
                "key IN (SELECT key FROM papers GROUP BY key HAVING count(*) > 1)",
                "Some papers share a citation key.",
            ),
            _uid_fault("papers"),
        ),
        changed=Changed.PAPERS,
    ),
    # What is known about a paper. guess, record and edits hold citation fields; the last counts most.
    DeclaredTable(
        "details",
        [
            PAPER_AS_KEY,
            Column("guess", str, holds_json=True),
            Column("record", str, holds_json=True),
            Column("edits", str, holds_json=True),
            Column("record_origin", str),  # where and when the record was found, in words
            Column("abstract", str),  # exactly as imported, unless the user has edited it
            Column("origins", str, default="{}", holds_json=True, since=2),  # of fields found elsewhere
            Column("imported_abstract", str, nullable=True, since=2),  # if the user has edited it
        ],
        indexes=(TableIndex("details_incomplete", ["paper"], where=RECORD_IS_INCOMPLETE),),
        changed=Changed.DETAILS,
        searched_whole=True,
        on_merge=OnMerge.COMBINE,
    ),
    # What a search by a field's prefix reads, derived from details. Apart from them, it is quick to scan.
    DeclaredTable(
        "field_words",
        [PAPER_AS_KEY, Column("words", str, holds_json=True)],  # by field, folded
        changed=Changed.DETAILS,
        on_merge=OnMerge.COMBINE,
        since=2,
    ),
    # Other ids, keys, abstracts and titles that lead to a paper, after a merge or a repeat.
    DeclaredTable(
        "aliases",
        [
            ID,
            PAPER,
            Column("kind", str),  # the column of papers: id, uid, key, fingerprint or title_print
            Column("value", str, nocase=True),
        ],
        unique=("kind", "value", "paper"),
        indexes=(TableIndex("aliases_by_paper", ["paper"]),),
        changed=Changed.PAPERS,
    ),
    # Stars, reading status and the trash. A paper with none of them has no row.
    DeclaredTable(
        "marks",
        [
            PAPER_AS_KEY,
            Column("starred", int, default=0),
            Column("status", str, default=""),  # empty, to-read, reading or read
            Column("trashed", int, default=0),
        ],
        indexes=(TableIndex("marks_trashed", ["paper"], where="trashed"),),
        changed=Changed.MARKS,
        on_merge=OnMerge.COMBINE,
    ),
    # The papers that the user has not looked at yet. Looking at one deletes its row outside any undo step.
    DeclaredTable("unseen", [PAPER_AS_KEY], changed=Changed.UNSEEN, on_merge=OnMerge.COMBINE, since=2),
    # The papers that came as a title, a reference or a link, and so may be completed.
    DeclaredTable("mentions", [PAPER_AS_KEY], changed=Changed.MATCHES, on_merge=OnMerge.COMBINE, since=2),
    DeclaredTable(
        "notes",
        [PAPER_AS_KEY, Column("text", str)],
        changed=Changed.NOTES,
        searched_as_note=("text",),
        on_merge=OnMerge.COMBINE,
    ),
    # Words of an abstract, found again by their plain text and its neighbours.
    DeclaredTable(
        "highlights",
        [
            PERMANENT_ID,
            PAPER,
            Column("quote", str),
            Column("text_before", str),
            Column("text_after", str),
            Column("colour", str),
            Column("comment", str),
        ],
        indexes=(TableIndex("highlights_by_paper", ["paper"]),),
        changed=Changed.HIGHLIGHTS,
        searched_as_note=("comment",),
    ),
    # Files that belong to a paper, and links that Zotero keeps among them.
    DeclaredTable(
        "attachments",
        [
            PERMANENT_ID,
            PAPER,
            Column("source_id", str),  # names it in the program that it came from
            Column("path", str),  # empty for a link; relative to the library's folder for a copy
            Column("title", str),
            Column("media_type", str),
            Column("url", str),
            Column("pages", int, nullable=True),
            Column("digest", str, default=""),  # SHA-256 of the file, once it has been read
            Column("first_page", str, default=""),  # its text, by which the paper is identified
            Column("is_edited", int, default=0),  # the user has located it, so its source's path is ignored
        ],
        indexes=(
            TableIndex("attachments_by_paper", ["paper"]),
            TableIndex("attachments_by_source", ["source_id"]),
            TableIndex("attachments_by_digest", ["digest"]),
        ),
        changed=Changed.ATTACHMENTS,
        since=2,
    ),
    # What is marked in an attachment. `model.attachment.Annotation` explains the columns.
    DeclaredTable(
        "annotations",
        [
            PERMANENT_ID,
            PAPER,
            Column("attachment", int, references="attachments"),
            Column("source_id", str),
            Column("kind", str),
            Column("page", int, nullable=True),
            Column("page_label", str),
            Column("quote", str),
            Column("comment", str),
            Column("colour", str),
            Column("position", str, holds_json=True),
            Column("author", str),
            Column("tags", str, holds_json=True),
            Column("is_in_file", int),
            Column("offset", int, default=0),
            Column("is_edited", int, default=0),  # so its source's colour and comment are ignored
        ],
        indexes=(
            TableIndex("annotations_by_paper", ["paper"]),
            TableIndex("annotations_by_attachment", ["attachment"]),
            TableIndex("annotations_by_source", ["source_id"]),
        ),
        changed=Changed.ATTACHMENTS,
        searched_as_note=("quote", "comment"),
        since=2,
    ),
    # Where the user stopped reading an attachment, in ten-thousandths of a page. A row outlives it, for undo.
    DeclaredTable(
        "reading_places",
        [Column("attachment", int, primary_key=True), Column("place", int)],
        undo=False,
        since=2,
    ),
    DeclaredTable(
        "tags",
        [PERMANENT_ID, NAME, FOLDED_NAME, Column("colour", str)],
        unique=("folded",),
        changed=Changed.TAGS,
    ),
    DeclaredTable(
        "paper_tags",
        [
            ID,
            PAPER,
            Column("tag", int, references="tags"),
            Column("is_automatic", int, default=0, since=2),  # it came with a file, as a keyword
        ],
        unique=("paper", "tag"),
        indexes=(TableIndex("paper_tags_by_tag", ["tag", "paper"]),),
        changed=Changed.PAPER_TAGS,
    ),
    DeclaredTable(
        "lists",
        [
            PERMANENT_ID,
            NAME,
            FOLDED_NAME,
            Column("description", str, default=""),
            UID,
            Column("parent", int, references="lists", nullable=True, since=2),  # the list that it lies in
        ],
        unique=("folded",),
        faults=(_uid_fault("lists"),),
        changed=Changed.LISTS,
    ),
    # Which list each of Zotero's collections and JabRef's groups became. A row outlives its list, so that
    # the next import does not bring back a list that the user has deleted.
    DeclaredTable(
        "source_lists",
        [
            ID,
            Column("source_id", str),
            Column("list", int),
            Column("source_name", str),
            Column("name", str),  # the name and the parent that an import last gave the list
            Column("parent", int, nullable=True),
        ],
        unique=("source_id",),
        changed=Changed.PROVENANCE,
        since=2,
    ),
    # The places in a list. An entry without a paper is the heading of a section.
    DeclaredTable(
        "entries",
        [
            PERMANENT_ID,
            LIST,
            Column("paper", int, references="papers", nullable=True),
            Column("position", int),
            Column("text", str, default=""),  # the remark on the paper, or the section's name
            UID,
            # A paper that is in no section yet. Only a list with sections has any, and they come last.
            Column("unplaced", int, default=0, since=2),
            Column("date", str, default="", since=2),  # of a section, in ISO 8601
            Column("description", str, default="", since=2),  # of a section
            Column("presenter", str, default="", since=2),
            Column("priority", str, default="", choices=("", "required", "optional"), since=2),
            Column("cells", str, default="{}", holds_json=True, since=2),  # texts, by their column's uid
        ],
        faults=(
            _uid_fault("entries"),
            Fault("unplaced AND paper IS NULL", "Some sections are marked as papers to be placed.", since=2),
            Fault(
                "date != '' AND (date IS NOT date(date, '+0 days') OR date < '0001')",
                "Some sections have a date that does not exist.",
                since=2,
            ),
        ),
        unique=("paper", "list"),
        indexes=(TableIndex("entries_in_order", ["list", "position", "paper"]),),
        changed=Changed.LIST_ENTRIES,
        searched_as_note=("text",),
    ),
    # A list's own columns, in which its papers are compared.
    DeclaredTable(
        "list_columns",
        [
            ID,
            LIST,
            UID,
            Column("position", int),
            NAME,
            Column("kind", str, choices=("text", "number", "choice", "tick")),
            Column("choices", str, holds_json=True),  # an array
        ],
        unique=("list", "uid"),
        changed=Changed.LIST_COLUMNS,
        since=2,
    ),
    # What `library.sharing.ledger` remembers of a list that went out or came in as a file. An export writes
    # it outside any undo step, so a row may outlive a list whose creation is undone.
    DeclaredTable(
        "shared_lists",
        [Column("list", int, primary_key=True), Column("ledger", str, holds_json=True)],
        changed=Changed.PROVENANCE,
        since=2,
    ),
    DeclaredTable(
        "searches",
        [PERMANENT_ID, NAME, FOLDED_NAME, Column("query", str)],
        unique=("folded",),
        changed=Changed.SAVED_SEARCHES,
    ),
    DeclaredTable(
        "imports",
        [PERMANENT_ID, NAME, Column("at", str)],  # at: ISO 8601, UTC
        changed=Changed.IMPORTS,
    ),
    # Each record that an import read, and the paper that it gave.
    DeclaredTable(
        "sources",
        [
            ID,
            Column("import", int, references="imports"),
            PAPER,
            Column("file", str),
            Column("position", int),  # the paragraph or entry, from 1
            Column("line", int),
            Column("is_new", int),  # it added the paper, and did not repeat it
            Column("digest", int, holds_64_bits=True),  # of the record as it was read
            Column("item", str, default="", since=2),  # its key in the file, or its id in Zotero
            # Its tags, lists, note and marks, as `library.importing.new_work` names them. Null if not known.
            Column("brought", str, default="null", holds_json=True, since=2),
        ],
        indexes=(
            TableIndex("sources_by_import", ["import", "paper", "is_new"]),
            TableIndex("sources_by_paper", ["paper"]),
            TableIndex("sources_by_digest", ["digest"]),
            TableIndex("sources_by_item", ["item"], where="item != ''", since=2),
        ),
        changed=Changed.PROVENANCE,
    ),
    # Zotero's items whose papers were emptied from the trash, so that the next import leaves them out.
    DeclaredTable(
        "deleted_items", [ID, Column("item", str)], unique=("item",), changed=Changed.PROVENANCE, since=2
    ),
    # Values in imported files that differ from the library's.
    DeclaredTable(
        "corrections",
        [
            PERMANENT_ID,
            PAPER,
            Column("field", str),
            Column("record", str, holds_json=True),  # holds the file's value
            Column("origin", str),
            Column("is_rejected", int, default=0),
        ],
        unique=("paper", "field"),
        changed=Changed.CORRECTIONS,
        since=2,
    ),
    # Pairs that the user said are two papers. A pair counts in either order.
    DeclaredTable(
        "distinct_pairs",
        [ID, PAPER, Column("other", int, references="papers")],
        unique=("paper", "other"),
        indexes=(TableIndex("distinct_pairs_by_other", ["other"]),),
        changed=Changed.DISTINCT_PAIRS,
    ),
    # Linked exports: a list tied to a file or folder. Whether this computer may write there is kept outside
    # the library, so that a library from elsewhere cannot vouch for its own paths.
    DeclaredTable(
        "links",
        [
            PERMANENT_ID,
            LIST,
            Column("path", str),
            Column("format", str),
            Column("options", str),  # the names of those that are on, separated by spaces
            Column("style", str, default="", since=2),  # of references
        ],
        unique=("list", "path"),
        changed=Changed.LINKED_EXPORTS,
    ),
    # Matches that wait for review.
    DeclaredTable(
        "proposals",
        [
            PERMANENT_ID,
            PAPER,
            Column("identity", str),  # of the record, the same in every catalogue
            Column("record", str, holds_json=True),  # citation fields
            Column("abstract", str),  # the record's, so that review needs no catalogue
            Column("source", str),
            Column("score", int),  # in thousandths
            Column("reasons", str, holds_json=True),  # an array of [ground, sentence]
        ],
        unique=("paper", "identity"),
        changed=Changed.MATCHES,
    ),
    # Matches that the user rejected.
    DeclaredTable(
        "rejections",
        [ID, PAPER, Column("identity", str)],
        unique=("paper", "identity"),
        changed=Changed.MATCHES,
    ),
    # What a paper's details held before a match was applied, so that it can be taken back at any time.
    DeclaredTable(
        "identifications",
        [
            PAPER_AS_KEY,
            Column("record", str, holds_json=True),
            Column("record_origin", str),
            Column("origins", str, default="{}", holds_json=True, since=2),
        ],
        changed=Changed.MATCHES,
    ),
    # Triage: what the user said of each paper offered for a list. The id gives their order.
    DeclaredTable(
        "verdicts",
        [PERMANENT_ID, LIST, PAPER, Column("verdict", str, choices=("yes", "maybe", "no"))],
        unique=("paper", "list"),
        indexes=(TableIndex("verdicts_by_list", ["list"]),),
        changed=Changed.TRIAGE,
    ),
    # Triage: remarks on papers that are not in the list. Each moves to its entry when the paper joins.
    DeclaredTable(
        "early_remarks",
        [ID, LIST, PAPER, Column("text", str)],
        indexes=(
            TableIndex("early_remarks_by_paper", ["paper"]),
            TableIndex("early_remarks_by_list", ["list"]),
        ),
        changed=Changed.TRIAGE,
        since=2,
    ),
    # Triage: the few words that say what a list is for.
    DeclaredTable(
        "interests",
        [ID, LIST, Column("words", str)],
        unique=("list",),
        changed=Changed.TRIAGE,
    ),
    # Papers that the user took out of a list, so that they are not suggested for it.
    DeclaredTable(
        "removals",
        [ID, LIST, PAPER],
        unique=("paper", "list"),
        indexes=(TableIndex("removals_by_list", ["list"]),),
        changed=Changed.TRIAGE,
        since=2,
    ),
    # New papers that resemble a list, the best last. A row stays when its paper is added or dismissed.
    DeclaredTable(
        "suggestions",
        [
            ID,
            Column("list", int),
            Column("paper", int),
            Column("words", str, holds_json=True),  # that speak for it
            Column("nearest", int, nullable=True),  # the most similar paper of the list
        ],
        unique=("list", "paper"),
        undo=False,
        since=2,
    ),
    # Imports whose papers have yet to be compared with the lists.
    DeclaredTable(
        "suggestion_queue",
        [
            Column("import", int, primary_key=True),
            Column("last_entry", int),  # the highest id in entries when it began
            # Once they have been compared: [id, text_stamp] of each that may yet get an abstract.
            Column("without_abstract", str, default="[]", holds_json=True),
        ],
        undo=False,
        since=2,
    ),
    # Citation keys that have left the application. A paper's latest row counts, and outlives the paper.
    DeclaredTable(
        "frozen_keys",
        [
            PERMANENT_ID,
            Column("paper", int),
            Column("key", str, nocase=True),
            Column("identity", str),  # recognises the paper if it is deleted and imported again
        ],
        indexes=(
            TableIndex("frozen_keys_by_paper", ["paper"]),
            TableIndex("frozen_keys_by_key", ["key"]),
            TableIndex("frozen_keys_by_identity", ["identity"]),
        ),
        undo=False,
        changed=Changed.FROZEN_KEYS,
    ),
    # Small facts about the library: its random identity, and the token of its index.
    DeclaredTable(
        "meta",
        [Column("name", str, primary_key=True), Column("value", str)],
        undo=False,
        archived_where="name = 'identity'",
    ),
    # The undo history.
    DeclaredTable(
        "steps",
        [
            PERMANENT_ID,
            Column("label", str),
            Column("joins", str),  # the next write with this value is part of the same step
            Column("undone", int, default=0),
        ],
        undo=False,
        archived=False,
    ),
    # Each row that a step touched, as it was before the step, or after it if the step has been undone.
    DeclaredTable(
        "journal",
        [
            Column("step", int),
            Column("name", str),  # of the table
            Column("row", int),
            Column("paper", int, nullable=True),
            Column("image", str, nullable=True),  # a JSON array of the row's values; NULL if it did not exist
        ],
        without_rowid=("step", "name", "row"),
        undo=False,
        archived=False,
    ),
    # What recent commits changed, so that every open window can refresh just that.
    DeclaredTable(
        "changes",
        [
            PERMANENT_ID,
            Column("stamp", int),  # random
            Column("tables", str),  # a JSON array of names
            Column("papers", str, nullable=True),  # a JSON array of ids; NULL stands for any
        ],
        undo=False,
        archived=False,
    ),
    # Papers whose text the index has not caught up with. Queueing a paper again gives it a new id.
    DeclaredTable(
        "index_queue",
        [PERMANENT_ID, Column("paper", int)],
        unique=("paper",),
        undo=False,
        archived=False,
    ),
    # The names of the tables with undo=False, which earlier releases read from the file.
    DeclaredTable(
        "outside_history",
        [Column("name", str, primary_key=True)],
        undo=False,
        archived=False,
    ),
]


def in_format(version: int) -> list[DeclaredTable]:
    return [table for table in TABLES if table.is_in(version)]


def current() -> list[DeclaredTable]:
    """The tables of an open library."""
    return in_format(FORMAT)
