"""Finds the value on the card from which each field of a form starts.

The person sees such a value, and can change it. Even so, a form that is sent untouched must mean
what it says, so a field stays empty if the value on the card may be something else.
"""

import re

from ..nodes import Node
from ..props.ids import CODES, SCOPES, is_id, noun_of
from ..props.scalars import LONG_TEXT_NAMES
from ..props.tables import PEOPLE, CardData, Table
from ..rows import PARENT
from ..words import is_one_of, singular
from .forms import CONTROL
from .names import EDITS, PICKS, REASSIGNS, SEARCHES, UNDOING
from .plan import ActionPlan, is_required
from .references import has_codes
from .row_drafts import draft_column

_TAKES_SOME = "add|buy|sell|order|reorder|remove|return|withdraw|transfer|use|consume|receive"
_PROPOSES = "counter(offer)?|offer|propose|suggest|(re)?negotiate|bid"
_PROPOSES += "|boost|raise|increase|lower|reduce|decrease|extend"
_OBSERVES = "log|record|report|measure|weigh|count|inspect|retest"
_AMOUNTS = "quantity|qty|shares|units|count|stock"
_AIMS = "setpoint|target"
_DRAFTS = "(.* )?(settings|preferences|config|values|defaults|draft|initial.*)"
_OWN_DRAFTS = ("default", "initial", "suggested", "draft")
_STARTING = (*_OWN_DRAFTS, "current", "proposed", "selected")
# A remark is about the `proposedText` or the `selectedText`, and does not start as a copy of it.
_REMARKS = "comment|ask|annotate"
_ADOPTS = "use|adopt|choose|pick|select|keep|accept|approve|publish|finali[sz]e"
_OFFERED_TEXTS = "drafts|options|variants|versions|alternatives|suggestions|templates"
_WORDING = "text|body|content|wording|copy|caption|draft|script"
_REVISED = "edited|revised|corrected|amended|updated"
_WORDS = "text|message|body|content|comment|note"


def start_fields(plan: ActionPlan) -> None:
    starts = _starts_from_row(plan) if plan.is_about_one_row else _starts_from_props(plan)
    for path, source in starts.items():
        # A counter-offer's `default` is what the agent proposes in place of the value on the card.
        if plan.verb.is_one_of(_PROPOSES) and plan.leaves[path].schema.get("default") is not None:
            continue
        # A list that is picked from does not start with all of it picked.
        if source != plan.fields.get(path, {}).get("choices"):
            plan.guess(path, {"initial": source})


def source_in_group(plan: ActionPlan, field: Node) -> str | None:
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
        column = plan.listing.table.fields.get(key or "")
        # In `assign {id, staffId}` on the rows of `staff`, the `id` is some other thing's.
        if column and is_id(field) and key in plan.row_fields.values():
            continue
        if column and (_lacks_fractions_of(field, column) or _is_old_reading(plan, field, column)):
            continue
        if key and (is_short or plan.verb.is_one_of(EDITS) or _takes_up_words(plan, field)):
            starts[path] = f"row.{key}"
        elif not key and (draft := _draft_in_row(plan, field)):
            starts[path] = f"row.{draft}"
        elif source := source_in_group(plan, field):
            starts[path] = source
        elif field.named(SCOPES) and can_start(field, plan.card.root.fields.get(field.key)):
            starts[path] = f"props.{field.key}"
    return starts


def _takes_up_words(plan: ActionPlan, field: Node) -> bool:
    """`use {id, text}` and "Edit and send" start from the row's words. A `reason` is a new one."""
    assert plan.listing
    are_drafts = plan.listing.table.node.has_word(_OFFERED_TEXTS)
    is_taken = plan.verb.starts_with(_ADOPTS) or (are_drafts and plan.verb.starts_with("send|post"))
    is_wording = field.ends_on(_WORDING) and (is_taken or field.named(f"({_REVISED}) .*"))
    return is_wording or (plan.verb.rewrites and not field.ends_on("reason|comment|feedback"))


def _draft_in_row(plan: ActionPlan, field: Node) -> str | None:
    """The row's draft of a text, or its only passage if the action takes up the row's words."""
    assert plan.listing
    table = plan.listing.table
    if draft := draft_column(field, table.node, table, is_edit=False):
        return draft
    views = plan.listing.view["fields"]
    passages = table.find_all(kinds="prose|document")
    passages = [key for key in passages if views.get(key, {}).get("as") != "hidden"]
    is_text = field.type == "string" and field.ends_on(_WORDING) and not field.schema.options
    is_taken = is_text and len(passages) == 1 and _takes_up_words(plan, field)
    return passages[0] if is_taken and table.fields[passages[0]].ends_on(_WORDING) else None


def _is_old_reading(plan: ActionPlan, field: Node, column: Node) -> bool:
    """What a row last measured is neither a new finding nor a setpoint."""
    assert plan.listing
    table = plan.listing.table
    if plan.verb.starts_with(_OBSERVES):
        is_finding = field.type in ("number", "boolean") or bool(field.schema.options)
        return is_finding and table.kind_of(column) != "money"
    aims = [word for word in map(singular, plan.verb.words) if is_one_of(_AIMS, word)]
    if not (aims and column.type == "number") or column.has_word(_AIMS):
        return False
    return any(one.has_word(aims[0]) for one in table.fields.values())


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
        names += [_name_of_value(field)] if field.named(f"({_REVISED}) .*") else []
        names += [field.name] if plan.verb.rewrites or (own and not is_fresh) else []
        if plan.verb.starts_with("send|resend|email") and field.named("email|to|recipient email"):
            names += [node.name for _, node in plan.card.props_named("(.* )?email")]
        if plan.verb.is_one_of(UNDOING):
            names.append(f"previous {field.name.removeprefix('to ').removeprefix('target ')}")
        held_at = only_prop_called(plan.card, *names) or _code_of_record(plan, field)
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
    alike = only_prop_called(plan.card, field.name)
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
    if not plan.verb.is_one_of(f"edit|update|correct|revise|modify|{UNDOING}|{SEARCHES}"):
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
    has_key = any(is_id(one) or (asks_more and one.named("sku")) for one in entry.values())
    if is_partial and (has_key or is_part_of(field, held)):
        return False
    allowed = [value for value, _ in field.schema.options]
    is_allowed = not allowed or all(value in allowed for value in held.samples)
    is_alike = held.type in (field.type, None) and held.single.type in (field.single.type, None)
    return is_alike and is_allowed and not _lacks_fractions_of(field, held)


def is_part_of(entries: Node, rows: Node) -> bool:
    """Whether entries hold some columns of the list of their name, by a key that is no id."""
    fields, columns = entries.item.fields, rows.item.fields
    first = next(iter(columns.values()), None)
    is_named = first and first.never_repeats and next(iter(fields), None) == first.key
    is_some = len(fields) > 1 and fields.keys() < columns.keys()
    is_some = is_some and not any(map(is_id, fields.values()))
    return entries.name == rows.name and bool(is_named) and is_some


def _lacks_fractions_of(field: Node, held: Node) -> bool:
    """An average of 4.5 would look like four stars in a form, which would then refuse it."""
    fractions = (isinstance(value, float) and not value.is_integer() for value in held.samples)
    return field.schema.is_integer and any(fractions)


def _name_of_value(field: Node) -> str:
    return re.sub(f"^(new|{_REVISED}) ", "", field.name)


def only_prop_called(card: CardData, *names: str) -> str | None:
    found = [path for path, node in card.root.walk(2) if node.name in names]
    return found[0] if len(found) == 1 else None
