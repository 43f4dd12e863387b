"""Decides where each field of an action gets its value.

The card may fill it in (from a row, a prop, the clock or a new UUID). Otherwise the person does,
and the field may get a list of choices or an initial value.
"""

import re
from itertools import takewhile

from ...documents import Json
from ..nodes import Node
from ..props.ids import CODES, NOT_A_KEY, SCOPES, is_id, noun_of
from ..props.scalars import LONG_TEXT_NAMES
from ..props.tables import PEOPLE, CardData, Table
from ..rows import PARENT
from ..words import is_one_of, mentions, singular, words_of
from .forms import CONTROL
from .names import EDITS, ON_EXISTING, PICKS, REASSIGNS
from .plan import ActionPlan, is_required
from .prop_lookups import Options, id_among_props, is_place, options_for, takes_other_values
from .references import TYPED_NAMES, has_codes
from .sides import sides_for

SEARCHES = "search|find|filter|refine|query|lookup"
_SETTLES = "pay|dispute|void|sign|release|hold|escalate|withdraw|deny|authori[sz]e"
_DOES_AFRESH = "reschedule|restore|renew|extend|reopen|rerun|review|award"
_TAKES_SOME = "add|buy|sell|order|reorder|remove|return|withdraw|transfer|use|consume|receive"
_PROPOSES = "counter(offer)?|offer|propose|suggest|(re)?negotiate|bid"
_AMOUNTS = "quantity|qty|shares|units|count|stock"
_AIMS = "setpoint|target"
_CURSORS = "cursor|page token"
_UNDOING = "restore|revert|rollback|roll"
_RESTORE_VERBS = f"{_UNDOING}|rewind|seek|jump|to|at|schedule"
_NOW = "timestamp|now|(sent|submitted|created|clicked|client) (at|time|timestamp)"
_DRAFTS = "(.* )?(settings|preferences|config|values|defaults|draft|initial.*)"
_OWN_DRAFTS = ("default", "initial", "suggested", "draft")
_STARTING = (*_OWN_DRAFTS, "current", "proposed", "selected")
# A remark is about the `proposedText` or the `selectedText`, and does not start as a copy of it.
_REMARKS = "comment|ask|annotate"
_WORDS = "text|message|body|content|comment|note"
UUID_LENGTH = 36


def decide_fields(plan: ActionPlan) -> None:
    for path, field in plan.undecided.items():
        if (
            source := _from_row(plan, field)
            or (is_id(field) and _leaves_row_as_it_is(plan) and _of_group(plan, field))
            or _from_props(plan, path)
            or _generated_source(plan, field)
        ):
            plan.guess(path, {"from": source})
        elif choices := _choices(plan, path):
            plan.guess(path, choices)
    starts = _starts_from_row(plan) if plan.is_about_one_row else _starts_from_props(plan)
    for path, source in starts.items():
        # A counter-offer's `default` is what the agent proposes in place of the value on the card.
        if plan.verb.is_one_of(_PROPOSES) and plan.leaves[path].schema.get("default") is not None:
            continue
        # A list that is picked from does not start with all of it picked.
        if source != plan.fields.get(path, {}).get("choices"):
            plan.guess(path, {"initial": source})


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


def _of_group(plan: ActionPlan, field: Node) -> str | None:
    """`sectionId` is the id of the section under which the row is listed."""
    if not (plan.listing and plan.is_about_one_row and "group" in plan.listing.table.reshaping):
        return None
    groups = Table(plan.listing.table.node, plan.card, {}, reshape=False)
    is_own = field.key in groups.fields and field.key not in plan.listing.table.fields
    is_named = is_id(field) and noun_of(field) in groups.nouns
    path = f"{PARENT}.{field.key if is_own else groups.id}"
    held = plan.listing.table.row.at(path) if is_own or is_named else None
    is_usable = held and not held.is_secret and not field.ends_on(LONG_TEXT_NAMES)
    return f"row.{path}" if is_usable else None


