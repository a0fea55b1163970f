"""Collect what an abstract says that its authors propose, show or study."""

import re
from collections.abc import Iterator

from longlist.text.standin import english
from longlist.text.standin.abstract import Abstract
from longlist.text.standin.cutting import Draft
from longlist.text.standin.english import BASE_FORM
from longlist.text.standin.naming import AUTHORS, PROPOSING, authors_speak
from longlist.text.standin.rephrasing import (
    PROBLEM_OF,
    PURPOSE,
    action,
    is_about_scores,
    noun_phrase,
)
from longlist.text.standin.wording import title_words, without_naming

_FILLER = (
    r"(?: (?:\w+ly|first|also|then|further|thus|therefore|here|instead|now|hence|have|has|will|in this \w+))*"
)
_STATEMENT = re.compile(rf"{AUTHORS}{_FILLER} (?:(?:aims?|seeks?|attempts?|sought|aimed|set out) to )?(\w.*)")
_PROPOSES = re.compile(
    rf"(?:\w+ and )?(?:{PROPOSING}|derives?|gives?|obtains?|proves?(?! that)|conduct(?:s|ed)?|"
    r"performs?)(?: and \w+)?(?: here| in this \w+)? (.*)"
)
_CLAIMS = re.compile(
    r"(?:\w+ and )?(?:show|find|found|prove|demonstrate|reveal|argue|observe|establish|discover|conclude|"
    r"suggest|indicate|claim|contend|identify|posit|report|confirm|uncover)(?:s|e?d)?"
    r"(?: \w+ly(?: and \w+ly)?|,? for the first time,?| here)? that,? (.*)"
)
_FINDINGS = re.compile(
    r"\b(?:[Rr]esults?|[Ff]indings|analysis|analyses|data|[Ee]xperiments)(?: \w+ly)? (\w+ that.*)"
)
_STUDIES = re.compile(
    r"(?:stud(?:y|ies|ied)|(?:investigat|explor|examin|analy[sz]|tackl)e[sd]?|(?:consider|address|revisit)"
    r"(?:s|es|ed)?|delves? into|deals? with|(?:focus|concentrate)(?:e?s)? on|initiates? the study of|"
    r"asks?)(?: and \w+)? (.*)"
)
_ALSO_PROPOSES = re.compile(rf"(?: by| and|,)(?: \w+ly| then)? (?:{PROPOSING}) (.*)")
_ANSWERS = re.compile(r"\w+ (?:this|these|that|it|both|such|the (?:issue|gap|above|problem(?! of)))\b")
_COMPARISON = re.compile(
    r"(?:the [^;]{1,50}? of )?([^,;]{2,70}?) (?:with|versus|vs\.?|to|and) (?:(?:that|those) of )?(.*)"
)
_OWN_METHOD = re.compile(r"(?:Our|The proposed) (?:approach|method|framework|model|algorithm) (.*)")
_AIMS = (
    "was to ",
    "is to ",
    "were to ",
    "was designed to ",
    "conducted to ",
    "undertaken to ",
    "performed to ",
    "intended to ",
)
_PASSIVE = re.compile(
    r"(?:^|, )((?:[Aa]n?) [^,]{8,150}?) (?:is|was) (?:proposed|presented|introduced|described)(.*)"
)
_METHODS = re.compile(r"\d.*\d.*\d|\b(?:was|were) \w+ed\b|^(?:There|Further|Future|More) ")
_OPENER = re.compile(r"^(?:\w+ly|However|In \w+|Overall|Thus|Therefore|Moreover|Furthermore|Here|Yet), ")
_FRONTED = re.compile(
    r"(?i)^(?:contrary|compared|given|across|on|in|under|for|with|when|despite|while|although|by|even|"
    r"unlike|if|as|\w+ly)\b[^,]{0,90}, "
)
_EXAMINING = frozenset({"evaluate", "assess", "determine", "examine", "investigate", "study"})


def contributions(abstract: Abstract) -> Iterator[Draft]:
    """Yield what the authors say that they propose, show or study; the earlier, the better."""
    merit = 0.0
    for number, sentence in enumerate(abstract.sentences):
        drafts = list(_contributions_in(sentence, number, merit))
        yield from drafts
        if drafts:
            merit -= 0.7
        if merit < -3:
            return


