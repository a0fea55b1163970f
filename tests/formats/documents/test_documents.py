"""Web pages, Word documents and workbooks. All the papers are invented."""

import io
import zipfile
from datetime import datetime
from html import escape

import docx
import openpyxl
import pytest
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from openpyxl.styles import Font

from longlist.formats.documents import converted, sheets
from longlist.formats.input.input_file import Notice
from longlist.formats.input.options import ReadOptions
from longlist.formats.reading import OFFERED_SUFFIXES, files_in, read_bytes, read_text
from longlist.formats.registry import ImportFormat
from longlist.model.copied_text import CopiedText
from longlist.model.record import Record

MOSS, FERN = "Counting Moss on Wet Roofs", "How Ferns Unroll at Night"
ALGA = "Learning from Pond Algae with Few Labels"
LINKS = {title: f"https://arxiv.org/abs/3101.0000{at}" for at, title in enumerate((MOSS, FERN, ALGA), 1)}
ABSTRACTS = [
    f"We count the $x_i$ of {plant} on a thousand roofs, and find *more* of it after rain. " * 4 + "It grows."
    for plant in ("moss", "ferns")
]
BIBTEX = "@article{moss_31,\n  title = {Counting Moss},\n  year = {2031}\n}"
PLANTS = [("Old", MOSS, LINKS[MOSS]), ("Old", FERN, LINKS[FERN]), ("New", ALGA, LINKS[ALGA])]


def records(items):
    return [item for item in items if isinstance(item, Record)]


def listed(items):
    return [(one.section, one.citation.title, one.citation.url) for one in records(items)]


def refusal(data, name):
    (problem,) = read_bytes(data, name)
    return problem.message


def link(title):
    return f'<a href="{LINKS[title]}">{title}</a>'


def page(body, title="Plants"):
    return f"<!DOCTYPE html><html><head><title>{title}</title><script>var a;</script></head><body>{body}"


def sections(item, around="{}"):
    old, new = (
        around.format("".join(item.format(link(one)) for one in some)) for some in ([MOSS, FERN], [ALGA])
    )
    return f"<h2>Old</h2>{old}<h2>New</h2>{new}"


MENU = '<nav><ul><li><a href="https://example.org/a">About the Lab and All Its People</a></ul></nav>'
PAGES = {
    "list": page(MENU + sections("<li>{}</li>", "<ul>{}</ul>")),
    "unclosed items": page(sections("<li><font>{}", "<ol>{}</ol>")),
    "paragraphs": page(sections("<p>\n{}\n</p>").replace(" on ", "\n on ")),
    "table": page(sections("<tr><td>{}<td>2031", "<table><tr><td>Title<td>Year{}</table>")),
    "no header": page(sections("<tr><td>{}<td>2031", "<table>{}</table>")),
    "pictures": page(sections("<tr><td><img src=a.png><td>{}", "<table>{}</table>")),
    "layout": page(f"<table><tr><td>Home<td>{sections('<li>{}', '<ul>{}</ul>')}</table>"),
    "bookmarks": "<!DOCTYPE NETSCAPE-Bookmark-file-1><H1>Plants</H1><DL><p>"
    + sections("<DT>{}\n", "<DL><p>{}</DL><p>").replace("<h2>", "<DT><h2>"),
    "relative links": page(sections("<li>{}", "<ul>{}</ul>").replace("https://arxiv.org", "")).replace(
        "<head>", '<head><base href="https://arxiv.org/list/">'
    ),
    "wrapped links": page(sections("<li>{}", "<ul>{}</ul>").replace('="', '="https://www.google.com/url?q=')),
}


@pytest.mark.parametrize("kind", PAGES)
def test_a_page_gives_its_papers_sections_and_links(kind):
    found = records(read_bytes(PAGES[kind].encode(), "saved.html"))
    assert listed(found) == PLANTS and found[0].lists == (("Plants",),)


