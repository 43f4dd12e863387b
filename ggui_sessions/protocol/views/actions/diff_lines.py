"""Lets a person pick the line of a diff that an action is about, in place of typing its number."""

from ...documents import Json
from ..nodes import Node
from ..props.tables import Listing
from ..words import is_one_of
from .plan import ActionPlan

_LINE = "(start |from |new )?line( number| no| num| start)?|lineno"
_LAST_LINE = "(end|to|last) line|line end"
_PATH = "(.* )?(path|file|filename|file name)"
_SIDES = {
    "old": "left|old|before|base|original|removed|deleted|deletions?|a",
    "new": "right|new|after|head|modified|added|additions?|b",
}


def pick_on_diff(plan: ActionPlan) -> ActionPlan | None:
    """A further way to send the action, whose form opens under the line that was picked."""
    diffs = [one for one in plan.card.listings if one.view["as"] == "diff"]
    diffs = [plan.listing] if plan.listing in diffs else [] if plan.listing else diffs
    line = _field_named(plan, _LINE)
    if len(diffs) != 1 or line is None or plan.view["as"] not in ("row", "button", "form"):
        return None
    [diff] = diffs
    picking = ActionPlan(plan.card, plan.verb, plan.form, plan.hint)
    picking.view = {"as": "line", "on": diff.path}
    picking.fields = plan.fields | {line: {"from": "pick.line"}}
    if last := _field_named(plan, _LAST_LINE):
        picking.fields[last] = {"initial": "pick.line"}
    if (path := _field_named(plan, _PATH)) and (source := _source_of_path(diff)):
        picking.fields[path] = {"from": source}
    if (side := _field_named(plan, "(diff )?side")) and (sides := _sides_of(plan.leaves[side])):
        picking.fields[side] = {"from": "pick.side"}
        picking.view["sides"] = sides
    return picking


def _field_named(plan: ActionPlan, pattern: str) -> str | None:
    hinted = plan.hint.get("fields", {})
    found = [
        path
        for path, field in plan.asked.items()
        if field.named(pattern) and field.is_scalar
        # A `line` of text is no line's number.
        if field.type == "number" or pattern not in (_LINE, _LAST_LINE)
        if not hinted.get(path, {}).keys() & {"from", "choices", "initial"}
    ]
    return found[0] if len(found) == 1 else None


def _source_of_path(diff: Listing) -> str | None:
    title = diff.table.fields.get(diff.view.get("title", ""))
    if title and title.named(_PATH):
        return f"row.{title.key}"
    patch = diff.table.fields.get(diff.view.get("patch", ""))
    names_files = patch and patch.samples and all("\n+++ " in str(one) for one in patch.samples)
    return "pick.path" if names_files else None


def _sides_of(field: Node) -> Json | None:
    """The field's values for the old text and the new, if it plainly has one for each."""
    values = [value for value, _ in field.schema.options]
    values = values or [word for word in field.description.split() if word.isupper()]
    sides = {
        side: [one for one in values if is_one_of(names, str(one).lower())]
        for side, names in _SIDES.items()
    }
    is_plain = all(len(found) == 1 for found in sides.values())
    return {side: found[0] for side, found in sides.items()} if is_plain else None
