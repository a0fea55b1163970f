"""A digest of an abstract's words."""

import hashlib

from longlist.text.plain import to_plain


def fingerprint(markup: str) -> str:
    letters = "".join(filter(str.isalnum, to_plain(markup).casefold()))
    return hashlib.blake2b(letters.encode(), digest_size=16).hexdigest() if letters else ""
