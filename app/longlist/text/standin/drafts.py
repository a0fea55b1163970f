"""Collect the phrases of an abstract that could say what the paper is or what it claims."""

import re
from collections.abc import Iterator

from longlist.text.standin import english
from longlist.text.standin.abstract import Abstract, spelled_out
from longlist.text.standin.cutting import Draft
from longlist.text.standin.english import ARTICLES, BASE_FORM, FUNCTION_WORDS, KINDS_OF_WORK, VAGUE
from longlist.text.standin.naming import AUTHORS, CALLED, PROPOSING, Name, authors_speak
from longlist.text.standin.wording import as_gerund, title_words, without_naming

_FILLER = r"(?: (?:\w+ly|first|also|then|further|thus|therefore|here|instead|now|hence|have|has|will))*"
_STATEMENT = re.compile(rf"{AUTHORS}{_FILLER} (?:(?:aims?|seeks?|attempts?|sought|aimed|set out) to )?(\w.*)")
_PROPOSES = re.compile(rf"(?:\w+ and )?(?:{PROPOSING}|derives?|gives?|obtains?|proves?(?! that)|conduct(?:s|ed)?|performs?)(?: and \w+)? (.*)")
_CLAIMS = re.compile(
    r"(?:\w+ and )?(?:show|find|found|prove|demonstrate|reveal|argue|observe|establish|discover|conclude|suggest|"
    r"indicate|claim|contend|identify|posit|report|confirm|uncover)(?:s|e?d)?(?: \w+ly(?: and \w+ly)?)? that,? (.*)"
)
_FINDINGS = re.compile(r"\b(?:[Rr]esults?|[Ff]indings|analysis|analyses|data|[Ee]xperiments)(?: \w+ly)? (\w+ that.*)")
_STUDIES = re.compile(
    r"(?:stud(?:y|ies|ied)|(?:investigat|explor|examin|analy[sz]|tackl)e[sd]?|(?:consider|address|revisit)"
    r"(?:s|es|ed)?|delves? into|deals? with|(?:focus|concentrate)(?:e?s)? on|initiates? the study of|asks?)(?: and \w+)? (.*)"
)
_ANSWERS = re.compile(r"\w+ (?:this|these|that|it|both|such|the (?:issue|gap|above|problem(?! of)))\b")
_COMPARISON = re.compile(
    r"(?:the [^;]{1,50}? of )?([^,;]{2,70}?) (?:with|versus|vs\.?|to|and) (?:(?:that|those) of )?(.*)"
)
_PROBLEM_OF = re.compile(
    r"^(?:the|an?) (?:[\w-]+ ){0,2}(?:problem|setting|task|challenge|question|issue|concept|notion|idea) of "
)
_PURPOSE = re.compile(
    r"(?:^To|\b(?:aim|objective|purpose|goal)s?(?: of (?:\w+ ){1,3}?| )(?:was|is|were) to|"
    r"\b(?:was|were) (?:designed|conducted|undertaken|performed) to|\bstudy intended to) (\w.*)"
)
_AIMS = re.compile(r" (?:was|is|were|\w+ed|undertaken) to ")
_PASSIVE = re.compile(r"(?:^|, )((?:[Aa]n?) [^,]{8,150}?) (?:is|was) (?:proposed|presented|introduced|described)(.*)")
_SCORES = re.compile(r"outperform|state-of-the-art|baselines|experiments|superior|\bSOTA|competitive|code\b")
_METHODS = re.compile(r"\d.*\d.*\d|\b(?:was|were) \w+ed\b|^(?:There|Further|Future|More) ")
_OPENER = re.compile(r"^(?:\w+ly|However|In \w+|Overall|Thus|Therefore|Moreover|Furthermore|Here|Yet), ")
_FRONTED = re.compile(r"(?i)^(?:contrary|compared|given|across|on|in|under|for|with|when|despite|while|although|by|even|unlike|if|as|\w+ly)\b[^,]{0,90}, ")
_LINKS = frozenset({"that", "which", "to", "for", "of"})
_DESIGNED = frozenset({"designed", "tailored", "aimed", "aiming", "developed", "built", "intended", "capable"})
_TAKE_FOR = frozenset(
    "need needs account accounts accounting allow allows allowing search searches compensate compensates "
    "suitable responsible requirement demand way calls".split()
)
_INSTRUMENTAL = frozenset({"leverage", "use", "utilize", "utilise", "employ", "harness", "exploit", "adopt"})
_EXAMINING = frozenset({"evaluate", "assess", "determine", "examine", "investigate", "study"})
_LIGHT = frozenset({"enable", "achieve", "perform", "provide", "offer", "facilitate"})
_PROCEDURAL = frozenset(
    "validate verify test apply find make take fill close achieve answer prove overcome address tackle "
    "obtain give consider follow".split()
)


