"""For Preferences: the saved catalogues, the addresses of the services, and the offer to identify."""

from PySide6.QtWidgets import QListWidget, QWidget

from longlist.gui.features.identifying.offers import DECLINED, Offers
from longlist.gui.widgets.buttons import button
from longlist.gui.widgets.dialogs import ask
from longlist.gui.widgets.labels import OptionalLabel
from longlist.gui.widgets.layouts import row
from longlist.gui.widgets.preferences import address, explanation, forget_row, section
from longlist.library import Library
from longlist.library.identifying import cataloguing
from longlist.model.errors import LonglistError
from longlist.model.names import counted


def saved_catalogues(library: Library, offers: Offers) -> QWidget:
    shelf = cataloguing.Catalogues(library)
    labels = shelf.labels(mend=False)

    def remove() -> None:
        try:
            shelf.forget(labels[saved.currentRow()])
        except LonglistError as error:
            problem.setText(str(error))
            return
        del labels[saved.currentRow()]
        saved.takeItem(saved.currentRow())
        show()
        offers.survey()

    def confirm() -> None:
        detail = "Your papers keep their titles and authors. To use it again you have to download or open it."
        question = f"Remove the catalogue “{labels[saved.currentRow()]}”?"
        ask(saved.window(), question, detail, {"Remove": remove})

    def show() -> None:
        for widget in (saved, remover):
            widget.setHidden(not labels)
        none.setText("" if labels else "None is saved yet. Library › Find titles and authors gets one.")

    saved, remover = QListWidget(), button("Remove…", confirm)
    none, problem = OptionalLabel(""), OptionalLabel("error")
    saved.setAccessibleName("Saved catalogues")
    saved.addItems([f"{one} · {counted(one.count)} · saved {one.fetched}" for one in labels])
    saved.setMaximumHeight(10 * saved.fontMetrics().lineSpacing())
    saved.setCurrentRow(0)
    about = explanation(
        "A catalogue lists the titles and authors of one conference in one year. "
        "Papers that you import are looked up in those saved on this computer."
    )
    made = section("Saved catalogues", about, saved, none, row(remover, None), problem)
    show()
    return made


def dismissed_offer(library: Library, offers: Offers) -> QWidget:
    def forget() -> None:
        library.settings.set(DECLINED, {})
        offers.survey()

    count = len(library.settings.get(DECLINED))
    text = "Libraries where the offer to find titles and authors is hidden"
    return section("Reminder", forget_row(text, "Offer it again", count, forget))


def service_addresses(library: Library) -> QWidget:
    from longlist.library.importing import lookup

    names = {
        "ML Anthology catalogues": cataloguing.ANTHOLOGY_URL,
        "ACL Anthology catalogues": cataloguing.ACL_URL,
        "Paper Copilot catalogues": cataloguing.COPILOT_URL,
        "Paper Copilot catalogues of over 100 MB": cataloguing.COPILOT_LFS_URL,
        "arXiv search": lookup.ARXIV_URL,
        "DOI look-up": lookup.DOI_URL,
        "Crossref search": lookup.CROSSREF_URL,
    }
    about = explanation(
        "Longlist contacts these only when you ask it to, through your system’s proxy if there is one. "
        "Change an address to use a mirror."
    )
    fields = [address(name, library.settings, setting) for name, setting in names.items()]
    return section("Addresses", about, *fields)
