"""Collects what an abstract says that its authors propose, show or study."""

import re
from collections.abc import Iterator

from longlist.text.standin import english
from longlist.text.standin.abstract import Abstract
from longlist.text.standin.author_phrases import AUTHORS, PROPOSING, authors_speak
from longlist.text.standin.english import BASE_FORM, word_at
from longlist.text.standin.rephrasing import PROBLEM_OF, PURPOSE, action, is_about_results, noun_phrase
from longlist.text.standin.shortening import Candidate
from longlist.text.standin.title_words import title_words, without_naming
from longlist.text.word_sets import word_set

# The last group of each pattern is the part of the sentence that a title can use.
_FILLER = (
    r"(?: (?:\w+ly|first|also|then|further|thus|therefore|here|instead|now|hence|have|has|will|in this \w+))*"
)
# "We therefore aim to [count moss]"
_STATEMENT = re.compile(rf"{AUTHORS}{_FILLER} (?:(?:aims?|seeks?|attempts?|sought|aimed|set out) to )?(\w.*)")
# "design and test [a counter]"
_PROPOSES = re.compile(
    rf"(?:\w+ and )?(?:{PROPOSING}|derives?|gives?|obtains?|proves?(?! that)|conduct(?:s|ed)?|"
    r"performs?)(?: and(?: \w+ly)? \w+)?(?: here| in this \w+)? (.*)"
)
# "show empirically that [moss grows]"
_CLAIMS = re.compile(
    r"(?:\w+ and )?(?:show|find|found|prove|demonstrate|reveal|argue|observe|establish|discover|conclude|"
    r"suggest|indicate|claim|contend|advocate|propose|hypothesize|identify|posit|report|confirm|uncover)(?:s|e?d)?"
    r"(?: \w+ly(?: and \w+ly)?|,? for the first time,?| here)? that,? (.*)"
)
# "Our results clearly [show that moss grows]"
_FINDINGS = re.compile(
    r"\b(?:[Rr]esults?|[Ff]indings|analysis|analyses|data|[Ee]xperiments)(?: \w+ly)? (\w+ that.*)"
)
# "investigate [how moss grows]"
_STUDIES = re.compile(
    r"(?:stud(?:y|ies|ied)|(?:investigat|explor|examin|analy[sz]|tackl)e[sd]?|(?:consider|address|revisit)"
    r"(?:s|es|ed)?|(?:delve|dive)s? into|deals? with|(?:focus|concentrate)(?:e?s)? on|asks?|argues? for|"
    r"initiates? the study of|sheds? (?:new )?light on|takes? an? (?:\w+ ){1,2}look at|advocates?(?: for)?|"
    r"makes? progress (?:on|in|towards?)|pushe?s? the \w+ of|advances? (?:the|our) understanding of)"
    r"(?: and \w+)? (.*)"
)
_ASKS_FOR_TASK = re.compile(r"(?i)(?:how )?(?:can|do|should) (?:we|one) (.*)\?")
_ALSO_PROPOSES = re.compile(rf"(?: by| and|,)(?: \w+ly| then)? (?:{PROPOSING}) (.*)")
_REMEDY = re.compile(r" (?:with|via|through|using) (?:\S+,? )?(an? (?!lens).*)")
_BY_DOING = re.compile(r"\bby (\w+ing .*)")
# "address this", "close the gap"
_POINTS_BACK = re.compile(r"\w+ (?:this|these|that|it|both|such|the (?:issue|gap|above|problem(?! of)))\b")
# "the efficacy of [mossamine] with that of [fernazole]"
_COMPARISON = re.compile(
    r"(?:the [^;]{1,50}? of )?([^,;]{2,70}?) (?:with|versus|vs\.?|to|and) (?:(?:that|those) of )?(.*)"
)
# A quick test for PURPOSE.
_AIMS = ("as to ", "is to ", "ere to ", "ed to ", "ken to ")
# "[A survey of moss] is presented[ for old roofs]"
_PASSIVE = re.compile(
    r"(?:^|, )((?:[Aa]n?) [^,]{8,150}?) (?:is|was) (?:proposed|presented|introduced|described)(.*)"
)
# Several numbers, "were enrolled", or a look ahead: signs that a sentence is not the paper's finding.
_NOT_A_FINDING = re.compile(r"\d.*\d.*\d|\b(?:was|were) \w+ed\b|^(?:There|Further|Future|More) ")
_OPENER = re.compile(r"^(?:\w+ly|However|In \w+|Overall|Thus|Therefore|Moreover|Furthermore|Here|Yet), ")
# "In wet years, " before the subject
_OPENING_PHRASE = re.compile(
    r"(?i)^(?:contrary|compared|given|across|on|in|under|for|with|when|despite|while|although|by|even|"
    r"unlike|if|as|\w+ly)\b[^,]{0,90}, "
)
_EXAMINING_VERBS = word_set("evaluate assess determine examine investigate study")
_COUNTS = word_set("two three four several")  # "we propose two methods"
_UNSPECIFIC = _COUNTS | {"experiments", "insights"}


def contributions(abstract: Abstract, score: float, read: int | None = None) -> Iterator[list[Candidate]]:
    """Yields, sentence by sentence, what the authors propose, show or study. Earlier sentences score more.

    `read` is the number of a sentence to leave out.
    """
    for number, sentence in enumerate(abstract.sentences):
        if number == read or (number < abstract.turn and " that" in sentence):  # others have shown that
            continue
        if candidates := list(_contributions_in(sentence, number, score)):
            yield candidates
            score -= 1.2
        if score < -3.7:
            return


