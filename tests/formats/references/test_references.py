"""Formatted references: what each style prints, what it must never print, and which styles are refused."""

import pytest
from bs4 import BeautifulSoup

from longlist.formats.references.setting import check_style, set_references
from longlist.formats.references.writer import as_html
from longlist.formats.registry import ExportFormat
from longlist.formats.writing import write
from longlist.model.author import OTHERS, Author
from longlist.model.citation import Citation
from longlist.model.date import Date
from longlist.model.decision import Decision
from longlist.model.errors import InputError
from longlist.model.export import STYLES, Contents, ExportedPaper, ExportOptions, Section
from longlist.model.paper import Highlight, Paper
from longlist.model.work_type import WorkType
from longlist.text.dates import parse_date
from longlist.text.tree import Formula, Prose, Style

ADA, BEN = Author("Sample", "Ada"), Author("van Exampel", "Ben-Luc")
ARTICLE = Citation(
    "Does BERT grow on moss?",
    (ADA, BEN),
    date=Date(2031, 3),
    type=WorkType.ARTICLE_JOURNAL,
    container="Journal of Ferns",
    volume="5",
    issue="2",
    pages="1--12",
    doi="10.1234/moss.5",
)
NAMES = '<names variable="author"><name and="text" initialize-with=". "/></names>'
TITLE = '<text variable="title"/>'


def papers(*citations, **fields):
    return [Paper(id, f"key{id}", citation, **fields) for id, citation in enumerate(citations)]


def lines(style, *citations, **fields):
    return [reference.plain for reference in set_references(papers(*citations, **fields), style)]


def contents(*listed):
    return Contents("Moss", (Section("", tuple(map(ExportedPaper, listed))),))


def csl(inside, options=""):
    return f'<style xmlns="http://purl.org/net/xbiblio/csl" version="1.0" {options}>{inside}</style>'


def bibliography(layout):
    return f"<bibliography><layout>{layout}</layout></bibliography>"


@pytest.fixture
def own(tmp_path):
    def saved(text):
        (tmp_path / "own.csl").write_text(text, encoding="utf-8")
        return str(tmp_path / "own.csl")

    return saved


@pytest.mark.parametrize(
    ("style", "expected"),
    {
        "apa": "Sample, A., & van Exampel, B.-L. (2031). Does BERT grow on moss? Journal of Ferns, 5(2), "
        "1–12. https://doi.org/10.1234/moss.5",
        "ieee": "[1] A. Sample and B.-L. van Exampel, “Does BERT grow on moss?” Journal of Ferns, vol. 5, "
        "no. 2, pp. 1–12, Mar. 2031, doi: 10.1234/moss.5.",
        "acm": "[1] Ada Sample and Ben-Luc van Exampel. 2031. Does BERT grow on moss? Journal of Ferns 5, 2 "
        "(March 2031), 1–12. https://doi.org/10.1234/moss.5",
        "nature": "1. Sample, A. & van Exampel, B.-L. Does BERT grow on moss? Journal of Ferns 5, "
        "1–12 (2031).",
    }.items(),
)
def test_an_article_is_set_as_each_bundled_style_prescribes(style, expected):
    assert lines(style, ARTICLE) == [expected]


def test_italics_formulas_and_links_survive_and_other_text_stays_text():
    odd = ARTICLE.changed(title=r"On $\sqrt{n}$ in \emph{Bryum}...", container="<b>A & B</b>\ufdd0\x07")
    (reference,) = set_references(papers(odd), "apa")
    assert sum(isinstance(span, Formula) for span in reference.text) == 1
    assert Prose("Bryum", Style.ITALIC) in reference.text
    assert "Bryum... <b>A & B</b>, 5(2)" in reference.plain
    assert reference.text[-1].url == "https://doi.org/10.1234/moss.5"
    page = BeautifulSoup(as_html(contents(*papers(odd)), ExportOptions()), "lxml")
    assert page.b is None
    assert "text-indent:-" in page.p["style"]
    assert "Bryum" in [each.text for each in page("i")]
    (unsafe,) = set_references(papers(Citation("Moss", url="javascript:alert(1)")), "apa")
    assert not any(span.url for span in unsafe.text)


