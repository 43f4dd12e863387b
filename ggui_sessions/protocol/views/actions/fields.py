"""Decides where each field of an action gets its value.

The card may fill it in (from a row, a prop, the clock or a new UUID). Otherwise the person does,
and the field may get a list of choices.
"""

from itertools import takewhile

from ...documents import Json
from ..nodes import Node
from ..props.ids import CODES, NOT_A_KEY, is_id, noun_of
from ..props.tables import CardData, Table
from ..words import mentions, singular, words_of
from .names import EDITS, ON_EXISTING, PICKS, REASSIGNS, UNDOING
from .plan import ActionPlan, is_required
from .prop_lookups import Options, id_among_props, is_place, options_for, takes_other_values
from .references import TYPED_NAMES, row_key
from .sides import sides_for
from .starting_values import can_start, only_prop_called, source_in_group

_SETTLES = "pay|dispute|void|sign|release|hold|escalate|withdraw|deny|authori[sz]e"
_DOES_AFRESH = "reschedule|restore|renew|extend|reopen|rerun|review|award"
_CURSORS = "cursor|page token"
_RESTORE_VERBS = f"{UNDOING}|rewind|seek|jump|to|at|schedule"
_NOW = "timestamp|now|(sent|submitted|created|clicked|client) (at|time|timestamp)"
UUID_LENGTH = 36


def decide_fields(plan: ActionPlan) -> None:
    for path, field in plan.undecided.items():
        if (
            source := _from_row(plan, field)
            or (is_id(field) and _leaves_row_as_it_is(plan) and source_in_group(plan, field))
            or _from_props(plan, path)
            or _generated_source(plan, field)
        ):
            plan.guess(path, {"from": source})
        elif choices := _choices(plan, path):
            plan.guess(path, choices)


def _from_row(plan: ActionPlan, field: Node) -> str | None:
    """The row's field that fills this one: a version, an id, or a chosen row's name or price."""
    if not (plan.listing and plan.is_about_one_row and field.key in plan.listing.table.fields):
        return None
    table = plan.listing.table
    verb, column = plan.verb, table.fields[field.key]
    picks = verb.is_one_of(PICKS) and not verb.words_besides(plan.listing, PICKS)
    describes = field.key == table.title or field.named("price|url|path|sku|symbol")
    is_certain = (is_id(field) and (_leaves_row_as_it_is(plan) or picks)) or (describes and picks)
    # `reschedule {visitId, doctorId}` beside `doctors` may well mean another doctor.
    other = plan.references.get(field.key)
    if other and other.listing is not plan.listing and verb.is_one_of(_DOES_AFRESH):
        return None
    is_in_every_row = len(column.samples) == len(table.row.samples)
    return (
        f"row.{field.key}" if (is_certain and is_in_every_row) or _is_version(plan, field) else None
    )


def _leaves_row_as_it_is(plan: ActionPlan) -> bool:
    """Whether the action could not be setting one of the row's other ids."""
    return plan.verb.is_one_of(ON_EXISTING) and not plan.verb.is_one_of(f"{EDITS}|{REASSIGNS}")


def _is_version(plan: ActionPlan, field: Node) -> bool:
    """Whether it is a version that detects stale edits, rather than one that a person chooses."""
    is_counter = field.named("version|revision") and field.type == "number"
    is_chosen = field.schema.options or len(plan.leaves) == 1 or plan.verb.is_one_of(_RESTORE_VERBS)
    return field.named("etag") or (is_counter and not is_chosen)


def _from_props(plan: ActionPlan, path: str) -> str | None:
    field, reference = plan.leaves[path], plan.references.get(path)
    if reference and reference.is_certain and (reference.is_named or not noun_of(field)):
        return None  # It is the id of some row, which the person picks.
    held = only_prop_called(plan.card, field.name) if _is_version(plan, field) else None
    if field.named(f"(next )?({_CURSORS})") and plan.verb.is_one_of("more|next|older"):
        held = only_prop_called(plan.card, f"next {field.name.removeprefix('next ')}")
    held = held or id_among_props(field, plan.verb, plan.card) or _own_code(plan, field)
    return held and f"props.{held}"


