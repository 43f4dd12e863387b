"""Fits a form's lists to the rows that they are about, so that nobody types the rows' ids.

One kind has an entry for each row, as `grades: [{studentId, grade}]` has. The other is the rows'
ids in a new order.
"""

from collections.abc import Sequence
from functools import partial

from ...documents import Json
from ...wording import mark, worded
from ..nodes import Node
from ..props.ids import is_id
from ..props.scalars import key_of
from ..props.tables import Listing
from ..rows import rows_of, value_at
from ..schemas import Schema
from ..words import is_one_of, mentions, plain_words, value_label, words_of
from .fields import can_start
from .forms import CONTROL, OUR_TITLE, flattened, replacing_field, with_field
from .names import EDITS, Verb
from .plan import ActionPlan, is_required
from .references import Reference, is_a_time, reference_of
from .row_drafts import REWRITTEN, draft_column

MAX_CHOICES = 200
MAX_ENTRIES = 40
MAX_FACTS = 3
LONGEST_FACT = 40
MAX_FACT_WORDS = 5
_ORDERING = "reorder|rank|prioriti[sz]e|rearrange"
_ORDERS = "ranking|(ranked|ordered)( .*)? ids|new order"
_PLACES = "position|order|rank|place|seq|sequence|index"
_IN_ORDER = r"in (\w+ ){0,2}order|new order|first to last|top to bottom"
_BEST_FIRST = "(best|favou?rite) first|order of preference"
_SAVING = "save|set|update|change|apply|confirm|submit"
_SEQUENCES = "sequence|ordering|ranking|(running|playing|batting|sort|display) order"
_ARRANGING = (
    r"re-?order\w*|(re)?arrang\w+|drag|play ?list|set ?list|line-?up|agenda|itinerary"
    r"|order (of )?the (\w+ )?program(me)?"
)
_WORDING = "text|translation|target|correction|wording|caption|answer"
_ROWS_IN_SEQUENCE = "track|song|slide|step|stop|waypoint|chapter|scene|section|question|lesson|task"
_GOODS = "(.* )?(stock|on hand|quantity|qty|sku)( .*)?"
_CONDITIONS = {"if", "allOf", "anyOf", "oneOf", "dependencies", "dependentSchemas"}
_HANDS_IN = "submit|approve|finali[sz]e|publish"
_OTHER_AMOUNTS = r"(return|refund|count|stock.?take|receiv|transfer|reorder|order|request)\w*"
_STORES = r"(stock|inventor|suppl|warehouse|ship)\w*"
_BUYING = "add|order|buy|purchase|cart|checkout|book"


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
        facts, others = _facts_of(listing)
        facts = [key for key in facts if not listing.table.fields[key].named(_PLACES)]
        choices = _choices(plan, listing, column, field.item, () if others else facts)
        if not (plan.form and 1 < len(choices) <= MAX_ENTRIES):
            continue
        if not others and listing.view["as"] in ("table", "list"):
            plan.ordered.append(listing)
        _make_places(plan, path, field, choices)


def _order_options(plan: ActionPlan, path: str, field: Node) -> None:
    """Checkboxes would send a ranking in the order of its enum, whatever the person meant."""
    said = f"{field.title or ''}, {field.description}"
    is_meant = field.named(f"{_ORDERS}|ranked .*") or mentions(_BEST_FIRST, said)
    is_meant = is_meant or (plan.verb.is_one_of("rank|prioriti[sz]e") and len(plan.leaves) == 1)
    choices = [{"const": value, "title": title} for value, title in field.item.schema.options]
    if is_meant and plan.form and 1 < len(choices) <= MAX_ENTRIES:
        _make_places(plan, path, field, choices)


def _make_places(plan: ActionPlan, path: str, field: Node, choices: list[Json]) -> None:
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
    ordered |= {"title": mark("Order"), **OUR_TITLE} if is_id(field) and not field.title else {}
    _replace(plan, path, ordered | {"default": [one["const"] for one in first]})
    plan.guess(path, {"from": "ask"})
    plan.references.pop(path, None)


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
            choices = _choices(plan, reference.listing, reference.column, part)
            if choices and key in entry["properties"]:
                found.append((part, reference.listing, choices))
                reference_columns[key] = reference.column
        if not found or field.item.schema.branches:
            continue
        whole = flattened(field.schema)
        part, listing, choices = found[0]
        has_each_row = len(found) == 1 and _is_for_each_row(plan, field, part, len(choices))
        if len(found) == 1 and len(choices) <= MAX_ENTRIES and len(field.item.fields) > 1:
            plan.entry_rows[path] = listing, part.key, reference_columns[part.key], choices
        starts = _starting_columns(plan, field, listing) if has_each_row else {}
        if has_each_row:
            column = reference_columns[part.key]
            held = _held_entries(plan, listing, column, starts)
            whole["default"] = [
                held.get(str(one["const"]), {}) | {part.key: one["const"]} for one in choices
            ]
            # Entries with a date may be several for one row, as in a timesheet.
            if not any(is_a_time(one) or one.named("day") for one in field.item.fields.values()):
                whole["maxItems"] = len(choices)
            facts, others = _facts_of(listing)
            facts = [key for key in facts if key not in starts.values()]
            found[0] = part, listing, _choices(plan, listing, column, part, facts)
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
        _replace(plan, path, whole | {"items": entry})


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
                _replace(plan, path, {"default": held[one.words]} | one.schema.written)
            return


def _can_hold(field: Node, number: object) -> bool:
    """Only a bounded field, since its range shows that the number is of the same kind."""
    low, high = field.schema.get("minimum"), field.schema.get("maximum")
    is_number = type(number) is int or (type(number) is float and not field.schema.is_integer)
    return is_number and None not in (low, high) and low <= number <= high


