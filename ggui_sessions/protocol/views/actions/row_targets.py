"""Decides whether an action belongs on each row of a list, and which field names the row."""

from ..nodes import Node
from ..props.ids import is_id, noun_of
from ..props.tables import Listing
from .fields import can_start
from .names import ON_EXISTING, PICKS
from .plan import ActionPlan, is_required
from .prop_lookups import id_among_props, times_among
from .references import Reference

ON_ROWS = ("row", "selection", "change")


def choose_rows(plan: ActionPlan) -> None:
    hinted = plan.hint.get("as")
    names_rows = bool(_row_fields(plan)) or (hinted in ("button", "form") and "on" in plan.hint)
    if hinted not in (None, *ON_ROWS) and (not names_rows or hinted == "hidden"):
        return
    is_hinted = "on" in plan.hint or hinted or names_rows
    listing = _hinted_list(plan) if is_hinted else _certain_list(plan)
    if not is_hinted:
        listing = listing or _list_with_every_field(plan) or _list_of_free_times(plan)
    if listing and (paths := _row_fields(plan)):
        takes_many = any(plan.leaves[path].type == "array" for path in paths if path in plan.leaves)
        plan.listing = listing
        plan.view |= {"as": "selection" if takes_many else "row", "on": listing.path}
        return
    # No list on the card can supply these values, so the person is asked for them.
    for path in _row_fields(plan):
        del plan.fields[path]["from"]


def _row_fields(plan: ActionPlan) -> dict[str, str]:
    """The fields that are taken from the row, each with the row's field that it holds."""
    sources = {path: view.get("from", "") for path, view in plan.fields.items()}
    return {path: source[4:] for path, source in sources.items() if source.startswith("row.")}


def _hinted_list(plan: ActionPlan) -> Listing | None:
    """The agent named either the list or the row's field. Work out the other one."""
    columns = _row_fields(plan).values()
    candidates = [
        one
        for one in plan.card.listings
        if plan.hint.get("on", one.path) == one.path
        and all(one.table.row.at(column) or not one.table.fields for column in columns)
    ]
    referred = [one.listing for one in plan.references.values() if one.listing in candidates]
    named = [one for one in candidates if plan.verb.names(one)]
    listing = next(iter(named or referred or candidates), None)
    is_new_row = listing and plan.verb.creates(listing) and "as" not in plan.hint
    if not listing or columns or is_new_row:
        return listing
    table, undecided = listing.table, plan.undecided.items()
    options = [
        *((path, one.column) for path, one in plan.references.items() if one.listing is listing),
        *(
            (path, table.id)
            for path, node in undecided
            if is_id(node) and path not in plan.references
        ),
        *((path, node.key) for path, node in undecided if node.key in (table.id, table.title)),
    ]
    if options and options[0][1]:
        plan.guess(options[0][0], {"from": f"row.{options[0][1]}"})
    return listing


def _certain_list(plan: ActionPlan) -> Listing | None:
    leaves = plan.undecided
    first = next(
        (path for path, node in leaves.items() if not id_among_props(node, plan.verb, plan.card)),
        None,
    )

    has_required = any(map(is_required, leaves.values()))

    def is_the_subject(path: str, reference: Reference) -> bool:
        field = leaves[path]
        # An example says nothing of what is required, and its keys come in any order.
        is_acted_on = plan.verb.is_one_of(ON_EXISTING) and not has_required
        is_needed = is_required(field) or path == first or plan.verb.names(reference.listing)
        is_needed = is_needed or is_acted_on
        is_elsewhere = (
            not reference.is_named
            and noun_of(field)
            and id_among_props(field, plan.verb, plan.card)
        )
        return is_needed and not is_elsewhere and not _creates_a_row(plan, field, reference.listing)

    sure = {
        path: one
        for path, one in plan.references.items()
        if one.is_certain and is_the_subject(path, one)
    }
    if not sure:
        return None
    # `assign {user_id, ticket_id}` is about a ticket, unless its name says otherwise.
    path = min(
        sure,
        key=lambda one: (not plan.verb.names(sure[one].listing), sure[one].listing.holds_people),
    )
    plan.guess(path, {"from": f"row.{sure[path].column}"})
    return sure[path].listing


def _creates_a_row(plan: ActionPlan, field: Node, listing: Listing) -> bool:
    """`create {project_id}` makes something new, while `add {product_id}` is about a row."""
    if not plan.verb.adds(listing):
        return plan.verb.creates(listing)
    is_alone = len(plan.leaves) == 1 and bool(noun_of(field))
    is_new = not noun_of(field) or plan.verb.names(listing)
    return plan.verb.creates(listing) and is_new and not is_alone


def _list_with_every_field(plan: ActionPlan) -> Listing | None:
    """`select {month, revenue}` sends the row that was selected, which needs no id."""
    leaves = plan.undecided
    keys = {node.key for node in leaves.values()}
    found = [
        one for one in plan.card.listings if one.table.title in keys <= one.table.fields.keys()
    ]
    if len(found) != 1 or not plan.verb.is_one_of(PICKS):
        return None
    for path, node in leaves.items():
        plan.guess(path, {"from": f"row.{node.key}"})
    return found[0]


def _list_of_free_times(plan: ActionPlan) -> Listing | None:
    """`book {date, time}` beside rows of `{date, slots}` takes one of a row's own times."""
    leaves = plan.undecided
    if not plan.verb.is_one_of(f"{PICKS}|book|reserve|(re)?schedule|confirm|hold"):
        return None
    found = [
        (listing, path, key)
        for listing in plan.card.listings
        if any(times_among(node, listing.table.fields) for node in leaves.values())
        for path, node in leaves.items()
        if (key := listing.table.field_like(node)) and listing.table.fields[key].never_repeats
        if can_start(node, listing.table.fields[key]) and not node.named("name")
    ]
    if len(found) != 1:
        return None
    [(listing, path, key)] = found
    plan.guess(path, {"from": f"row.{key}"})
    return listing
