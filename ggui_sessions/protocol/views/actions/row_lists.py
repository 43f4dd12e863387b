"""Gives a form's list an entry for each row, as in `grades: [{studentId, grade}]`."""

import re
from collections.abc import Sequence
from functools import partial

from ...documents import Json
from ...wording import mark
from ..nodes import Node
from ..props.ids import is_id
from ..props.tables import Listing
from ..rows import rows_of, value_at
from ..words import key_of, mentions, words_of
from .forms import CONTROL, OUR_TITLE, flattened, replacing_field, with_field
from .held_keys import singular_name
from .names import EDITS, Verb
from .plan import ActionPlan, is_required
from .references import TYPED_NAMES, Reference, is_a_time, reference_of, row_key
from .row_choices import MAX_ENTRIES, facts_of, holds_sentences, rows_as_choices
from .row_drafts import REWRITTEN, draft_column
from .starting_values import can_start, is_part_of

_WORDING = "text|translation|target|correction|wording|caption|answer"
_CONDITIONS = {"if", "allOf", "anyOf", "oneOf", "dependencies", "dependentSchemas"}
_HANDS_IN = "submit|approve|finali[sz]e|publish"
_OTHER_AMOUNTS = r"(return|refund|count|stock.?take|receiv|transfer|reorder|order|request)\w*"
_STORES = r"(stock|inventor|suppl|warehouse|ship)\w*"
_COUNTING = r"(count|stock.?take|tally)\w*"
_QUANTITY = "(order )?(quantity|qty)"
_PROPOSED = f"(suggested|proposed|recommended) ({_QUANTITY}|order)|order (quantity|qty)|to order"
_BUYING = "add|order|buy|purchase|cart|checkout|book"


def ask_for_entries(plan: ActionPlan) -> None:
    """An entry's id is chosen by the row's name. The form may start with an entry for each row."""
    for path, field in plan.open_fields.items():
        if not (plan.form and field.holds_rows):
            continue
        entry = flattened(field.item.schema)
        found: list[tuple[Node, Listing, list[Json]]] = []
        reference_columns = {}
        for key, part in field.item.fields.items():
            reference = _row_named_by(plan, field, part)
            if not (reference and reference.is_certain and part.is_scalar) or part.schema.options:
                continue
            # A bare `id` may be that of a row which this action makes.
            is_new = plan.verb.creates() and not _hands_in_list(plan, field, reference.listing)
            if is_new and not reference.is_named:
                continue
            choices = rows_as_choices(plan, reference.listing, reference.column, part)
            if choices and key in entry["properties"]:
                found.append((part, reference.listing, choices))
                reference_columns[key] = reference.column
        if not found or field.item.schema.branches:
            continue
        whole = flattened(field.schema)
        part, listing, choices = found[0]
        starts = _starting_columns(plan, field, listing) if len(found) == 1 else {}
        has_each_row = len(found) == 1 and _is_for_each_row(plan, field, part, len(choices))
        has_each_row = has_each_row and (bool(starts) or not _picks_some(plan, field, part))
        starts = starts if has_each_row else {}
        if len(found) == 1 and len(choices) <= MAX_ENTRIES and len(field.item.fields) > 1:
            plan.entry_rows[path] = listing, part.key, reference_columns[part.key], choices
        if has_each_row:
            column = reference_columns[part.key]
            held = _held_entries(plan, listing, column, starts)
            whole["default"] = [
                held.get(str(one["const"]), {}) | {part.key: one["const"]} for one in choices
            ]
            # Entries with a date may be several for one row, as in a timesheet.
            if not any(is_a_time(one) or one.named("day") for one in field.item.fields.values()):
                whole["maxItems"] = len(choices)
            facts, others = facts_of(listing)
            facts = [key for key in facts if key not in starts.values()]
            found[0] = part, listing, rows_as_choices(plan, listing, column, part, facts)
            if not others and listing.view["as"] not in ("chart", "diff"):
                plan.props_shown.add(listing.table.node)
        entry["properties"] = entry["properties"] | _boxes_for_sentences(
            field.item, listing, starts
        )
        for part, _, choices in found:
            title = part.label.removesuffix(" ID")
            chosen: Json = {"title": title, "anyOf": choices, "readOnly": has_each_row}
            chosen |= {} if part.words[1:] else {"title": mark("Name"), **OUR_TITLE}
            entry["properties"] = entry["properties"] | {part.key: chosen}
        plan.replace_field(path, whole | {"items": entry})