def _contributions_in(sentence: str, number: int, merit: float) -> Iterator[Draft]:
    if sentence.endswith("?"):
        question = re.split(r": | — ", sentence)[-1]
        words = title_words(question)
        if words and words[0].lower() in english.AUXILIARIES | english.QUESTION_WORDS:
            yield Draft(words, merit + 1.0, keep=len(words))
        return
    statement = _STATEMENT.search(sentence) if authors_speak(sentence) else None
    if statement:
        yield from _statement(statement[1], merit)
    elif own := _OWN_METHOD.match(sentence):
        if not is_about_scores(sentence):
            yield from action(title_words(own[1]), merit - 0.3)
    elif " that" in sentence and (findings := _FINDINGS.search(sentence)):
        if _CLAIMS.match(findings[1]):
            yield from _statement(findings[1], merit - 0.3)
    elif sentence.startswith(("A", "In ")) and (passive := _PASSIVE.search(sentence)):
        yield from noun_phrase(title_words(passive[1][0].lower() + passive[1][1:] + passive[2]), merit + 0.5)
    if (sentence.startswith("To ") or any(cue in sentence for cue in _AIMS)) and (
        purpose := PURPOSE.search(sentence)
    ):
        is_aim = not statement and (number == 0 or purpose.start() > 0 or "," not in sentence)
        if is_aim or statement:
            yield from _aim(title_words(purpose[1]), merit + (0.8 if is_aim else -1.2))


def _aim(words: list[str], merit: float) -> Iterator[Draft]:
    compares = words[:1] in (["compare"], ["compared"], ["compares"])
    if compares and (pair := _COMPARISON.match(re.sub(r" , an? [^,]{1,60} ,", "", " ".join(words[1:])))):
        first = pair[1].split()
        # In "bleeding in patients with arthritis", the "with" does not bring in the other side.
        if not {"in", "among", "between", "patients"} & set(first):
            yield Draft([*first, "versus", *pair[2].split()], merit + 1.4, keep=len(first) + 2)
    if len(words) > 2 and words[1] in ("whether", "if", "how"):
        yield Draft(["whether" if words[1] == "if" else words[1], *words[2:]], merit, is_clause=True)
    elif len(words) > 2 and BASE_FORM.get(words[0]) in _EXAMINING:
        if words[1] == "the":
            yield Draft(words[2:], merit)
        else:
            yield from action(words, merit)
    else:
        yield from action(words, merit)


def _statement(text: str, merit: float) -> Iterator[Draft]:
    if is_about_scores(text[:110]):
        merit -= 1.5
    if claim := _CLAIMS.match(text):
        clause = _FRONTED.sub("", claim[1])
        yield Draft(title_words(clause, is_claim=True), merit + 0.9, is_clause=True)
    elif proposal := _PROPOSES.match(text):
        words = title_words(without_naming(PROBLEM_OF.sub("", proposal[1])))
        if words[:1] == ["using"]:
            words = words[1:]
        if words[:1] in (["experiments"], ["insights"], ["two"], ["three"], ["four"], ["several"]):
            merit -= 1.0
        if words[:1] == ["to"]:
            yield from action(words[1:], merit + 0.7)
        elif words:
            yield from noun_phrase(words, merit + 1.0)
    elif _ANSWERS.match(text):
        pass  # says only that there is a remedy; the means, below, say which
    elif study := _STUDIES.match(text):
        words = title_words(PROBLEM_OF.sub("", study[1]))
        is_question = bool(words) and words[0] in english.QUESTION_WORDS
        yield Draft(words, merit + 0.6, is_clause=is_question)
    elif re.match(r"(?:show|demonstrate|explain)s? (?:how|why) ", text):
        words = title_words(text)[1:]
        yield Draft(words, merit + 0.4, is_clause=words[1:2] != ["to"])
    else:
        yield from _aim(title_words(text), merit - 0.2)
    if " that " in text and (
        again := re.search(
            r"(?:,|\band)(?: we| \w+ly)? (?:show|find|prov|demonstrat|reveal|claim|argu)\w* that (.*)", text
        )
    ):
        yield Draft(title_words(_FRONTED.sub("", again[1]), is_claim=True), merit + 0.5, is_clause=True)
    if (means := _ALSO_PROPOSES.search(text)) and not ("by introducing" in text and " into " in means[1]):
        yield from noun_phrase(
            title_words(without_naming(means[1])), merit + (0.8 if means[0].startswith(" by") else 0.2)
        )
    elif means := re.search(r"\bby (\w+ing .*)", text[:140]):
        yield from action(title_words(means[1]), merit - 0.2)


def assertions(abstract: Abstract) -> Iterator[Draft]:
    """Yield plain sentences, for abstracts in which the authors never speak; conclusions come first."""
    last = len(abstract.sentences) - 1
    background = next((n for n, sentence in enumerate(abstract.sentences) if authors_speak(sentence)), 0)
    for number, sentence in enumerate(abstract.sentences):
        if number == 0 and last > 1:
            continue  # background, as a rule
        merit = -1.5 if number >= last - 1 else -5.0 if number < background else -3.0
        clause = _FRONTED.sub("", _OPENER.sub("", sentence))
        if _METHODS.search(clause):
            merit -= 2.0
        words = title_words(clause, is_claim=True)
        if words and words[0].lower() not in english.PREPOSITIONS | english.SUBORDINATORS:
            yield Draft(words, merit - 1.5 * is_about_scores(sentence), is_clause=True)