@pytest.mark.parametrize("item", ['<a href="https://example.org/a">{}</a>', "<b>{}</b>", "{}"])
@pytest.mark.parametrize(
    "title",
    [
        "Why <s> and <table> Tokens Matter in Ponds",
        "Counting `Moss` in __init__ Files",
        "The [MASK] Token on (0, 1] with $a<b$ and $x_i$",
    ],
)
def test_the_text_of_a_page_is_not_read_as_markup(item, title):
    body = f"<h2>Old</h2><ul><li>{link(MOSS)}<li>{item.format(escape(title))}<li>{link(FERN)}</ul>"
    found = records(read_bytes(page(body).encode(), "a.html"))
    assert [one.citation.title for one in found] == [MOSS, title, FERN]
    bare = f"<ul><li>{MOSS}<li>{escape(title)}<li>{FERN}</ul>"
    assert [one.citation.title for one in records(read_text(bare, ""))] == [MOSS, title, FERN]


def test_thousands_of_unclosed_items_are_not_taken_for_nesting():
    items = "".join(f'<DT><A HREF="https://arxiv.org/abs/3101.{n:05}">{MOSS} {n}</A>\n' for n in range(300))
    assert len(records(read_bytes(page(f"<DL><p>{items}</DL>").encode(), "bookmarks.html"))) == 300


def test_a_page_of_abstracts_is_a_dump():
    body = "<h1>ICLR 2031 Papers</h1>" + "".join(f"<p>{text}</p>" for text in ABSTRACTS)
    found = records(read_bytes(page(body).encode("utf-16"), "dump.html"))
    assert [(one.abstract, one.citation.venue) for one in found] == [(text, "ICLR") for text in ABSTRACTS]


def test_copied_html_gives_a_list_its_links_and_headings():
    html = f'<meta charset="utf-8"><b style="font-weight:normal">{sections("<li>{}", "<ul>{}</ul>")}</b>'
    copied = CopiedText(f"Old\n{MOSS}\n{FERN}\nNew\n{ALGA}", html)
    assert listed(read_text(copied, "")) == PLANTS
    as_dump = ReadOptions(ImportFormat.DUMP)
    assert list(read_text(copied, "", as_dump)) == list(read_text(str(copied), "", as_dump))


@pytest.mark.parametrize(
    "text",
    [
        "\n\n".join(ABSTRACTS),
        BIBTEX,
        f"Title\tAbstract\n{MOSS}\t{ABSTRACTS[0]}",
        f"- [{MOSS}]({LINKS[MOSS]})",
    ],
)
def test_other_copied_text_is_read_as_it_is(text):
    assert list(read_text(CopiedText(text, PAGES["list"]), "")) == list(read_text(text, ""))


@pytest.mark.parametrize(
    "abstract",
    [
        "We count the moss on a thousand roofs, and find more of it after rain.",
        "我们研究苔藓在屋顶上的生长，并提出一种新的方法来计数。" * 9,
    ],
)
def test_a_copied_dump_stays_one_though_its_abstracts_are_short(abstract):
    text = "ICLR 2031 Papers" + "".join(f"\n\n{title}\n{abstract}" for title in LINKS)
    items = "".join(f"<li>{link(title)} {abstract}" for title in LINKS)
    copied = CopiedText(text, f"<h1>ICLR 2031 Papers</h1><ul>{items}</ul>")
    assert [one.abstract for one in records(read_text(copied, ""))] == [abstract] * 3


def test_copied_cells_keep_their_private_notes():
    text = "Title\tNotes\tTags" + "".join(f"\n{title}\tWeak\tplants" for title in LINKS)
    rows = "".join(f"<tr><td>{link(title)}<td>Weak<td>plants" for title in LINKS)
    copied = CopiedText(text, f"<table><tr><td>Title<td>Notes<td>Tags{rows}</table>")
    assert [(one.note, one.remark) for one in records(read_text(copied, ""))] == [("Weak", "")] * 3


def saved(document):
    data = io.BytesIO()
    document.save(data)
    return data.getvalue()


