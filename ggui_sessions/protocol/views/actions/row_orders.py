"""Fits a form's list of ids to the rows that it puts in order, as in `reorder {trackIds}`."""

from ...documents import Json
from ...wording import mark, worded
from ..nodes import Node
from ..props.ids import is_id
from ..props.tables import Listing
from ..words import is_one_of, mentions
from .forms import CONTROL, OUR_TITLE, flattened, with_field
from .plan import ActionPlan
from .row_choices import MAX_ENTRIES, facts_of, rows_as_choices

_ORDERING = "reorder|rank|prioriti[sz]e|rearrange"
_ORDERS = "ranking|(ranked|ordered)( .*)? ids|new order"
_PLACES = "position|order|rank|place|seq|sequence|index"
_IN_ORDER = r"in (\w+ ){0,2}order|new order|first to last|top to bottom"
_SAVING = "save|set|update|change|apply|confirm|submit"
_SEQUENCES = "sequence|ordering|ranking|(running|playing|batting|sort|display) order"
# "In order to" and "the items in the order" speak of no sequence.
_IN_SEQUENCE = (
    r"in (?!(the|this|an?|your|my|each) order)(\w+ ){0,2}order(?! to| form)|in sequence"
    "|the order (you|they|we|i|in which|of play|to)|order (matters|of preference)"
    "|(running|reading|playing|batting|firing|speaking|priority|preference|visit) order"
    "|(pick|choose|select) and (order|rank|sequence)|first to last|top to bottom"
    "|(best|favou?rite|important|urgent|priority|preferred) first"
)
_SEQUENCE_NAMES = (
    "sequence|ordered|rank(ed|ing)?|prioriti[sz]e|priorities|play ?list|set ?list|line ?up"
    "|itinerary|route|agenda|rundown"
)
_ARRANGING = (
    r"re-?order\w*|(re)?arrang\w+|drag|play ?list|set ?list|line-?up|agenda|itinerary"
    r"|order (of )?the (\w+ )?program(me)?"
)
_ROWS_IN_SEQUENCE = "track|song|slide|step|stop|waypoint|chapter|scene|section|question|lesson|task"
_GOODS = "(.* )?(stock|on hand|quantity|qty|sku)( .*)?"


def ask_for_order(plan: ActionPlan) -> None:
    """Each place becomes a choice among the rows, which a browser draws as one list to drag."""
    if plan.hint.get("as") == "selection":
        return
    for path, field in plan.open_fields.items():
        if field.type != "array" or field.item.type not in ("string", "number"):
            continue
        if field.item.schema.options:
            _order_options(plan, path, field)
            continue
        reference = plan.references.get(path)
        listings = [one for one in plan.card.listings if one.holds_many and one.table.id]
        # The ids to be put in order may be those of the groups, and not of the rows in them.
        listings = [one for one in listings if "group" not in one.table.reshaping]
        listings = [reference.listing] if reference else listings
        if len(listings) != 1:
            continue
        [listing] = listings
        column = reference.column if reference else str(listing.table.id)
        takes_all = field.schema.get("minItems") == listing.table.count
        is_order = field.ends_on("order|sequence")
        is_meant = plan.verb.is_one_of(_ORDERING) and (is_order or is_id(field))
        is_described = mentions(_IN_ORDER, f"{field.description} {field.item.description}")
        is_meant = is_meant or field.named(_ORDERS) or (is_order and (takes_all or is_described))
        is_meant = is_meant or ((is_order or is_id(field)) and _saves_order(plan, field, listing))
        if not is_meant or _buys_again(plan, field, listing):
            continue
        facts, _ = facts_of(listing)
        facts = [key for key in facts if not listing.table.fields[key].named(_PLACES)]
        choices = rows_as_choices(plan, listing, column, field.item, facts)
        if not (plan.form and 1 < len(choices) <= MAX_ENTRIES):
            continue
        if listing.view["as"] in ("table", "list", "timeline") and "group" not in listing.view:
            names = rows_as_choices(plan, listing, column, field.item)
            # A row's old place would contradict its number once it is moved.
            rows = {
                "on": listing.path,
                "column": column,
                "place": listing.table.find(_PLACES, "number"),
            }
            plan.ordered[path] = listing, _as_places(plan, field, names) | {"x-rows": rows}
        _make_places(plan, path, field, choices)


def keep_order_of_picks(plan: ActionPlan, description: str) -> None:
    """Rows that are picked for a sequence can be put in order, and are not sent as listed."""
    for path, field in plan.leaves.items():
        view = plan.fields.get(path, {})
        is_ticked = plan.view["as"] == "selection" and path in plan.row_fields
        is_picked = is_ticked or ("choices" in view and field.item.is_scalar)
        is_list = is_picked and field.type == "array"
        if plan.form and is_list and _is_sequence(plan, field, description):
            plan.form = with_field(plan.form, path, {CONTROL: "order", **_title(field)})


