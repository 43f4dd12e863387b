"""Collects the keys that a card holds: values by which an action could name one of its things.

They are the ids and codes of rows at any depth, the keys of dictionaries, and lists of short texts.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal

from ...documents import Json
from ..nodes import Node
from ..props.ids import CODES, is_id, is_internal, noun_of
from ..props.scalars import LONG_TEXT_NAMES, is_date
from ..props.tables import CardData, Table
from ..props.titles import CLOCK
from ..words import is_one_of, key_of, singular
from .references import has_codes, row_key

MAX_OFFERED = 200
LONGEST_NAME = 80
KEYS = f"{CODES}|(.* )?(sku|slug|key|token|hash|sha|digest)"
_FIELD_NAME = re.compile(r"[a-z][a-zA-Z_]*")


@dataclass(frozen=True, eq=False)
class Keys:
    """One column of keys."""

    node: Node
    source: str
    label: str
    # What its values are the keys of, such as `pupil`.
    nouns: frozenset[str]
    # An `id` tells its rows apart, and a `name` does where they have no id. A `word` is an item of
    # a bare list. A `mention` names some other thing, as the `customer_id` of each order does.
    kind: Literal["id", "name", "word", "mention"]
    # What a person calls the thing that each key names.
    names: dict[Any, str]
    table: Table | None = None

    @property
    def are_ids(self) -> bool:
        """Codes such as `UK101` serve as ids, whatever their column is called."""
        return self.kind == "id" or (self.kind == "name" and has_codes(self.node))

    @property
    def is_of_many(self) -> bool:
        return self.node.single.is_in_list or self.node.type == "object"


def held_keys(card: CardData) -> list[Keys]:
    if card.keys is None:
        found = _keys_in(card, card.root, [card.props], "props")
        card.keys = [keys for keys in found if keys.names]
    return card.keys


def singular_name(node: Node) -> str:
    return " ".join(map(singular, node.words))


def _keys_in(card: CardData, holder: Node, records: list[Json], path: str) -> Iterator[Keys]:
    table = Table(holder, card, {}, reshape=False) if holder.parent else None
    title = table.title if table and not table.is_secret(table.title) else None
    own = table and row_key(table)
    if own and holder.type == "object" and own in holder.fields and not holder.is_in_list:
        # One thing's reference, such as `BK-77`, says more than whose it is.
        title = title if is_internal(holder.fields[own]) else None
    for key, node in holder.single.fields.items():
        if node.single.is_secret:
            continue
        source = f"{path}.{key}"
        cells = [
            (value, record)
            for record in records[:MAX_OFFERED]
            for value in (record[key] if isinstance(record.get(key), list) else [record.get(key)])
        ][: MAX_OFFERED**2]
        if node.single.type == "object":
            inner = [value for value, _ in cells if isinstance(value, dict)]
            yield from _keys_of_dictionary(node, inner, source)
            yield from _keys_in(card, node, inner, source) if inner else ()
            continue
        is_key = is_id(node) or is_one_of(KEYS, singular_name(node))
        if not (key == own or is_key or _is_list_of_words(node)):
            continue
        names = {
            value: key_of((key == own and record.get(title or "")) or value)[:LONGEST_NAME]
            for value, record in cells[:MAX_OFFERED]
            if type(value) in (str, int) and value != ""
        }
        nouns = ({noun_of(node)} if is_id(node) else set(node.words[:-1])) - {""}
        if table and key == own:
            kind: Any = "id" if key == table.id else "name"
            nouns |= table.nouns | ({noun_of(node)} - {""})
            yield Keys(node, source, holder.label, frozenset(nouns), kind, names, table)
        elif is_key:
            kind = "id" if is_id(node) and not holder.single.is_in_list else "mention"
            nouns |= {node.last_word} & {"token", "hash", "sha", "digest"}
            yield Keys(node, source, node.label, frozenset(nouns), kind, names)
        else:
            nouns = {singular(node.last_word), *_moments(names)}
            yield Keys(node, source, node.label, frozenset(nouns), "word", names)


def _is_list_of_words(node: Node) -> bool:
    texts = node.item.samples if node.type == "array" and node.item.type == "string" else []
    is_short = all(len(text) <= LONGEST_NAME and text.count(" ") < 4 for text in texts)
    return bool(texts) and is_short and not node.ends_on(LONG_TEXT_NAMES)


def _moments(names: dict[Any, str]) -> set[str]:
    """Keys that are all dates or times are what a `date` or a `time` may name."""
    texts = list(map(str, names))
    if all(map(is_date, texts)):
        return {"date", "day"} if all(len(text) == 10 for text in texts) else {"time"}
    return {"time"} if all(map(CLOCK.fullmatch, texts)) else set()


def _keys_of_dictionary(node: Node, objects: list[Json], source: str) -> Iterator[Keys]:
    """An object's keys are data if its schema or their look says so, or its name is a plural."""
    entries = list(islice((entry for one in objects for entry in one.items()), MAX_OFFERED))
    if node.type != "object" or len({type(value) for _, value in entries} - {int, float}) > 1:
        return
    are_data = node.schema.is_map or not any(_FIELD_NAME.fullmatch(key) for key, _ in entries)
    if not (are_data or (len(entries) > 1 and singular(node.last_word) != node.last_word)):
        return

    def name_of(key: str, value: Any) -> str:
        title = node.fields[key].field_named("name|title|label") if key in node.fields else None
        is_named = title and not title.is_secret and isinstance(value, dict)
        return key_of((title and is_named and value.get(title.key)) or key)[:LONGEST_NAME]

    names = {key: name_of(key, value) for key, value in entries}
    nouns = frozenset({singular(node.last_word), *_moments(names)})
    yield Keys(node, source, node.label, nouns, "id" if are_data else "word", names)
