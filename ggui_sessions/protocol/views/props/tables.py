"""What the rules that guess a list's view work with.

`Table` reads any list as rows and finds their id, title and other fields. `CardData` is the rest of
the card, `ViewGuess` is a rule's result, and `Listing` is a list whose view has been decided.
"""

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

from ...documents import Json
from ..nodes import Node
from ..rows import PARENT
from ..schemas import Schema
from ..words import is_one_of, mentions, singular, words_of
from .ids import CODES, ID_WORDS, noun_of
from .reshaping import reshaping_of, row_node
from .scalars import scalar_view
from .titles import title_of, wording_of

if TYPE_CHECKING:
    from ..actions.held_keys import Keys

NUMBERS = "number|money"
PEOPLE = (
    "person|user|member|team(mate)?|staff|employee|colleague|contact|agent|engineer|assignee|owner"
    "|reviewer|approver|manager|lead|author|recipient|attendee|driver|technician"
)
_ID_PREFIX = re.compile(r"([A-Za-z]{3,})[-_]")
_MEASURED = "bid|offer|guess|estimate|reading|score|result|value|measurement|size|weight|count"
_SYSTEM_IDS = "s?pid|[gotux]id"


@dataclass
class CardData:
    """What rules may read of the card around a value."""

    root: Node  # Its fields are the props.
    intent: str = ""
    props: Json = field(default_factory=dict)
    # The words of each action's name, and the names of its fields.
    action_words: set[str] = field(default_factory=set)
    # The field that each action sets: the second of two, as in `{id, done}`, or its namesake.
    set_by_id: set[str] = field(default_factory=set)
    # Each field with an enum, of the actions that take an id or set something.
    action_enums: list[Node] = field(default_factory=list)
    # What each action takes, under the action's name.
    payloads: list[Node] = field(default_factory=list)
    # Labels for the values of enums, by the title of each enum.
    enums: Json = field(default_factory=dict)
    # Views that earlier props have. The intent is not used to give another prop the same one.
    taken: set[str] = field(default_factory=set)
    # The views that the props had before they changed.
    previous: Json = field(default_factory=dict)
    # The props that are drawn as rows. It is filled once they all have their views.
    listings: list["Listing"] = field(default_factory=list)
    # Props that keep their own view, though another view holds some of their values.
    props_copied: set[Node] = field(default_factory=set)
    # What each channel would show by itself.
    channels: dict[str, Node] = field(default_factory=dict)
    # The keys that it holds, once a field has needed them, and how many menus copy some of them.
    keys: "list[Keys] | None" = None
    menus_made: int = 0
    # How its texts spell their abbreviations, and its currency if it names only one.
    spellings: dict[str, str] = field(default_factory=dict)
    currency: str | None = None
    has_money: bool = False
    # What its heading and its values say in words.
    sentences: str = ""

    _named: dict[str, list[tuple[str, Node]]] = field(default_factory=dict)

    def props_named(self, pattern: str) -> list[tuple[str, Node]]:
        """The props, and the fields of props, that another prop's view may show."""
        if pattern not in self._named:
            self._named[pattern] = [
                (path, node)
                for path, node in self.root.walk(2)
                if node.named(pattern) and not node.single.is_secret
            ]
        return self._named[pattern]

    @cached_property
    def pictures(self) -> dict[str, Node]:
        """The props, and the fields of props, that hold a picture on which a point may be meant."""
        return {
            path: node
            for path, node in self.root.walk(2)
            if node.type == "string" and node.samples and not node.has_word("avatar|logo|icon")
            if scalar_view(node)["as"] == "image"
        }

    @cached_property
    def lists_of_rows(self) -> list[Node]:
        return [node for _, node in self.root.walk(2) if node.holds_rows]


@dataclass(frozen=True)
class ViewGuess:
    """The `options` that a view would have, and whether it is the obvious view for this list."""

    options: Json
    is_obvious: bool = False
    props_shown: tuple[Node, ...] = ()  # Other props that the view draws as a part of itself.


