"""What reference managers, publishers and years of editing leave in a .bib file. All papers are invented."""

from pathlib import Path

import pytest

from longlist.formats.registry import ExportFormat
from longlist.library.exporting import exporter
from longlist.library.importing import importer
from longlist.library.searching import queries
from longlist.model.author import OTHERS, Author
from longlist.model.date import Date
from longlist.model.export import Selection
from longlist.model.paper import Paper
from longlist.model.work_type import WorkType
from longlist.text.markup import parse
from longlist.text.plain import to_plain
from tests.formats.invented import EVERYTHING, text_of, with_biber, with_bibtex
from tests.formats.reading_aids import notices, paper, papers, read, titles

CASES = Path(__file__).parent / "cases"
VOLUME = "@proceedings{v, title = {Toy Conf}, year = 2031}\n"


def case(name):
    return papers((CASES / name).read_bytes(), name)


def exported(library, name, format):
    importer.import_files(library, [CASES / name])
    ids = tuple(sorted(queries.search(library, "").ids))
    return exporter.as_text(library, Selection("All", ids=ids), format, EVERYTHING).text


def cited(fields, preamble=""):
    return paper(f"{preamble}\n@article{{k, {fields}}}", "refs.bib").citation


def test_a_chapter_a_page_a_newspaper_article_and_a_volume_all_arrive():
    assert [record.citation.type for record in case("other-entry-types.bib")] == [
        *(WorkType.CHAPTER, WorkType.WEBPAGE, WorkType.ARTICLE_NEWSPAPER, WorkType.BOOK)
    ]


@pytest.mark.parametrize(
    ("entry_type", "work_type"),
    [
        ("conference_proceedings", WorkType.PAPER_CONFERENCE),
        ("computer_program", WorkType.SOFTWARE),
        ("journal-article", WorkType.ARTICLE_JOURNAL),
        ("Book Section", WorkType.CHAPTER),
        ("working_paper", WorkType.REPORT),
        ("jurisdiction", WorkType.LEGAL_CASE),
        ("commentary", WorkType.DOCUMENT),
        ("generic", WorkType.DOCUMENT),
        ("customa", WorkType.DOCUMENT),
    ],
)
def test_an_entry_of_any_type_is_recognised_and_read(entry_type, work_type):
    assert paper(f"@{entry_type}{{k, title = {{Moss}}}}").citation.type is work_type


@pytest.mark.parametrize("head", ["@toy-entry\n  {", "A remark.@\n\nMaNuAl  (", "@ book {"])
def test_an_entry_is_found_wherever_bibtex_allows_a_space_in_its_head(head):
    text = f"@misc{{a, title = {{A}}}}\n{head}b,\n title = {{B}}{')' if '(' in head else '}'}"
    assert titles(papers(text)) == ["A", "B"]


@pytest.mark.parametrize(
    "fields", ["crossref = {V}", "booktitle = {Toy {C}onf}, year = 2031", "author = {Sample, Ida}"]
)
def test_a_volume_is_left_out_with_a_notice_when_the_file_has_a_paper_from_it(fields):
    text = VOLUME + f"@inproceedings{{a, title = {{A}}, {fields}}}"
    assert titles(papers(text)) == ["A"]
    assert [(line, "“v”" in message) for line, message in notices(text)] == [(1, True)]


@pytest.mark.parametrize(
    "text",
    [
        VOLUME + "@inproceedings{a, title = {A}, booktitle = {Toy Conf}, year = 2030}",
        VOLUME + "@article{a, title = {A}}",
        "@proceedings{v, title = {Toy Conf}, comment = {Mine}}\n@misc{a, title = {A}, crossref = {v}}",
        "@book{v, title = {Toy Conf}}\n@incollection{a, title = {A}, crossref = {v}}",
    ],
)
def test_any_other_volume_arrives(text):
    assert (titles(papers(text)), notices(text)) == (["Toy Conf", "A"], [])


def test_a_volume_that_is_left_out_is_not_counted_as_read(library, tmp_path):
    file = tmp_path / "refs.bib"
    file.write_text(VOLUME + "@inproceedings{a, title = {A}, crossref = {v}}", encoding="utf-8")
    assert importer.import_files(library, [file]).read == 1


