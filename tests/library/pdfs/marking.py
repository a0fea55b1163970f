"""An invented paper with a PDF, and annotations on the lines of its pages."""

from dataclasses import replace

from longlist.model.attachment import INKS, Annotation, AttachedFile, position_of
from longlist.model.pdf import Box
from longlist.storage import attachments
from tests import invented_pdf
from tests.invented import add, record
from tests.invented_pdf import LEADING, LEFT, TOP

PAGE = "Moss grows on the north side\nof stones in the shade,\nand ferns next to it,\nor so we say."
LINES = [Box(LEFT, TOP - row * LEADING - 3, LEFT + 130, TOP - row * LEADING + 9) for row in range(4)]


def paper_with_pdf(library, folder, content=None):
    """The ids of the paper and of its file, which is a copy of paper.pdf in the folder."""
    (paper,) = add(library, record("Counting Moss", "We count moss.", ["Ida Sample"], year=2031))
    path = invented_pdf.saved(folder / "paper.pdf", content or invented_pdf.pdf(PAGE, PAGE))
    return paper, invented_pdf.attach(library, paper, path)


def paper_with_files(library, title="Counting Moss", files=("",)):
    """The ids of the paper and of files with these titles. Quicker, since the files are only named."""
    (paper,) = add(library, record(title, f"On {title}.", ["Ida Sample"], year=2031))
    with library.store.write("Attach a PDF") as db:
        named = (AttachedFile(f"files/{title} {n}.pdf", 12, title=name) for n, name in enumerate(files))
        return paper, *[attachments.add(db, paper, file) for file in named]


def marked(*rows, page=0, **fields):
    position = position_of(page, [LINES[row] for row in rows])
    plain = Annotation(page=page, colour=INKS["yellow"], position=position, offset=30 * min(rows, default=0))
    return replace(plain, **fields)