def _is_version(plan: ActionPlan, field: Node) -> bool:
    """Whether it is a version that detects stale edits, rather than one that a person chooses."""
    is_counter = field.named("version|revision") and field.type == "number"
    is_chosen = field.schema.options or len(plan.leaves) == 1 or plan.verb.is_one_of(_RESTORE_VERBS)
    return field.named("etag") or (is_counter and not is_chosen)


def _from_props(plan: ActionPlan, path: str) -> str | None:
    field, reference = plan.leaves[path], plan.references.get(path)
    if reference and reference.is_certain and (reference.is_named or not noun_of(field)):
        return None  # It is the id of some row, which the person picks.
    held = _only_prop_called(plan.card, field.name) if _is_version(plan, field) else None
    if field.named(f"(next )?({_CURSORS})") and plan.verb.is_one_of("more|next|older"):
        held = _only_prop_called(plan.card, f"next {field.name.removeprefix('next ')}")
    held = held or id_among_props(field, plan.verb, plan.card) or _own_code(plan, field)
    return held and f"props.{held}"


def _own_code(plan: ActionPlan, field: Node) -> str | None:
    """`approve {invoiceNumber}` on a card with one `invoiceNumber` can mean no other invoice."""
    verb, card = plan.verb, plan.card
    is_on_it = _leaves_row_as_it_is(plan) or verb.starts_with(_SETTLES)
    if not is_on_it or verb.is_one_of(PICKS) or not is_required(field) or field.schema.options:
        return None
    path = _only_prop_called(card, field.name) if len(field.words) > 1 else None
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
    if sides := sides_for(plan, field):
        return sides
    if plan.listing and (own := options_for(field, plan.verb, plan.listing.table.row)):
        # A shift's `volunteers` are on it already, while `availableVolunteers` are to choose from.
        is_outranked = listed and listed.is_complete and not own.is_complete
        if not is_outranked:
            return _choices_view(plan, "row", own, field)
    if reference and is_id(field):
        listing = reference.listing
        is_closed = reference.is_certain and reference.is_named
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
        label = table.title if table.id else table.distinct_label
        # Rows with no id and no name are known by the code that they start with.
        first = next(iter(table.fields.values()), None)
        if first and not (table.id or table.find(TYPED_NAMES)) and first.key in table.find_all():
            label = first.key if has_codes(first) and first.never_repeats else label
        view |= {"id": alike or table.find("value") or table.id or label, "title": label}
    is_numbered = field.single.type == "number" and options.item.type == "string"
    if is_numbered or (is_place(field) and not options.item.field_named("(.* )?(index|idx)")):
        view["id"] = "index"
    return {key: value for key, value in view.items() if value}


def _starts_from_row(plan: ActionPlan) -> dict[str, str]:
    """An edit starts from the whole row. Any other form starts from its short, required values."""
    assert plan.listing
    fields = plan.listing.table.fields.items()
    columns = {column.name: key for key, column in fields if not column.is_secret}
    starts = {}
    for path, field in plan.asked.items():
        # The `name` in `book {serviceId, name}` is the client's, and not the service's.
        is_short = is_required(field) and field.schema.get(CONTROL) != "textarea"
        is_short = (is_short and not field.named("name")) or field.named(SCOPES)
        # The `shares` that are sold are not all those that are held.
        if field.type == "number" and field.named(_AMOUNTS) and plan.verb.is_one_of(_TAKES_SOME):
            continue
        # The `text` of a reply is not the `text` that it answers.
        if plan.verb.starts_with(f"reply|respond|{_REMARKS}") and field.named(_WORDS):
            continue
        # `irrigation {on}` sets the row's `irrigationOn`.
        names = (_name_of_value(field), *(f"{word} {field.name}" for word in plan.verb.words))
        key = next(filter(None, map(columns.get, names)), None)
        if key and _lacks_fractions_of(field, plan.listing.table.fields[key]):
            continue
        if key and _is_reading(plan, plan.listing.table.fields[key]):
            continue
        if key and (is_short or plan.verb.is_one_of(EDITS)):
            starts[path] = f"row.{key}"
        elif source := _of_group(plan, field):
            starts[path] = source
        elif field.named(SCOPES) and can_start(field, plan.card.root.fields.get(field.key)):
            starts[path] = f"props.{field.key}"
    return starts