def start_from_named_rows(plan: ActionPlan) -> None:
    """`rebalance {stocks, bonds}` starts from the numbers in the rows "Stocks" and "Bonds"."""
    fields = {path: one for path, one in plan.open_fields.items() if one.type == "number"}
    if len(fields) < 2 or plan.listing or not _sets_new_values(plan.verb):
        return
    for listing in plan.card.listings:
        table = listing.table
        numbers = [key for key, one in table.fields.items() if one.type == "number"]
        if len(numbers) != 1 or not table.title or table.is_secret([*numbers, table.title]):
            continue
        rows = rows_of(listing.view, value_at(plan.card.props, listing.path), plan.card.props)
        if len(rows) != len(fields):
            continue
        held = {words_of(key_of(value_at(row, table.title))): row.get(numbers[0]) for row in rows}
        if all(_can_hold(one, held.get(one.words)) for one in fields.values()):
            plan.props_copied.add(table.node)
            for path, one in fields.items():
                plan.replace_field(path, {"default": held[one.words]} | one.schema.written)
            return


def _can_hold(field: Node, number: object) -> bool:
    """Only a bounded field, since its range shows that the number is of the same kind."""
    low, high = field.schema.get("minimum"), field.schema.get("maximum")
    is_number = type(number) is int or (type(number) is float and not field.schema.is_integer)
    return is_number and None not in (low, high) and low <= number <= high


def _sets_new_values(verb: Verb) -> bool:
    """What `adjust` or `apply` takes may be a difference, and not the new value."""
    return verb.is_one_of(f"{EDITS}|rebalance|reallocate") and not verb.is_one_of("adjust|apply")


def draw_lists_in_form(
    plan: ActionPlan, *, but: Sequence[Listing], unordered: Sequence[Listing]
) -> None:
    """The open form takes in the list that it is about, to be ordered or answered row by row."""
    # A condition could take the list away, along with its field.
    if plan.view["as"] != "form" or not plan.form or plan.form.keys() & _CONDITIONS:
        return
    for path, (listing, ordered) in plan.ordered.items():
        is_top = "." not in path and listing.table.node.depth == 1
        if is_top and listing not in unordered and "inForm" not in listing.view:
            listing.view["inForm"] = True
            plan.replace_field(path, ordered)
    for path, (listing, key, column, names) in plan.entry_rows.items():
        view, is_free = listing.view, listing not in but and "inForm" not in listing.view
        is_top = "." not in path and listing.table.node.depth == 1
        if is_free and is_top and view["as"] in ("table", "list", "gallery"):
            view["inForm"] = True
            rows = {"on": listing.path, "key": key, "column": column}
            plan.form = with_field(plan.form, path, {"x-rows": rows})
        elif view["as"] != "hidden":
            # The list stays above the form, so its entries need not repeat the rows' facts.
            plan.form = replacing_field(plan.form, path, partial(_with_names, key, names))


def _with_names(key: str, names: list[Json], entries: Json) -> Json:
    return entries | {"items": with_field(entries["items"], key, {"anyOf": names})}


def _starting_columns(plan: ActionPlan, entries: Node, listing: Listing) -> dict[str, str]:
    """For an entry's fields, the columns that they start from: what is edited, or a draft."""
    table, is_edit = listing.table, _edits_rows(plan, entries, listing)
    starts = {}
    for key, part in entries.item.fields.items():
        if is_edit and part.is_scalar and can_start(part, table.fields.get(key)):
            starts[key] = key
        elif column := draft_column(part, entries, table, is_edit=is_edit):
            starts[key] = column
        elif part.named(_QUANTITY) and can_start(part, offer := table.row.field_named(_PROPOSED)):
            starts[key] = offer.key if offer else key
    return starts


