from longlist.library import browsing, embedding, importing, listing, meaning, searching, themes
from tests.invented import add
from tests.subjects import field_abstracts

TWINS = (
    "Comets shed dust near the sun, and the dust tails of comets bend in the solar wind.",
    "The solar wind bends the dust tails that comets shed as they pass near the sun every orbit.",
)


def test_an_empty_set_and_vanished_papers_have_no_themes(library):
    assert themes.theme_map(library, []).themes == ()
    assert themes.theme_map(library, [404]).themes == ()


def test_a_large_map_is_kept_until_its_papers_change_and_survives_damage(library):
    ids = add(library, *(text for _, text in field_abstracts(40)))
    first, stages = themes.theme_map(library, ids), []
    assert themes.theme_map(library, ids[::-1], lambda *step: stages.append(step)) == first
    assert not stages
    (saved,) = library.cache_folder.glob("themes/*")
    saved.write_bytes(saved.read_bytes()[:-20])
    assert themes.theme_map(library, ids) == first
    assert len(themes.theme_map(library, [*ids, *add(library, TWINS[0])]).papers) == 161


def test_the_model_is_used_once_it_has_read_every_paper(library, model_folder):
    ids = add(library, *(text for _, text in field_abstracts(4)))
    meaning.turn_on(library, model_folder)
    assert not themes.theme_map(library, ids).by_meaning
    embedding.embed_pending(library)
    found = themes.theme_map(library, ids)
    assert found.by_meaning
    assert [len(theme.papers) for theme in found.themes] == [4, 4, 4, 4]


def test_entries_that_say_the_same_are_paired_with_what_they_share(sample_library):
    others = list(searching.search(sample_library, "").ids)
    twins = add(sample_library, *TWINS)
    closest = themes.nearly_the_same(sample_library, [*others, *twins])[0]
    assert [closest.first, closest.second] == twins
    assert {"comets", "dust tails", "solar wind"} >= set(closest.phrases[:2]) != set()
    assert themes.nearly_the_same(sample_library, [others[0], twins[0]]) == []


def test_the_command_shows_what_a_list_covers_and_misses(library, cli):
    papers = field_abstracts(5)
    ids = add(library, *(text for _, text in papers))
    reefs = [paper for paper, (field, _) in zip(ids, papers, strict=True) if field == "coral reefs"]
    listing.create(library, "Sea", reefs[:3])
    shown = cli("themes", "--list", "Sea", "--json").json["themes"]
    assert (shown[0]["name"], sorted(shown[0]["listed"])) == ("Coral reefs", reefs[:3])
    assert [theme["listed"] for theme in shown[1:]] == [[], [], []]
    assert cli("themes", "reefs OR bread").out.count("\n") == 2
    assert cli("themes", "--list", "Absent").status == 1


def test_the_real_dumps_get_names_that_are_true_of_their_papers(library, real_data):
    importing.import_files(library, sorted((real_data / "dumps").glob("iclr-2025-?.txt")))
    found = themes.theme_map(library, searching.search(library, "").ids)
    named = [theme for theme in found.themes if not theme.is_rest]
    assert 5 <= len(named) <= 12
    assert sum(len(theme.papers) for theme in named) >= 23
    for theme in named:
        word = theme.phrases[0].split()[0].lower()
        using = [paper for paper in browsing.load(library, theme.papers) if word in paper.abstract.lower()]
        assert len(using) >= len(theme.papers) / 2, theme.name
