"""Decides whether an action belongs on each row of a list, and which field names the row."""

from collections.abc import Iterable

from ..nodes import Node
from ..props.ids import CODES, SCOPES, is_id, noun_of
from ..props.tables import Listing
from .names import EDITS, ON_EXISTING, PICKS, REASSIGNS
from .plan import ActionPlan, is_required
from .prop_lookups import FREE_TIMES, id_among_props, options_for, times_among
from .references import Reference
from .starting_values import can_start

ON_ROWS = ("row", "selection", "change")
_RELOCATES = "copy|clone|duplicate|promote|migrate|restore|swap|replace|deploy|install|grant|push"
_ON_A_ROW = "delete|remove|approve|reject|open|view|edit|restart|stop|retry|revert|download|resolve"
_TAKES_A_TIME = f"{PICKS}|book|reserve|(re)?schedule|confirm|hold"
_ON_THE_WHOLE = "refresh|reload|export|sync|print"


def choose_rows(plan: ActionPlan) -> None:
    hinted = plan.hint.get("as")
    names_rows = bool(plan.row_fields) or (hinted in ("button", "form") and "on" in plan.hint)
    if hinted not in (None, *ON_ROWS) and (not names_rows or hinted == "hidden"):
        return
    is_hinted = "on" in plan.hint or hinted or names_rows
    guesses = (
        _list_with_joint_key,
        _certain_list,
        _list_with_every_field,
        _list_of_free_times,
        _calendar_of_free_times,
    )
    rules = (_hinted_list,) if is_hinted else guesses
    listing = next(filter(None, (rule(plan) for rule in rules)), None)
    if listing and (paths := plan.row_fields):
        takes_many = any(plan.leaves[path].type == "array" for path in paths if path in plan.leaves)
        plan.listing = listing
        plan.view |= {"as": "selection" if takes_many else "row", "on": listing.path}
        return
    # No list on the card can supply these values, so the person is asked for them.
    for path in plan.row_fields:
        del plan.fields[path]["from"]


def _hinted_list(plan: ActionPlan) -> Listing | None:
    """The agent named either the list or the row's field. Work out the other one."""
    columns = plan.row_fields.values()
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
    loose_ids = [path for path, node in undecided if is_id(node) and path not in plan.references]
    options = [
        *((path, one.column) for path, one in plan.references.items() if one.listing is listing),
        # Of two ids that name no list, either may be the row's.
        *((path, table.id) for path in loose_ids if len(loose_ids) == 1),
        *((path, node.key) for path, node in undecided if node.key in (table.id, table.title)),
    ]
    if options and options[0][1]:
        plan.guess(options[0][0], {"from": f"row.{options[0][1]}"})
    return listing


def _list_with_joint_key(plan: ActionPlan) -> Listing | None:
    """`restart {name, namespace}` names a row by two columns, since neither may do so alone."""
    found = [(one, key) for one in plan.card.listings if (key := _joint_key(plan, one))]
    if len(found) != 1:
        return None
    [(listing, key)] = found
    for path, column in key.items():
        plan.guess(path, {"from": f"row.{column}"})
    return listing


def _joint_key(plan: ActionPlan, listing: Listing) -> dict[str, str]:
    """The form's first fields, each with its column, if it takes them all to tell rows apart."""
    table, verb, leaves = listing.table, plan.verb, plan.undecided
    if not listing.holds_many or verb.creates() or verb.is_one_of(f"{REASSIGNS}|{_RELOCATES}"):
        return {}
    columns: dict[str, Node] = {}
    for path, field in leaves.items():
        column = table.fields.get(table.column_named_by(field) or "")
        if not (column and can_start(field, column) and table.kind_of(column) == "text"):
            break
        is_a_key = column.type == "string" or column.named(CODES)
        if not is_a_key or len(column.samples) < len(table.row.samples) or not column.samples:
            break
        # The `name` in `book {day, name}` is the person's own, though two rows share a day.
        is_scoped = any(one.named(SCOPES) for one in (column, *list(columns.values())[-1:]))
        is_title = column.key == table.title and table.id not in table.fields
        is_needed = is_title or not _tell_rows_apart(columns.values())
        if columns and not (is_scoped or (is_needed and verb.is_one_of(_ON_A_ROW))):
            break
        columns[path] = column
    # An edit's last field is its new value, whatever column it is named after.
    sets_one = verb.is_one_of(EDITS) and len(columns) == len(leaves)
    is_key = len(columns) > 1 and _tell_rows_apart(columns.values()) and not sets_one
    return {path: column.key for path, column in columns.items()} if is_key else {}


