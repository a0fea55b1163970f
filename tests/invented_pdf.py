"""PDFs of invented papers, for tests."""

import io
import textwrap

from pypdf import PdfWriter
from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT = 612, 792
LEFT, TOP, LEADING = 72, 720, 14
"""Line N of a page, from 0, stands at (LEFT, TOP - N * LEADING). A second column starts in the middle."""


def pdf(*pages, password=None, draw=None):
    """A page is its text, or a pair of columns. `draw(canvas, page)` adds links, an outline and the like."""
    made = io.BytesIO()
    canvas = Canvas(made, (WIDTH, HEIGHT), encrypt=password, invariant=True)
    for number, page in enumerate(pages):
        if draw:
            draw(canvas, number)
        canvas.setFont("Helvetica", 10)
        for left, text in zip(
            (LEFT, WIDTH / 2 + 10), [page] if isinstance(page, str) else page, strict=False
        ):
            for row, line in enumerate(text.splitlines()):
                canvas.drawString(left, TOP - row * LEADING, line)
        canvas.showPage()
    canvas.save()
    return made.getvalue()


def paper(title, abstract, *pages, authors="Ida Sample, Tom Fern", foot=""):
    """A first page as a paper has it, and then the other pages."""

    def head(canvas, page):
        if page == 0:
            canvas.setFont("Helvetica-Bold", 16)
            for row, line in enumerate(textwrap.wrap(title, 60)):
                canvas.drawCentredString(WIDTH / 2, 765 - 19 * row, line)
            canvas.setFont("Helvetica", 8)
            canvas.drawString(LEFT, 40, foot)

    first = [authors, "", "Abstract", *textwrap.wrap(abstract, 90), "", "1 Introduction", "This is invented."]
    return pdf("\n".join(first), *pages, draw=head)


def changed(content, change):
    """The file after `change(writer)`, which is given pypdf's writer."""
    writer, made = PdfWriter(clone_from=io.BytesIO(content)), io.BytesIO()
    change(writer)
    writer.write(made)
    return made.getvalue()


def saved(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


def attach(library, paper_id, path, title=""):
    """Attaches a file to a paper without looking at what it says, and returns the attachment's id."""
    from longlist.library.pdfs import folder
    from longlist.library.searching import browsing
    from longlist.model.attachment import AttachedFile
    from longlist.pdf.reader import PdfReader
    from longlist.storage import attachments

    with PdfReader() as reader:
        checked = folder.checked(reader, path)
    stored = folder.copy_in(library, checked, browsing.paper(library, paper_id).citation, title)
    with library.store.write("Attach a PDF") as db:
        return attachments.add(
            db, paper_id, AttachedFile(stored, checked.pages, title=title, digest=checked.digest)
        )