def _is_sequence(plan: ActionPlan, field: Node, description: str) -> bool:
    if field.schema.get("maxItems") == 1 or plan.view.get("tone") == "danger":
        return False
    named = ", ".join(" ".join(words) for words in (plan.verb.words, plan.verb.label, field.words))
    return (
        _is_said_in_order(field)
        or field.ends_on("order|sequence")
        or mentions(f"{_IN_SEQUENCE}|{_SEQUENCE_NAMES}", named)
        or mentions(_SEQUENCE_NAMES, f"{field.title or ''}, {field.description}")
        or mentions(f"{_IN_SEQUENCE}|{_ORDERING}|sequence", f"{plan.card.intent}, {description}")
    )


def _is_said_in_order(field: Node) -> bool:
    said = f"{field.name}, {field.title or ''}, {field.description}, {field.item.description}"
    return mentions(_IN_SEQUENCE, said) or mentions("^ordered", field.description)


def name_positions(plan: ActionPlan) -> None:
    """A row's new `position` is offered with the name of the row that is there now."""
    listing = plan.listing
    if not listing or plan.view["as"] != "row" or not plan.verb.is_one_of(f"move|{_ORDERING}"):
        return
    for path, field in plan.asked.items():
        first, last = field.schema.get("minimum"), field.schema.get("maximum")
        is_place = field.named(f"((new|to) )?({_PLACES})") and field.schema.is_integer
        # Beside another field, it may be a place in another list.
        if not is_place or first not in (0, 1) or len(plan.asked) > 1 or not listing.table.id:
            continue
        column = listing.table.id
        rows = rows_as_choices(plan, listing, column, listing.table.fields[column])
        places = [
            {"const": at + int(first), "title": f"{at + 1} · {row['title']}"}
            for at, row in enumerate(rows)
        ]
        # The `position` of a motor, or of a row on a second page, is no place in this list.
        held = listing.table.fields.get(listing.table.find(_PLACES, "number") or "")
        is_in_place = not held or all(one == at + first for at, one in enumerate(held.samples))
        if plan.form and is_in_place and len(places) > 1 and last in (None, places[-1]["const"]):
            plan.form = with_field(plan.form, path, {"anyOf": places})


def _order_options(plan: ActionPlan, path: str, field: Node) -> None:
    """Checkboxes would send a ranking in the order of its enum, whatever the person meant."""
    is_meant = field.named(f"{_ORDERS}|ranked .*") or _is_said_in_order(field)
    is_meant = is_meant or (plan.verb.is_one_of("rank|prioriti[sz]e") and len(plan.leaves) == 1)
    choices = [{"const": value, "title": title} for value, title in field.item.schema.options]
    if is_meant and plan.form and 1 < len(choices) <= MAX_ENTRIES:
        _make_places(plan, path, field, choices)


def _make_places(plan: ActionPlan, path: str, field: Node, choices: list[Json]) -> None:
    plan.replace_field(path, _as_places(plan, field, choices))
    plan.guess(path, {"from": "ask"})
    plan.references.pop(path, None)


def _as_places(plan: ActionPlan, field: Node, choices: list[Json]) -> Json:
    first = choices[: field.schema.get("maxItems")]
    places = [
        {"title": worded("Place {number}", number=at + 1), **OUR_TITLE, "anyOf": choices}
        for at in range(len(first))
    ]
    ordered = {key: value for key, value in flattened(field.schema).items() if key != "items"}
    ordered |= {"prefixItems": places, "uniqueItems": True, "description": ""}
    ordered[CONTROL] = "order"
    if len(first) == len(choices) and _rearranges_all(plan, field):
        ordered["minItems"] = len(first)
    return ordered | _title(field) | {"default": [one["const"] for one in first]}


def _title(field: Node) -> Json:
    return {"title": mark("Order"), **OUR_TITLE} if is_id(field) and not field.title else {}


def _saves_order(plan: ActionPlan, field: Node, listing: Listing) -> bool:
    """`saveOrder` may be about a purchase, so something else must say that it is a sequence."""
    verb, table = plan.verb, listing.table
    if not verb.starts_with(_SAVING):
        return False
    if is_one_of(f".* ({_SEQUENCES})", " ".join(verb.words)):
        return True
    is_order = verb.words[-1] == "order" or field.ends_on("order|sequence")
    if not is_order or table.find(kinds="money") or table.find(_GOODS):
        return False
    said = f"{plan.card.intent}, {field.name}, {field.description}"
    return (
        mentions(f"{_SEQUENCES}|{_ARRANGING}", said)
        or any(is_one_of(_ROWS_IN_SEQUENCE, noun) for noun in table.nouns)
        or bool(table.find(f"(sort )?({_PLACES})", "number|text|hidden"))
    )


def _buys_again(plan: ActionPlan, field: Node, listing: Listing) -> bool:
    """To `reorder` products that are low in stock is to buy more of them."""
    is_stock = listing.table.find("(.* )?(stock|on hand)( .*)?|reorder .*")
    return bool(is_stock) and plan.verb.is_one_of("reorder") and not field.has_word(_PLACES)


def _rearranges_all(plan: ActionPlan, field: Node) -> bool:
    """A ranking may stop short, but a list that is rearranged keeps all its rows."""
    is_said = field.named("new order") or mentions("all|every", field.description)
    return is_said or plan.verb.is_one_of("reorder|rearrange|sort")
