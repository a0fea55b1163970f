"""For Preferences: the sites from which a PDF is fetched by its paper's id."""

from PySide6.QtWidgets import QWidget

from longlist.gui.widgets.preferences import address, explanation, section
from longlist.library.pdfs import addresses
from longlist.system.settings import Settings


def pdf_addresses(settings: Settings) -> QWidget:
    names = {
        "arXiv PDFs": addresses.ARXIV_PDF_URL,
        "OpenReview PDFs": addresses.OPENREVIEW_PDF_URL,
        "ACL Anthology PDFs": addresses.ACL_PDF_URL,
        "PMLR’s newer PDFs": addresses.PMLR_PDF_URL,
    }
    about = explanation("These are asked when you fetch the PDF of a paper that has no PDF link.")
    return section("PDFs", about, *(address(name, settings, setting) for name, setting in names.items()))