def test_macros_do_not_become_words():
    first, second = (record.citation for record in case("macros.bib"))
    assert first.authors == (Author("van Exampel", "Ida"), Author("Golʹden", "Ada"))
    assert (first.container, first.date) == ("Toy Journal", Date(2031))
    assert (to_plain(second.title), second.container) == ("Ferns of Toyland", "Toy Letters")


def test_a_notes_link_and_citation_go_out_as_commands_and_compile(library, tmp_path):
    text = exported(library, "macros.bib", ExportFormat.BIBTEX)
    assert r"note = {See the page (\url{https://example.org/a}) and \cite{a}}," in text
    assert r"\cite{a}" in with_bibtex(tmp_path, text, preamble=r"\usepackage{url}")[0]


def test_the_same_note_compiles_with_biber(library, tmp_path):
    text = exported(library, "macros.bib", ExportFormat.BIBLATEX)
    assert r"\url{https://example.org/a}) and \cite{a}" in with_biber(tmp_path, text)[0]


@pytest.mark.parametrize(
    ("preamble", "source", "title"),
    [
        ("", r"{\noopsort{b}}Gol\cprime den {M}oss", "Golʹden Moss"),
        ("", r"Ry\'{cko} and \polhk{e} in \mbox{Moss}\kern-.1em wood", "Ryćko and ę in Mosswood"),
        ("", r"The \pkg{moss} package for \MF", "The moss package for METAFONT"),
        (r'@preamble{"\def\of#1#2{#2 of #1}"}', r"\of{Toyland}{Ferns}", "Ferns of Toyland"),
        (r'@preamble{"\newcommand{\m}[1][Moss]{#1!}" # "\let\n\m"}', r"\n{} \m[Fern]", "Moss! Fern!"),
        (r'@preamble{"\def\en #1\enden{[#1]}"}', r"Moos \en {Moss} grows \enden", "Moos [Moss grows]"),
        (r'@preamble{"\ifx\undefined\toy \def\toy{Toy}\fi"}', r"\toy{}land", "Toyland"),
        (r'@preamble{"\providecommand{\url}[1]{no link}"}', r"At \url{https://a.org}", "At https://a.org"),
    ],
)
def test_a_macro_stands_for_its_text(preamble, source, title):
    assert to_plain(cited(f"title = {{{source}}}", preamble).title) == title


def test_an_imported_field_with_rare_accents_and_private_macros_compiles_with_biber(tmp_path):
    citation = cited(r"title = {Moss}, note = {\`A para\^{\i}tre, by \=Pot in \Toy{} type}")
    text = text_of(ExportFormat.BIBLATEX, Paper(1, "k", citation))
    assert paper(text).citation.citation_note == "À paraître, by P̄ot in Toy type"
    assert "paraître" in with_biber(tmp_path, text)[0]


def test_a_macro_that_calls_itself_is_reported_and_its_entry_arrives():
    records, problems = read('@preamble{"\\def\\x{a\\x}"}\n@misc{k, title = {Moss \\x}}', "refs.bib")
    assert (len(records), [(line, "without end" in message) for line, message in problems]) == (
        1,
        [(2, True)],
    )


@pytest.mark.parametrize(
    ("source", "second"),
    [
        ("family=Exampel, given=Ida, prefix=van der, useprefix=true", Author("van der Exampel", "Ida")),
        (r"given = {Zo\"{e}}, given-i = Z, family = Moth, suffix = Jr.", Author("Moth", "Zoë", "Jr.")),
        ("family={Moss and Fern Lab}", Author("Moss and Fern Lab", is_organisation=True)),
        ("et al.", OTHERS),
    ],
)
def test_labels_and_et_al_do_not_become_names(source, second):
    citation = cited(f"author = {{family=Sample, given=Tom and {source}}}")
    assert citation.authors == (Author("Sample", "Tom"), second)


