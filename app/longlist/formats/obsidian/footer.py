"""The comment at the end of an Obsidian note, which records what Longlist wrote there.

It holds a short digest of each line and property. Whatever has no digest in it is the user's, wherever it
stands. Users' folders hold the footers of every release, so the way a digest is made must never change.
"""

import base64
import hashlib
import re
from dataclasses import dataclass

FOOTER = re.compile(r"<!-- longlist ([\w+/]{6}) ([\w+/]{6}) p:([\w+/]*) l:([\w+/]*) -->(?:\n\n?)?")
_DIGEST_LENGTH = 6

# Facts that a note does not show are recorded as if they were properties with these names.
WRITTEN_TO = "written to"
KNOWN_COPY = "longlist copy"
LEAVES_OUT = "leaves out"
PLAN_OF = "plan of"


@dataclass(frozen=True, slots=True)
class Footer:
    """Every value is a digest."""

    identity: str  # of the paper or the list
    name: str  # the file name that Longlist wanted for the note
    properties: tuple[str, ...]
    lines: tuple[str, ...]  # those that are not blank

    @staticmethod
    def found_in(text: str) -> "Footer | None":
        matches = FOOTER.findall(text)
        if not matches:
            return None
        identity, name, properties, lines = matches[-1]
        return Footer(identity, name, _split_digests(properties), _split_digests(lines))

    def has(self, name: str, value: object) -> bool:
        """Whether Longlist wrote this value for this property."""
        return property_digest(name, value) in self.properties

    def __str__(self) -> str:
        digests = f"p:{''.join(self.properties)} l:{''.join(self.lines)}"
        return f"<!-- longlist {self.identity} {self.name} {digests} -->"


def digest(text: str) -> str:
    return base64.b64encode(hashlib.sha256(text.encode(errors="replace")).digest()).decode()[:_DIGEST_LENGTH]


def line_digest(line: str) -> str:
    # Without the number of an index's item, because Obsidian renumbers a list as it is edited.
    return digest(re.sub(r"^\d+\. (?=\[\[)", "", line.rstrip()))


def property_digest(name: str, value: object) -> str:
    return digest(f"{name}={value}")


def _split_digests(run: str) -> tuple[str, ...]:
    return tuple(re.findall(f".{{{_DIGEST_LENGTH}}}", run))