class Table:
    def __init__(self, node: Node, card: CardData, hint: Json, *, reshape: bool = True) -> None:
        self.node, self.card, self.hint = node, card, hint
        self.reshaping = reshaping_of(node, card, hint) if reshape else {}
        self.row = row_node(node, self.reshaping, card.props)
        if not self.row.fields and hint.get("fields"):
            # An open list that is empty now still has the fields that its view names.
            named = Schema({"properties": {key: {} for key in hint["fields"]}})
            self.row = Node(node.key, named, parent=node)
        self.fields = self.row.fields
        # Other props that are drawn as a part of this one, such as the names of its columns.
        paths = (self.reshaping.get("header"), self.reshaping.get("names"))
        self.props_shown = [other for path in paths if path and (other := card.root.at(path))]
        value = node.samples[0] if node.samples else None
        self.count = len(value) if isinstance(value, list | dict) else 0

    def is_called(self, view: str, names: str, *, intent: str = "") -> bool:
        """Whether the prop's name, or else the card's intent, asks for this view."""
        if self.node.has_word(names):
            return True
        if not intent or view in self.card.taken or not mentions(intent, self.card.intent):
            return False
        # The "rota" of an intent is the list of that name, and not the gaps beside it.
        others = (one for one in self.card.lists_of_rows if one is not self.node)
        return not any(
            one.named(intent) and mentions(re.escape(one.name), self.card.intent) for one in others
        )

    @property
    def is_only_list(self) -> bool:
        return all(node is self.node for node in self.card.lists_of_rows)

    def kind_of(self, node: Node) -> str:
        """The view that a field gets by itself, or its JSON type if it holds more than a value."""
        return self._kinds[node.key] if node.key in self._kinds else str(node.type)

    def find(self, names: str = ".*", kinds: str = ".*", *, other_than: object = ()) -> str | None:
        """The first field with one of these names and one of these views."""
        return next(iter(self.find_all(names, kinds, other_than=other_than)), None)

    def find_all(
        self, names: str = ".*", kinds: str = ".*", *, other_than: object = ()
    ) -> list[str]:
        excluded = other_than if isinstance(other_than, tuple) else (other_than,)
        return [
            key
            for key, node in self.fields.items()
            if key not in excluded and not node.is_secret
            if node.named(names) and is_one_of(kinds, self.kind_of(node))
        ]

    def is_secret(self, path: object) -> bool:
        """Whether an option of a view, which may list several fields, names a secret."""
        paths = path if isinstance(path, list) else [path]
        fields = (self.row.at(one) for one in paths if isinstance(one, str))
        return any(field.is_secret for field in fields if field)

    def field_like(self, other: Node) -> str | None:
        """The field with the same name, however it is spelt: `dueDate` for `due_date`."""
        return next((key for key, node in self.fields.items() if node.name == other.name), None)

    def is_like(self, other: "Table") -> bool:
        """Whether another list holds the same kind of thing, as a `bench` does beside `players`."""
        fewer, more = sorted((self.fields.keys(), other.fields.keys()), key=len)
        return other.node is not self.node and len(fewer) > 2 and fewer <= more

    def column_named_by(self, other: Node) -> str | None:
        """As `field_like`, and `roomNumber` also names the `number` of one of the `rooms`."""
        noun, _, rest = other.name.partition(" ")
        own = (key for key, node in self.fields.items() if noun in self.nouns and node.name == rest)
        return self.field_like(other) or next(own, None)

    @cached_property
    def id(self) -> str | None:
        """The field that tells rows apart. Another thing's id, such as `customer_id`, is not it."""
        if "id" in self.hint:
            return str(self.hint["id"])
        own_names = [ID_WORDS, *(f"{noun} id" for noun in self.nouns if noun.isalpha())]
        found = next(filter(None, map(self.find, [*own_names, "key|sku|slug"])), None)
        if found or not self.fields:
            return found or "id"
        ids = [self.fields[key] for key in self.find_all(".* id")]
        first = next(iter(self.fields.values()))
        # `symbol` or `request_id` is the row's own when it comes first and never repeats.
        is_own = first.named(f".* id|{_SYSTEM_IDS}|{CODES}") or self._numbers_the_rows(first)
        if is_own and first.never_repeats and not first.is_secret:
            return first.key
        return None if ids else self.find("symbol|ticker|code|number|ref|reference|isbn")

    def _numbers_the_rows(self, field: Node) -> bool:
        """The `lot` of each of the `lots` counts up, unlike the `bid` of `bids`."""
        numbers = field.samples
        if field.name not in self.nouns or any(type(one) is not int for one in numbers):
            return False
        steps = {later - one for one, later in pairwise(numbers)}
        # A choice of some of the lots has gaps, and so has a series of measurements.
        is_some = self.kind_of(field) == "number" and not field.named(_MEASURED)
        is_some = is_some and bool(self.find(kinds="text")) and min(steps, default=0) > 0
        return len(numbers) > 2 and (steps == {1} or is_some)

    @cached_property
    def distinct_label(self) -> str | None:
        """The title, unless rows share it and their first field tells them apart."""
        title, first = self.fields.get(self.title or ""), next(iter(self.fields.values()), None)
        if not first or (title and title.never_repeats):
            return self.title
        is_label = first.key in self.find_all(kinds="text|number") and first.never_repeats
        return first.key if is_label else self.title

    @cached_property
    def nouns(self) -> set[str]:
        """What one row may be called: `pendingOrders` holds an `order`."""
        item = self.node.item.schema
        type_name = str(item.get("title") or item.get("$ref", "")).rpartition("/")[2]
        if (within := self.reshaping.get("within", "value")) != "value":
            return {singular(word) for word in words_of(within)[-1:]}
        plurals = [word for word in self.node.words if singular(word) != word]
        last_words = [self.node.last_word, *words_of(type_name)[-1:]]
        return {singular(word) for word in [*plurals, *last_words] if word}

    @cached_property
    def title(self) -> str | None:
        """The field that names a row."""
        return title_of(self)

    @cached_property
    def wording(self) -> str | None:
        """The field whose words say most about a row."""
        return wording_of(self)

    @property
    def text(self) -> str | None:
        """The passage that goes under the title."""
        return self.find(kinds="prose|document", other_than=self.title)

    @property
    def has_bare_values(self) -> bool:
        return self.fields.keys() - {PARENT} == {"name", "value"} and not self.node.holds_rows

    @cached_property
    def _kinds(self) -> dict[str, str]:
        scalars = {key: node for key, node in self.fields.items() if node.is_scalar}
        return {key: scalar_view(node)["as"] for key, node in scalars.items()}