def _held_entries(plan: ActionPlan, listing: Listing, column: str, starts: dict[str, str]) -> Json:
    """The values that each row's entry starts from, by the row's key."""
    rows = rows_of(listing.view, value_at(plan.card.props, listing.path), plan.card.props)
    return {
        str(value_at(row, column)): {
            key: row[source] for key, source in starts.items() if row.get(source) is not None
        }
        for row in rows
    }


def drafts_by_key(plan: ActionPlan, answers: Node, key: Node) -> dict[str, Json]:
    """For an object with a value under each row's `key`: the keywords that start it there."""
    for listing in plan.card.listings:
        table, text = listing.table, Node("", answers.schema.other_fields)
        if table.fields.get(key.key) is not key or plan.listing:
            continue
        is_edit = _edits_rows(plan, answers, listing)
        own = table.row.field_named(re.escape(singular_name(answers))) if is_edit else None
        column = own.key if own and text.type == "number" and can_start(text, own) else None
        if column := column or draft_column(text, answers, table, is_edit=is_edit):
            box = {CONTROL: "textarea"} if holds_sentences(table.fields[column]) else {}
            held = _held_entries(plan, listing, key.key, {"default": column})
            return {
                name: box | ({} if start == {"default": ""} else start)
                for name, start in held.items()
            }
    return {}


def _edits_rows(plan: ActionPlan, entries: Node, listing: Listing) -> bool:
    return _sets_new_values(plan.verb) or _hands_in_list(plan, entries, listing)


def _hands_in_list(plan: ActionPlan, entries: Node, listing: Listing) -> bool:
    """`submit` sends the list back with changes. `submitReturn` asks for amounts of its own."""
    own = "|".join([f"plan|changes|edits|({REWRITTEN})s", *filter(str.isalpha, entries.words)])
    is_plain = not plan.verb.words_besides(listing, f"{_HANDS_IN}|{own}")
    said = " ".join([plan.card.intent, entries.name, *plan.verb.words])
    is_other = mentions(_OTHER_AMOUNTS, said)
    # `sendToKitchen {items}` beside `items` means that very list, unless it is what is in stock.
    is_same = entries.name == listing.table.node.name and not mentions(_STORES, said)
    is_reworked = is_part_of(entries, listing.table.node) and not plan.verb.is_one_of(_BUYING)
    is_passed_on = is_same and (plan.verb.starts_with(f"{_HANDS_IN}|send") or is_reworked)
    # Beside what is on hand, a row's `quantity` is how much of it to order.
    is_draft = listing.table.find("(qty |quantity )?(on hand|in stock|stock)", "number")
    if plan.verb.is_one_of("order") and (
        is_draft or (_is_billed(listing) and not mentions(_STORES, said))
    ):
        return True
    return (is_passed_on or (plan.verb.starts_with(_HANDS_IN) and is_plain)) and not is_other


def _is_billed(listing: Listing) -> bool:
    """Whether the card's total is that of these rows, which are then an order and no catalogue."""
    table = listing.table
    price, count = table.find(kinds="money"), table.find("quantity|qty")
    lines = [(value_at(row, price), value_at(row, count)) for row in table.row.samples]
    numbers = [one for line in lines for one in line]
    if not lines or any(type(one) not in (int, float) or abs(one) > 1e12 for one in numbers):
        return False
    cost = sum(each * many for each, many in lines)
    totals = (
        one for _, node in table.card.props_named("(.* )?(sub)?total") for one in node.samples
    )
    return any(type(one) in (int, float) and cost - 0.01 < one < cost + 0.01 for one in totals)