def _sets_new_values(verb: Verb) -> bool:
    """What `adjust` or `apply` takes may be a difference, and not the new value."""
    return verb.is_one_of(f"{EDITS}|rebalance|reallocate") and not verb.is_one_of("adjust|apply")


def draw_lists_in_form(plan: ActionPlan, *, but: Sequence[Listing]) -> None:
    """The open form takes in the list that it is about, to be ordered or answered row by row."""
    # A condition could take the list away, along with its field.
    if plan.view["as"] != "form" or not plan.form or plan.form.keys() & _CONDITIONS:
        return
    for listing in [one for one in plan.ordered if one not in but]:
        listing.view["inForm"] = True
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
    """For an object with a text under each row's `key`: the keywords that start it from a draft."""
    for listing in plan.card.listings:
        table, text = listing.table, Node("", answers.schema.other_fields)
        if table.fields.get(key.key) is not key or plan.listing:
            continue
        is_edit = _edits_rows(plan, answers, listing)
        if column := draft_column(text, answers, table, is_edit=is_edit):
            box = {CONTROL: "textarea"} if _holds_sentences(table.fields[column]) else {}
            held = _held_entries(plan, listing, key.key, {"default": column})
            return {
                name: box | (start if any(start.values()) else {}) for name, start in held.items()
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
    is_passed_on = is_same and plan.verb.starts_with(f"{_HANDS_IN}|send")
    return (is_passed_on or (plan.verb.starts_with(_HANDS_IN) and is_plain)) and not is_other


def _row_named_by(plan: ActionPlan, entries: Node, part: Node) -> Reference | None:
    """A key such as `sku` names a row as an id does, unless the form rewrites that very list."""
    reference = reference_of(part, plan.verb, plan.card)
    if is_id(part):
        return reference
    if not reference:
        return _row_with_same_key(plan, entries, part)
    table = reference.listing.table
    is_key = reference.column == table.id or part.name in table.nouns
    return reference if is_key and entries.name != table.node.name else None


def _row_with_same_key(plan: ActionPlan, entries: Node, part: Node) -> Reference | None:
    """The one list whose rows are told apart by a field with this very key."""

    def is_keyed(listing: Listing) -> bool:
        table, verb = listing.table, plan.verb
        # Each of the `bins` has its own `bin`, whatever other codes it has.
        if part.name in table.nouns and part.key in table.fields and not verb.creates(listing):
            return table.fields[part.key].never_repeats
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
    picks_some = plan.listing or plan.verb.is_one_of(_BUYING) or field.schema.get("default")
    return asks and fits and is_required(field) and not picks_some


def _facts_of(listing: Listing) -> tuple[list[str], list[str]]:
    """The fields that are written beside a row's name, and those that only its list can show."""
    table, views = listing.table, listing.view["fields"]
    shown = [key for key in table.fields if key not in (table.id, table.title)]
    shown = [key for key in shown if views.get(key, {}).get("as") != "hidden"]
    plain = [
        key
        for key in shown
        if views.get(key, {}).get("as") in ("text", "number", "badge")
        if table.fields[key].is_scalar
        and not _holds_sentences(table.fields[key])
        and not views[key].keys() & {"unitFrom", "labels", "decimals", "of", "scaled"}
    ][:MAX_FACTS]
    return plain, [key for key in shown if key not in plain]


def _holds_sentences(column: Node) -> bool:
    texts = (one for one in column.samples if isinstance(one, str))
    return any(len(one) > LONGEST_FACT or len(one.split()) > MAX_FACT_WORDS for one in texts)


def _boxes_for_sentences(entry: Node, listing: Listing, starts: dict[str, str]) -> Json:
    """Beside rows of sentences, a `translation` needs room for one, as does what starts as one."""
    long = {key for key, column in listing.table.fields.items() if _holds_sentences(column)}
    if not long:
        return {}
    return {
        key: {CONTROL: "textarea"} | part.schema.written
        for key, part in entry.fields.items()
        if part.type == "string" and not part.schema.options
        if part.ends_on(_WORDING) or starts.get(key) in long
        if not any(map(part.schema.get, ("format", "pattern")))
    }


def _fact(listing: Listing, row: Json, key: str) -> str:
    view, value = listing.view["fields"][key], value_at(row, key)
    if value is None or value == "":
        return ""
    text = value_label(value) if view["as"] == "badge" else key_of(value)
    return f" · {view.get('label', plain_words(key))}: {text} {view.get('unit', '')}".rstrip()


def _choices(
    plan: ActionPlan, listing: Listing, column: str, field: Node, facts: Sequence[str] = ()
) -> list[Json]:
    """Every row as an option of the field, or none if the field cannot hold some row's id."""
    props, table = plan.card.props, listing.table
    plan.props_copied.add(table.node)
    rows = rows_of(listing.view, value_at(props, listing.path), props)
    names = {}
    for row in rows[:MAX_CHOICES]:
        value = value_at(row, column)
        value = str(value) if field.type == "string" and type(value) is int else value
        if type(value) is not (int if field.type == "number" else str):
            return []
        names[value] = key_of(value_at(row, table.title) or value)
        names[value] += "".join(_fact(listing, row, key) for key in facts)
    if len(rows) > MAX_CHOICES or table.is_secret([column, table.title]):
        return []
    return [{"const": value, "title": name} for value, name in names.items()]


def _replace(plan: ActionPlan, path: str, schema: Json) -> None:
    assert plan.form
    plan.form = replacing_field(plan.form, path, lambda _: schema)
    old = plan.leaves[path]
    plan.leaves[path] = Node(old.key, Schema(schema, plan.form), parent=old.parent)
