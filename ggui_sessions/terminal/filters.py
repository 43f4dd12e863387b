"""Applies a card's context slots to its lists: searches, filters and orders."""

from dataclasses import replace
from typing import Any

from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.views import LIST_VIEWS, value_at
from ggui_sessions.protocol.views.slot_filters import EVERYTHING, may_mean_everything
from ggui_sessions.protocol.views.words import key_of

from .display import DisplayValue
from .values import list_style


def filtered(shown: DisplayValue, slots: Json, context: Json, path: str) -> DisplayValue:
    """Return the value with only the rows that pass the card's filters, in the chosen order."""
    if shown.kind == "record" and isinstance(shown.value, dict):
        inside = (filtered(one, slots, context, f"{path}.{one.key}") for one in shown.fields())
        return replace(shown, value={one.key: one.value for one in inside})
    if shown.kind not in LIST_VIEWS or not list_style(shown):
        return shown
    rows = kept = shown.rows()
    for name, slot in slots.items():
        value = context.get(name)
        if slot["as"] == "search" and isinstance(value, str) and value.strip():
            kept = [row for row in kept if value.strip().lower() in row.summary().plain.lower()]
        elif slot.get("on") != path or value in (*EVERYTHING, None):
            continue
        elif slot["as"] == "filter":
            held = [one for one in kept if _passes(one, slot, value)]
            kept = held if held or not may_mean_everything(value) else kept
        elif slot["as"] == "sort" and (order := slot.get("orders", {}).get(key_of(value))):
            kept = _in_order(kept, order, shown.view.get("fields", {}).get(order.get("key"), {}))
    if kept is rows:
        return shown
    view = {key: one for key, one in shown.view.items() if key not in ("within", "children")}
    return replace(shown, view=view, value=[row.value for row in kept])


def _passes(row: DisplayValue, slot: Json, value: Any) -> bool:
    cell = value_at(row.value, slot.get("field"))
    held = set(map(key_of, cell if isinstance(cell, list) else [cell]))
    if "when" in slot:
        is_named = not held.isdisjoint(map(key_of, slot.get("only") or slot.get("without", [])))
        return value != slot["when"] or is_named == ("only" in slot)
    if "limit" in slot:
        # A number with no default starts at 0, which is no limit.
        applies = value and isinstance(cell, int | float) and isinstance(value, int | float)
        return not applies or (cell <= value if slot["limit"] == "max" else cell >= value)
    wanted = slot.get("values", {}).get(key_of(value), value)
    return bool(cell) == wanted if isinstance(wanted, bool) else key_of(wanted) in held


def _in_order(rows: list[DisplayValue], order: Json, column: Json) -> list[DisplayValue]:
    """An enum sorts in its declared order, and empty cells come last."""
    options = column.get("options", [])

    def rank(row: DisplayValue) -> tuple[float, str]:
        cell = value_at(row.value, order.get("key"))
        cell = options.index(cell) if cell in options else cell
        return (cell, "") if isinstance(cell, int | float) else (0, key_of(cell).casefold())

    ranked = sorted(rows, key=rank, reverse=order.get("direction") == "desc")
    return sorted(ranked, key=lambda row: value_at(row.value, order.get("key")) is None)