def descriptions(name: Name, abstract: Abstract) -> Iterator[Draft]:
    """Yield what the abstract says that the named thing is or does."""
    long_form = name.long_form
    for number in range(name.sentence, min(name.sentence + 3, len(abstract.sentences))):
        sentence = abstract.sentences[number]
        merit = -0.9 * (number - name.sentence)
        start = sentence.rfind(f"({name.text})") + 1 or sentence.find(name.text)
        if start < 0:
            if subject := re.match(r"(?:It|(?:Our|This|The proposed) (?:approach|method|framework|model)) (.*)", sentence):
                yield from _after_name(subject[1], "", merit - 0.3)
            continue
        before, after = sentence[:start], sentence[start + len(name.text) :]
        if before.endswith("("):
            before, after = before[:-1].rstrip().removesuffix(long_form), after.partition(")")[2]
        elif bracket := re.match(r" \(([^()]{6,90})\)", after):
            inside = bracket[1].removeprefix("short for ")
            if " " in inside and not long_form and spelled_out(name.text, inside.split()):
                long_form = inside
            after = after[bracket.end() :]
        if after[:1].isalnum() or after.startswith(("'s", "’s", "-")):
            continue
        yield from _after_name(after, long_form, merit)
        if number == name.sentence:
            yield from _before_name(before, after, long_form)
            if long_form:
                yield Draft(title_words(long_form), 0.7, keep=len(title_words(long_form)))
            if purpose := _PURPOSE.match(sentence):
                yield from _with_long_form(["to", *title_words(purpose[1])], long_form, -0.6)


def _after_name(after: str, long_form: str, merit: float) -> Iterator[Draft]:
    words = title_words(re.sub(r"^(?:[,:]| —)? ?(?:(?:which )?is (?=an? |the )|short for )?", "", after))
    if not words:
        return
    if BASE_FORM.get(words[0]) in ("offer", "introduce", "provide") and words[1:2] in (["a"], ["an"]):
        words = words[1:]
    if words[0] in KINDS_OF_WORK or words[0] in ("dataset", "benchmark"):
        words = [english.indefinite_article(words[0]), *words]
    if words[0] in ARTICLES or (after.startswith(":") and words[0] not in (*FUNCTION_WORDS, "given")):
        yield from _noun_phrase(words, merit + 1.0, long_form)
    elif words[0] in _LINKS or words[0] in _DESIGNED:
        yield from _with_long_form(words, long_form, merit + 0.3)
    elif words[0] == "as" and words[1:2] and words[1] in ARTICLES:
        yield from _noun_phrase(words[1:], merit + 0.5, long_form)
    elif words[0] in english.THIRD_PERSON or words[0] in english.GERUNDS or words[0].endswith("ly"):
        if not _SCORES.search(after):
            yield from _with_long_form(["that", *words], "", merit - 0.2)
    elif long_form and words[0] in english.PREPOSITIONS:
        yield Draft(title_words(long_form) + words, merit + 0.6, keep=len(long_form.split()) + 2)


def _before_name(before: str, after: str, long_form: str) -> Iterator[Draft]:
    proposed = list(re.finditer(rf"\b(?:{PROPOSING}) (?=an? |the |to )", before))
    if not proposed:
        return
    phrase = before[proposed[0].end() :].rstrip()
    phrase, called = re.subn(rf",? \(?(?:which (?:is )?|that )?{CALLED}[:,]?(?: the| an?)?$", "", phrase)
    closed = called or phrase.endswith((",", ":", "—"))
    words = title_words(phrase.rstrip(",:— "))
    if not closed and long_form:
        words = title_words(f"{phrase} {long_form}{after}")
        yield from _noun_phrase(words[words[:1] == ["the"] :], 0.7)
    elif words[:1] == ["to"]:
        yield from _action(words[1:], 0.3)
    elif len(words) > 1:
        rest = title_words(after.lstrip(",) "))
        if rest and (rest[0] in _LINKS or rest[0] in _DESIGNED) and not FUNCTION_WORDS.intersection(words[1:]):
            words += ["that" if rest[0] == "which" else rest[0], *rest[1:]]
        yield from _noun_phrase(words, 0.9, long_form)


