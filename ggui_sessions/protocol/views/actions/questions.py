"""Turns a survey into a form. If the props list `questions` and an action takes `answers`, the
action's form gets one field for each question.
"""

from typing import Any

from ...documents import Json
from ...wording import worded
from ..nodes import Node
from ..props.tables import Listing
from ..rows import value_at
from ..schemas import Schema
from ..words import key_of
from .forms import CONTROL, OUR_TITLE, flattened, replacing_field
from .plan import ActionPlan, leaves_of
from .scales import numbered_words

MAX_QUESTIONS = 100
_ANSWERS = "answers|responses|ratings|scores"
_ASKED = "questions|statements|prompts|criteria|aspects"
_SCALES = "((rating|likert|answer|response) )?(scale|options|choices)( labels)?"
_SCALARS = ("string", "number", "boolean")
_OWN_CONTROL = {"type", "kind", "options", "choices"}


def expand_questions(plan: ActionPlan) -> None:
    answers = next((one for one in plan.undecided.values() if one.named(_ANSWERS)), None)
    listing = answers and _list_answered_by(answers, plan.card.listings)
    if not (plan.form and answers and listing and listing.table.id and listing.table.title):
        return
    rows = value_at(plan.card.props, listing.path) or []
    scale = plan.card.root.field_named(_SCALES)
    shared = _shared_options(scale, answers)
    questions = [
        ({"options": shared} if shared and not row.keys() & _OWN_CONTROL else {})
        | row
        | {"id": row.get(listing.table.id), "title": key_of(row.get(listing.table.title, ""))}
        for row in rows[:MAX_QUESTIONS]
        if isinstance(row, dict) and row.get(listing.table.id) is not None
    ]
    if questions and (asked := _by_id(answers, questions) or _in_pairs(answers, questions)):
        plan.form = replacing_field(plan.form, answers.key, lambda _: asked)
        plan.leaves = leaves_of(plan.form, plan.verb)
        table = listing.table
        has_more = table.fields.keys() - {table.id, table.title, "required"}
        is_shown = table.node.has_word("questions") or not has_more
        (plan.props_shown if is_shown else plan.props_copied).add(table.node)
        if scale and any(shared and one.get("options") is shared for one in questions):
            plan.props_shown.add(scale)


def _list_answered_by(answers: Node, listings: list[Listing]) -> Listing | None:
    """Any list may be the one, if it is alone and the answers are an object with open keys."""
    named = [one for one in listings if one.table.node.has_word("questions")]
    if named and answers.named("answers|responses"):
        return named[0]
    is_open = answers.schema.is_map and not answers.schema.get("propertyNames")
    if not is_open or len(listings) != 1 or answers.schema.other_fields.type in ("object", "array"):
        return None
    table = listings[0].table
    # The keys of `ratings` beside `hotels` may be hotels, or things about one such as "comfort".
    is_asked = answers.named("answers|responses") or table.node.has_word(_ASKED)
    return listings[0] if is_asked and table.count <= MAX_QUESTIONS else None


def _shared_options(scale: Node | None, answers: Node) -> list[Any]:
    """A scale's words are the answers themselves, or the names of a range's steps."""
    if not (scale and scale.samples) or scale.single.is_secret:
        return []
    paired = (one.schema for one in answers.item.fields.values() if not one.ends_on("id"))
    words, allowed = scale.samples[0], next(paired, answers.schema.other_fields)
    low, high = allowed.get("minimum"), allowed.get("maximum")
    if allowed.type == "number" and (low, high) == (None, None) and not allowed.options:
        return [{"value": value, "label": word} for value, word in numbered_words(words).items()]
    if scale.type != "array" or scale.item.type != "string":
        return []
    if type(low) is int and type(high) is int and high - low + 1 == len(words):
        return [{"value": value, "label": word} for value, word in enumerate(words, low)]
    return list(words) if allowed.type == "string" and not allowed.options else []


def _by_id(answers: Node, questions: list[Json]) -> Json | None:
    """For an object that has each answer under its question's id."""
    if answers.type != "object" or not answers.schema.get("additionalProperties"):
        return None
    fields = {str(one["id"]): _field(one, answers.schema.other_fields) for one in questions}
    required = [str(one["id"]) for one in questions if one.get("required")]
    return {"type": "object", "properties": fields, "required": required}


def _in_pairs(answers: Node, questions: list[Json]) -> Json | None:
    """For a list of objects such as `{questionId, answer}`."""
    pair = answers.item.fields
    ids = [key for key, field in pair.items() if field.ends_on("id")]
    if len(pair) != 2 or len(ids) != 1:
        return None
    [answer] = (field for key, field in pair.items() if key not in ids)
    groups = [
        {
            "type": "object",
            "title": worded("Question {number}", number=number),
            **OUR_TITLE,
            "properties": {ids[0]: {"const": one["id"]}, answer.key: _field(one, answer.schema)},
            "required": [*ids, *({answer.key} & {*answers.item.schema.get("required")})],
        }
        for number, one in enumerate(questions, start=1)
    ]
    return {"type": "array", "prefixItems": groups}


def _field(question: Json, allowed: Schema) -> Json:
    """A question's control, within what the action's schema allows an answer to be."""
    kind = Node(str(question.get("type") or question.get("kind") or ""), allowed)
    options = question.get("options") or question.get("choices")
    as_text = allowed.type == "string"
    field: Json = (
        flattened(allowed) if allowed.type in _SCALARS else {"type": allowed.type or "string"}
    )
    if isinstance(options, list) and options:
        field = {"anyOf": [_option(one, at, allowed) for at, one in enumerate(options[:100])]}
        if kind.has_word("multi|multiselect|checkbox(es)?") and allowed.type in (None, "array"):
            field = {"type": "array", "items": field}
    elif kind.has_word("rating|scale|likert|nps|stars") and (scale := _scale(question, kind)):
        field = {"enum": [str(step) if as_text else step for step in scale]}
    elif kind.has_word("boolean|yes|yesno"):
        field = {"enum": ["Yes", "No"] if as_text else [True, False]}
    elif kind.has_word("number|numeric") and not allowed.type:
        field = {"type": "number"}
    elif kind.has_word("textarea|long|paragraph|open"):
        field[CONTROL] = "textarea"
    return field | {"title": question["title"]}


def _scale(question: Json, kind: Node) -> range:
    low, high = (0, 10) if kind.has_word("nps") else (1, 5)
    low, high = question.get("min", low), question.get("max", high)
    is_short = type(low) is int and type(high) is int and high - low <= 10
    return range(low, high + 1) if is_short else range(0)


def _option(option: Any, index: int, allowed: Schema) -> Json:
    value = label = option
    if isinstance(option, dict):
        label = next((option[key] for key in ("label", "text", "name") if key in option), index)
        value = next((option[key] for key in ("value", "id") if key in option), label)
    is_index = allowed.type == "number" and isinstance(value, str)
    place = index + (allowed.get("minimum") == 1)
    return {"const": place if is_index else value, "title": key_of(label)}