@pytest.mark.parametrize("style", STYLES)
def test_a_guess_is_marked_and_a_rejected_paper_is_in_no_proceedings(style):
    (guess,) = lines(style, Citation("Moss", venue="ToyConf", year=2031), title_is_guess=True, abstract="We.")
    assert guess.lower().count("title guessed from the abstract") == 1
    assert not any(map(str.isalpha, guess.partition("Moss")[0]))  # no author
    rejected = ARTICLE.changed(
        type=WorkType.PAPER_CONFERENCE,
        container="Proceedings of Toys",
        venue="Toy",
        decision=Decision.REJECTED,
    )
    assert "Proceedings" not in lines(style, rejected)[0]


def test_authors_are_sorted_without_accents_and_one_year_gets_letters():
    works = [("Zed", "Last"), ("Åberg", "Second"), ("Åberg", "First"), ("Brown", "Alone")]
    citations = [Citation(title, (Author(name, "Ada"),), year=2031) for name, title in works]
    assert lines("apa", *citations) == [
        "Åberg, A. (2031a). First.",
        "Åberg, A. (2031b). Second.",
        "Brown, A. (2031). Alone.",
        "Zed, A. (2031). Last.",
    ]
    for style, order in (("acm", [1, 2, 3, 0]), ("ieee", [0, 1, 2, 3])):
        numbered = [(each.label, each.paper) for each in set_references(papers(*citations), style)]
        assert numbered == [(f"[{number}]", id) for number, id in enumerate(order, 1)]


def test_editors_and_titles_stand_in_for_authors_only_once():
    book = Citation("Moss", year=2031, type=WorkType.BOOK, publisher="Fern Press")
    assert lines("apa", book) == ["Moss. (2031). Fern Press."]
    assert lines("apa", book.changed(editors=(ADA,))) == ["Sample, A. (Ed.). (2031). Moss. Fern Press."]
    paper = ARTICLE.changed(type=WorkType.PAPER_CONFERENCE, editors=(ADA,), publisher="Fern Press")
    assert "In A. Sample (Ed.), Journal of Ferns (Vol. 5, " in lines("apa", paper)[0]


@pytest.mark.parametrize(
    ("layout", "fields", "expected"),
    [
        (NAMES, {"authors": (ADA, OTHERS)}, "A. Sample et al."),
        (NAMES, {"authors": (Author("Li", "Ming-wei"), Author("The Moss Team", is_organisation=True))},
         "M.-W. Li and The Moss Team"),
        ('<text variable="title" text-case="title"/>', {"title": "the iPhone and k-means: a study of RNA"},
         "The iPhone and k-Means: A Study of RNA"),
        ('<text variable="title" text-case="sentence"/>', {"title": "Growing Moss With GPT-4"},
         "Growing moss with GPT-4"),
        ('<text variable="title" quotes="true" suffix="."/>', {"title": 'A "mossy" stone'},
         "“A ‘mossy’ stone.”"),
        ('<text variable="page"/>', {"pages": "1-12"}, "1–12"),
        ('<text variable="page"/>', {"pages": "101-108"}, "101–8"),
        ('<date variable="issued" form="text"/>', {"date": Date(2031, 7, 3, until=Date(2031, 7, 7))},
         "July 3–7, 2031"),
        ('<date variable="issued" form="text" date-parts="year"/>',
         {"date": Date(2031, 7, 3, until=Date(2031, 8, 7))}, "2031"),
    ],
)  # fmt: skip
def test_a_users_style_is_followed(own, layout, fields, expected):
    style = own(csl(bibliography(layout), 'page-range-format="minimal"'))
    assert lines(style, ARTICLE.changed(**fields)) == [expected]


