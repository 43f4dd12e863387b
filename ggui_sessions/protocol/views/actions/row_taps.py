"""Lets one tap on a row send an action whose only question is a short choice or a flag."""

from ...documents import Json
from ..nodes import Node
from ..props.checklists import DONE
from ..schemas import Schema
from ..words import is_one_of, key_of, words_of
from .forms import CONTROL, with_field
from .plan import ActionPlan, is_required

MOST_OPTIONS = 5
MOST_LETTERS = 40
_RECORDS = "record|mark|set|rate|grade|score|log|enter|vote|decide|assess|result"
# A stray tap on one of these is not put right by tapping another option.
_TAKES_EFFECT = "reboot|restart|reset|shutdown|stop|cancel|refund|pay|charge|buy|sell|deploy"
_TICKS = "tick|check|complete|award|achieve|grant|enable|sign"
_UNTICKS = "un.*|not|clear|missed|absent|failed|disable|out"
_STATES = (
    f"(is |has |new )?({DONE}|value|on|state|ticked|achieved|passed|met|earned|signed( off)?"
    "|enabled|active|granted|allowed|available|present|attended|paid|received|given|held)"
)


def send_by_tap(plan: ActionPlan, entry: Json) -> None:
    is_risky = entry.get("confirm") or plan.view.get("tone") == "danger"
    if plan.view["as"] != "row" or not plan.form or is_risky or plan.verb.is_one_of(_TAKES_EFFECT):
        return
    needed = [one for one in plan.asked.values() if is_required(one)]
    extras = {path: one for path, one in plan.asked.items() if one not in needed}
    # A tap sends less than the form would, if an optional field starts with a value.
    if any(one.schema.get("default") or path in plan.fields for path, one in extras.items()):
        return
    is_flat = all(one.depth == 1 for one in needed) and not plan.form.keys() & {"if", "allOf"}
    hinted = plan.hint.get("fields", {})
    if not is_flat or any(hinted.get(one.key, {}).get("from") == "ask" for one in needed):
        return
    flags = [one for one in needed if one.type == "boolean"]
    match [one for one in needed if one not in flags]:
        case [choice] if cells := _cells(plan, choice, flags):
            plan.form = with_field(plan.form, choice.key, {"x-cells": cells})
        case [choice] if not flags and _is_short(plan, choice):
            held = _column_of(plan, choice)
            # The option that a row holds is marked, which would give a secret away.
            if held and plan.listing and plan.listing.table.is_secret(held):
                return
            # "Extend: 1 2 3" does not say that these are months.
            is_clear = choice.type != "number" or choice.last_word in plan.verb.label
            # "Absent today: Ill" would read as a fact about the row.
            if choice.ends_on("reason|cause") and not held:
                return
            # The details of a new thing, such as a work order, cannot follow once it is sent.
            if held or plan.verb.is_one_of(f"{_RECORDS}|star") or (is_clear and not extras):
                plan.form = with_field(plan.form, choice.key, {"x-tap": held or choice.key})


def _is_short(plan: ActionPlan, choice: Node) -> bool:
    assert plan.form
    written = Schema(plan.form.get("properties", {}).get(choice.key), plan.form).written
    if "choices" in plan.fields.get(choice.key, {}) or choice.schema.get("readOnly"):
        return False
    if options := choice.schema.options:
        letters = sum(len(str(title or value)) for value, title in options)
        return 1 < len(options) <= MOST_OPTIONS and letters <= MOST_LETTERS
    # A scale's help says what its numbers mean, and a row has no room for that.
    is_scale = written.get(CONTROL) == "stars" or not written.keys() & {CONTROL, "description"}
    is_scale = is_scale and choice.schema.get("multipleOf", 1) == 1
    least, most = choice.schema.get("minimum", -1), choice.schema.get("maximum", 0)
    return is_scale and choice.schema.is_integer and 0 <= least < most <= MOST_OPTIONS


def _column_of(plan: ActionPlan, choice: Node) -> str | None:
    """The row's field that holds the present answer, which a `suggestedGrade` does not."""
    assert plan.listing
    names = (choice.name, choice.name.removeprefix("new "))
    return next((key for key, one in plan.listing.table.fields.items() if one.name in names), None)


def _cells(plan: ActionPlan, choice: Node, flags: list[Node]) -> Json | None:
    """Each option's column of flags, and the field for its new value or else the way it goes."""
    assert plan.listing
    views = plan.listing.view.get("fields", {})
    drawn = {
        one.words: key
        for key, one in plan.listing.table.fields.items()
        if one.type == "boolean" and one.samples and views.get(key, {}).get("as") != "hidden"
        if not one.is_secret
    }
    named = {drawn.get(words_of(key_of(value))): value for value, _ in choice.schema.options}
    is_each = None not in named and 1 < len(named) == len(choice.schema.options)
    if plan.listing.view["as"] != "table" or not is_each or plan.listing.view.get("group") in named:
        return None
    if any(is_one_of(_UNTICKS, word) for word in plan.verb.words):
        return None
    if flags:
        is_state = len(flags) == 1 and flags[0].named(_STATES)
        return {"columns": named, "flag": flags[0].key} if is_state else None
    # An optional flag may be the new value, which a tap would leave out.
    if any(one.type == "boolean" for one in plan.asked.values()):
        return None
    if plan.verb.is_one_of("toggle"):
        return {"columns": named}
    return {"columns": named, "once": True} if plan.verb.is_one_of(_TICKS) else None
