"""Words that abstracts use whatever their subject."""

from longlist.discovery.words.terms import STOP_WORDS
from longlist.text.word_sets import word_set

_VERBS = """
achieve address aim allow analyse analyze apply argue assess base become build call capture compare conclude
conduct confirm consider consist contain contribute create define demonstrate derive describe determine
develop discuss employ enable enhance ensure establish evaluate examine exhibit exist explore extend
facilitate find focus follow give highlight identify illustrate improve include incorporate increase
indicate integrate introduce investigate involve lead leverage make mitigate motivate need observe obtain
occur offer outperform overcome perform pose present produce propose prove provide receive reduce refer
release rely remain report require rethink reveal revisit seek serve show showcase struggle suffer suggest
surpass tackle take underlie underscore unlock unveil use utilise utilize validate verify yield
"""

_OTHERS = """
able abstract additional additionally almost already always approach approaches around available background
best better beyond built capable challenge challenges challenging common commonly comprehensive conclusion
conclusions consequently consistently crucial current currently despite different directly effective
effectively effectiveness empirical empirically especially essential experiment experimental experiments
extensive extensively finally findings first five found four gave given good great greatly highly important
increasingly instead just key known largely led less like made mainly many meanwhile method methods more
named namely new notably novel now numerous often one ones others overall paper papers particular
particularly possible potential powerful previous previously primarily promising purpose rather recent
recently remarkable respectively result resulting results second several shown significant significantly
simple simply simultaneously specifically state-of-the-art studied studies study substantial substantially
superior taken technique techniques termed third three together two typically underlying unlike various
versus vs way ways well widely work works
"""


def _forms(verb: str) -> set[str]:
    """The verb's regular inflections, and a few non-words that do no harm."""
    stem = verb.removesuffix("e")
    if verb.endswith("y") and verb[-2] not in "aeiou":
        return {verb, f"{verb[:-1]}ies", f"{verb[:-1]}ied", f"{verb}ing"}
    return {verb, f"{verb}s", f"{stem}es", f"{stem}ed", f"{stem}ing"}


BOILERPLATE = STOP_WORDS.union(_OTHERS.split(), *map(_forms, _VERBS.split()))
"""No phrase holds one of these."""

VAGUE = word_set(
    """
    ability accuracy algorithm analysis application baseline benchmark capability case cause class code
    component cost data dataset deep design direct domain effect efficiency efficient end error example
    factor feature field form framework function gap general group high impact improvement information input
    insight issue large learning level limitation low mechanism model modeling module number outcome output
    performance perspective practice problem process property quality question range rate real-world research
    researcher role sample scenario set setting size small solution space step strategy strong structure
    system task term theory time tool training type understanding value year
    """
)
"""These say little alone, though they belong in longer phrases. They are in the singular."""
