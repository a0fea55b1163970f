"""Make a stand-in title from an abstract."""

import re


def stand_in_title(abstract: str) -> str:
    """Return a short title for a paper known only by its abstract."""
    text = " ".join(re.sub(r"[\\{}$*_`]", "", abstract[:4000]).split())
    found = re.search(r"\b[Ww]e (?:propose|introduce|present|show that) ([^.]+)", text)
    title = (found[1] if found else text)[:90].strip() or "Untitled"
    return title[0].upper() + title[1:]
