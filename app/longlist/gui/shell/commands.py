"""Every command, declared once. The menus, the command palette and the shortcut sheet follow from it."""

from dataclasses import dataclass
from enum import Enum, unique


@unique
class Menu(Enum):
    """A submenu is written as its path. It stands where its first command is declared."""

    FILE = "&File"
    IMPORT_FROM = "&File/More ways to import"
    BACKUPS = "&File/Backups"
    EDIT = "&Edit"
    COPY_AS = "&Edit/Copy as"
    VIEW = "&View"
    COLUMNS = "&View/Columns"
    SORT = "&View/Sort"
    MOVE_AROUND = "&View/Move around"
    SEARCH = "&Search"
    PAPER = "&Paper"
    DECIDE = "&Paper/Decide"
    STATUS = "&Paper/Reading status"
    ANNOTATE = "&Paper/Remark and highlight"
    DETAILS = "&Paper/Details"
    OPEN = "&Paper/Open"
    PDF = "&Paper/PDF"
    LIST = "&List"
    NESTING = "&List/Lists inside lists"
    SECTIONS = "&List/Sections"
    PLAN = "&List/Plan"
    OWN_COLUMNS = "&List/Own columns"
    ARRANGE = "&List/Move or remove papers"
    SUGGESTIONS = "&List/Find papers"
    LINKED_FILES = "&List/Linked files"
    LIBRARY = "Li&brary"
    TAGS = "Li&brary/Tags"
    HELP = "&Help"

    @property
    def top(self) -> "Menu":
        """The menu of the menu bar that this is, or is in."""
        return Menu(self.value.split("/")[0])

    @property
    def title(self) -> str:
        return self.value.split("/")[-1]


@dataclass(frozen=True, slots=True)
class MenuItem:
    """How a command is offered."""

    menu: Menu
    text: str  # the palette shows it too, so it has to make sense outside its menu
    keys: str = ""  # alternatives are separated by spaces; a plain letter does not fire in a text field
    icon: str = ""
    starts_group: bool = False  # has a separator above it or, if it is a submenu's first, above the submenu
    in_menu: bool = True  # if not, Preferences has it, and the palette still finds it


