"""Searches a card's props for what an action's field needs: an id to send, or a list of choices."""

import re
from dataclasses import dataclass

from ..nodes import Node
from ..props.ids import holds_names, is_id, noun_of
from ..props.scalars import LONG_TEXT_NAMES
from ..props.tables import PEOPLE, CardData
from ..props.titles import CLOCK
from ..words import is_one_of, mentions, singular
from .names import EDITS, PICKS, REASSIGNS, Verb
from .references import TIME_FORMATS

_AN_ANSWER = "answer|choice|option|selection|vote|value|response"
FREE_TIMES = "((available|free|open) )?(times|(time )?slots)|showtimes|openings|availability"
_SOME = "suggested|recommended|popular|recent|preset|quick|saved|common|favou?rite|example"
_OWN_ANSWER = "your own|their own|custom|free.?(form|text)|write.?in|or (any|an)other|or other"
_OPTION_WORDS = "options|choices|available|list"


@dataclass(frozen=True)
class Options:
    path: str
    node: Node
    is_complete: bool  # False where the list may be no more than what has been used so far.


def id_among_props(field: Node, verb: Verb, card: CardData) -> str | None:
    """The path of the one thing on the card that this is the id of: `expenseId` is `expense.id`."""
    if not is_id(field) or not field.is_scalar or _may_be_another(field, verb, card):
        return None
    noun = noun_of(field)
    ids = {path: node for path, node in card.root.walk() if is_id(node) and node.is_scalar}
    # `ticket.assignee_id` is a fact about the ticket, which this action may be changing.
    if not noun or verb.is_one_of(REASSIGNS):
        ids = {path: node for path, node in ids.items() if not _is_foreign(node)}
    if len(field.words) > 2:
        # `to_account_id` is not just any account.
        meant = [path for path, node in ids.items() if _full_name(node).endswith(field.name)]
    elif noun:
        meant = [path for path, node in ids.items() if _owner(node) == noun]
        if not meant and "id" in ids and mentions(re.escape(noun), f"{card.props.get('title')}"):
            meant = ["id"]
    else:
        named = [path for path, node in ids.items() if _owner(node) in map(singular, verb.words)]
        meant = named or list(ids)
    values = {str(ids[path].samples) for path in meant}
    return meant[0] if len(values) == 1 and ids[meant[0]].samples else None


def _may_be_another(field: Node, verb: Verb, card: CardData) -> bool:
    """`changePlan {planId}` and `removeMember {userId}` do not mean the present plan or user."""
    is_person = is_one_of(PEOPLE, noun_of(field))
    is_alone = not field.parent or len(field.parent.fields) == 1
    has_people = any(one.holds_people for one in card.listings)
    if is_person and not (has_people or is_alone) and _sets_own_details(field, verb, card):
        return False
    # `linkOrder {orderId}` and `addBlocker {id}` name the other one of a pair.
    is_pairing = verb.starts_with("link|unlink|relate|compare") or (
        verb.starts_with("add") and verb.is_one_of("blocker|dependency|duplicate|parent|child")
    )
    if is_pairing and is_alone:
        return True
    return (is_person and has_people) or (verb.is_one_of(REASSIGNS) and (is_person or is_alone))


def _sets_own_details(field: Node, verb: Verb, card: CardData) -> bool:
    """`setRole {userId, role}` is about the user, if the card is about nothing else."""
    others = (
        [one for one in field.parent.fields.values() if one is not field] if field.parent else []
    )
    said = {word for one in others for word in one.words}
    records = [node for node in card.root.fields.values() if node.type == "object" or is_id(node)]
    is_about_others = said.issuperset(map(singular, verb.words[1:])) and not any(map(is_id, others))
    return verb.starts_with("set|change") and is_about_others and len(records) == 1


def _owner(node: Node) -> str:
    return noun_of(node) or (singular(node.parent.last_word) if node.parent else "")


def _is_foreign(node: Node) -> bool:
    holder = singular(node.parent.last_word) if node.parent else ""
    return bool(holder) and _owner(node) != holder


def _full_name(node: Node) -> str:
    return f"{node.parent.name if node.parent else ''} {node.name}"