def test_a_style_gives_its_title_and_may_point_to_a_bundled_one(own):
    link = '<link rel="independent-parent" href="http://www.zotero.org/styles/nature"/>'
    style = own(csl(f"<info><title>Moss Letters</title>{link}</info>"))
    assert check_style(style) == "Moss Letters"
    assert lines(style, ARTICLE)[0].startswith("1. Sample, A. & van Exampel")
    assert check_style("apa").startswith("APA")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not well-formed XML"),
        ("<html/>", "not a style in CSL"),
        (csl("<citation><layout/></citation>"), "no bibliography"),
        (csl('<info><link rel="independent-parent" href="http://example.org/ferns"/></info>'), "ferns.csl"),
        (csl(bibliography('<text macro="gone"/>')), "macro “gone”"),
        (csl('<macro name="a"><text macro="a"/></macro>' + bibliography('<text macro="a"/>')), "without end"),
        (csl(bibliography("<institution/>")), "<institution>"),
        (csl(bibliography('<text variable="title" font-style="wavy"/>')), "cannot set an ordinary"),
        (csl(bibliography('<date variable="issued" form="odd"/>')), "not valid CSL"),
    ],
)
def test_a_style_that_cannot_be_set_is_refused_with_the_cause(own, text, cause):
    with pytest.raises(InputError, match=f"own.csl.*{cause}"):
        set_references(papers(ARTICLE), own(text))


def test_a_missing_style_and_one_that_names_another_file_are_refused(own, tmp_path):
    with pytest.raises(InputError, match="no such file"):
        check_style("chicago")
    other = tmp_path / "other.txt"
    other.write_text("<unclosed", encoding="utf-8")  # reading it would give another refusal
    entity = f'<!DOCTYPE style [<!ENTITY e SYSTEM "{other.as_uri()}">]>'
    with pytest.raises(InputError, match="DOCTYPE"):
        check_style(own(entity + csl("<info><title>&e;</title></info>" + bibliography(TITLE))))


def test_a_record_that_the_style_fails_on_is_kept_and_reported(own):
    broken = '<choose><if type="thesis"><text variable="title" font-style="wavy"/></if></choose>'
    options = ExportOptions(style=own(csl(bibliography(broken + TITLE))))
    listed = papers(Citation("Odd", (ADA,), year=2031, type=WorkType.THESIS), ARTICLE)
    exported = write(contents(*listed), ExportFormat.REFERENCES, options)
    assert exported.text == "Ada Sample. Odd. 2031. [Not in this style]\n\nDoes BERT grow on moss?\n"
    assert ["key0" in problem.message for problem in exported.problems] == [True]


def test_abstracts_and_notes_follow_their_reference_only_when_asked(own):
    private = {"abstract": "We grow it.", "note": "Dubious.", "highlights": (Highlight("grow"),)}
    listed = contents(*papers(Citation("Moss", (ADA,), year=2031), **private))
    assert write(listed, ExportFormat.REFERENCES).text == "Sample, A. (2031). Moss.\n"
    assert "Dubious" not in as_html(listed, ExportFormat.REFERENCES.defaults)
    assert write(listed, ExportFormat.REFERENCES, ExportOptions()).text == (
        "Sample, A. (2031). Moss.\n    We grow it.\n\n    Note: Dubious.\n\n    > grow\n"
    )
    prying = own(csl(bibliography(TITLE + '<text variable="annote"/><text variable="note"/>')))
    assert lines(prying, Citation("Moss"), **private) == ["Moss"]


@pytest.mark.parametrize(
    ("date", "in_apa", "in_ieee"),
    [("in press", "(in press).", ", in press,"), ("2030/2031", "(2030–2031).", ", 2030–2031,")],
)
def test_a_date_in_words_or_a_range_of_years_is_printed_once(date, in_apa, in_ieee):
    talk = ARTICLE.changed(type=WorkType.PAPER_CONFERENCE, date=parse_date(date), volume="", issue="")
    assert in_apa in lines("apa", talk)[0]
    assert in_ieee in lines("ieee", talk)[0]