def test_html_becomes_markup():
    (record,) = case("html-in-fields.bib")
    assert record.citation.container == "Moss & Fern"
    assert parse(record.citation.title) == parse(
        r"Growth of \emph{Bryum toyi} under CO\textsubscript{2} & Light"
    )


@pytest.mark.parametrize(
    ("format", "parts"),
    [
        (ExportFormat.BIBTEX, (r"\emph{Bryum toyi}", r"\textsubscript{2}", r"{Moss \& Fern}")),
        (ExportFormat.BIBLATEX, (r"\emph{Bryum toyi}", r"\textsubscript{2}", r"{Moss \& Fern}")),
        (ExportFormat.RIS, ("<i>Bryum toyi</i> under CO<sub>2</sub>", "Moss & Fern")),
        (ExportFormat.CSL_JSON, ("<i>Bryum toyi</i> under CO<sub>2</sub>", "Moss & Fern")),
        (ExportFormat.MARKDOWN, ("*Bryum toyi* under CO<sub>2</sub>", "Moss & Fern")),
    ],
)
def test_html_goes_out_in_each_formats_own_markup(library, format, parts):
    text = exported(library, "html-in-fields.bib", format)
    assert [part for part in parts if part not in text] == []


@pytest.mark.parametrize(
    "source",
    [
        r"{\textless}i{\textgreater}{Bryum}{\textless}/i{\textgreater} \&amp; Co",
        r"$\less$i$\greater$Bryum$\less$/i$\greater$ {\&}amp$\mathsemicolon$ Co",
        r"{<em>Bryum</em> {\&}{\#}38; Co}",
        r"\&lt;i\&gt;Bryum\&lt;/i\&gt; \& Co",
    ],
)
def test_html_is_found_however_a_program_has_escaped_it(source):
    assert parse(cited(f"title = {{{source}}}").title) == parse(r"\emph{Bryum} & Co")


@pytest.mark.parametrize("title", ["<think> tokens", "When a < b and c > d", "R&D; a survey"])
def test_what_only_looks_like_html_stays(title):
    assert to_plain(cited(f"title = {{{title}}}").title) == title


@pytest.mark.parametrize("format", [ExportFormat.BIBTEX, ExportFormat.BIBLATEX])
def test_books_that_differ_in_their_subtitles_stay_apart(library, format):
    found = [record.citation for record in papers(exported(library, "subtitle.bib", format))]
    assert [(citation.full_title, citation.date) for citation in found] == [
        ("Moss: A Field Guide", Date(2031, 5, 4)),
        ("Moss: A Laboratory Manual", Date(2031, 9)),
    ]


def test_an_untitled_entry_is_shown_as_a_reference_and_exported_without_a_title(library):
    first, second = papers(exported(library, "no-title.bib", ExportFormat.BIBTEX))
    assert (first.citation.title, first.citation.citation_note, second.citation.year) == ("", "", 1485)
    assert "Sample and Moth, Toy Rev. Lett. 12, 345" in exported(
        library, "no-title.bib", ExportFormat.MARKDOWN
    )


@pytest.mark.parametrize(
    "month",
    [
        *("oct", "OCT", "October", "10", "{10}", "{oct}", '"Oct."', "{{OCT}}", "{Oktober}", "{octubre}"),
        *(
            "{10月}",
            "{X}",
            "{октябрь}",
            "{Oct-Dec}",
            'oct # "--" # nov',
            'oct # "/" # nov',
            "{10-11}",
            "{Oct 2031}",
        ),
        *(
            '"4~" # oct',
            'oct # "~4--6"',
            "{OCT 4}",
            "{04 Oct}",
            "{Oct. 30--Nov. 2}",
            "{2031-10-04}",
            "{#oct#}",
        ),
    ],
)
def test_a_month_is_read_however_it_is_spelled_and_comes_back(month):
    citation = cited(f"title = {{Moss}}, year = 2031, month = {month}")
    assert (citation.year, citation.date.month) == (2031, 10)
    for format in (ExportFormat.BIBTEX, ExportFormat.BIBLATEX):
        assert paper(text_of(format, Paper(1, "k", citation))).citation.date == citation.date