def _contributions_in(sentence: str, number: int, score: float) -> Iterator[Candidate]:
    if sentence.endswith("?"):
        question = re.split(r": | — ", sentence)[-1]
        if task := _ASKS_FOR_TASK.match(question):
            yield from action(title_words(task[1]), score + 0.7)
        words = title_words(question)
        if word_at(words, 0).lower() in english.AUXILIARIES | english.QUESTION_WORDS:
            yield Candidate(words, score + 1.0, min_words=len(words))
        return
    statement = _STATEMENT.search(sentence) if authors_speak(sentence) else None
    if statement:
        yield from _statement(statement[1], score)
    elif " that" in sentence and (findings := _FINDINGS.search(sentence)):
        if _CLAIMS.match(findings[1]):
            yield from _statement(findings[1], score - 0.3)
    elif sentence.startswith(("A", "In ")) and (passive := _PASSIVE.search(sentence)):
        subject, rest = passive.groups()
        yield from noun_phrase(title_words(subject[0].lower() + subject[1:] + rest), score + 0.5)
    may_state_purpose = sentence.startswith("To ") or any(map(sentence.__contains__, _AIMS))
    purpose = PURPOSE.search(sentence) if may_state_purpose else None
    if purpose and not _POINTS_BACK.match(purpose[1]):
        if statement:  # "To count moss, we propose …": the purpose is second best
            yield from _aim(title_words(purpose[1]), score - 1.2)
        elif number == 0 or purpose.start() > 0 or "," not in sentence:
            yield from _aim(title_words(purpose[1]), score + 0.8)


def _aim(words: list[str], score: float) -> Iterator[Candidate]:
    """Yields candidates from words that open with a verb: "compare X with Y", "assess whether …"."""
    if word_at(words, 0) in ("compare", "compared", "compares"):
        without_asides = re.sub(r" , an? [^,]{1,60} ,", "", " ".join(words[1:]))
        if sides := _COMPARISON.match(without_asides):
            one, other = sides[1].split(), sides[2].split()
            # In "bleeding in patients with arthritis", the "with" does not bring in the other side.
            if {"in", "among", "between", "patients"}.isdisjoint(one) and not one[-1].endswith("ally"):
                yield Candidate([*one, "versus", *other], score + 1.4, min_words=len(one) + 2)
                return
    if len(words) > 2 and words[1] in ("whether", "if", "how"):
        yield Candidate(["whether" if words[1] == "if" else words[1], *words[2:]], score, is_clause=True)
    elif len(words) > 2 and BASE_FORM.get(words[0]) in _EXAMINING_VERBS and words[1] == "the":
        yield Candidate(words[2:], score)
    else:
        yield from action(words, score)


def _statement(text: str, score: float) -> Iterator[Candidate]:
    """Yields candidates from what follows "we": from its first verb, and then from later ones."""
    if is_about_results(text[:110]):
        score -= 1.5
    if claim := _CLAIMS.match(text):
        yield _claim(claim[1], score + 0.4)
    elif proposal := _PROPOSES.match(text):
        words = title_words(without_naming(PROBLEM_OF.sub("", proposal[1])))
        if word_at(words, 0) == "using":
            words = words[1:]
        if word_at(words, 0) in _UNSPECIFIC:
            words, score = words[1:] if words[0] in _COUNTS else words, score - 1.0
        if text.startswith("introduc") and "into" in words[:8]:
            yield Candidate(["introducing", *words], score)  # no new thing is proposed
        elif word_at(words, 0) == "to":
            yield from action(words[1:], score + 0.7)
        elif words:
            yield from noun_phrase(words, score + 1.0)
    elif _POINTS_BACK.match(text):  # this says only that there is a remedy; later words say which
        if remedy := _REMEDY.search(text):
            yield from noun_phrase(title_words(without_naming(remedy[1])), score + 0.8)
    elif study := _STUDIES.match(text):
        words = title_words(PROBLEM_OF.sub("", study[1].rpartition(", that of ")[2]))
        is_clause = word_at(words, 0) in english.QUESTION_WORDS and word_at(words, 1) != "to"
        yield Candidate(words, score + 1.0, is_clause=is_clause)
    else:
        yield from _aim(title_words(text), score - 0.2)

    proposal = _ALSO_PROPOSES.search(text)
    # "By introducing X into Y" proposes no X.
    if proposal and not ("by introducing" in text and " into " in proposal[1]):
        bonus = 0.8 if proposal[0].startswith(" by") else 0.2
        yield from noun_phrase(title_words(without_naming(proposal[1])), score + bonus)
    elif (means := _BY_DOING.search(text)) and means.start() < 110:
        yield from action(title_words(means[1]), score - 0.2)


def _claim(clause: str, score: float) -> Candidate:
    return Candidate(title_words(_OPENING_PHRASE.sub("", clause), is_claim=True), score, is_clause=True)


def plain_sentences(abstract: Abstract) -> Iterator[Candidate]:
    """Yields the sentences as they are, for want of a usable contribution. The last two score most."""
    last = len(abstract.sentences) - 1
    for number, sentence in enumerate(abstract.sentences):
        if number == 0 and last > 1:
            continue  # background, as a rule
        if number >= last - 1:
            score = -1.5
        elif number >= abstract.turn:
            score = -3.0
        else:
            score = -5.0
        clause = _OPENING_PHRASE.sub("", _OPENER.sub("", sentence))
        if _NOT_A_FINDING.search(clause):
            score -= 2.0
        if is_about_results(sentence):
            score -= 1.5
        words = title_words(clause, is_claim=True)
        if words and words[0].lower() not in english.PREPOSITIONS | english.SUBORDINATORS:
            yield Candidate(words, score, is_clause=True)