def element(xml):
    tag, rest = xml.split(">", 1)
    return parse_xml(f"{tag} {nsdecls('w', 'r')}>{rest}")


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def add_link(paragraph, title):
    target = paragraph.part.relate_to(LINKS[title], RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
    paragraph._p.append(
        element(f'<w:hyperlink r:id="{target}">{run(title[:7])}{run(title[7:])}</w:hyperlink>')
    )


def test_word_gives_headings_lists_tables_and_every_kind_of_link():
    document = docx.Document()
    document.add_heading("Plants", 0)
    document.add_heading("Old", 1)
    add_link(document.add_paragraph(style="List Number"), MOSS)
    document.add_paragraph("Start here.", style="List Bullet 2")
    paragraph = document.add_paragraph(style="List Number")._p
    mark = '<w:r><w:fldChar w:fldCharType="{}"/></w:r>'.format
    field = f'<w:r><w:instrText> HYPERLINK "{LINKS[FERN]}" </w:instrText></w:r>'
    paragraph.append(
        element(f"<w:ins>{mark('begin')}{field}{mark('separate')}{run(FERN)}{mark('end')}</w:ins>")
    )
    paragraph.append(element(f"<w:del>{run(' and by Day')}</w:del>"))
    document.add_paragraph("We read it in the first week.", style="List Continue")
    document.add_heading("New", 1)
    table = document.add_table(2, 2)
    table.cell(0, 0).text, table.cell(0, 1).text, table.cell(1, 1).text = "Title", "Year", "2031"
    add_link(table.cell(1, 0).paragraphs[0], ALGA)
    found = records(read_bytes(saved(document), "reading.docx"))
    assert listed(found) == PLANTS
    assert found[1].remark == "We read it in the first week."
    assert (found[0].lists, found[0].remark, found[2].citation.year) == ((("Plants",),), "Start here.", 2031)


def test_a_bibliography_in_a_content_control_is_read_with_its_italics():
    document = docx.Document()
    journal = "<w:r><w:rPr><w:i/></w:rPr><w:t>Journal of Toy Botany</w:t></w:r>"
    references = (
        f"<w:p>{run(f'Sample, I. (2031). {title}. ')}{journal}{run(', 4, 1–9.')}</w:p>" for title in LINKS
    )
    document.element.body.insert(
        0, element(f"<w:sdt><w:sdtContent>{''.join(references)}</w:sdtContent></w:sdt>")
    )
    found = [one.citation for one in records(read_bytes(saved(document), "survey.docx"))]
    assert [(one.title, one.year, one.authors[0].family) for one in found] == [
        (t, 2031, "Sample") for t in LINKS
    ]


@pytest.mark.parametrize(
    ("paragraphs", "text"),
    [
        (["ICLR 2031 Papers", *ABSTRACTS], "\n\n".join(["ICLR 2031 Papers", *ABSTRACTS])),
        ([MOSS, ABSTRACTS[0], "", FERN, ABSTRACTS[1]], f"{MOSS}\n{ABSTRACTS[0]}\n\n{FERN}\n{ABSTRACTS[1]}"),
        (BIBTEX.split("\n"), BIBTEX),
        (["TY  - JOUR", f"TI  - {MOSS}", "ER  - "], f"TY  - JOUR\nTI  - {MOSS}\nER  - "),
    ],
)
def test_another_format_in_a_word_file_is_read_as_that_format(paragraphs, text):
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    found, expected = records(read_bytes(saved(document), "a.docx")), records(read_text(text, "a.txt"))
    assert [(one.citation, one.abstract) for one in found] == [
        (one.citation, one.abstract) for one in expected
    ]


def workbook(**named):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in named.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cell in (cell for row in sheet.iter_rows() for cell in row if cell.value in LINKS):
            cell.hyperlink = LINKS[cell.value]
    return book


def test_sheets_are_sections_whatever_their_columns():
    book = workbook(
        Old=[["Our reading group"], [], [None, "Title", "Year"], [None, MOSS, 2031], [None, FERN, 2030.0]],
        Rota=[["Who", "When"], ["Ida", "Monday"]],
        New=[["Remark", "Title"], ["Hard", f'=HYPERLINK("{LINKS[ALGA]}","{ALGA}")']],
        Draft=[["Title"], ["A Secret Paper on Lichens"]],
    )
    book["Draft"].sheet_state = "hidden"
    items = list(read_bytes(saved(book), "Plants.xlsx"))
    assert listed(items) == PLANTS and items[0].lists == (("Plants",),)
    assert [(one.citation.year, one.note) for one in records(items)] == [
        (2031, ""),
        (2030, ""),
        (None, "Hard"),
    ]
    assert [("Draft" in one.message, "Rota" in one.message) for one in items if isinstance(one, Notice)] == [
        (True, False),
        (False, True),
    ]


@pytest.mark.parametrize("header", ["Remark", "Remarks"])
@pytest.mark.parametrize(("other", "remark", "note"), [("Section", "Weak", ""), ("Room", "", "Weak")])
def test_a_remark_is_private_unless_its_table_has_sections(header, other, remark, note):
    rows = [["Title", other, header], [MOSS, "Old", "Weak"]]
    files = {"a.csv": "\n".join(map(",".join, rows)).encode(), "a.xlsx": saved(workbook(A=rows, B=rows))}
    for name, data in files.items():
        assert {(one.remark, one.note) for one in records(read_bytes(data, name))} == {(remark, note)}


def test_merged_cells_and_bold_rows_are_sections():
    merged = workbook(A=[["Section", "Title"], ["Old", MOSS], [None, FERN], ["New", ALGA]])
    merged["A"].merge_cells("A2:A3")
    bold = workbook(A=[["Title", "Year"], ["Old"], [MOSS, 2031], [FERN], ["New"], [ALGA, 2031]])
    bold["A"]["A2"].font = bold["A"]["A5"].font = Font(bold=True)
    bare = workbook(Old=[[MOSS], [FERN]], New=[[ALGA]])
    for book in (merged, bold, bare):
        assert listed(read_bytes(saved(book), "a.xlsx")) == PLANTS


def test_dates_ids_and_a_caption_keep_their_meaning():
    rows = [
        ["A", datetime(2031, 2, 1), 3101.001, ABSTRACTS[0]],
        ["B", datetime(2031, 5, 1), 704.001, ABSTRACTS[1]],
    ]
    book = workbook(A=[["ICLR 2031 Papers"], ["Title", "Date", "arXiv", "Abstract"], *rows])
    book["A"]["B3"].number_format, book["A"]["B4"].number_format = "dd/mm/yyyy", "mmm-yy"
    found = records(read_bytes(saved(book), "a.xlsx"))
    assert [
        (one.citation.date.iso, one.citation.arxiv, one.citation.venue, one.line, one.lists) for one in found
    ] == [
        ("2031-02-01", "3101.00100", "ICLR", 3, ()),
        ("2031-05", "0704.0010", "ICLR", 4, ()),
    ]


def test_a_date_without_its_format_is_a_date_and_a_year_is_a_year():
    book = workbook(A=[["Title", "Date"], [MOSS, 47893], [FERN, 2031]])
    assert [one.citation.date.iso for one in read_bytes(saved(book), "a.xlsx")] == ["2031-02-14", "2031"]
    assert "no papers" in refusal(saved(workbook(A=[["Title"]])), "a.xlsx")


def with_part(data, name, change):
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as new:
        for part in old.namelist():
            new.writestr(part, change(old.read(part)) if part == name else old.read(part))
    return changed.getvalue()


def test_what_is_too_large_too_deep_or_damaged_is_refused(monkeypatch):
    word, excel = saved(docx.Document()), saved(workbook(A=[["Title"], [MOSS]]))
    large = with_part(word, "word/document.xml", lambda xml: xml + b" " * converted.TEXT_BYTES)
    assert "limit of 64 MiB" in refusal(large, "a.docx")
    nest = b"<a>" * 5000 + b"</a>" * 5000
    deep = with_part(word, "word/document.xml", lambda xml: xml.replace(b"<w:body>", b"<w:body>" + nest))
    assert "levels deep" in refusal(deep, "a.docx")
    deep = with_part(
        excel, "xl/worksheets/sheet1.xml", lambda xml: xml.replace(b"<sheetData>", nest + b"<sheetData>")
    )
    assert "levels deep" in refusal(deep, "a.xlsx")
    assert "levels deep" in refusal(page("<div>" * 100_000).encode(), "a.html")
    assert "longer than the limit" in refusal(page("a " * converted.PAGE_CHARACTERS).encode(), "a.html")
    assert "cut short" in refusal(word[:-100], "a.docx") and "cut short" in refusal(excel[:900], "a.xlsx")
    monkeypatch.setattr(sheets, "SHEET_CELLS", 3)
    assert "spans more than" in refusal(excel, "a.xlsx")


def test_documents_are_offered_but_not_taken_from_a_folder(tmp_path):
    for name in ("a.txt", "b.html", "c.docx", "d.xlsx"):
        (tmp_path / name).touch()
        assert name.endswith(OFFERED_SUFFIXES)
    assert files_in([tmp_path]) == [tmp_path / "a.txt"]


def test_a_bold_line_that_continues_the_headings_is_their_sibling():
    document = docx.Document()
    document.add_heading("Week 2", 1)
    for label, title in zip(("", "Week 3: Ferns", "Optional"), LINKS, strict=True):
        document.add_paragraph().add_run(label).bold = True
        add_link(document.add_paragraph(style="List Bullet"), title)
    found = records(read_bytes(saved(document), "a.docx"))
    assert [one.section for one in found] == ["Week 2", "Week 3: Ferns", "Week 3: Ferns › Optional"]


@pytest.mark.parametrize("header", ["Topic", "Category", "Section"])
def test_a_column_of_topics_makes_sections_in_a_sheet(header):
    rows = [[header, "Title", "Notes"], *([section, title, "Weak"] for section, title, _ in PLANTS)]
    found = records(read_bytes(saved(workbook(A=rows)), "a.xlsx"))
    assert listed(found) == PLANTS and {(one.note, one.remark) for one in found} == {("Weak", "")}


def test_the_topics_of_a_sheet_with_abstracts_make_no_list():
    book = workbook(A=[["Topic", "Title", "Abstract"], ["Old", MOSS, ABSTRACTS[0]]])
    (found,) = records(read_bytes(saved(book), "a.xlsx"))
    assert (found.section, found.lists, found.citation.others()) == ("", (), {"Topic": "Old"})


@pytest.mark.parametrize("first", ["Title", "Reading"])
@pytest.mark.parametrize(
    ("header", "remark", "note"), [("Notes", "", "Weak"), ("Comments", "", "Weak"), ("Why", "Weak", "")]
)
def test_notes_in_a_word_table_are_private(first, header, remark, note):
    document = docx.Document()
    table = document.add_table(4, 2)
    table.cell(0, 0).text, table.cell(0, 1).text = first, header
    for row, title in enumerate(LINKS, 1):
        add_link(table.cell(row, 0).paragraphs[0], title)
        table.cell(row, 1).text = "Weak"
    found = records(read_bytes(saved(document), "a.docx"))
    assert [(one.citation.title, one.remark, one.note) for one in found] == [
        (title, remark, note) for title in LINKS
    ]


@pytest.mark.parametrize("top", [[], [("Seminar readings", ""), ("Title", "Notes")]])
def test_only_the_header_of_a_word_table_says_which_column_is_private(top):
    rows = [*top, ("Differentially Private Counting of Moss", "ICML 2031"), (FERN, "ICML 2030")]
    document = docx.Document()
    table = document.add_table(len(rows), 2)
    for row, texts in zip(table.rows, rows, strict=True):
        row.cells[0].text, row.cells[1].text = texts
    found = records(read_bytes(saved(document), "a.docx"))
    assert [(one.citation.title, one.note) for one in found] == [
        (title, other if top else "") for title, other in rows[len(top) :]
    ]
