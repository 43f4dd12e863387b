"""Turns a value that the agent takes from a row into a starting value, where it must be asked for.

`"price": "row.price"` is the only form that the tool's description shows, so models also write it
for a value that the person is meant to see and change.
"""

from ..nodes import Node
from ..props.ids import is_id
from ..props.tables import Table
from .plan import ActionPlan, is_required
from .references import row_key

_SUGGESTED = "suggested|suggestion|proposed|recommended|draft|default"
_SETS = "set|update|edit|change|adjust|modify|correct|revise|move"
_AGREES = "accept|approve|apply|use|confirm|agree|reject|decline|dismiss"


def ask_for_row_answers(plan: ActionPlan) -> None:
    if not plan.listing or plan.view["as"] != "row":
        return
    table, has_form = plan.listing.table, bool(plan.asked)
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
        is_futile = is_answer and not has_form and _changes_nothing(plan, field, column)
        if is_offered or (len(plan.row_fields) > 1 and (is_lacking or is_futile)):
            plan.fields[path]["initial"] = plan.fields[path].pop("from")


def _is_lacking(field: Node, column: Node, table: Table) -> bool:
    """A row that lacks a required value would get no button."""
    return is_required(field) and len(column.samples) < len(table.row.samples)


def _changes_nothing(plan: ActionPlan, field: Node, column: Node) -> bool:
    """`setQuantity` would only ever send the quantity that the row has."""
    assert plan.listing
    is_own = field.name.removeprefix("new ") == column.name and not column.named("version|revision")
    is_edit = plan.verb.starts_with(_SETS)
    return is_own and is_edit and column.key != row_key(plan.listing.table)
