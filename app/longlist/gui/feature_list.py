"""Makes each feature with the parts of the window that it uses, and connects the panes' signals to it."""

from functools import partial

from longlist.gui.features.appearance.appearance import Appearance
from longlist.gui.features.arranging.columns import Columns
from longlist.gui.features.arranging.own_columns import OwnColumns
from longlist.gui.features.arranging.sorting import Sorting
from longlist.gui.features.attaching import showing
from longlist.gui.features.attaching.attachments import Attachments
from longlist.gui.features.attaching.drops import PdfDrops
from longlist.gui.features.attaching.fetches import Fetches
from longlist.gui.features.attaching.missing import MissingPdfs
from longlist.gui.features.attaching.preferences import pdf_addresses
from longlist.gui.features.attaching.upkeep import PdfUpkeep
from longlist.gui.features.backups.backups import Backups
from longlist.gui.features.backups.preferences import backup_folder
from longlist.gui.features.exporting.choices import ExportChoices
from longlist.gui.features.exporting.copying import Copying
from longlist.gui.features.exporting.exports import Exports
from longlist.gui.features.exporting.linked_files import LinkedFiles
from longlist.gui.features.exporting.preferences import zotero_address
from longlist.gui.features.exporting.zotero import SendToZotero
from longlist.gui.features.help.help import Help
from longlist.gui.features.identifying.completions import Completions
from longlist.gui.features.identifying.identification import Identification
from longlist.gui.features.identifying.offers import Offers
from longlist.gui.features.identifying.preferences import dismissed_offer, saved_catalogues, service_addresses
from longlist.gui.features.identifying.reviews import Reviews
from longlist.gui.features.importing.corrections import Corrections
from longlist.gui.features.importing.imports import Imports
from longlist.gui.features.importing.preferences import zotero_folder
from longlist.gui.features.indexing.indexer import Indexer
from longlist.gui.features.libraries.libraries import Libraries
from longlist.gui.features.navigation.clipboard import Clipboard
from longlist.gui.features.navigation.context_menus import ContextMenus
from longlist.gui.features.navigation.navigation import Navigation
from longlist.gui.features.navigation.opening import Opening
from longlist.gui.features.new_for_lists.new_for_lists import NewForLists
from longlist.gui.features.organising.highlights import Highlights
from longlist.gui.features.organising.history import History
from longlist.gui.features.organising.list_entries import ListEntries
from longlist.gui.features.organising.list_menu import ListMenu
from longlist.gui.features.organising.lists import Lists
from longlist.gui.features.organising.looking import Looking
from longlist.gui.features.organising.marks import Marks
from longlist.gui.features.organising.nested_lists import NestedLists
from longlist.gui.features.organising.new_papers import NewPapers
from longlist.gui.features.organising.records import Records
from longlist.gui.features.organising.sections import Sections
from longlist.gui.features.organising.seen import SeenMarks
from longlist.gui.features.organising.tags import Tags
from longlist.gui.features.organising.trash_bar import TrashBar
from longlist.gui.features.planning.plans import Plans
from longlist.gui.features.preferences.preferences import Preferences
from longlist.gui.features.reading.annotating import Annotating
from longlist.gui.features.reading.annotation_cards import AnnotationCards
from longlist.gui.features.reading.reading import Reading
from longlist.gui.features.searching.by_meaning import SearchByMeaning
from longlist.gui.features.searching.filters import Filters
from longlist.gui.features.searching.in_pdfs import SearchInPdfs
from longlist.gui.features.searching.pdf_pages import PdfPages
from longlist.gui.features.searching.saved_searches import SavedSearches
from longlist.gui.features.sharing.conflicts import Conflicts
from longlist.gui.features.sharing.sharing import Sharing
from longlist.gui.features.similar.suggestions import Suggestions
from longlist.gui.features.topics.topics import Topics
from longlist.gui.features.triage.triage import Triage
from longlist.gui.panes import PaperSelection
from longlist.gui.shell import Command, Edits
from longlist.gui.shell.word_features import WordFeatureLoader
from longlist.gui.widgets.picker import Picker
from longlist.gui.widgets.preferences import Section
from longlist.gui.window import Window


