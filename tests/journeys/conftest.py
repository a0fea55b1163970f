import pytest

from tests.invented import add, record

GARDEN = (
    ("Moss on Stones", "Moss grows on shaded stones. We count it in gardens.", "Ida Sample", "ToyConf", 2031),
    (
        "Ferns in Shade",
        "Ferns unroll in deep shade. Their spores travel far.",
        "Tom Exampel",
        "ToyConf",
        2030,
    ),
    ("Lichen Maps", "Lichen marks clean air. We map it on walls.", "Ida Sample", "MockMeet", 2031),
    ("Algae at Night", "Algae glow after dusk. Waves set them off.", "Uma Fiktiv", "MockMeet", 2029),
)


@pytest.fixture
def gardener(library, user):
    """Somebody at the window, with four invented papers."""
    add(
        library,
        *(record(title, text, [name], venue=venue, year=year) for title, text, name, venue, year in GARDEN),
    )
    user.until(lambda: len(user.titles) == len(GARDEN))
    return user