@unique
class Command(Enum):
    """In the order of the menus. A feature gives each its behaviour with `Commands.bind`."""

    IMPORT = MenuItem(Menu.FILE, "Import…", "Ctrl+I", icon="import")
    IMPORT_FOLDER = MenuItem(Menu.IMPORT_FROM, "Import a folder…")
    IMPORT_WITH_PREVIEW = MenuItem(Menu.IMPORT_FROM, "Import with a preview…")
    IMPORT_FROM_ZOTERO = MenuItem(Menu.IMPORT_FROM, "Import from Zotero")
    IMPORT_CLIPBOARD = MenuItem(Menu.IMPORT_FROM, "Import from the clipboard")
    ADD_CONFERENCE = MenuItem(Menu.FILE, "Add a conference…")
    ADD_PAPER = MenuItem(Menu.FILE, "Add by arXiv id or DOI…", "Ctrl+Shift+A")
    NEW_PAPER = MenuItem(Menu.FILE, "New paper", "Ctrl+Shift+H")
    EXPORT = MenuItem(Menu.FILE, "Export…", "Ctrl+E", icon="export", starts_group=True)
    PRINT = MenuItem(Menu.FILE, "Print…", "Ctrl+P")
    SEND_TO_ZOTERO = MenuItem(Menu.FILE, "Send to Zotero…")
    NEW_LIBRARY = MenuItem(Menu.FILE, "New library…", starts_group=True)
    OPEN_LIBRARY = MenuItem(Menu.FILE, "Open a library…", "Ctrl+O")
    OPEN_RECENT = MenuItem(Menu.FILE, "Open a recent library…", "Ctrl+Shift+O")
    OPEN_SAMPLE = MenuItem(Menu.FILE, "Try the sample")
    BACK_UP = MenuItem(Menu.BACKUPS, "Back up now")
    RESTORE = MenuItem(Menu.BACKUPS, "Restore a backup…")
    ARCHIVE = MenuItem(Menu.BACKUPS, "Archive the library as JSON…")
    QUIT = MenuItem(Menu.FILE, "Quit", "Ctrl+Q", starts_group=True)

    UNDO = MenuItem(Menu.EDIT, "Undo", "Ctrl+Z")
    REDO = MenuItem(Menu.EDIT, "Redo", "Ctrl+Shift+Z Ctrl+Y")
    CUT = MenuItem(Menu.EDIT, "Cut", "Ctrl+X", starts_group=True)
    COPY = MenuItem(Menu.EDIT, "Copy", "Ctrl+C")
    PASTE = MenuItem(Menu.EDIT, "Paste", "Ctrl+V")
    COPY_CITE = MenuItem(Menu.COPY_AS, "Copy \\cite{…}", "C")
    COPY_PANDOC = MenuItem(Menu.COPY_AS, "Copy [@key]", "Shift+C")
    COPY_LINK = MenuItem(Menu.COPY_AS, "Copy a Markdown link", "Ctrl+Shift+C")
    COPY_BIBTEX = MenuItem(Menu.COPY_AS, "Copy BibTeX", "B")
    COPY_REFERENCES = MenuItem(Menu.COPY_AS, "Copy formatted references", "Shift+B", starts_group=True)
    REFERENCE_STYLE = MenuItem(Menu.COPY_AS, "Choose the style of references…")
    SELECT_ALL = MenuItem(Menu.EDIT, "Select all", "Ctrl+A")
    RENAME = MenuItem(Menu.EDIT, "Rename…", "F2", starts_group=True)
    DELETE = MenuItem(Menu.EDIT, "Remove or trash", "Del Ctrl+Backspace")
    PREFERENCES = MenuItem(Menu.EDIT, "Preferences…", "Ctrl+,", starts_group=True)
    CATALOGUES = MenuItem(Menu.EDIT, "Preferences: saved catalogues…", in_menu=False)
    ADDRESSES = MenuItem(Menu.EDIT, "Preferences: addresses of online services…", in_menu=False)
    MEANING_PREFERENCES = MenuItem(Menu.EDIT, "Preferences: search by meaning…", in_menu=False)
    ZOTERO_PREFERENCES = MenuItem(Menu.EDIT, "Preferences: Zotero’s folder and address…", in_menu=False)
    BACKUP_PREFERENCES = MenuItem(Menu.EDIT, "Preferences: backups…", in_menu=False)
    SYSTEM_THEME = MenuItem(Menu.EDIT, "System theme", in_menu=False)
    LIGHT_THEME = MenuItem(Menu.EDIT, "Light theme", in_menu=False)
    DARK_THEME = MenuItem(Menu.EDIT, "Dark theme", in_menu=False)
    CHOOSE_MODEL_FOLDER = MenuItem(Menu.EDIT, "Use a model folder for search by meaning…", in_menu=False)
    STOP_USING_MODEL = MenuItem(Menu.EDIT, "Stop using the model for search by meaning", in_menu=False)

    TOPICS = MenuItem(Menu.VIEW, "Topics", "Ctrl+Shift+T", icon="topics")
    SHOW_CARDS = MenuItem(Menu.VIEW, "Show as cards", "Ctrl+1", icon="cards", starts_group=True)
    SHOW_TABLE = MenuItem(Menu.VIEW, "Show as a table", "Ctrl+2", icon="table")
    CHOOSE_COLUMNS = MenuItem(Menu.COLUMNS, "Choose columns…")
    RESET_COLUMNS = MenuItem(Menu.COLUMNS, "Reset the columns")
    SORT_BY_RELEVANCE = MenuItem(Menu.SORT, "Sort by relevance")
    SORT_NATURALLY = MenuItem(Menu.SORT, "Sort by list or import order")
    SORT_BY_TITLE = MenuItem(Menu.SORT, "Sort by title", starts_group=True)
    SORT_BY_AUTHORS = MenuItem(Menu.SORT, "Sort by authors")
    SORT_BY_YEAR = MenuItem(Menu.SORT, "Sort by year")
    SORT_BY_VENUE = MenuItem(Menu.SORT, "Sort by venue")
    SORT_BY_DECISION = MenuItem(Menu.SORT, "Sort by decision")
    SORT_BY_TYPE = MenuItem(Menu.SORT, "Sort by type")
    SORT_BY_STATUS = MenuItem(Menu.SORT, "Sort by status", starts_group=True)
    SORT_BY_STAR = MenuItem(Menu.SORT, "Sort by star")
    SORT_BY_TAGS = MenuItem(Menu.SORT, "Sort by tags")
    SORT_BY_LISTS = MenuItem(Menu.SORT, "Sort by lists")
    SORT_BY_DATE_ADDED = MenuItem(Menu.SORT, "Sort by date added")
    SORT_BY_REMARK = MenuItem(Menu.SORT, "Sort by remark")
    REVERSE_ORDER = MenuItem(Menu.VIEW, "Reverse the order")
    GO_TO = MenuItem(Menu.VIEW, "Go to…", "G", starts_group=True)
    GO_BACK = MenuItem(Menu.VIEW, "Back", "Alt+Left", icon="back")
    ESCAPE = MenuItem(Menu.VIEW, "Leave this view or search", "Esc")
    NEXT_PAPER = MenuItem(Menu.MOVE_AROUND, "Next paper", "J")
    PREVIOUS_PAPER = MenuItem(Menu.MOVE_AROUND, "Previous paper", "K")
    SCROLL_DOWN = MenuItem(Menu.MOVE_AROUND, "Scroll the reader down", ".", starts_group=True)
    SCROLL_UP = MenuItem(Menu.MOVE_AROUND, "Scroll the reader up", ",")
    NEXT_TAB = MenuItem(
        Menu.MOVE_AROUND, "Switch between Abstract, Record and PDF", "V Ctrl+Tab", starts_group=True
    )
    NEXT_PANE = MenuItem(Menu.MOVE_AROUND, "Next pane", "F6")
    ZOOM_IN = MenuItem(Menu.VIEW, "Larger text", "Ctrl++ Ctrl+=", starts_group=True)
    ZOOM_OUT = MenuItem(Menu.VIEW, "Smaller text", "Ctrl+-")
    RESET_ZOOM = MenuItem(Menu.VIEW, "Normal text size", "Ctrl+0")

    SEARCH = MenuItem(Menu.SEARCH, "Search", "Ctrl+F /")
    SEARCH_ALL = MenuItem(Menu.SEARCH, "Search all papers", "Ctrl+Shift+F")
    FILTER = MenuItem(Menu.SEARCH, "Filter…", "F")
    SEARCH_BY_MEANING = MenuItem(Menu.SEARCH, "Search by meaning", "Ctrl+Shift+M", icon="meaning")
    SEARCH_PDFS = MenuItem(Menu.SEARCH, "Search inside PDFs")
    SAVE_SEARCH = MenuItem(Menu.SEARCH, "Save this search…", "Ctrl+S", starts_group=True)
    RENAME_SEARCH = MenuItem(Menu.SEARCH, "Edit saved search…")
    DELETE_SEARCH = MenuItem(Menu.SEARCH, "Delete saved search")

    # These exist only while their page is open.
    ACCEPT_MATCH = MenuItem(Menu.DECIDE, "Same paper", "Y")
    REJECT_MATCH = MenuItem(Menu.DECIDE, "Not this one", "N")
    OTHER_MATCH = MenuItem(Menu.DECIDE, "Other candidate", "C")
    MERGE_PAIR = MenuItem(Menu.DECIDE, "Merge", "Y")
    KEEP_PAIR = MenuItem(Menu.DECIDE, "Not a duplicate", "N")
    ACCEPT_CORRECTION = MenuItem(Menu.DECIDE, "Accept", "Y")
    REJECT_CORRECTION = MenuItem(Menu.DECIDE, "Reject", "N")
    PREVIOUS_ON_PAGE = MenuItem(Menu.DECIDE, "Previous", "K")
    NEXT_ON_PAGE = MenuItem(Menu.DECIDE, "Next", "J")
    ACCEPT_ALL_ON_PAGE = MenuItem(Menu.DECIDE, "Accept all…", "Shift+Y")
    REJECT_ALL_ON_PAGE = MenuItem(Menu.DECIDE, "Reject all…", "Shift+N")
    MERGE_ALL_PAIRS = MenuItem(Menu.DECIDE, "Merge all…", "Shift+Y")
    ACCEPT_SUGGESTION = MenuItem(Menu.DECIDE, "Add to the list", "Y")
    DISMISS_SUGGESTION = MenuItem(Menu.DECIDE, "Dismiss", "N")
    TRIAGE_YES = MenuItem(Menu.DECIDE, "Yes", "Y")
    TRIAGE_MAYBE = MenuItem(Menu.DECIDE, "Maybe", "M")
    TRIAGE_NO = MenuItem(Menu.DECIDE, "No", "N")
    TAKE_BACK_VERDICT = MenuItem(Menu.DECIDE, "Take back", "U Backspace")

    ADD_TO_LIST = MenuItem(Menu.PAPER, "Add to a list…", "L", starts_group=True)
    ADD_TO_SAME_LIST = MenuItem(Menu.PAPER, "Add to the same list", "A")
    STAR = MenuItem(Menu.PAPER, "Star or unstar", "S", starts_group=True)
    MARK_TO_READ = MenuItem(Menu.STATUS, "Mark as to read", "1")
    MARK_READING = MenuItem(Menu.STATUS, "Mark as reading", "2")
    MARK_READ = MenuItem(Menu.STATUS, "Mark as read", "3")
    CLEAR_STATUS = MenuItem(Menu.STATUS, "Clear the status", "0", starts_group=True)
    MARK_SEEN = MenuItem(Menu.STATUS, "Mark as seen", starts_group=True)
    MARK_NEW = MenuItem(Menu.STATUS, "Mark as new")
    MARK_ALL_SEEN = MenuItem(Menu.STATUS, "Mark all as seen")
    TAG = MenuItem(Menu.PAPER, "Tag…", "T")
    ACCEPT_TAG = MenuItem(Menu.PAPER, "Accept the suggested tag", "Shift+T")
    WRITE_NOTE = MenuItem(Menu.PAPER, "Write a note", "N W", starts_group=True)
    WRITE_REMARK = MenuItem(Menu.ANNOTATE, "Write a remark", "R")
    HIGHLIGHT = MenuItem(Menu.ANNOTATE, "Highlight", "H")
    COMMENT = MenuItem(Menu.ANNOTATE, "Highlight with a comment…", "Shift+H")
    EDIT_DETAILS = MenuItem(Menu.DETAILS, "Edit details", "E")
    ADD_FIELD = MenuItem(Menu.DETAILS, "Add a field…", "Ctrl+D")
    TAKE_BACK_EDIT = MenuItem(Menu.DETAILS, "Revert the edit of this field", "Ctrl+R")
    FIND_ON_ARXIV = MenuItem(Menu.DETAILS, "Look up on arXiv…", starts_group=True)
    REMOVE_MATCH = MenuItem(Menu.DETAILS, "This is the wrong paper: remove the match")
    OPEN_PAPER = MenuItem(Menu.OPEN, "Open the paper", "O", starts_group=True)
    OPEN_PDF = MenuItem(Menu.OPEN, "Open the PDF", "P")
    OPEN_CODE = MenuItem(Menu.OPEN, "Open the code")
    READ_PDF = MenuItem(Menu.PDF, "Read in the full window", "Shift+R F11", icon="full-window")
    FIND_IN_PDF = MenuItem(Menu.PDF, "Find in the PDF", "Shift+F", icon="search")
    GO_TO_PAGE = MenuItem(Menu.PDF, "Go to a page", "Shift+G")
    PDF_OUTLINE = MenuItem(Menu.PDF, "Show the outline and highlights", "Shift+O", icon="outline")
    DARK_PAGES = MenuItem(Menu.PDF, "Dark pages", "Shift+D")
    NOTE_ON_PAGE = MenuItem(Menu.PDF, "Add a note to the page…", "Shift+W", starts_group=True)
    ADOPT_ANNOTATIONS = MenuItem(Menu.PDF, "Adopt the highlights that are in the PDF")
    SAVE_ANNOTATED_COPY = MenuItem(Menu.PDF, "Save an annotated copy…")
    OPEN_PDF_ELSEWHERE = MenuItem(Menu.OPEN, "Open in another application", starts_group=True)
    SHOW_PDF_FOLDER = MenuItem(Menu.OPEN, "Open the folder of the PDF")
    ATTACH_PDF = MenuItem(Menu.PDF, "Attach a PDF…", starts_group=True)
    FETCH_PDF = MenuItem(Menu.PDF, "Fetch the PDF", "Shift+P")
    FETCH_LIST_PDFS = MenuItem(Menu.PDF, "Fetch the PDFs of this list…")
    LOCATE_PDF = MenuItem(Menu.PDF, "Locate the missing PDF…")
    REMOVE_PDF = MenuItem(Menu.PDF, "Remove the PDF from the paper")
    MORE_LIKE_THESE = MenuItem(Menu.PAPER, "More like these", "Shift+M")
    TRASH = MenuItem(Menu.PAPER, "Move to the trash", "Shift+Del", starts_group=True)
    PUT_BACK = MenuItem(Menu.PAPER, "Restore from the trash")

    NEW_LIST = MenuItem(Menu.LIST, "New list…", "Ctrl+N")
    RENAME_LIST = MenuItem(Menu.LIST, "Rename list…", starts_group=True)
    DESCRIBE_LIST = MenuItem(Menu.LIST, "Describe list…", "D")
    NEW_LIST_INSIDE = MenuItem(Menu.NESTING, "New list inside…")
    MOVE_LIST = MenuItem(Menu.NESTING, "Move list into…")
    ADD_SECTIONS = MenuItem(Menu.SECTIONS, "Add sections…", icon="section", starts_group=True)
    NEW_SECTION = MenuItem(Menu.SECTIONS, "Start a section at this paper…", "Ctrl+Shift+N")
    EDIT_SECTION = MenuItem(Menu.SECTIONS, "Edit section…", starts_group=True)
    EXPORT_SECTION = MenuItem(Menu.SECTIONS, "Export section…")
    DELETE_SECTION = MenuItem(Menu.SECTIONS, "Delete section, keeping its papers")
    FOLD_SECTION = MenuItem(Menu.SECTIONS, "Fold or unfold section", "Z", starts_group=True)
    FOLD_ALL = MenuItem(Menu.SECTIONS, "Fold all sections", "[", icon="fold-all")
    UNFOLD_ALL = MenuItem(Menu.SECTIONS, "Unfold all sections", "]", icon="unfold-all")
    FILL_DATES = MenuItem(Menu.PLAN, "Fill in dates…")
    SET_PRESENTER = MenuItem(Menu.PLAN, "Set the presenter…", "Shift+S", starts_group=True)
    MARK_REQUIRED = MenuItem(Menu.PLAN, "Mark as required", "Q")
    MARK_OPTIONAL = MenuItem(Menu.PLAN, "Mark as optional", "Shift+Q")
    CLEAR_PRIORITY = MenuItem(Menu.PLAN, "Neither required nor optional")
    ADD_COLUMN = MenuItem(Menu.OWN_COLUMNS, "Add a column…")
    EDIT_COLUMN = MenuItem(Menu.OWN_COLUMNS, "Edit a column…")
    MOVE_COLUMN = MenuItem(Menu.OWN_COLUMNS, "Move a column…")
    DELETE_COLUMN = MenuItem(Menu.OWN_COLUMNS, "Delete a column…")
    FILL_CELLS = MenuItem(Menu.OWN_COLUMNS, "Fill in this paper’s cells", "I", starts_group=True)
    MOVE_TO_SECTION = MenuItem(Menu.ARRANGE, "Move to section", "M", icon="move")
    MOVE_UP = MenuItem(Menu.ARRANGE, "Move up", "Alt+Up Shift+K")
    MOVE_DOWN = MenuItem(Menu.ARRANGE, "Move down", "Alt+Down Shift+J")
    REMOVE_FROM_LIST = MenuItem(Menu.ARRANGE, "Remove from the list", starts_group=True)
    BROWSE_FOR_LIST = MenuItem(Menu.SUGGESTIONS, "Search for papers to add", starts_group=True)
    TRIAGE = MenuItem(Menu.LIST, "Triage…", "Ctrl+T", icon="triage")
    MORE_LIKE_LIST = MenuItem(Menu.SUGGESTIONS, "More like this list")
    NEW_FOR_LIST = MenuItem(Menu.SUGGESTIONS, "New for this list")
    SEND_LIST = MenuItem(Menu.LIST, "Send this list…", starts_group=True)
    LINK_FILE = MenuItem(Menu.LINKED_FILES, "Keep a file up to date, such as a .bib…")
    SHARE_LIST = MenuItem(Menu.LINKED_FILES, "Share this list for others to edit…", starts_group=True)
    REVIEW_SHARED = MenuItem(Menu.LINKED_FILES, "Review waiting changes…")
    SETTLE_CONFLICTS = MenuItem(Menu.LINKED_FILES, "Settle conflicts…")
    UNLINK_FILE = MenuItem(Menu.LINKED_FILES, "Unlink a file…", starts_group=True)
    DUPLICATE_LIST = MenuItem(Menu.LIST, "Duplicate list", starts_group=True)
    DELETE_LIST = MenuItem(Menu.LIST, "Delete list")

    IDENTIFY = MenuItem(Menu.LIBRARY, "Find titles and authors…", "Ctrl+Shift+I")
    IDENTIFY_FROM_FILE = MenuItem(Menu.LIBRARY, "Find titles and authors in a file…")
    COMPLETE = MenuItem(Menu.LIBRARY, "Find abstracts for titles and links")
    REVIEW_MATCHES = MenuItem(Menu.LIBRARY, "Review likely matches", "Ctrl+Shift+R", starts_group=True)
    REVIEW_CORRECTIONS = MenuItem(Menu.LIBRARY, "Review corrections")
    FIND_DUPLICATES = MenuItem(Menu.LIBRARY, "Find duplicates", "Ctrl+Shift+D")
    RENAME_TAG = MenuItem(Menu.TAGS, "Rename tag…", starts_group=True)
    MERGE_TAG = MenuItem(Menu.TAGS, "Merge tag into…")
    COLOUR_TAG = MenuItem(Menu.TAGS, "Change the tag’s colour…")
    DELETE_TAG = MenuItem(Menu.TAGS, "Delete tag")
    MOVE_TO_TAGS = MenuItem(Menu.TAGS, "Move keyword to Tags", starts_group=True)
    MOVE_TO_KEYWORDS = MenuItem(Menu.TAGS, "Move tag to Keywords")
    MOVE_MANY_TO_KEYWORDS = MenuItem(Menu.TAGS, "Move several tags to Keywords…")
    EMPTY_TRASH = MenuItem(Menu.LIBRARY, "Empty the trash…", starts_group=True)
    TIDY_PDFS = MenuItem(Menu.LIBRARY, "Tidy the folder of PDFs…")
    CHECK_LIBRARY = MenuItem(Menu.LIBRARY, "Check the library")

    MANUAL = MenuItem(Menu.HELP, "Manual", "Shift+F1")
    PALETTE = MenuItem(Menu.HELP, "Find a command…", "Ctrl+K Ctrl+Shift+P")
    SHORTCUTS = MenuItem(Menu.HELP, "Keyboard shortcuts", "? F1")
    ADD_LAUNCHER = MenuItem(Menu.HELP, "Add Longlist to the applications menu", starts_group=True)
    ABOUT = MenuItem(Menu.HELP, "About Longlist")

    def __init__(self, item: MenuItem) -> None:
        self.item = item