def _own_code(plan: ActionPlan, field: Node) -> str | None:
    """`approve {invoiceNumber}` on a card with one `invoiceNumber` can mean no other invoice."""
    verb, card = plan.verb, plan.card
    is_on_it = _leaves_row_as_it_is(plan) or verb.starts_with(_SETTLES)
    if not is_on_it or verb.is_one_of(PICKS) or not is_required(field) or field.schema.options:
        return None
    path = only_prop_called(card, field.name) if len(field.words) > 1 else None
    held = card.root.at(path) if path else None
    if not (held and held.samples and held.is_scalar and can_start(field, held)):
        return None
    noun = field.words[0]
    has_rivals = any(one.table.field_like(field) or one.is_called(noun) for one in card.listings)
    # The `accountNumber` of an invoice that is approved may be there to be corrected.
    is_subject = noun in map(singular, (*verb.words, *words_of(card.intent)))
    is_code = field.named(CODES) and not field.has_word(NOT_A_KEY)
    return path if is_code and is_subject and not has_rivals and not held.is_secret else None


def _generated_source(plan: ActionPlan, field: Node) -> str | None:
    """ "now" for a field that takes the time of sending, and "uuid" for a new object's id."""
    if _is_now(plan, field):
        return None if _may_be_earlier(plan, field) else "now"
    if not _is_new_id(plan, field) and not field.named("idempotency key|nonce"):
        return None
    schema = field.schema
    is_limited = (
        schema.options or schema.get("pattern") or schema.get("maxLength", 99) < UUID_LENGTH
    )
    return "uuid" if field.type == "string" and not is_limited else None


def _is_now(plan: ActionPlan, field: Node) -> bool:
    """A `timestamp` may also be a moment to go back to, or a place in a recording."""
    is_past = plan.verb.is_one_of(_RESTORE_VERBS) or mentions(
        "position|offset|video|audio|recording", f"{field.description} {plan.card.intent}"
    )
    has_media = any(plan.card.props_named("(video|audio|recording)( url)?"))
    is_chosen = field.named("timestamp") and (is_past or has_media)
    return field.named(_NOW) and field.type in ("string", "number") and not is_chosen


def _may_be_earlier(plan: ActionPlan, field: Node) -> bool:
    """What is logged or reported may have happened a while ago, so the person says when."""
    is_told = plan.verb.starts_with("log|report|record") and len(plan.verb.words) > 1
    is_told = is_told or mentions("happened|occurred|took place|observed", field.description)
    is_a_moment = field.schema.get("format") in ("date-time", "iso-date-time")
    return field.named("timestamp") and is_a_moment and is_told


def _is_new_id(plan: ActionPlan, field: Node) -> bool:
    """`add {id, text}` needs a new id, while `addDevice {deviceId}` names one that exists."""
    verb, listings = plan.verb, plan.card.listings
    if plan.listing or not is_id(field) or len(plan.leaves) == 1:
        return False
    noun = noun_of(field)
    # An `afterStopId` or a `parentTaskId` says how another row stands to the new one.
    own = (*verb.words, *(word for one in listings for word in one.table.node.words), "new", noun)
    if not set(map(singular, field.words[:-1])) <= set(map(singular, own)):
        return False
    if verb.is_one_of("create|new"):
        return noun == _thing_made(plan) if noun else not _may_name_a_row(plan)
    # The form describes a whole new row, as it has the field that names each row.
    adds_to = [one for one in listings if verb.adds(one) and verb.creates(one)]
    keys = {node.key for node in plan.leaves.values()}
    is_whole = any(
        (not noun or one.is_called(noun)) and keys & {one.view.get("title"), one.view.get("text")}
        for one in adds_to
    )
    return is_whole or (not noun and verb.is_one_of("add") and not _may_name_a_row(plan))


