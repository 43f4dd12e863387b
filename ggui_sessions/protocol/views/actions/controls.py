"""Fits a field's control to the card's values: a switch, a box, a picker or a running total."""

from ...documents import Json
from ..nodes import Node
from ..props.scalars import is_long_text
from ..props.tables import Listing
from ..schemas import Schema
from .counts_and_clocks import is_clock, may_be_a_length
from .forms import CONTROL, flattened, format_of_moment, replacing_field, with_field
from .names import states_after
from .plan import ActionPlan

_BARE_FLAGS = "on|value|state"
MOST_STEPS_ON_A_ROW = 5
_BESIDE_A_DATE = "((start|end|finish|new) )?time"
_PRICES = "price|cost|fee|amount"
_RATES = "rate|salary|hourly|hour|average|avg|min|max|limit"
_WEIGHS_UP = "compare|shortlist|watch|follow|hide|tag|view|archive|export"


def fit_controls(plan: ActionPlan) -> None:
    _draw_as_switch(plan)
    _fit_text_fields(plan)
    _fit_times(plan)
    _count_on_rows(plan)
    _add_up_prices(plan)


def _draw_as_switch(plan: ActionPlan) -> None:
    """An action that only sets a flag of its row needs no form."""
    if plan.view["as"] != "row" or len(plan.asked) != 1 or not plan.form:
        return
    [(path, flag)] = plan.asked.items()
    is_held = plan.fields.get(path, {}).get("initial", "").startswith("row.")
    # As a form, `pin {id, pinned}` would start unticked, so that its button "Pin" would unpin.
    said = " ".join(word for word in plan.verb.words if word not in ("mark", "as"))
    is_named_for_it = flag.name.removeprefix("is ") in states_after(said)
    sets = is_named_for_it or plan.verb.is_one_of("set|toggle|switch|turn|tick|check")
    if sets and is_held and flag.type == "boolean" and flag.depth == 1:
        # "On" beside a switch that is off would read as its state.
        label = " ".join(plan.verb.words[1:]).capitalize() if flag.named(_BARE_FLAGS) else ""
        title = {"title": label} if label and not flag.title else {}
        plan.form = with_field(plan.form, path, {CONTROL: "switch"} | title)


def _fit_text_fields(plan: ActionPlan) -> None:
    holders = {"props": plan.card.root, "row": plan.listing.table.row if plan.listing else None}
    for path, field in plan.asked.items():
        view = plan.fields.get(path, {})
        origin, _, source = view.get("initial", "").partition(".")
        start = holder.at(source) if (holder := holders.get(origin)) else None
        is_timed = field.schema.get(CONTROL) == "clock"
        has_control = any(map(field.schema.get, ("format", "pattern", "enum")))
        has_control = has_control or (field.schema.get(CONTROL) and not is_timed)
        if not plan.form or not start or field.type != "string" or has_control or "choices" in view:
            continue
        texts = [] if start.is_secret else list(map(str, start.samples))
        formats = set(map(format_of_moment, texts))
        # A clock could neither show nor send a "9:30 pm" or a whole timestamp.
        if is_timed and not all(map(is_clock, texts)):
            plan.form = replacing_field(plan.form, path, _without_control)
        # A box of one line would hide most of a passage, and drop its line breaks.
        if any(map(is_long_text, texts)):
            plan.form = with_field(plan.form, path, {CONTROL: "textarea"})
        elif len(formats) == 1 and None not in formats:
            plan.form = with_field(plan.form, path, {"format": formats.pop()})


def _without_control(field: Json) -> Json:
    return {key: value for key, value in field.items() if key != CONTROL}


def _fit_times(plan: ActionPlan) -> None:
    """A bare `time` may be a lap's or a whole timestamp, so the card must show that it is not."""
    has_date = any(one.ends_on("date|day") for one in plan.leaves.values())
    for path, field in plan.asked.items():
        said = map(field.schema.get, (CONTROL, "format", "pattern", "enum", "examples", "default"))
        if not plan.form or field.type != "string" or any(said) or may_be_a_length(field):
            continue
        if not field.ends_on("time|at|start|end|from|until"):
            continue
        alike = (one for one in plan.card.root.descendants() if one.last_word == field.last_word)
        texts = [text for one in alike if one.is_scalar for text in one.samples]
        if all(map(is_clock, texts)) and (texts or (has_date and field.named(_BESIDE_A_DATE))):
            plan.form = with_field(plan.form, path, {CONTROL: "clock"})


def _count_on_rows(plan: ActionPlan) -> None:
    """A long scale from 0 would fill each of many rows with buttons."""
    for path in plan.entry_rows:
        entries = Node("", Schema(plan.form)).at(path)
        if not plan.form or not entries:
            continue
        entry = flattened(entries.item.schema)
        for key, part in entries.item.fields.items():
            schema = part.schema
            is_long = (
                schema.get("minimum") == 0 and MOST_STEPS_ON_A_ROW < schema.get("maximum", 0) <= 10
            )
            if is_long and schema.is_integer and not (schema.options or schema.get(CONTROL)):
                entry["properties"] = entry["properties"] | {
                    key: schema.written | {CONTROL: "counter"}
                }
                plan.form = with_field(plan.form, path, {"items": entry})


def _add_up_prices(plan: ActionPlan) -> None:
    """Only a choice of several rows has a sum, and not a comparison of them."""
    if not plan.form or plan.verb.is_one_of(_WEIGHS_UP):
        return
    if plan.view["as"] == "selection" and plan.listing and (price := _price_of(plan.listing)):
        for path, field in plan.leaves.items():
            if path in plan.row_fields and field.type == "array":
                plan.form = with_field(plan.form, path, {"x-total": {"price": price}})
    for path, (listing, *_) in plan.entry_rows.items():
        parts = plan.leaves[path].item.fields.values()
        quantity = next((one.key for one in parts if one.named("(.* )?(quantity|qty)")), None)
        price = _price_of(listing)
        if quantity and price and not any(one.has_word(_PRICES) for one in parts):
            # A line's `amount` is not what one of its items costs.
            is_each = not listing.table.fields[price].has_word("amount|total|subtotal|value")
            total = {"x-total": {"price": price, "quantity": quantity}}
            plan.form = with_field(plan.form, path, total if is_each else {})


def _price_of(listing: Listing) -> str | None:
    """The rows' only amount, or else the only one that is called a price."""
    views, fields = listing.view.get("fields", {}), listing.table.fields
    amounts = [node for key, node in fields.items() if views.get(key, {}).get("as") == "money"]
    prices = amounts if len(amounts) == 1 else [one for one in amounts if one.has_word(_PRICES)]
    is_one = len(prices) == 1 and not prices[0].has_word(_RATES)
    return prices[0].key if is_one else None