def _is_reading(plan: ActionPlan, column: Node) -> bool:
    """In a room with a `co2Setpoint`, a plain `temp` is what was measured, and no setpoint."""
    aims = [word for word in map(singular, plan.verb.words) if is_one_of(_AIMS, word)]
    if not (aims and plan.listing and column.type == "number") or column.has_word(_AIMS):
        return False
    return any(one.has_word(aims[0]) for one in plan.listing.table.fields.values())


def _starts_from_props(plan: ActionPlan) -> dict[str, str]:
    if found := _edited_props(plan):
        prefix, held = found
        plan.props_shown |= set(held.values())
        plan.view["keep"] = True
        return {path: f"props.{prefix}{path}" for path in held}
    starts = {}
    for path, field in plan.asked.items():
        prefixes = _OWN_DRAFTS if plan.verb.starts_with(_REMARKS) else _STARTING
        names = [f"{prefix} {_name_of_value(field)}" for prefix in prefixes]
        # `run {sql}` starts from the `sql` on the card, but `reply {message}` needs new words.
        own = plan.card.root.fields.get(field.key)
        is_fresh = _asks_for_new(plan, field) or field.ends_on(f"{LONG_TEXT_NAMES}|title")
        # A bare `name` on the card may be the card's own, but a `guestName` is the guest's.
        is_fresh = is_fresh or field.named("name")
        names += [field.name] if plan.verb.is_one_of(EDITS) or (own and not is_fresh) else []
        if plan.verb.starts_with("send|resend|email") and field.named("email|to|recipient email"):
            names += [node.name for _, node in plan.card.props_named("(.* )?email")]
        if plan.verb.is_one_of(_UNDOING):
            names.append(f"previous {field.name.removeprefix('to ').removeprefix('target ')}")
        held_at = _only_prop_called(plan.card, *names) or _code_of_record(plan, field)
        held_at = held_at or _abbreviated_id(plan, field)
        holder = plan.card.root.at(held_at.rpartition(".")[0]) if held_at else None
        if holder and _is_earlier(holder) and plan.verb.is_one_of("save|confirm"):
            continue
        if held_at and can_start(field, start := plan.card.root.at(held_at)):
            starts[path] = f"props.{held_at}"
            # A passage or a program is read in the box in which it is edited.
            if own and start is own and field.schema.get(CONTROL) == "textarea":
                plan.props_shown.add(own)
                plan.view["keep"] = True
    return starts


def _abbreviated_id(plan: ActionPlan, field: Node) -> str | None:
    """The card's only id, `rxId`, is likely the `prescriptionId`. The person sees it in the box."""
    card, noun = plan.card, noun_of(field)
    ids = [(path, node) for path, node in card.root.walk(2) if is_id(node)]
    wanted = {noun_of(one) for form in card.payloads for _, one in form.walk(2) if is_id(one)}
    if not (is_id(field) and is_required(field)) or len(ids) != 1 or wanted != {noun}:
        return None
    has_rows = any(one.table.id in one.table.fields for one in card.listings)
    if has_rows or plan.verb.creates() or plan.verb.is_one_of(REASSIGNS) or is_one_of(PEOPLE, noun):
        return None
    [(path, held)] = ids
    short, long = sorted((noun, noun_of(held)), key=len)
    is_cut = is_one_of(".*".join(map(re.escape, short)) + ".*", long) and 1 < len(short) <= 4
    is_known = is_one_of("[^aeiouy]{2,3}|po", short)
    return path if len(long) > 4 and (is_cut or is_known) and held.samples else None


