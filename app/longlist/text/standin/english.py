"""The little English grammar that stand-in titles need: word classes and verb forms."""

import re
from functools import lru_cache

from longlist.text.word_sets import word_set

ARTICLES = word_set("a an the")
DETERMINERS = ARTICLES | word_set(
    "its their each every any all both some several many multiple various other such these those this no only"
)
PREPOSITIONS = word_set(
    """about above across after against along alongside among amongst around as at before behind below between
    beyond by despite during for from in inside into like of on onto over per than through throughout to
    toward towards under unlike upon using versus via with within without"""
)
SUBORDINATORS = word_set(
    """although because if once since so that thereby though thus unless until when whenever where whereas
    whereby wherein which while whilst who whose"""
)
CONNECTORS = word_set("that which to for of")  # between a noun and what is said about it
DESIGNED = word_set("designed tailored aimed aiming developed built intended capable")
QUESTION_WORDS = word_set("how what whether why when which where")
MODALS = word_set("can cannot could may might must should will would")
AUXILIARIES = MODALS | word_set("is are was were do does did has have had")
FIRST_PERSON = word_set("we our ours ours's us my")
# These point to an earlier sentence, which a title does not have.
BACK_REFERENCES = word_set(
    """this these those aforementioned above above-mentioned considered latter former them proposed resulting
    itself"""
)
FUNCTION_WORDS = (
    DETERMINERS
    | PREPOSITIONS
    | SUBORDINATORS
    | QUESTION_WORDS
    | AUXILIARIES
    | FIRST_PERSON
    | word_set(
        """and or but nor yet not be been being it they there also even just more most less very well then
        rather instead either neither first further still often always together due up out especially hence
        however namely therefore i.e. e.g. vs. one two three four five much few same here now"""
    )
)

# Even a claim loses nothing without HYPE. The rest of PRAISE can be its very point.
HYPE = word_set(
    """novel innovative groundbreaking ground-breaking pioneering cutting-edge powerful remarkable impressive
    unprecedented revolutionary brand-new first-ever intriguing simple-yet-effective"""
)
PRAISE = HYPE | word_set(
    """new state-of-the-art effective simple straightforward elegant comprehensive versatile unique promising
    superior sophisticated advanced principled rigorous thorough extensive in-depth surprising interesting
    intuitive strong crucial important significant well-designed challenging dedicated generic crafted
    holistic systematic fresh"""
)
EMPTY_ADVERBS = word_set(
    """effectively significantly seamlessly substantially dramatically drastically greatly remarkably
    surprisingly meticulously carefully specifically successfully notably considerably innovatively
    comprehensively thoroughly rigorously systematically actually indeed essentially strategically
    fundamentally markedly especially particularly explicitly consistently"""
)
# Nouns that could head the description of any paper.
KINDS_OF_WORK = word_set(
    """approach method framework technique strategy paradigm solution scheme methodology pipeline algorithm
    model system mechanism procedure way tool architecture module formulation design recipe"""
)
# Words that say nothing about a paper's topic.
VAGUE = (
    KINDS_OF_WORK
    | PRAISE
    | word_set(
        """paper work study analysis result problem issue challenge limitation gap task performance existing
        current previous prior recent key main different general unified efficient based experiment baseline
        component stage step setting property insight perspective question propose proposed introduce show
        use used address achieve improve enhance leverage enable designed outperform demonstrate better high
        large range wide number set family class variety aim goal process ability capability
        potential application advantage strength benefit theoretical empirical effectiveness consist
        overcome tackle utilize employ provide approaches strategies studies abilities capabilities
        properties contribution drawback shortcoming relationship connection concept idea notion aspect
        factor finding experimental manner fashion theoretically empirically directly efficiently
        various specific limit lack direction opposite common certain observation phenomenon innovation
        attempt initial effort alternative evidence version latest inspiration"""
    )
)
# After these, "for" and "to" bring in no purpose: "the need for".
TAKE_FOR = word_set("""
    need needs account accounts accounting allow allows allowing search searches compensate compensates
    suitable responsible requirement demand way calls allowed crucial essential except
""")

