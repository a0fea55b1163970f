"""The window of the manual: contents or search results beside a page. It loads only what was shipped."""

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, QUrl
from PySide6.QtGui import QFontDatabase, QHelpEvent, QImage, QKeySequence, QShortcut, QTextDocument
from PySide6.QtWidgets import (
    QFrame,
    QLineEdit,
    QSplitter,
    QTextBrowser,
    QTextEdit,
    QToolTip,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from longlist.gui.features.help import manual_pages
from longlist.gui.features.help.manual_pages import PAGES, SCHEME, Section
from longlist.gui.widgets.buttons import button, open_link
from longlist.gui.widgets.dialogs import Dialog
from longlist.gui.widgets.labels import OptionalLabel, tooltip
from longlist.gui.widgets.layouts import column, framed, row, styled
from longlist.gui.widgets.theme import Theme
from longlist.model.names import counted
from longlist.system import paths

_URL = Qt.ItemDataRole.UserRole


class Manual(Dialog):
    """It stays open beside the main window."""

    def __init__(self, parent: QWidget, theme: Theme) -> None:
        super().__init__(parent, "Longlist manual")
        self.view = ManualView(theme)
        self.search = QLineEdit(placeholderText="Search the manual", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the manual")
        self.found = OptionalLabel("muted")
        self.contents = styled(QTreeWidget(), "choices")
        self.contents.setHeaderHidden(True)
        self.contents.setAccessibleName("Contents")
        back, forward = button("Back", self.view.backward), button("Forward", self.view.forward)
        for made, available in ((back, self.view.backwardAvailable), (forward, self.view.forwardAvailable)):
            made.setEnabled(False)
            available.connect(made.setEnabled)
        side = column(row(back, forward), self.search, self.found, self.contents, margins=(10, 10, 10, 0))
        panes = QSplitter(childrenCollapsible=False, handleWidth=1)
        panes.addWidget(framed(side, "side"))
        panes.addWidget(self.view)
        panes.setStretchFactor(1, 1)
        self.setLayout(column(panes))
        line = self.fontMetrics().height()
        self.fit_on_screen(line * 66, line * 44)
        panes.setSizes([self.width() * share // 100 for share in (28, 72)])

        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)
        QShortcut(QKeySequence.StandardKey.Back, self, self.view.backward)
        QShortcut(QKeySequence.StandardKey.Forward, self, self.view.forward)
        QShortcut(QKeySequence.StandardKey.Close, self, self.close)
        self.search.textChanged.connect(self._list)
        self.search.returnPressed.connect(self._next_result)
        self.contents.currentItemChanged.connect(self._choose)
        self.contents.itemClicked.connect(self._choose)
        self.view.sourceChanged.connect(self._follow)
        self._list("")
        self.view.go(QUrl(f"{SCHEME}:{PAGES[0]}"))
        self.search.setFocus()

    def _list(self, query: str) -> None:
        self._items: dict[str, QTreeWidgetItem] = {}
        self.contents.clear()
        self.contents.setRootIsDecorated(not query.strip())
        self.view.mark(query.split())
        if query.strip():
            results = manual_pages.search(query)
            self.found.setText(f"Found in {counted(len(results), 'section')}" if results else "Nothing found")
            for section in results:
                page = manual_pages.read(section.page).sections[0]
                text = section.title if section is page else f"{section.title} – {page.title}"
                self._add(self.contents, section, text)
            return
        self.found.setText("")
        for name in PAGES:
            page, *sections = manual_pages.read(name).sections
            parent = self._add(self.contents, page, page.title)
            for section in sections:
                self._add(parent, section, section.title)
        self._follow(self.view.source())

    def _add(self, parent: QTreeWidget | QTreeWidgetItem, section: Section, text: str) -> QTreeWidgetItem:
        item = self._items[section.url] = QTreeWidgetItem(parent, [text])
        item.setData(0, _URL, section.url)
        item.setToolTip(0, tooltip(text))
        return item

    def _choose(self, item: QTreeWidgetItem | None) -> None:
        if item:
            self.view.go(QUrl(item.data(0, _URL)))

    def _next_result(self) -> None:
        if self.search.text().strip() and (results := list(self._items.values())):
            following = (self.contents.currentIndex().row() + 1) % len(results)
            self.contents.setCurrentItem(results[following])

    def _follow(self, url: QUrl) -> None:
        """The contents show where the reader is."""
        if item := self._items.get(url.toString()):
            item.setExpanded(True)
            with QSignalBlocker(self.contents):
                self.contents.setCurrentItem(item)


class ManualView(QTextBrowser):
    def __init__(self, theme: Theme) -> None:
        super().__init__(openLinks=False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self._theme = theme
        self._words: list[str] = []
        self.setAccessibleName("Page of the manual")
        self.setProperty("role", "prose")
        self.document().setDocumentMargin(22)
        self.anchorClicked.connect(self.go)
        self.sourceChanged.connect(lambda: self.mark(self._words))
        theme.changed.connect(self._restyle)
        self._restyle()

    def go(self, url: QUrl) -> None:
        if url.scheme() != SCHEME:
            open_link(url.toString(QUrl.ComponentFormattingOption.FullyEncoded))
            return
        if url != self.source():
            self.setSource(url, QTextDocument.ResourceType.HtmlResource)
        if url.fragment():
            self.scrollToAnchor(url.fragment())
        else:
            self.verticalScrollBar().setValue(0)

    def mark(self, words: list[str]) -> None:
        self._words, marks = words, []
        for word in words:
            cursor = self.document().find(word)
            while not cursor.isNull():
                mark = QTextEdit.ExtraSelection()
                mark.cursor = cursor
                mark.format.setBackground(self._theme.colour("hit"))
                mark.format.setForeground(self._theme.colour("text"))
                marks.append(mark)
                cursor = self.document().find(word, cursor)
        self.setExtraSelections(marks)

    def loadResource(self, kind: int, name: QUrl | str) -> str | QImage:
        url = QUrl(name)
        if kind == QTextDocument.ResourceType.ImageResource.value:
            return self._fitted(QImage(paths.shipped(f"docs/images/{url.fileName()}")))
        html = manual_pages.read(url.path()).html if url.path() in PAGES else ""
        return html.replace("<p><img", '<p style="line-height: 100%"><img')

    def _fitted(self, picture: QImage) -> QImage:
        """Qt would shrink it without smoothing."""
        room = self.viewport().width() - 2 * self.document().documentMargin()
        width = round(room * self.devicePixelRatioF())
        if not 0 < width < picture.width():
            return picture
        picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(self.devicePixelRatioF())
        return picture

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (url := self.anchorAt(event.pos())).startswith("http"):
            QToolTip.showText(event.globalPos(), tooltip(f"Opens {url} in your browser"), self)
            return True
        return super().viewportEvent(event)

    def _restyle(self) -> None:
        link, border, sunken = (self._theme.colour(name).name() for name in ("link", "border", "sunken"))
        fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        self.document().setDefaultStyleSheet(f"""
            a {{ color: {link}; }}
            p, li {{ line-height: 125%; }}
            h1 {{ font-size: x-large; }}
            h2 {{ font-size: large; margin-top: 22px; }}
            h3 {{ font-size: medium; }}
            code {{ font-family: "{fixed}"; background-color: {sunken}; }}
            pre {{ white-space: pre-wrap; background-color: {sunken}; }}
            img {{ max-width: 100%; }}
            table {{ border-collapse: collapse; margin-top: 6px; margin-bottom: 6px; }}
            td, th {{ border: 1px solid {border}; padding: 5px 8px; text-align: left; }}
            th {{ background-color: {sunken}; }}
        """)
        if not self.source().isEmpty():
            self.reload()
