"""For a field that would be typed, finds one list on the card from which it can be picked.

The view only names the list, so the choices follow it as it changes. Nothing is chosen for the
person, and another value can still be typed. So a match may be loose.
"""

from collections.abc import Iterator

from ...documents import Json
from ..nodes import Node
from ..props.ids import CODES, SCOPES, is_id, is_internal, noun_of
from ..props.tables import Table
from ..words import is_one_of, singular
from .held_keys import KEYS, singular_name
from .key_matches import is_new_moment, match_of
from .names import ANY_ROW
from .plan import ActionPlan
from .references import ROW_CODES, TYPED_NAMES, has_codes, is_a_time, points_elsewhere

_ON_A_LISTED_ONE = "correct|dispute|edit|delete|remove|cancel|approve|reject|open|view|flag"
_PUTS_ELSEWHERE = "(re)?(assign|allocate)|move|swap|switch|transfer|replace|change"
_PARTS_OF_KEYS = f"{SCOPES}|tag|locale"
_NAMES = "(.* )?(name|title|label|description)|product|item|dish|ingredient|vehicle|customer|client"


def offer_held_values(plan: ActionPlan) -> dict[str, Node]:
    """Returns the fields that no one list is sure to serve, for `any_keys`."""
    for path, field in plan.open_fields.items():
        rules = (_column_of_a_list, _like_named_key, _streamed_key) if _is_typed(field) else ()
        if choices := next(filter(None, (rule(plan, field) for rule in rules)), None):
            plan.guess(path, choices)
    unserved = {}
    for path, field in plan.asked.items():
        _drop_wrong_list(plan, path)
        view = plan.fields.get(path, {})
        if "initial" in view and not field.holds_rows:
            # Who has a shift now says nothing of who else could take it.
            if "choices" not in view and _names_other_rows(plan, field):
                unserved[path] = field
            continue
        if "choices" not in view and (choices := _likely_list(plan, field)):
            plan.guess(path, choices)
        elif "choices" not in view or _may_be_wrong_list(plan, path):
            unserved[path] = field
    return unserved


def _names_other_rows(plan: ActionPlan, field: Node) -> bool:
    if not (plan.listing and _is_typed(field)):
        return False
    keys, own = match_of(plan, field).keys, plan.listing.table.node
    is_named = any(one.is_of_many and own not in one.node.ancestors for one in keys)
    return is_named or plan.verb.starts_with(_PUTS_ELSEWHERE)


def _is_typed(field: Node) -> bool:
    value = field.single
    return value.is_scalar and not (value.schema.options or value.is_secret)


def _choices(source: Json, key: str, title: str | None) -> Json:
    return source | {"id": key, "title": title, "other": True}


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
    # A new row needs a new name, but joins one of the groups that the rows already fall into.
    if verb.creates(listing) and not _groups_rows(listing.table.fields[key]):
        return None
    title = listing.table.title if key == listing.table.id else key
    return _choices(listing.as_choices, key, title)


def _groups_rows(column: Node) -> bool:
    return 0 < 2 * len(set(map(str, column.samples))) <= len(column.samples)


def _like_named_key(plan: ActionPlan, field: Node) -> Json | None:
    if is_new_moment(plan, field):
        return None
    for source, table in _holders(plan) if field.single.type in ("string", "number") else ():
        key, is_own = _key_like(field, table), source["choices"].startswith("row.")
        if (
            key
            and not _is_fresh_name(plan, field, table)
            and _is_worth_offering(plan, table, key, is_own=is_own)
        ):
            return _choices(source, key, _title(table, key))
    return None


def _is_fresh_name(plan: ActionPlan, field: Node, table: Table) -> bool:
    """The `name` in `saveProposal` or `signUp` is none of the names that some list has."""
    verb = plan.verb
    is_listed = verb.is_one_of(_ON_A_LISTED_ONE) or table.nouns & set(map(singular, verb.words))
    is_given = verb.starts_with("save|sign|join|enroll?") or table.node.ends_on("signups|rsvps")
    return field.named("name|title") and is_given and not is_listed


def _streamed_key(plan: ActionPlan, field: Node) -> Json | None:
    """Rows that arrive on a channel are offered as they come, to a field for their key."""
    if not (is_id(field) or is_one_of(KEYS, singular_name(field))):
        return None
    channels = plan.card.channels.items()
    tables = {name: _table(plan, node) for name, node in channels if node.single.type == "object"}
    found = {name: key for name, one in tables.items() if (key := _key_like(field, one))}
    if tables and not found and is_id(field) and not match_of(plan, field.single).keys:
        found = {name: one.id for name, one in tables.items() if one.id}
    for name, key in list(found.items())[:1]:
        if key in (table := tables[name]).fields and not table.is_secret(key):
            title = _title(table, key) if key == table.id else key
            return _choices({"choices": f"streams.{name}"}, key, title)
    return None