# Verbs that are seldom nouns, so that meeting one is evidence of a clause.
CLEAR_VERBS = word_set(
    """accelerate accommodate achieve acquire adapt add address adjust adopt affect aggregate align
    alleviate allocate allow alter amplify analyse analyze annotate appear apply arise ascertain assess
    assign assist attain attend augment automate avoid become behave boost bring broaden build bypass
    calibrate capture categorize characterise characterize choose circumvent clarify classify collect
    combine compare compose compress comprise compute connect consider consist consolidate constrain
    construct contain contribute converge convert correlate create customize deal decide decode decompose
    decouple defend defer define degrade deliver denoise depend derive describe detect determine develop
    diagnose differ discard discover disentangle distill distinguish distribute diversify elicit eliminate
    elucidate embed emerge emphasize employ empower emulate enable encode encompass encourage endow enforce
    enhance enjoy enrich ensure equip erase establish evaluate evolve examine exceed excel exhibit exist
    expand explain exploit explore expose extend extract facilitate fail fill find fine-tune finetune
    follow formalize formulate foster fuse generalise generalize generate get give grow guide handle
    harness help hinder hurt identify imitate implement imply impose improve incentivize incorporate induce
    infer inhibit initialize inject insert instantiate integrate interact interleave interpolate interpret
    introduce investigate involve isolate keep lack lead learn let leverage lie lift localize maintain make
    manipulate maximise maximize merge mimic minimise minimize mitigate modernize modify modulate navigate
    normalize obtain occur offer operate optimise optimize orchestrate outperform overcome parameterize
    perceive perform personalize perturb populate possess predict preserve pretrain prevent prioritize
    produce promote propagate protect prove provide prune quantify quantize raise recognize reconcile
    reconstruct recover rectify redefine redistribute reduce refine reformulate reframe regularize regulate
    reinforce rely remain remove replace represent repurpose require reshape resolve restore retain rethink
    retrieve reveal revisit revolutionize reweight rewrite safeguard satisfy seek select serve simplify
    simulate solve sparsify specialize stabilize steer streamline strengthen suffer suffice supervise
    suppress surpass synchronize synthesize tackle take teach tend tokenize train transform translate treat
    uncover understand unify unlearn unlock unveil utilise utilize validate verify visualize weaken yield
    amortize animate anticipate assemble compensate conceal condense customise deepen delete demystify
    deploy devise diminish disrupt dissect distort divide enlarge enumerate evade expedite extrapolate
    foresee govern hallucinate harmonize hide illuminate impute intervene invert locate memorize migrate
    motivate narrate neutralize penalize permit persist prescribe recalibrate recommend
    recycle redesign reimagine reinterpret relate relax relight remember reorder reparameterize replicate
    reproduce resist revise revive scrutinize sharpen shorten shrink standardize stimulate stylize
    suggest tame tighten transcend traverse unfold unravel cultivate attenuate realize withstand"""
)
# The others are often nouns too.
VERBS = CLEAR_VERBS | word_set(
    """advance aim answer approximate attack balance benchmark benefit bound matter slow bridge cast cause
    change close compete control correct cover decrease design drive edit estimate filter fit
    focus forecast guarantee hold increase influence limit link lower map match measure model monitor need
    plan play pose probe process rank reach reason recast render repair result reuse review run sample scale
    search segment speed struggle study summarise summarize support survey target test trace track transfer
    tune turn update use work escape harvest master mine split"""
)
_DOUBLE_LAST_LETTER = word_set(
    "control embed fit get let map infer occur plan run transfer excel permit split"
)  # "mapping"


def _third_person(verb: str) -> str:
    if verb.endswith(("s", "sh", "ch", "x")):
        return verb + "es"
    return verb[:-1] + "ies" if re.search("[^aeiou]y$", verb) else verb + "s"


def _gerund(verb: str) -> str:
    if verb in _DOUBLE_LAST_LETTER:
        return verb + verb[-1] + "ing"
    if verb.endswith("ie"):
        return verb[:-2] + "ying"
    if verb.endswith("ic"):
        return verb + "king"
    return verb.removesuffix("e") + "ing"


