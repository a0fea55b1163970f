"""Invented abstracts on a few subjects, as many as a test needs."""

import random

SUBJECTS = {
    "moss": "moss spore damp cushion lichen bark shade carpet rhizoid peat bog frond",
    "tides": "tide estuary moon current harbour buoy surge sandbank ebb lagoon reef shore",
    "bells": "bell bronze clapper tower chime foundry peal rope octave steeple toll carillon",
    "looms": "loom warp weft shuttle thread linen spindle twill bobbin fleece dye tapestry",
    "kites": "kite string breeze spar tail reel gust sail glide bridle altitude tether",
}
# In phrases, for the tests that name topics.
FIELDS = {
    "coral reefs": "bleaching, sea temperature, reef fish, algae, lagoon, divers, polyps, tides",
    "steam engines": "boiler pressure, pistons, coal, valve gear, flywheel, locomotives, rivets, smoke",
    "sourdough bread": "wild yeast, flour, crumb, oven, hydration, crust, kneading, rye",
    "medieval manuscripts": "scribes, parchment, marginalia, iron ink, monasteries, binding, quills, gilt",
}
_FILLER = "study method result measure survey sample field record season effect model trial change pattern"


def abstract(subject, number):
    chance = random.Random(f"{subject}/{number}")
    own, filler = SUBJECTS[subject].split(), _FILLER.split()
    sentences = [
        "We {} the {} {} of {} and {}.".format(
            chance.choice(["describe", "compare", "report"]),
            *chance.sample(own, 2),
            *chance.sample(filler, 2),
        )
        for _ in range(5)
    ]
    return " ".join(sentences) + f" It is invented ({subject[0]}{number}x)."


def abstracts(each):
    """(subject, abstract) pairs, the subjects taking turns."""
    return [(subject, abstract(subject, number)) for number in range(each) for subject in SUBJECTS]


def field_abstracts(each, seed=0):
    """(field, abstract) pairs, `each` of every field, mixed."""
    chance = random.Random(seed)
    made = []
    for field, words in FIELDS.items():
        for number in range(each):
            a, b, c, d, e = chance.sample(words.split(", "), 5)
            text = (
                f"We study {field}. The {a} of {field} and the {b} are shown with the {c}. "
                f"We propose a novel method for {d} and for {e}, in survey{seed}x{len(made)}n{number}."
            )
            made.append((field, text))
    chance.shuffle(made)
    return made


def loose_abstracts(field, forms, count):
    """Abstracts that name their field in several ways, and in pairs share a side issue that is no topic."""
    made = []
    for number in range(count):
        chance = random.Random(f"{field}/{number}")
        a, b, c = chance.sample(FIELDS[field].split(", "), 3)
        aside = f"{field[:3]}{number // 2}a {field[:3]}{number // 2}b"
        form = forms[number % len(forms)]
        made.append(
            f"We study {form}. The {a} of {form} and the {b} are shown with {aside}. On {aside} and {c}."
        )
    return made


def fill(library, each=8):
    """Import them, and return each subject's ids."""
    from tests.invented import add

    papers = abstracts(each)
    ids = add(library, *(text for _, text in papers))
    return {
        name: [p for p, (subject, _) in zip(ids, papers, strict=True) if subject == name] for name in SUBJECTS
    }