def _likely_list(plan: ActionPlan, field: Node) -> Json | None:
    """The one list that `key_matches` finds likely, if it is drawn as it is held."""
    if not _is_typed(field) or field.single.schema.branches:
        return None
    if not (match := match_of(plan, field.single)).is_likely:
        return None
    keys = match.keys[0]
    if keys.kind == "word" and keys.node.type == "array" and not keys.node.is_in_list:
        return {"choices": keys.source, "other": True}
    rows = keys.table and keys.table.node
    listing = next((one for one in plan.card.listings if one.table.node is rows), None)
    if not listing or listing.table.reshaping or listing.table.is_secret(listing.table.title):
        return None
    return _choices(listing.as_choices, keys.node.key, listing.table.title or keys.node.key)


def _is_loose_guess(plan: ActionPlan, path: str) -> bool:
    """Whether an id's choices come from a list that it is not named after."""
    reference, field = plan.references.get(path), plan.leaves[path]
    if not (reference and plan.fields.get(path, {}).get("other") and is_id(field)):
        return False
    return "among" not in plan.fields[path] and not reference.listing.is_called(noun_of(field))


def _drop_wrong_list(plan: ActionPlan, path: str) -> None:
    """A `quizId` is no module's id if quizzes lie deeper, nor a `winnerId` its own match's."""
    if not _is_loose_guess(plan, path):
        return
    match, listing = match_of(plan, plan.leaves[path].single), plan.references[path].listing
    outer = listing.table.node
    inner = (one.node for one in match.keys if one.table and one.table.node is not outer)
    is_deeper = any(outer in one.ancestors for one in inner)
    is_tree = "children" in listing.table.reshaping
    # Nor is an `orderId` a line's `sku`, if the card has an `orderRef`.
    is_elsewhere = match.is_named and all(outer not in one.node.ancestors for one in match.keys)
    if is_elsewhere or (is_deeper and not is_tree and (match.is_named or listing is plan.listing)):
        guessed = ("choices", "id", "title", "other", "within", "children")
        plan.fields[path] = {k: v for k, v in plan.fields[path].items() if k not in guessed}


def _may_be_wrong_list(plan: ActionPlan, path: str) -> bool:
    """Whether the choices are only the likeliest of several lists."""
    view, listings = plan.fields[path], plan.card.listings
    offered = [one.table for one in listings if view.get("choices") == f"props.{one.path}"]
    if view.get("other") and any(one.table.is_like(own) for own in offered for one in listings):
        return True
    if not _is_loose_guess(plan, path):
        return False
    used = (plan.references[path].listing, plan.listing)
    return any(one.table.id in one.table.fields for one in plan.card.listings if one not in used)


def _table(plan: ActionPlan, node: Node) -> Table:
    return Table(node, plan.card, {}, reshape=False)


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
        is_same = is_same or (leads and field.name == f"{column.name} name")
        # A bare `name` may be the person's own, unless the action is about something listed.
        return is_same and (field.name != column.name or verb.is_one_of(_ON_A_LISTED_ONE))
    # A `dishId` is not just any `id`.
    is_key = is_id(field) or field.ends_on(ROW_CODES)
    is_alike = field.name == column.name or (not is_key and field.last_word == column.name)
    return is_alike and (leads or column.key == table.title or column.named(_PARTS_OF_KEYS))


def _holders(plan: ActionPlan) -> Iterator[tuple[Json, Table]]:
    """Each list or object that may hold the value, with its source. The row's own lists lead."""
    own = plan.listing.table if plan.listing else None
    for key, inner in own.fields.items() if own and plan.is_about_one_row else ():
        if inner.holds_rows:
            yield {"choices": f"row.{key}"}, _table(plan, inner)
    for path, node in plan.card.root.walk(2):
        if node.single.type != "object" or (own and node is own.node and not own.reshaping):
            continue
        yield {"choices": f"props.{path}"}, _table(plan, node)
        for key, inner in node.item.fields.items():
            if inner.holds_rows:
                yield {"choices": f"props.{path}", "within": key}, _table(plan, inner)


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
    # A `houseNumber` is a fact about its row, and must not be offered under the row's name.
    names_row = key in (table.id, next(iter(table.fields)))
    is_better = title and ((names_row and title.named(_NAMES)) or is_internal(table.fields[key]))
    return title.key if title and is_better and not title.is_secret else key