def _thing_made(plan: ActionPlan) -> str | None:
    """`createTaskComment` and `createCommentOnTask` both make a comment, and no task."""
    words = takewhile(lambda word: word not in ("for", "from", "in", "on"), plan.verb.words)
    nouns = [singular(word) for word in words if word not in ("create", "new")]
    return nouns[-1] if nouns else None


def _may_name_a_row(plan: ActionPlan) -> bool:
    """In `createComment {id, text}` beside `tickets`, the id may be a ticket's."""
    verb = plan.verb
    others = [one for one in plan.card.listings if one.table.id and not verb.names(one)]
    return len(verb.words) > 1 and bool(others)


def _choices(plan: ActionPlan, path: str) -> Json | None:
    field, reference = plan.leaves[path], plan.references.get(path)
    if field.single.schema.options:
        return None
    listed = options_for(field, plan.verb, plan.card.root)
    # The `clue` of one of the `clues` is rewritten, and not swapped for another row's.
    table = plan.listing.table if plan.listing else None
    if (
        listed
        and table
        and listed.node is table.node
        and table.field_like(field)
        and not is_id(field)
    ):
        listed = None
    if sides := sides_for(plan, field):
        return sides
    if plan.listing and (own := options_for(field, plan.verb, plan.listing.table.row)):
        # A shift's `volunteers` are on it already, while `availableVolunteers` are to choose from.
        is_outranked = listed and listed.is_complete and not own.is_complete
        if not is_outranked:
            return _choices_view(plan, "row", own, field)
    if reference and is_id(field):
        listing = reference.listing
        # In `{clothId, foilId}` each list has a field of its own, however alike the lists are.
        named = [one.listing for one in plan.references.values() if one.is_named]
        unnamed = (one for one in plan.card.listings if one not in named)
        has_twin = any(one.table.is_like(listing.table) for one in unnamed)
        is_closed = reference.is_certain and reference.is_named and not has_twin
        view = listing.as_choices | {"id": reference.column}
        optional = {"title": listing.table.title, "other": not is_closed}
        return view | {key: value for key, value in optional.items() if value}
    return _choices_view(plan, "props", listed, field) if listed else None


def _choices_view(plan: ActionPlan, origin: str, options: Options, field: Node) -> Json:
    view = choices_in(f"{origin}.{options.path}", options.node, field, plan.card)
    if not options.is_complete or takes_other_values(field, plan.card):
        view["other"] = True
    # A list such as `tags` says what there is now, whether or not the form offers it.
    if not (options.is_complete or options.node.has_word("suggested|preset|quick")):
        return view
    # Hide the prop that lists the options, unless it has more than a value and a name to show.
    # A row's form is closed at first, so its options stay in sight.
    is_passage = is_place(field) and not options.node.named("options|choices|answers")
    if not plan.listing and len(options.node.item.fields) <= 2 and not is_passage:
        plan.props_shown.add(options.node)
    return view


def choices_in(source: str, options: Node, field: Node, card: CardData) -> Json:
    """A field's view, with the value and the name that each of the options is known by."""
    view: Json = {"choices": source}
    if options.holds_rows:
        table = Table(options, card, {}, reshape=False)
        alike = None if is_id(field) else table.field_like(field)
        alike = alike or (table.find("index|idx") if is_place(field) else None)
        # Rows with no id and no name are known by the field that they start with.
        is_named = table.id or table.find(TYPED_NAMES)
        label = table.title if is_named else row_key(table) or table.title
        view |= {"id": alike or table.find("value") or table.id or label, "title": label}
    is_numbered = field.single.type == "number" and options.item.type == "string"
    if is_numbered or (is_place(field) and not options.item.field_named("(.* )?(index|idx)")):
        view["id"] = "index"
    return {key: value for key, value in view.items() if value}
