"""How large an input may be. Each limit is far above real use, and is checked before memory is spent."""

FILE_BYTES = 8 * 2**30  # on disk, and again once decompressed
COMPRESSION_RATIO = 200  # text shrinks about 4 to 1
RATIO_APPLIES_FROM = 16 * 2**20  # bytes unpacked
RECORD_CHARACTERS = 4_000_000  # a line, an entry, a row or a JSON record
ABSTRACT_CHARACTERS = 100_000
TITLE_CHARACTERS = 5_000
NESTING = 200
LIST_CHARACTERS = 32_000_000  # a list of papers, which is read whole
LIST_LINES = 200_000
LIST_NESTING = 20  # lists within its lists
PROBLEMS = 200  # listed for one file; the rest are counted
PROBLEMS_IN_A_ROW = 10_000  # after so many without a paper, the file is given up

TOO_DEEP = f"This record is nested more than {NESTING} levels deep, which is the limit."
LIST_TOO_DEEP = f"This list is nested more than {LIST_NESTING} levels deep, which is the limit."
LIST_TOO_LONG = (
    f"A list of papers may have {LIST_LINES:,} lines and {LIST_CHARACTERS:,} characters. "
    "The rest was not read."
)


def too_long(what: str, limit: int = RECORD_CHARACTERS) -> str:
    return f"{what} is longer than the limit of {limit:,} characters."
