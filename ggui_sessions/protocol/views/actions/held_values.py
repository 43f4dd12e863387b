"""For a field that would be typed, offers the like-named keys that the card holds.

Nothing is chosen for the person, and another value can still be typed. So a match may be loose.
"""

from collections.abc import Iterator

from ...documents import Json
from ..nodes import Node
from ..props.ids import CODES, SCOPES, is_id, is_internal, noun_of
from ..props.tables import Table
from ..words import is_one_of, singular
from .held_keys import KEYS, singular_name
from .key_matches import match_of
from .names import ANY_ROW
from .plan import ActionPlan
from .references import ROW_CODES, TYPED_NAMES, has_codes, is_a_time, points_elsewhere

_ON_A_LISTED_ONE = "correct|dispute|edit|delete|remove|cancel|approve|reject|open|view|flag"
_PARTS_OF_KEYS = f"{SCOPES}|tag|locale"
_NAMES = "(.* )?(name|title|label|description)"


def offer_held_values(plan: ActionPlan) -> None:
    fields = plan.open_fields
    holders = list(_holders(plan)) if fields else []
    for path, field in fields.items():
        value = field.single
        if value.type not in ("string", "number") or value.schema.options or value.is_secret:
            continue
        if choices := _column_of_a_list(plan, field):
            plan.guess(path, choices)
            continue
        for source, table in holders:
            key = _key_like(field, table)
            is_own = source["choices"].startswith("row.")
            if key and _is_worth_offering(plan, table, key, is_own=is_own):
                plan.guess(path, source | {"id": key, "title": _title(table, key), "other": True})
                break


def offer_streamed_rows(plan: ActionPlan) -> None:
    """Rows that arrive on a channel are offered as they come, to a field for their key."""
    channels = plan.card.channels.items()
    rows = [(name, node) for name, node in channels if node.single.type == "object"]
    tables = {name: Table(node, plan.card, {}, reshape=False) for name, node in rows}
    for path, field in plan.open_fields.items() if tables else ():
        value = field.single
        is_key = is_id(field) or is_one_of(KEYS, singular_name(field))
        if not is_key or not value.is_scalar or value.schema.options or value.is_secret:
            continue
        found = {name: key for name, one in tables.items() if (key := _key_like(field, one))}
        if not found and is_id(field) and not match_of(plan, value).keys:
            found = {name: one.id for name, one in tables.items() if one.id}
        for name, key in list(found.items())[:1]:
            if key in (table := tables[name]).fields and not table.is_secret(key):
                title = _title(table, key) if key == table.id else key
                view = {"choices": f"streams.{name}", "id": key, "title": title, "other": True}
                plan.guess(path, view)


def _column_of_a_list(plan: ActionPlan, field: Node) -> Json | None:
    """The one column that names rows and is called as the field is: `team` for `homeTeam`."""
    verb = plan.verb
    is_added = verb.adds() and field.last_word in verb.words
    if plan.listing or field.type != "string" or is_added:
        return None
    found = [
        (listing, key)
        for listing in plan.card.listings
        if listing.view["as"] != "chat"
        for key in listing.table.find_all(kinds="text|badge|date")
        if _may_be_meant(plan, field, listing.table, listing.table.fields[key])
    ]
    if len(found) != 1:
        return None
    [(listing, key)] = found
    if verb.creates(listing):
        return None
    title = listing.table.title if key == listing.table.id else key
    return listing.as_choices | {"id": key, "title": title, "other": True}


def _may_be_meant(plan: ActionPlan, field: Node, table: Table, column: Node) -> bool:
    verb, leads = plan.verb, column is next(iter(table.fields.values()))
    is_same = table.column_named_by(field) == column.key
    if points_elsewhere(column, table):
        return False
    if table.kind_of(column) == "date" or is_a_time(field):
        # `dispute {date}` is about a listed day, while `book {date}` asks for a new one.
        is_subject = field is next(iter(plan.leaves.values())) and column.never_repeats
        return is_same and leads and is_subject and verb.is_one_of(_ON_A_LISTED_ONE)
    if field.schema.get("format"):
        return False
    if field.ends_on(TYPED_NAMES):
        # A bare `name` may be the person's own, unless the action is about something listed.
        return is_same and (field.name != column.name or verb.is_one_of(_ON_A_LISTED_ONE))
    # A `dishId` is not just any `id`.
    is_key = is_id(field) or field.ends_on(ROW_CODES)
    is_alike = field.name == column.name or (not is_key and field.last_word == column.name)
    return is_alike and (leads or column.key == table.title or column.named(_PARTS_OF_KEYS))


def _holders(plan: ActionPlan) -> Iterator[tuple[Json, Table]]:
    """Each list or object that may hold the value, with its source. The row's own lists lead."""

    def table(node: Node) -> Table:
        return Table(node, plan.card, {}, reshape=False)

    own = plan.listing.table if plan.listing else None
    for key, inner in own.fields.items() if own and plan.is_about_one_row else ():
        if inner.holds_rows:
            yield {"choices": f"row.{key}"}, table(inner)
    for path, node in plan.card.root.walk(2):
        if node.single.type != "object" or (own and node is own.node and not own.reshaping):
            continue
        yield {"choices": f"props.{path}"}, table(node)
        for key, inner in node.item.fields.items():
            if inner.holds_rows:
                yield {"choices": f"props.{path}", "within": key}, table(inner)


def _key_like(field: Node, table: Table) -> str | None:
    """`roomNumber` is like a `roomNumber` anywhere, and like the `number` of one of the `rooms`."""
    names = {field.name, singular_name(field)}
    for key, column in table.fields.items():
        if names & {column.name, *(f"{noun} {column.name}" for noun in table.nouns)}:
            return key
    is_its_id = is_id(field) and noun_of(field) in table.nouns
    return table.id if is_its_id and table.id in table.fields else None


def _is_worth_offering(plan: ActionPlan, table: Table, key: str, *, is_own: bool) -> bool:
    """Only a value that says which row is meant. Amounts, dates and passages are typed afresh."""
    column, verb = table.fields[key], plan.verb
    if column.is_secret or not column.samples or table.kind_of(column) not in ("text", "number"):
        return False
    # The lists of several rows may each count their lines from one.
    if not (column.never_repeats or is_own) or points_elsewhere(column, table):
        return False
    if is_id(column) or column.named(CODES) or has_codes(column):
        # `addPart {code}` beside `parts` asks for a code that is not there yet.
        things = [singular(word) for word in verb.words[1:] if not is_one_of(ANY_ROW, word)]
        return not verb.creates() or (bool(things) and things[-1] not in table.nouns)
    leads_a_list = table.node.type == "array" and key == next(iter(table.fields))
    is_amount = column.type == "number" and any(n >= 1000 or n % 1 for n in column.samples)
    return leads_a_list and not is_amount and not verb.creates()


def _title(table: Table, key: str) -> str:
    """A code that people quote is offered as it is, unless its row has a real name."""
    title = table.fields.get(table.title or "")
    is_better = title and (title.named(_NAMES) or is_internal(table.fields[key]))
    return title.key if title and is_better and not title.is_secret else key