def _asks_for_new(plan: ActionPlan, field: Node) -> bool:
    """`send {message}` needs new words, but `send {orderNumber}` is about an order that exists."""
    is_code = len(field.words) > 1 and field.named(CODES)
    return plan.verb.creates() and not (is_code and plan.verb.starts_with("send"))


def _code_of_record(plan: ActionPlan, field: Node) -> str | None:
    """`orderNumber` beside one `order` is likely its `number`, unless it asks for another."""
    noun, _, code = field.name.partition(" ")
    verb = plan.verb
    if _asks_for_new(plan, field) or verb.is_one_of(f"{REASSIGNS}|{PICKS}"):
        return None
    alike = _only_prop_called(plan.card, field.name)
    held = plan.card.root.at(alike) if alike and is_required(field) else None
    if held and (field.named(CODES) or has_codes(held)) and not held.named(LONG_TEXT_NAMES):
        return alike
    # An id that people quote, such as a `studentId`, is treated as a code.
    is_quoted = code == "id" and not is_id(field)
    if not (is_one_of(CODES, code) or is_quoted):
        return None
    paths = (
        path
        for path, node in plan.card.root.walk(2)
        if node.parent and node.parent.last_word == noun and node.name in (code, field.name)
    )
    return next(paths, None)


def _edited_props(plan: ActionPlan) -> tuple[str, dict[str, Node]] | None:
    """An object among the props, or the props themselves, that holds most of the form's fields."""
    root, asked = plan.card.root, plan.asked
    objects = {f"{path}.": node for path, node in root.walk(2) if node.type == "object"}
    # `saveVisit` beside a `lastVisit` records a new one, which must not start from old findings.
    if not plan.verb.is_one_of(f"edit|update|correct|revise|modify|{_UNDOING}|{SEARCHES}"):
        objects = {path: node for path, node in objects.items() if not _is_earlier(node)}
    for prefix, holder in ((objects if len(asked) > 1 else {}) | {"": root}).items():
        found = {path: holder.at(path) for path in asked}
        held = {path: one for path, one in found.items() if one and can_start(asked[path], one)}
        is_edit = plan.verb.is_one_of(f"{EDITS}|{SEARCHES}") or holder.named(_DRAFTS)
        is_draft = len(held) > 2 and not plan.verb.is_one_of("add|create|new")
        if (is_edit or is_draft) and len(held) > 0.6 * len(asked):
            return prefix, held
    return None


def _is_earlier(record: Node) -> bool:
    return record.named("(last|previous|prior) .*") and not record.named(_DRAFTS)


def can_start(field: Node, held: Node | None) -> bool:
    """Whether the field can hold that value. A secret is never put into a field that shows it."""
    if held is None or (held.is_secret and not field.is_secret):
        return False
    # Entries that have only some of a list's columns are asked for by the names of its rows.
    entry, columns = field.item.fields, held.item.fields
    asks_more = any(is_required(one) and key not in columns for key, one in entry.items())
    is_partial = columns.keys() - entry.keys() and (asks_more or entry.keys() < columns.keys())
    if is_partial and any(map(is_id, entry.values())):
        return False
    allowed = [value for value, _ in field.schema.options]
    is_allowed = not allowed or all(value in allowed for value in held.samples)
    is_alike = held.type in (field.type, None) and held.single.type in (field.single.type, None)
    return is_alike and is_allowed and not _lacks_fractions_of(field, held)


def _lacks_fractions_of(field: Node, held: Node) -> bool:
    """An average of 4.5 would look like four stars in a form, which would then refuse it."""
    fractions = (isinstance(value, float) and not value.is_integer() for value in held.samples)
    return field.schema.is_integer and any(fractions)


def _name_of_value(field: Node) -> str:
    return field.name.removeprefix("new ")


def _only_prop_called(card: CardData, *names: str) -> str | None:
    found = [path for path, node in card.root.walk(2) if node.name in names]
    return found[0] if len(found) == 1 else None
