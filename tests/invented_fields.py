"""Invented abstracts on plainly different subjects, in any number."""

import random

FIELDS = {
    "coral reefs": "bleaching, sea temperature, reef fish, algae, lagoon, divers, polyps, tides",
    "steam engines": "boiler pressure, pistons, coal, valve gear, flywheel, locomotives, rivets, smoke",
    "sourdough bread": "wild yeast, flour, crumb, oven, hydration, crust, kneading, rye",
    "medieval manuscripts": "scribes, parchment, marginalia, iron ink, monasteries, binding, quills, gilt",
}


def abstracts(each, seed=0):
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