def _noun_phrase(words: list[str], merit: float, long_form: str = "") -> Iterator[Draft]:
    """Yield "a method that does X to achieve Y" whole, and with its less telling parts left out."""
    head = next(
        (
            position
            for position, word in enumerate(words)
            if position
            and words[position - 1] not in ARTICLES
            and (word in _LINKS or word in english.PREPOSITIONS or _is_designed(words, position))
        ),
        len(words),
    )
    noun, rest = words[:head], words[head:]
    if noun[-1:] == [","]:
        noun = noun[:-1]
    if len(rest) > 2 and rest[0] in _DESIGNED and rest[1] in ("to", "for"):
        rest = rest[1:]
    if rest[:1] == ["which"]:
        rest = ["that", *rest[1:]]
    is_vague = all(word in VAGUE or word in FUNCTION_WORDS for word in noun)
    is_whole = bool(noun) and rest[:1] not in (["of"], ["for"]) and english.may_end_phrase(noun[-1])
    yield Draft(noun + rest, merit - 0.3 * is_vague, head=len(noun) if is_whole and not is_vague else 0)
    if not noun:
        return
    lean = [word for word in noun if word not in english.DISPENSABLE and word not in (",", "and")]
    if 2 < len(lean) < len(noun) and lean[0] in ("a", "an") and _only_adjectives_dropped(noun):
        noun = [english.indefinite_article(lean[1]), *lean[1:]]
        yield Draft(noun + rest, merit - 0.2 - 0.3 * is_vague)
    if rest[:1] != ["of"] and "," not in noun[-3:] and english.may_end_phrase(noun[-1]):
        for tail in _purposes(rest):
            yield Draft(noun + tail, merit - (1.6 if rest[0] == "for" else 0.7), keep=len(noun) + 2)
    yield from _with_long_form(rest, long_form, merit - (0.1 if is_vague else 1.6), merit - 0.1)


def _only_adjectives_dropped(noun: list[str]) -> bool:
    return all(
        not english.DISPENSABLE.isdisjoint(noun[position - 1 : position + 2])
        for position, word in enumerate(noun)
        if word in (",", "and")
    )


def _is_designed(words: list[str], position: int) -> bool:
    return words[position] in _DESIGNED and not english.PREPOSITIONS.isdisjoint(words[position + 1 : position + 2])


def _with_long_form(
    rest: list[str], long_form: str, merit: float, long_merit: float | None = None
) -> Iterator[Draft]:
    """Yield what follows a noun ("that does X", "for Y") alone, and after the spelled-out name."""
    if len(rest) > 2 and rest[0] in _DESIGNED:
        rest = rest[1:]
    if len(rest) < 2:
        return
    if rest[0] == "to" and rest[1] not in english.VERBS and not rest[1].endswith("ly"):
        rest = ["for", *rest[1:]] if rest[1].endswith(("ing", "tion")) else ["", *rest]
    if rest[0] in ("that", "which", "to", "at"):
        yield from _action(rest[1:], merit)
    elif rest[0] == "for":
        yield Draft(rest[1:], merit - 0.3)
    if long_form:
        noun = title_words(long_form)
        merit = (merit if long_merit is None else long_merit) + 0.3
        if rest[0] in ("for", "to"):
            yield Draft(noun + rest, merit, keep=len(noun) + 2)
        for tail in _purposes(rest):
            yield Draft(noun + tail, merit - 0.5, keep=len(noun) + 2)


def _purposes(words: list[str]) -> Iterator[list[str]]:
    """Yield the later "for Y" and "to do Y" parts of a description."""
    for position in range(2, len(words) - 2):
        word, previous = words[position], words[position - 1]
        if word in (";", ":", "we", "while", "without", "where"):
            return
        if previous in _TAKE_FOR or not (english.may_end_phrase(previous) or previous == ","):
            continue
        if word == "for" and words[position + 1] not in english.DETERMINERS:
            yield words[position:]
        elif word == "to" and words[position + 1] in english.PLAIN_VERBS and previous not in ("ability", "order"):
            yield words[position:]


def _action(words: list[str], merit: float) -> Iterator[Draft]:
    if gerund := as_gerund(words):
        verb = next((BASE_FORM[word] for word in gerund if word in BASE_FORM), "")
        if verb in ("achieve", "attain", "reach") and any(word[0].isdigit() for word in gerund[:4]):
            return  # a score, which says nothing of the topic
        if verb in _LIGHT and gerund[0] in english.GERUNDS and "to" not in gerund[:7] and gerund[1] != "and":
            yield Draft(gerund[1:], merit + 0.2)
        if verb in ("address", "tackle", "solve") and (problem := _PROBLEM_OF.match(" ".join(gerund[1:]))):
            yield Draft(gerund[1 + len(problem[0].split()) :], merit)
        yield Draft(gerund, merit - 0.5 * (verb in _INSTRUMENTAL) - 1.0 * (verb in _PROCEDURAL), keep=2)
        if verb in _INSTRUMENTAL:
            for tail in _purposes(gerund):
                if tail[0] == "to":
                    yield Draft(as_gerund(tail[1:]), merit - 0.3, keep=2)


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
    elif " that" in sentence and (findings := _FINDINGS.search(sentence)):
        if _CLAIMS.match(findings[1]):
            yield from _statement(findings[1], merit - 0.3)
    elif sentence.startswith(("A", "In ")) and (passive := _PASSIVE.search(sentence)):
        yield from _noun_phrase(title_words(passive[1][0].lower() + passive[1][1:] + passive[2]), merit + 0.5)
    if purpose := _PURPOSE.match(sentence) or (_AIMS.search(sentence) and _PURPOSE.search(sentence)):
        is_aim = not statement and (number == 0 or purpose.start() > 0 or "," not in sentence)
        if is_aim or statement:
            yield from _aim(title_words(purpose[1]), merit + (0.8 if is_aim else -1.2))