def options_for(field: Node, verb: Verb, holder: Node) -> Options | None:
    """A list that holds this field's choices, such as `sizes` or `sizeOptions` for `size`."""
    value = field.single
    form = value.schema.get("format")
    if value.schema.options or value.type not in ("string", "number"):
        return None
    if form and form not in TIME_FORMATS:
        return None
    noun = noun_of(field)
    picks = verb.is_one_of(f"{PICKS}|buy|order|book|reserve|vote|cart")
    lists = {
        path: node
        for path, node in holder.walk(2)
        if node.type == "array" and not node.item.is_secret
        # A list of the field's own name is its present value, unless the action picks from it.
        if node.holds_rows or node.words != field.words or picks
        if not (is_id(field) and holds_names(node))
        # A time is picked only from bare times, such as `slots` for `slot`.
        if not (form and node.holds_rows)
    }
    if is_place(field):
        return _options_by_place(field, lists)
    # `addTag` beside `tags` asks for a tag that is not there yet, and so does `newTag`.
    is_new = verb.creates() and (len(verb.words) == 1 or noun in verb.words)
    is_free = is_new or field.words[:1] == ("new",) or field.ends_on(LONG_TEXT_NAMES)
    is_free = is_free or (value.type == "number" and not picks and not is_id(field))
    for path, node in lists.items():
        words = [word for word in node.words if not is_one_of(_OPTION_WORDS, word)]
        has_choices = len(words) < len(node.words)
        is_named = words and singular(words[-1]) == noun and not node.has_word("by|per")
        is_named = is_named or (noun == "time" and words == ["slots"] and not node.holds_rows)
        if is_named and (has_choices or node.has_word(_SOME) or not is_free):
            is_complete = has_choices or picks or is_id(field)
            is_some = node.has_word(_SOME) or (node.words == field.words and not node.holds_rows)
            return Options(path, node, is_complete and not is_some)
    # The `value` in `set {name, value}` belongs to that name, and answers no question.
    is_setting = noun == "value" and field.parent and len(field.parent.fields) > 1
    is_answer = is_one_of(_AN_ANSWER, noun) and not (is_setting and verb.is_one_of(EDITS))
    return _answers_among(lists) if is_answer else times_among(field, lists)


def takes_other_values(field: Node, card: CardData) -> bool:
    """Whether the contract or the props say that a listed option is not the only answer."""
    flags = card.props_named("allows? (other|custom|free ?(form|text)|write ins?)( .*)?")
    is_amount = field.type == "number" and field.has_word("amount|tip|donation|bid")
    is_said = mentions(_OWN_ANSWER, field.description) or any(
        one.samples == [True] for _, one in flags
    )
    return (is_amount or is_said) and not is_id(field) and not is_place(field)


def times_among(field: Node, lists: dict[str, Node]) -> Options | None:
    """The one list of free times of day, such as `slots`, for a field that takes such a time."""
    is_time = field.type == "string" and field.named("(start )?time|(time )?slot")
    if not is_time or field.schema.get("format") not in (None, "time", "iso-time"):
        return None
    found = [
        Options(path, node, True)
        for path, node in lists.items()
        if node.type == "array" and node.named(FREE_TIMES) and node.item.samples
        if all(isinstance(one, str) and CLOCK.fullmatch(one) for one in node.item.samples)
    ]
    return found[0] if len(found) == 1 else None


def is_place(field: Node) -> bool:
    return field.single.type == "number" and field.ends_on("index|idx|indexes|indices")


def _options_by_place(field: Node, lists: dict[str, Node]) -> Options | None:
    """`optionIndex` is a place among the `options`. Clients count from 1 if that is its minimum."""
    is_from_one = mentions("(1|one).based", f"{field.description} {field.single.description}")
    if is_from_one and field.single.schema.get("minimum") != 1:
        return None
    noun = singular("".join(field.words[-2:-1]))
    texts = {path: node for path, node in lists.items() if node.item.type == "string"}
    named = [path for path, node in texts.items() if singular(node.last_word) == noun]
    if len(named) == 1:
        return Options(named[0], lists[named[0]], True)
    is_answer = not noun or is_one_of(f"{_AN_ANSWER}|selected|chosen", noun)
    return _answers_among(lists) if is_answer else None


def _answers_among(lists: dict[str, Node]) -> Options | None:
    answers = (path for path, node in lists.items() if node.named("options|choices|answers"))
    return next((Options(path, lists[path], True) for path in answers), None)