def _row_named_by(plan: ActionPlan, entries: Node, part: Node) -> Reference | None:
    """A key such as `sku` names a row as an id does, unless the form rewrites that very list."""
    reference = reference_of(part, plan.verb, plan.card)
    if is_id(part):
        return reference
    for listing in plan.card.listings if part is next(iter(entries.item.fields.values())) else ():
        if is_part_of(entries, listing.table.node) and not plan.verb.creates():
            return Reference(listing, part.key, True)
    if not reference:
        return _row_with_same_key(plan, entries, part)
    table = reference.listing.table
    is_key = reference.column == table.id or part.name in table.nouns
    is_rewritten = entries.name == table.node.name and not table.row.field_named(_PROPOSED)
    return reference if is_key and not is_rewritten else None


def _row_with_same_key(plan: ActionPlan, entries: Node, part: Node) -> Reference | None:
    """The one list whose rows are told apart by a field with this very key."""

    def is_keyed(listing: Listing) -> bool:
        table, verb = listing.table, plan.verb
        # Each of the `bins` has its own `bin`, whatever other codes it has.
        if part.name in table.nouns and part.key in table.fields and not verb.creates(listing):
            return table.fields[part.key].never_repeats
        # An entry that starts with a row's key, and asks for something new, is about that row.
        asks_more = entries.item.fields.keys() - table.fields.keys() and not verb.creates()
        is_first = part is next(iter(entries.item.fields.values()))
        if asks_more and is_first and part.key == row_key(table) and not part.named(TYPED_NAMES):
            return True
        if table.id in table.fields:
            # `createOrder {lines: [{sku}]}` makes an order, but of the `products` that are listed.
            is_about_other = len(verb.words) > 1 and not verb.names(listing)
            # Entries with only some of the columns cannot be whole new rows.
            own = entries.item.fields.items()
            columns = {draft_column(one, entries, table, is_edit=True) or key for key, one in own}
            is_partial = columns < table.fields.keys() and not verb.creates()
            return table.id == part.key and (is_about_other or is_partial)
        # Entries that are some columns of a list without ids name their rows by the title.
        is_title = table.title == part.key and not part.named("name|title|label")
        has_columns = entries.item.fields.keys() <= table.fields.keys()
        is_listed = is_title and has_columns and not verb.creates()
        return is_listed and table.fields[part.key].never_repeats

    others = (one for one in plan.card.listings if one.table.node.name != entries.name)
    found = list(filter(is_keyed, others))
    return Reference(found[0], part.key, True) if len(found) == 1 else None


def _is_for_each_row(plan: ActionPlan, field: Node, row_id: Node, count: int) -> bool:
    """An entry must have something to answer, or an untouched form would send every row."""
    others = [one for one in field.item.fields.values() if one is not row_id]
    asks = any(is_required(one) and one.schema.get("default") is None for one in others)
    fits = 1 < count <= min(MAX_ENTRIES, field.schema.get("maxItems", count))
    return (
        asks and fits and is_required(field) and not (plan.listing or field.schema.get("default"))
    )


def _picks_some(plan: ActionPlan, field: Node, row_id: Node) -> bool:
    """A sale has a quantity for some of the menu, and rows that are left blank are not in it."""
    needed = [one for one in field.item.fields.values() if one is not row_id and is_required(one)]
    is_count = len(needed) == 1 and needed[0].schema.get(CONTROL) == "counter"
    said = " ".join([plan.card.intent, *plan.verb.words])
    is_of_all = field.schema.get("minItems", 0) > 1 or mentions(_COUNTING, said)
    return plan.verb.is_one_of(_BUYING) or (is_count and not is_of_all)


def _boxes_for_sentences(entry: Node, listing: Listing, starts: dict[str, str]) -> Json:
    """Beside rows of sentences, a `translation` needs room for one, as does what starts as one."""
    long = {key for key, column in listing.table.fields.items() if holds_sentences(column)}
    if not long:
        return {}
    return {
        key: {CONTROL: "textarea"} | part.schema.written
        for key, part in entry.fields.items()
        if part.type == "string" and not part.schema.options
        if part.ends_on(_WORDING) or starts.get(key) in long
        if not any(map(part.schema.get, ("format", "pattern")))
    }
