"""Fits a field's control to the value that it starts from: a switch, a box or a date picker."""

from ..props.scalars import is_long_text
from .forms import CONTROL, format_of_moment, with_field
from .names import states_after
from .plan import ActionPlan

_BARE_FLAGS = "on|value|state"


def fit_controls(plan: ActionPlan) -> None:
    _draw_as_switch(plan)
    _fit_text_fields(plan)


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
        has_control = any(map(field.schema.get, (CONTROL, "format", "pattern", "enum")))
        if not plan.form or not start or field.type != "string" or has_control or "choices" in view:
            continue
        texts = [] if start.is_secret else list(map(str, start.samples))
        formats = set(map(format_of_moment, texts))
        # A box of one line would hide most of a passage, and drop its line breaks.
        if any(map(is_long_text, texts)):
            plan.form = with_field(plan.form, path, {CONTROL: "textarea"})
        elif len(formats) == 1 and None not in formats:
            plan.form = with_field(plan.form, path, {"format": formats.pop()})
