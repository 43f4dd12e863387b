"""Offers the two sides of a contest, such as a row's `home` and `away`, to a `winner` field."""

from ...documents import Json
from ..nodes import Node
from ..props.ids import is_id
from ..props.tables import Table
from .key_words import WINNERS
from .plan import ActionPlan

_SIDES = (
    *(("home", "away"), ("home", "visitor"), ("white", "black"), ("red", "blue")),
    *(("left", "right"), ("a", "b"), ("1", "2"), ("one", "two"), ("first", "second")),
)


def sides_for(plan: ActionPlan, field: Node) -> Json | None:
    """The field's view. Another value, such as a draw, can still be typed."""
    if not (field.has_word(WINNERS) and field.is_scalar) or field.has_word("score|side"):
        return None
    root = plan.card.root
    holders = {"props": root} | {f"props.{path}": node for path, node in root.walk(1)}
    if plan.listing:
        holders = {"row": plan.listing.table.row} if plan.is_about_one_row else {}
    for source, holder in holders.items():
        for pair in _pairs_in(holder):
            view: Json = {"choices": source, "among": [one.key for one in pair], "other": True}
            if pair[0].type == "object":
                table = Table(pair[0], plan.card, {}, reshape=False)
                key = table.id if is_id(field) else table.title
                if key and not table.is_secret([key, table.title]):
                    return view | {"id": key, "title": table.title or key}
            elif pair[0].type == field.type and is_id(pair[0]) == is_id(field):
                # Ids that another list has names for are picked there.
                return None if is_id(field) and len(plan.card.listings) > 1 else view
    return None


def _pairs_in(holder: Node) -> list[tuple[Node, Node]]:
    """Fields whose names differ only in their side, as `player1` and `player2` do."""
    fields = {_words(one): one for one in holder.fields.values() if not one.is_secret}
    return [
        (one, other)
        for words, one in fields.items()
        for first, second in _SIDES
        if first in words and not one.has_word("score|odds|logo|colou?r|seed|record")
        if (other := fields.get(tuple(second if word == first else word for word in words)))
    ]


def _words(field: Node) -> tuple[str, ...]:
    return tuple(field.name.replace("1", " 1").replace("2", " 2").split())