def _past(verb: str) -> str:
    if re.search("[^aeiou]y$", verb):
        return verb[:-1] + "ied"
    return _gerund(verb).removesuffix("ing") + "ed"


# From a form to its verb: "detects", "detected" and "detecting" each give "detect".
THIRD_PERSON = {_third_person(verb): verb for verb in VERBS}
PAST = {_past(verb): verb for verb in VERBS}
GERUNDS = {_gerund(verb): verb for verb in VERBS}
BASE_FORM = {verb: verb for verb in VERBS} | THIRD_PERSON | PAST | GERUNDS
GERUND_OF = {form: _gerund(verb) for form, verb in BASE_FORM.items()}
# The words that are surely the verb of a clause: "is", "detect", "detects".
FINITE = AUXILIARIES | CLEAR_VERBS | {form for form, verb in THIRD_PERSON.items() if verb in CLEAR_VERBS}

# A phrase with one of these words is unfinished until one of its partners has followed.
PARTNERS = {
    form: word_set(partners)
    for words, partners in {
        "between": "and between",
        "both": "and",
        "either": "or",
        "combine integrate unify merge fuse align bridge balance": "with and into",
        "compare": "with to and versus against",
        "replace equip endow": "with by",
        "transform convert decompose translate turn map inject": "into to",
        "treat cast recast formulate reformulate view frame reframe": "as",
        "allow encourage require cause force extend apply prepend add": "to",
    }.items()
    for word in words.split()
    for form in (word, _third_person(word), _gerund(word))
}

_ADJECTIVE = re.compile(
    r"(?:[^e]ed|\w\wizes|ous|[ai]ble|ful|less|ical|onal|ral|ual|tial|cial|mal|modal|[^l]ly|ally|cient|istic|ific|"
    r"-\w*(?:free|wise|aware|like|style|driven|agnostic|level|scale|shot|time|quality|dimensional|world|grained|"
    r"length|of-the-art|distribution|end))$"
    # Those that have no such ending.
    r"|^(?:able|relative|similar|different|robust|accurate|diverse|high|low|large|small|better|faster|best|"
    r"due|prior|fast|complex|dense|sparse|global|local|consistent|relevant|equivalent|close|suitable|"
    r"sensitive|necessary|invariant|independent|dependent|common|inherent|present|prone|built|drawn|known|"
    r"given|made|popular|adept|implicit|explicit|live|written|shown|taken|chosen|driven|seen|unseen|unknown|available|lightweight)$"
)
WANT_AN_OBJECT = word_set(
    """including existing containing comprising consisting involving incorporating leveraging featuring
    ranging spanning covering enabling achieving providing utilizing employing requiring relying focusing
    building leading resulting allowing operating combining integrating according meaning
    demonstrating showing conjunction combination"""
)
_NOUNS_LIKE_ADJECTIVES = word_set("variable table family anomaly assembly supply potential testbed trial")


def word_at(words: list[str], position: int) -> str:
    return words[position] if position < len(words) else ""


def is_plural(word: str) -> bool:
    return word.endswith("s") and not word.endswith(("ss", "is", "us"))


@lru_cache(maxsize=8192)
def may_end_phrase(word: str) -> bool:
    """Whether a lower-case word could be the noun that closes a phrase."""
    if word in FUNCTION_WORDS or word in FINITE or word in PRAISE or word in WANT_AN_OBJECT:
        return False
    if word.endswith(("'s", "’s", "-", ",")):
        return False
    return word in _NOUNS_LIKE_ADJECTIVES or not _ADJECTIVE.search(word)


def indefinite_article(word: str) -> str:
    """Chooses "a" or "an" by how the word is likely to be spoken."""
    # An abbreviation is spoken letter by letter: "an MLP".
    if re.match(r"[A-Z](?:[A-Z]{1,2}s?\b|[A-Z]?\d|\b)|[A-Z][^AEIOUa-z\W]{2}", word):
        return "an" if word[0] in "AEFHILMNORSX" else "a"
    vowel = re.match(r"(?!uni[^nm]|us[ea]|uti|eu|one\b)[aeiou8]|hour|honest", word.lower())
    return "an" if vowel else "a"
