"""Decides which fields the card fills in, which get choices, and what the others start from."""

from ...documents import Json
from ..nodes import Node
from ..props.ids import is_id, noun_of
from ..props.tables import CardData, Table
from ..words import singular
from .forms import CONTROL
from .plan import PICKS, Plan, is_required
from .references import column_for, id_among_props, options_for

EDITS = "save|update|edit|apply|change|configure|set|rename|adjust|confirm|modify"
SEARCHES = "search|find|filter|refine|query|lookup"
_VERSIONS = "version|etag|revision"
_NOW = "timestamp|now|(sent|submitted|created|clicked|client) (at|time|timestamp)"
_DRAFTS = "(.* )?(settings|preferences|config|values|defaults|draft|initial.*)"
_STARTING = ("default", "initial", "current", "suggested", "proposed", "selected", "draft")
UUID_LENGTH = 36


def decide_fields(plan: Plan) -> None:
    for path, field in plan.undecided.items():
        if source := _from_row(plan, field) or _from_props(plan, path) or _made(plan, field):
            plan.guess(path, {"from": source})
        elif choices := _choices(plan, path):
            plan.guess(path, choices)
    starts = _starts_from_row(plan) if plan.is_about_one_row else _starts_from_props(plan)
    for path, source in starts.items():
        plan.guess(path, {"initial": source})


def _from_row(plan: Plan, field: Node) -> str | None:
    """Besides the row's id: its version, its other ids, and the name or price of a chosen row."""
    table = plan.listing.table if plan.listing and plan.is_about_one_row else None
    if not table or field.key not in table.fields:
        return None
    may_change = plan.verb.is_one_of(f"{EDITS}|assign|reassign|move|transfer")
    describes = field.key == table.title or field.named("price|url|path|sku|symbol")
    is_sure = (is_id(field) and not may_change) or (describes and plan.verb.is_one_of(PICKS))
    return f"row.{field.key}" if is_sure or field.named(_VERSIONS) else None


def _from_props(plan: Plan, path: str) -> str | None:
    field, reference = plan.leaves[path], plan.references.get(path)
    if reference and reference.is_sure and (reference.is_named or not noun_of(field)):
        return None  # It is the id of some row, which the person picks.
    held = _only_prop_called(plan.card, field.name) if field.named(_VERSIONS) else None
    held = held or id_among_props(field, plan.card)
    return held and f"props.{held}"


def _made(plan: Plan, field: Node) -> str | None:
    """The time of sending, and the id of something new."""
    if field.named(_NOW) and field.type in ("string", "number"):
        return "now"
    verb, schema = plan.verb, field.schema
    makes_it = (verb.adds or verb.is_one_of("create|new")) and not plan.listing
    is_new_id = is_id(field) and noun_of(field) in ("", *map(singular, verb.words[1:]))
    if not (makes_it and is_new_id) and not field.named("idempotency key|nonce"):
        return None
    is_limited = (
        schema.options or schema.get("pattern") or schema.get("maxLength", 99) < UUID_LENGTH
    )
    return "uuid" if field.type == "string" and not is_limited else None


def _choices(plan: Plan, path: str) -> Json | None:
    field, reference = plan.leaves[path], plan.references.get(path)
    if field.single.schema.options:
        return None
    if plan.listing and (found := options_for(field, plan.verb, plan.listing.table.row)):
        plan.props_shown.add(found[1])
        return choices_in(f"row.{found[0]}", found[1], field, plan.card)
    if reference and is_id(field):
        listing = reference.listing
        is_closed = reference.is_sure and reference.is_named
        view = {"choices": f"props.{listing.path}", "id": reference.column}
        optional = {"title": listing.table.title, "other": not is_closed}
        return view | {key: value for key, value in optional.items() if value}
    if found := options_for(field, plan.verb, plan.card.root):
        # Options that say more than a value and a name stay on the card as well.
        plan.props_shown |= {found[1]} if len(found[1].item.fields) <= 2 else set()
        return choices_in(f"props.{found[0]}", found[1], field, plan.card)
    reference = None if plan.listing else column_for(field, plan.card)
    if reference and not plan.verb.creates(reference.listing):
        column = reference.column
        return {
            "choices": f"props.{reference.listing.path}",
            "id": column,
            "title": column,
            "other": True,
        }
    return None


def choices_in(source: str, options: Node, field: Node, card: CardData) -> Json:
    """A field's view, with the value and the name that each of the options is known by."""
    view: Json = {"choices": source}
    if options.holds_rows:
        table = Table(options, card, {}, reshape=False)
        alike = None if is_id(field) else table.field_like(field)
        view |= {
            "id": alike or table.find("value") or table.id or table.title,
            "title": table.title,
        }
    elif field.type == "number" and options.item.type == "string":
        view["id"] = "index"
    return {key: value for key, value in view.items() if value}


def _starts_from_row(plan: Plan) -> dict[str, str]:
    """An edit starts from the whole row. Any other form starts from its short, required values."""
    assert plan.listing
    columns = {column.name: key for key, column in plan.listing.table.fields.items()}
    starts = {}
    for path, field in plan.asked.items():
        is_short = is_required(field) and field.schema.get(CONTROL) != "textarea"
        if (key := columns.get(_name_of_value(field))) and (is_short or plan.verb.is_one_of(EDITS)):
            starts[path] = f"row.{key}"
    return starts


def _starts_from_props(plan: Plan) -> dict[str, str]:
    if found := _edited_props(plan):
        prefix, held = found
        plan.props_shown |= set(held.values())
        plan.view["keep"] = True
        return {path: f"props.{prefix}{path}" for path in held}
    starts = {}
    for path, field in plan.asked.items():
        names = [f"{prefix} {_name_of_value(field)}" for prefix in _STARTING]
        names += [field.name] if plan.verb.is_one_of(EDITS) else []
        if held_at := _only_prop_called(plan.card, *names):
            starts[path] = f"props.{held_at}"
    return starts


def _edited_props(plan: Plan) -> tuple[str, dict[str, Node]] | None:
    """An object among the props, or the props themselves, that holds most of the form's fields."""
    root, asked = plan.card.root, plan.asked
    objects = {f"{path}.": node for path, node in root.walk(2) if node.type == "object"}
    for prefix, holder in ((objects if len(asked) > 1 else {}) | {"": root}).items():
        found = {path: holder.at(path) for path in asked}
        held = {path: one for path, one in found.items() if one and one.type == asked[path].type}
        is_edit = plan.verb.is_one_of(f"{EDITS}|{SEARCHES}") or holder.named(_DRAFTS)
        is_draft = len(held) > 2 and not plan.verb.is_one_of("add|create|new")
        if (is_edit or is_draft) and len(held) > 0.6 * len(asked):
            return prefix, held
    return None


def _name_of_value(field: Node) -> str:
    return field.name.removeprefix("new ")


def _only_prop_called(card: CardData, *names: str) -> str | None:
    found = [path for path, node in card.root.walk(2) if node.name in names]
    return found[0] if len(found) == 1 else None
