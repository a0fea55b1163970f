"""What the middle pane says when it has no papers."""

from functools import partial

from longlist.catalogues.single_papers import identifier_of
from longlist.gui.panes.browser import Browser
from longlist.gui.shell import Command, Commands
from longlist.gui.widgets.buttons import Steps
from longlist.gui.widgets.empty_state import EmptyState
from longlist.gui.widgets.labels import shortened
from longlist.model.names import counted
from longlist.model.query_editing import filters_in, without_filters
from longlist.model.query_parser import is_address
from longlist.model.scope import Scope, Shelf

_TRASH = Scope(Shelf.TRASH)
_SHELVES = {
    Shelf.ALL: ("papers", "No papers yet", "Import a file of abstracts or references, or drop it here."),
    Shelf.NEW: ("new", "Nothing new", "Papers that you have not looked at yet appear here."),
    Shelf.TO_READ: (
        "to-read",
        "Nothing to read",
        "Set a paper’s status to “To read”, or drag it onto To read.",
    ),
    Shelf.STARRED: (
        "star",
        "No starred papers",
        "Click the star of a paper, or drag the paper onto Starred.",
    ),
    Shelf.TRASH: ("trash", "The trash is empty", "Papers that you delete stay here until you empty it."),
    Shelf.LIST: (
        "list",
        "This list is empty",
        "Click “Add to list” above any paper, or drag papers onto this list in the sidebar. "
        "Triage suggests papers for it, one at a time.",
    ),
    Shelf.TAG: ("tag", "No paper has this tag", "Drag papers onto the tag in the sidebar."),
    Shelf.IMPORT: ("import", "This import has no papers now", "They were deleted or merged with others."),
}


def explain(empty: EmptyState, browser: Browser, commands: Commands) -> None:
    listing = browser.listing
    place = listing.place
    if listing.problem and place.query:
        empty.say("alert", "This search is not valid", listing.problem, _clear_search(browser))
    elif listing.problem:
        empty.say("alert", "This cannot be shown", listing.problem, {"Try again": browser.refresh})
    elif not listing.found.is_complete:
        waiting = "PDFs" if listing.found.lacks_pdfs else "Papers"
        advice = f"{waiting} are still being prepared for searching. Results appear here when they are ready."
        empty.say("search", "Nothing found yet", advice, _clear_search(browser))
    elif place.narrowing:
        steps: Steps = {"Show all papers here": partial(browser.narrow, None)}
        empty.say("search", f"Nothing found in “{shortened(place.narrowing.label)}”", "", steps)
    elif place.query.strip():
        _explain_search(empty, browser, commands)
    elif place.scope.shelf is Shelf.ALL:
        steps = {"Import…": partial(commands.run, Command.IMPORT)}
        if browser.overview.counts.get(_TRASH):
            steps["Show the trash"] = partial(browser.go, _TRASH)
        empty.say(*_SHELVES[Shelf.ALL], steps)
    else:
        steps = {"Browse all papers": partial(browser.go, Scope())}
        if place.list_id:
            steps["Browse all papers"] = partial(commands.run, Command.BROWSE_FOR_LIST)
            steps["Fill it by triage…"] = partial(commands.run, Command.TRIAGE)
        empty.say(*_SHELVES[place.scope.shelf], steps)


def _explain_search(empty: EmptyState, browser: Browser, commands: Commands) -> None:
    place, suggestion = browser.listing.place, browser.listing.found.suggestion
    is_link = is_address(place.query) and any(sign in place.query for sign in "/0123456789")
    title, advice = "Nothing found", "Check the spelling, or try fewer words."
    steps: Steps = {}
    if in_pdfs := browser.listing.only_in_pdfs:
        advice = f"Searching inside PDFs finds {counted(in_pdfs)}."
        steps["Search inside PDFs"] = partial(browser.use_pdfs, True)
    elif suggestion and not is_link:
        steps[f"Did you mean {shortened(suggestion)}?"] = partial(browser.search, suggestion)
    if is_link:
        advice = advice if in_pdfs else "No paper here has this link, DOI or arXiv id."
    elif not in_pdfs and (filters := filters_in(place.query)):
        advice = "No paper here matches the whole search with its filters."
        if rest := without_filters(place.query, filters):
            steps["Search without the filters"] = partial(browser.search, rest)
    if place.scope != Scope():
        title += f" in {shortened(browser.name)}"
        steps["Search all papers"] = partial(browser.go, Scope(), place.query)
    else:
        if is_link and identifier_of(place.query.split()[-1]):
            steps["Add this paper…"] = partial(commands.run, Command.ADD_PAPER)
        if browser.overview.counts.get(_TRASH):
            steps["Search the trash"] = partial(browser.go, _TRASH, place.query)
    empty.say("search", title, advice, steps | _clear_search(browser))


def _clear_search(browser: Browser) -> Steps:
    return {"Clear the search": partial(browser.search, "")}
