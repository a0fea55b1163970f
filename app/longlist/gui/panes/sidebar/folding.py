"""Which groups and lists of the sidebar are folded, remembered for each library."""

from longlist.gui.panes.sidebar.items import Group
from longlist.gui.shell import Session
from longlist.system.settings import Setting

FOLDED = Setting[dict[str, list[str]]]("sidebar_folded", {})


def load(session: Session) -> set[str]:
    stored = session.library.settings.get(FOLDED).get(str(session.library.path))
    return set(map(str, stored)) if isinstance(stored, list) else {Group.KEYWORDS.name}


def save(session: Session, folded: set[str]) -> None:
    if not session.is_sample:
        session.library.settings.set_entry(FOLDED, str(session.library.path), sorted(folded))