def install_features(window: Window) -> None:
    """Features that add buttons to the same toolbar are made in the order of their buttons."""
    session, commands, theme = window.session, window.commands, window.theme
    banners, status, pages, browser = window.banners, window.status, window.pages, window.browser
    sidebar, pane, table, reader = window.sidebar, window.pane, window.table, window.reader
    edits, pick = Edits(window, session, status), partial(Picker, window, theme)
    selection, word_features = PaperSelection(browser, table, reader, pages), WordFeatureLoader(session)

    list_toolbar, toolbar = pane.header.tools, pane.view_tools
    imports = Imports(window, session, commands, banners, status, browser, pages, window.is_typing)
    window.import_wanted.connect(imports.start)
    session.job_started.connect(window.welcome.follow)
    Corrections(window, session, commands, edits, banners, theme, pages)
    Indexer(window, session, banners, status, browser).finished.connect(sidebar.count_searches)
    libraries = Libraries(
        window, session, commands, banners, pick, window.library_wanted.emit, window.sample_wanted.emit
    )
    History(window, session, commands, status, reader.keepers)

    marks = Marks(window, commands, edits, browser, selection)
    commands.bind(Command.WRITE_NOTE, reader.note.start_typing, selection.has_shown)
    commands.bind(Command.WRITE_REMARK, reader.remark.start_typing, reader.has_remark)
    sidebar.papers_dropped.connect(marks.drop)
    looking = Looking(window, session, browser, sidebar, reader, table.viewport())
    window.closing.connect(looking.finish)
    SeenMarks(window, session, commands, edits, browser, selection, looking, pane.bars)
    table.star_clicked.connect(lambda paper: marks.toggle_star([paper]))

    Records(window, commands, edits, status, pick, reader, selection)
    new_papers = NewPapers(window, session, commands, status, browser, reader)
    window.closing.connect(new_papers.finish)  # before the linked files are written

    tags = Tags(window, session, commands, edits, pick, browser, selection)
    reader.tag_removed.connect(tags.remove_from_selected)
    sidebar.papers_dropped.connect(tags.drop)
    sidebar.shelves.tag_dropped.connect(tags.regroup)

    lists = Lists(window, session, commands, edits, pick, browser, selection, status, theme, pane.header)
    sidebar.new_list_wanted.connect(lists.ask_for_new)
    sidebar.papers_dropped.connect(lists.drop)
    sidebar.shelves.list_dropped.connect(NestedLists(window, commands, edits, pick, browser).move)
    ListMenu(window, session, commands, edits, theme, browser, reader, selection, lists)

    Sections(window, session, commands, edits, theme, browser, selection, table, pane.header)
    Plans(window, commands, edits, theme, pick, browser, selection, table, reader)
    entries = ListEntries(
        window, session, commands, edits, status, pick, browser, selection, table, pane.header
    )
    table.rows_dropped.connect(entries.drop)
    Highlights(window, session.library.settings, commands, edits, theme, pick, reader, selection)
    Reading(window, session.library.settings, commands, theme, pages, reader, table, sidebar)
    Annotating(window, session, commands, edits, status, theme, pick, reader)
    PdfPages(window, session, theme, browser, reader)
    AnnotationCards(window, theme, reader)
    window.closing.connect(reader.pdf.finish)

    to_export = ExportChoices(browser, selection, pages)
    exports = Exports(window, session, commands, banners, status, browser, to_export, theme, pane.header)
    Copying(window, session, commands, status, pick, selection)
    SendToZotero(window, session, commands, banners, status, to_export.everything, to_export.exist)
    links = LinkedFiles(window, session, commands, edits, banners, status, pick, browser, pane.header)
    window.closing.connect(links.finish)
    new_papers.filling_in.connect(links.hold)
    sharing = Sharing(window, session, commands, banners, status, theme, browser, pages)
    imports.list_file_found.connect(sharing.review)
    links.review_wanted.connect(sharing.review)
    links.take_wanted.connect(sharing.take)
    exports.share_wanted.connect(sharing.share)
    Conflicts(window, session, commands, edits, browser, pane.bars)

    Navigation(window, commands, pick, browser, pages, sidebar, pane, reader)
    Opening(window, commands, status, browser, table)
    Clipboard(window, session, commands, edits, status, browser, pages, pane, reader, selection)
    ContextMenus(window, commands, theme, browser, sidebar, table, list_toolbar)
    filters = Filters(window, session, commands, theme, browser, pages, toolbar, pane.bars)
    Sorting(window, commands, theme, browser, pages, pane)
    SavedSearches(window, session, commands, edits, browser, sidebar, filters.search_bar)
    TrashBar(window, commands, browser, pane.bars)

    offers = Offers(window, session, commands, banners, browser, pages)
    Identification(window, session, commands, banners, status, browser, selection, offers)
    Completions(window, session, commands, banners, status, browser)
    Reviews(window, session, commands, edits, status, theme, browser, selection, pages, offers)

    similar = Suggestions(window, session, commands, edits, status, browser, reader, selection, word_features)
    similar.paper_chosen.connect(browser.go_to_paper)
    similar.paper_chosen.connect(pane.take_focus)
    topics = Topics(
        window, session, commands, theme, browser, pages, toolbar, table, reader, window.show_beside_papers
    )
    window.closing.connect(topics.hide)  # before the widths of the panes are remembered
    topics.hidden.connect(pane.take_focus)
    Triage(
        window, session, commands, theme, browser, pages, reader, status, toolbar, word_features,
        lambda: lists.last.list_id if lists.last else None,
    )  # fmt: skip
    NewForLists(window, session, commands, edits, theme, browser, pages, reader, selection, pane.bars)
    own_columns = OwnColumns(window, commands, edits, pick, browser, selection, table)
    Columns(window, commands, theme, pages, pane, own_columns)
    SearchInPdfs(window, session, commands, theme, browser, pane)
    by_meaning = SearchByMeaning(window, session, commands, banners, status, browser, pane.search_tools)

    backups = Backups(window, session, commands, banners, status, pick)
    _install_attaching(window, edits, selection, backups)
    Help(window, session, commands, banners, status, pick, theme)

    library, settings = session.library, session.library.settings
    appearance = Appearance(window, commands, status, theme, settings)
    sections: dict[Command, list[Section]] = {
        Command.PREFERENCES: [appearance.preferences, libraries.preferences],
        Command.CATALOGUES: [
            partial(saved_catalogues, library, offers),
            partial(dismissed_offer, library, offers),
        ],
        Command.ADDRESSES: [partial(service_addresses, library), partial(pdf_addresses, settings)],
        Command.MEANING_PREFERENCES: [by_meaning.preferences],
        Command.ZOTERO_PREFERENCES: [partial(zotero_folder, settings), partial(zotero_address, settings)],
        Command.BACKUP_PREFERENCES: [partial(backup_folder, library.path)],
    }
    Preferences(window, commands, theme, sections)


def _install_attaching(window: Window, edits: Edits, selection: PaperSelection, backups: Backups) -> None:
    session, commands, reader = window.session, window.commands, window.reader
    banners, status = window.banners, window.status
    show_arrival = partial(showing.show_arrival, commands, reader)

    attachments = Attachments(
        window, session, commands, edits, banners, status, selection, lambda: reader.pdf.file
    )
    attachments.attached.connect(show_arrival)
    attachments.import_wanted.connect(window.start_import)
    drops = PdfDrops(window, status, window.theme, window.table, reader)
    drops.dropped.connect(attachments.attach)
    drops.import_wanted.connect(window.start_import)
    Fetches(window, session, commands, banners, status, window.browser, selection).fetched.connect(
        show_arrival
    )

    missing = MissingPdfs(window, session, commands, banners, status, selection, reader)
    missing.found.connect(reader.pdf.look_again)
    backups.restored.connect(missing.look_for_folder)
    backups.files_checked.connect(missing.show_faults)
    PdfUpkeep(window, session, commands, status)
