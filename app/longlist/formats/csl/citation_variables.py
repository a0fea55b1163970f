"""Spells a citation as the variables of an item, by the table in `model.citation`."""

import json

from longlist.formats.csl import variables
from longlist.formats.csl.values import other_text, read_value, write_value
from longlist.formats.csl.variables import AS_CSL, CUSTOM, FIELD_OF, VARIABLES
from longlist.formats.fields import export_marks, facts, publication
from longlist.formats.fields.cleaning import Json, line
from longlist.model.citation import OTHER, Citation
from longlist.model.decision import Decision
from longlist.model.paper import Paper
from longlist.model.work_type import WorkType
from longlist.text.standing import container_of, standing_of, type_of

# The writer puts these together with the user's work.
_IN_THE_NOTE = ("extra", "citation_note")
_USERS_WORK = ("id", "abstract", "annote", "note")


def written_in(citation: Citation) -> Json:
    """The variables that an imported item spelled in a way of its own."""
    sources = citation.as_written.items()
    return {
        name.removeprefix(AS_CSL): json.loads(source) for name, source in sources if name.startswith(AS_CSL)
    }


def variables_of(paper: Paper, written: Json) -> Json:
    citation = paper.citation if facts.title_of(paper) else paper.citation.changed(title="")
    cited = _as_cited(citation, written, facts.guess_mark(paper))
    values: Json = {"type": cited.type.value}
    for field, value in cited.fields():
        if field.name in VARIABLES and field.name not in _IN_THE_NOTE:
            values[VARIABLES[field.name][0]] = write_value(field, value)
            if field.name in variables.WORDS and value.year and value.words:
                values[variables.WORDS[field.name]] = value.words
    values |= _exact_values(citation, cited, values)
    for variable, source in written.items():
        if variable in FIELD_OF and source is not None:
            _restore(values, variable, source, cited)
    others = _others(citation, written, values)
    return values | {variable: value for variable, value in others.items() if variable not in values}


def _restore(values: Json, variable: str, source: object, cited: Citation) -> None:
    """Puts back what the file said, while that still reads as the field's value."""
    field = FIELD_OF[variable]
    value = read_value(field, source)
    if value != cited.get(field.name) or (not value and other_text(source)):
        return
    # These would only repeat it.
    repeats = [variables.EXACT_TITLE if field.name == "title" else variables.WORDS.get(field.name, "")]
    repeats += [one for one in VARIABLES[field.name] if one.startswith(CUSTOM)]
    for repeat in repeats:
        values.pop(repeat, None)
    values[variable] = source


def _as_cited(citation: Citation, written: Json, guess_mark: str) -> Citation:
    """The citation as a style should print it."""
    work_type, container, standing = type_of(citation), container_of(citation), standing_of(citation)
    if _states_its_standing(citation):
        work_type, container, standing = citation.type or work_type, citation.container, ""
    if citation.event and not citation.decision and citation.venue == publication.short_venue(citation.event):
        standing = ""  # the event says as much
    if written.get("container-title", "") is None and container == citation.event:
        container = ""  # the item came with only the event
    is_subtitle_apart = line(written.get("subtitle")) == citation.subtitle
    return citation.changed(
        type=work_type,
        title=citation.title if is_subtitle_apart else citation.full_title,
        container=container,
        short_container=citation.short_container or (citation.venue if container else ""),
        # Styles print `genre` but seldom `note`, which is where reference managers look.
        genre=". ".join(filter(None, (standing, citation.genre, guess_mark))),
    )


def _states_its_standing(citation: Citation) -> bool:
    """Whether the record's own `status` or `genre` says that it is not published, as CSL means them to."""
    venue, decision = export_marks.standing(citation.genre)
    if venue and (venue, decision) == (citation.venue, citation.decision):
        return True
    return citation.decision.is_unpublished and _decision_in_status(citation) is citation.decision


def _decision_in_status(citation: Citation) -> Decision:
    return publication.decision(citation.publication_status)


def _exact_values(citation: Citation, cited: Citation, values: Json) -> Json:
    """What an import needs to find the fields again in the variables."""
    exact: Json = {}
    if cited.title != values.get("title", ""):
        exact[variables.EXACT_TITLE] = cited.title
    if citation.genre and (cited.genre != citation.genre or export_marks.standing(citation.genre)[0]):
        exact[variables.EXACT_GENRE] = citation.genre
    if citation.short_container and citation.short_container == citation.venue:
        exact[variables.EXACT_SHORT_CONTAINER] = citation.short_container
    takes_event = citation.event and cited.type is WorkType.PAPER_CONFERENCE
    if not citation.container and (cited.container or takes_event):
        exact[variables.EXACT_CONTAINER] = ""
    if not citation.decision and cited.type in variables.SUBMITTED_TYPES and _decision_in_status(citation):
        exact["custom:decision"] = ""
    return exact


def _others(citation: Citation, written: Json, taken: Json) -> Json:
    """The fields that the table lacks. Each goes back to where it came from, if that is still free."""
    values = {
        variable: source
        for variable, source in written.items()
        if source is not None and not other_text(source) and variable not in _USERS_WORK
    }
    for name, text in citation.others().items():
        came_as = [one for one in (name, CUSTOM + name, CUSTOM + OTHER + name) if one in written]
        variable = next((one for one in came_as if one not in taken and one not in _USERS_WORK), None)
        if variable is None:
            values[variables.other_variable(name)] = text
        else:
            values[variable] = written[variable] if other_text(written[variable]) == text else text
    return values