def _tell_rows_apart(columns: Iterable[Node]) -> bool:
    rows = list(zip(*(one.samples for one in columns), strict=True))
    return bool(rows) and len(set(map(str, rows))) == len(rows)


def _certain_list(plan: ActionPlan) -> Listing | None:
    leaves = plan.undecided
    unheld = [
        path for path, node in leaves.items() if not id_among_props(node, plan.verb, plan.card)
    ]
    first = next(iter(unheld), None)
    has_required = any(map(is_required, leaves.values()))

    def is_the_subject(path: str, reference: Reference) -> bool:
        field = leaves[path]
        # An example says nothing of what is required, and its keys come in any order.
        is_acted_on = plan.verb.is_one_of(ON_EXISTING) and not has_required
        # A button on a row could not leave out the optional id of `contactSupport {orderId?}`.
        may_be_left_out = has_required or plan.verb.is_one_of(_ON_THE_WHOLE)
        may_be_left_out = may_be_left_out and not plan.verb.is_one_of(f"{ON_EXISTING}|{EDITS}")
        is_needed = is_required(field) or (path == first and not may_be_left_out)
        is_needed = is_needed or is_acted_on or plan.verb.names(reference.listing)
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
    # A field with an enum has its own choices, so the id beside it says what the action is about.
    if any(_is_bare_id(leaves[path]) for path in unheld):
        sure = {path: one for path, one in sure.items() if not leaves[path].schema.options}
    if not sure:
        return None

    # `assign {user_id, ticket_id}` is about a ticket, unless its name says otherwise.
    # `renew {memberId, planId}` is about a member, if each member has a `planId`.
    def rank(path: str) -> tuple[bool, ...]:
        listing = sure[path].listing
        has_other = any(listing.table.field_like(leaves[one]) for one in sure if one != path)
        return not plan.verb.names(listing), not has_other, listing.holds_people

    path = min(sure, key=rank)
    plan.guess(path, {"from": f"row.{sure[path].column}"})
    return sure[path].listing


def _is_bare_id(field: Node) -> bool:
    return field.is_scalar and is_id(field) and is_required(field) and not field.schema.options


def _creates_a_row(plan: ActionPlan, field: Node, listing: Listing) -> bool:
    """`create {project_id}` makes something new, while `add {product_id}` is about a row."""
    # `createInvoice {bookingRefs}` needs nothing but the rows that it is made of.
    needed = [one for one in plan.leaves.values() if is_required(one)]
    if field.type == "array" and needed == [field] and listing.is_called("".join(field.words[:1])):
        return plan.verb.creates(listing) and plan.verb.names(listing)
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
    if not plan.verb.is_one_of(_TAKES_A_TIME):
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


def _calendar_of_free_times(plan: ActionPlan) -> Listing | None:
    """`book {slot}` beside bare `availableSlots` takes one of them, and no time in between."""
    found = [
        (listing, path)
        for listing in plan.card.listings
        if listing.view["as"] == "calendar" and listing.table.has_bare_values
        if listing.table.node.named(FREE_TIMES) and plan.verb.is_one_of(_TAKES_A_TIME)
        for path, node in plan.undecided.items()
        if node.type == "string" and is_required(node)
        if (options := options_for(node, plan.verb, plan.card.root))
        if options.is_complete and options.node is listing.table.node
    ]
    if len(found) != 1:
        return None
    [(listing, path)] = found
    plan.guess(path, {"from": "row.value"})
    return listing
