"""Turns a value that the agent takes from a row into a starting value, where it must be asked for.

`"price": "row.price"` is the only form that the tool's description shows, so models also write it
for a value that the person is meant to see and change.
"""

from ..nodes import Node
from ..props.ids import CODES, SCOPES, is_id
from ..props.tables import Table
from .plan import ActionPlan, is_required
from .references import row_key

_SUGGESTED = "suggested|suggestion|proposed|recommended|draft|default"
_SETS = "set|update|edit|change|adjust|modify|correct|revise|move|amend|override"
_SETS += "|re(write|word|draft|name|title|price|schedule|assign|grade|score|classify)"
_REMARKS = "reason|comment|notes?|rationale|justification"
_AGREES = "accept|approve|apply|use|confirm|agree|reject|decline|dismiss"


def ask_for_row_answers(plan: ActionPlan) -> None:
    if not plan.listing or plan.view["as"] != "row":
        return
    table, has_form = plan.listing.table, bool(plan.asked)
    asks_value = any(is_required(one) and not one.ends_on(_REMARKS) for one in plan.asked.values())
    for path, key in plan.row_fields.items():
        field, column = plan.leaves.get(path), table.row.at(key)
        is_hinted = "from" in plan.hint.get("fields", {}).get(path, {})
        if not (is_hinted and field and column) or is_id(field) or key == table.id:
            continue
        is_suggested = column.has_word(_SUGGESTED) and not field.has_word(_SUGGESTED)
        # A suggestion can be changed, unless the action is only to take it.
        is_open = has_form or plan.verb.starts_with(_SETS)
        is_offered = is_suggested and is_open and not plan.verb.is_one_of(_AGREES)
        is_answer = bool(field.schema.options) or field.type in ("number", "boolean")
        is_lacking = (is_answer or is_suggested) and _is_lacking(field, column, table)
        is_futile = not asks_value and _changes_nothing(plan, field, column)
        if is_offered or (len(plan.row_fields) > 1 and (is_lacking or is_futile)):
            plan.fields[path]["initial"] = plan.fields[path].pop("from")


def open_draft(plan: ActionPlan) -> None:
    """A `draft` is there to be read and changed before it is sent."""
    for view in plan.fields.values() if plan.verb.starts_with("send|post|publish") else ():
        origin, _, path = view.get("from", "").partition(".")
        held, prop = plan.card.root.at(path), plan.card.root.fields.get(path.partition(".")[0])
        is_words = held and held.type == "string" and not (is_id(held) or held.is_secret)
        if origin == "props" and is_words and prop and prop.has_word("draft"):
            view["initial"] = view.pop("from")


def _is_lacking(field: Node, column: Node, table: Table) -> bool:
    """A row that lacks a required value would get no button."""
    return is_required(field) and len(column.samples) < len(table.row.samples)


def _changes_nothing(plan: ActionPlan, field: Node, column: Node) -> bool:
    """`setQuantity` would only ever send the quantity that the row has."""
    assert plan.listing
    is_own = field.name.removeprefix("new ") == column.name
    is_own = is_own and not column.named(f"version|revision|etag|{SCOPES}|{CODES}|sku|key|slug")
    is_edit = plan.verb.starts_with(_SETS)
    # The first of the fields that are taken from the row is the one that names it.
    is_key = column.key in (row_key(plan.listing.table), next(iter(plan.row_fields.values())))
    return is_own and is_edit and not is_key