@dataclass(frozen=True, eq=False)
class Listing:
    """A list on the card, with its view."""

    path: str
    view: Json
    table: Table

    @property
    def holds_many(self) -> bool:
        """False for one object or text that is drawn as a row, such as a place on a map."""
        return self.table.node.type == "array" or bool(self.table.reshaping)

    @property
    def holds_people(self) -> bool:
        own_id = self.table.fields.get(self.table.id or "")
        nouns = self.table.nouns | ({own_id.words[0]} if own_id and own_id.words else set())
        return any(is_one_of(PEOPLE, noun) for noun in nouns) or bool(self.table.find("email"))

    @property
    def as_choices(self) -> Json:
        """The options of a field's view that offer these rows."""
        inner = {k: v for k, v in self.table.reshaping.items() if k in ("within", "children")}
        return {"choices": f"props.{self.path}", **inner}

    def is_called(self, noun: str) -> bool:
        """Whether a row is such a thing, by the list's name, its id field, or ids like `req_7`."""
        own_id = self.table.fields.get(self.table.id or "")
        prefixes = [_ID_PREFIX.match(str(one)) for one in (own_id.samples if own_id else ())]
        by_prefix = bool(prefixes) and all(
            one and noun.startswith(one[1].lower()) for one in prefixes
        )
        by_id_field = own_id is not None and noun_of(own_id) == noun
        return bool(noun) and (noun in self.table.nouns or by_id_field or by_prefix)


def hides_field(hint: Json, key: str) -> bool:
    """Whether the agent hides or masks this field of an object or of a list's rows."""
    return hint.get("fields", {}).get(key, {}).get("as") in ("hidden", "secret")