def _aim(words: list[str], merit: float) -> Iterator[Draft]:
    if words[:1] in (["compare"], ["compared"], ["compares"]):
        if pair := _COMPARISON.match(re.sub(r" , an? [^,]{1,60} ,", "", " ".join(words[1:]))):
            first = pair[1].split()
            yield Draft([*first, "versus", *pair[2].split()], merit + 0.6, keep=len(first) + 2)
    if len(words) > 2 and words[1] in ("whether", "if", "how"):
        yield Draft(["whether" if words[1] == "if" else words[1], *words[2:]], merit, is_clause=True)
    elif len(words) > 2 and BASE_FORM.get(words[0]) in _EXAMINING:
        if words[1] == "the":
            yield Draft(words[2:], merit)
        else:
            yield from _action(words, merit)
    else:
        yield from _action(words, merit)


def _statement(text: str, merit: float) -> Iterator[Draft]:
    if _SCORES.search(text[:110]):
        merit -= 1.5
    if claim := _CLAIMS.match(text):
        clause = _FRONTED.sub("", claim[1])
        yield Draft(title_words(clause, is_claim=True), merit + 0.9, is_clause=True)
    elif proposal := _PROPOSES.match(text):
        words = title_words(without_naming(_PROBLEM_OF.sub("", proposal[1])))
        if words[:1] == ["using"]:
            words = words[1:]
        if words[:1] in (["experiments"], ["insights"], ["two"], ["three"], ["four"], ["several"]):
            merit -= 1.0
        if words[:1] == ["to"]:
            yield from _action(words[1:], merit + 0.7)
        elif words:
            yield from _noun_phrase(words, merit + 1.0)
    elif _ANSWERS.match(text):
        pass  # says only that there is a remedy; the means, below, say which
    elif study := _STUDIES.match(text):
        words = title_words(_PROBLEM_OF.sub("", study[1]))
        is_question = bool(words) and words[0] in english.QUESTION_WORDS
        yield Draft(words, merit + 0.6, is_clause=is_question)
    elif re.match(r"(?:show|demonstrate|explain)s? (?:how|why) ", text):
        words = title_words(text)[1:]
        yield Draft(words, merit + 0.4, is_clause=words[1:2] != ["to"])
    else:
        yield from _aim(title_words(text), merit - 0.2)
    if " that " in text and (again := re.search(r"(?:,|\band)(?: we| \w+ly)? (?:show|find|prov|demonstrat|reveal|claim|argu)\w* that (.*)", text)):
        yield Draft(title_words(_FRONTED.sub("", again[1]), is_claim=True), merit + 0.5, is_clause=True)
    if means := re.search(rf"(?:\bby|\band|,)(?: \w+ly| then)? (?:{PROPOSING}) (.*)", text):
        yield from _noun_phrase(title_words(without_naming(means[1])), merit + (0.8 if means[0].startswith("by") else 0.2))
    elif means := re.search(r"\bby (\w+ing .*)", text[:70]):
        yield from _action(title_words(means[1]), merit - 0.2)


def assertions(abstract: Abstract) -> Iterator[Draft]:
    """Yield plain sentences, for abstracts in which the authors never speak; conclusions come first."""
    last = len(abstract.sentences) - 1
    for number, sentence in enumerate(abstract.sentences):
        if number == 0 and last > 1:
            continue  # background, as a rule
        merit = -1.5 if number >= last - 1 else -3.0
        clause = _FRONTED.sub("", _OPENER.sub("", sentence))
        if _METHODS.search(clause):
            merit -= 2.0
        words = title_words(clause, is_claim=True)
        if words and words[0].lower() not in english.PREPOSITIONS | english.SUBORDINATORS:
            yield Draft(words, merit - 1.5 * bool(_SCORES.search(sentence)), is_clause=True)
