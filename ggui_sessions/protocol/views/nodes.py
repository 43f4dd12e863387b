"""`Node`: one place in a card's data, with its name, its schema and a sample of its values.

The rules that guess a view ask their questions of nodes.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, islice
from typing import Any

from ..contracts.dialect import json_type
from ..files import is_reference
from .schemas import Schema
from .spelling import label_of
from .words import is_one_of, words_of

SAMPLE_SIZE = 20
MAX_FIELDS = 100
MAX_DEPTH = 5


class Node:
    """A prop, a field of one, or the items of a list.

    Rules read both the schema and the samples, because a list may be empty and a schema may allow
    anything. Name patterns are regular expressions over lower-case words, such as "due date".
    """

    def __init__(
        self, key: str, schema: Schema, values: Iterable[Any] = (), parent: "Node | None" = None
    ) -> None:
        self.key, self.schema, self.parent = key, schema, parent
        self.samples = [value for value in values if value is not None and value != ""]
        self.words = words_of(key)
        self.name = " ".join(self.words)
        self.last_word = self.words[-1] if self.words else ""
        self.depth: int = parent.depth + 1 if parent else 0
        self.is_secret: bool = schema.is_secret or bool(parent and parent.is_secret)
        types = {"file" if is_reference(sample) else json_type(sample) for sample in self.samples}
        self.type = types.pop() if len(types) == 1 else None if types else schema.type

    def named(self, pattern: str) -> bool:
        return is_one_of(pattern, self.name)

    def ends_on(self, pattern: str) -> bool:
        return is_one_of(pattern, self.last_word)

    def has_word(self, pattern: str) -> bool:
        return any(is_one_of(pattern, word) for word in self.words)

    @property
    def description(self) -> str:
        return str(self.schema.get("description", ""))[:500]

    @property
    def title(self) -> str | None:
        """The schema's own title, unless it is only the key again, as Pydantic writes it."""
        title = self.schema.written.get("title")
        is_automatic = title == self.key.replace("_", " ").title()
        return title if isinstance(title, str) and title and not is_automatic else None

    @property
    def label(self) -> str:
        return self.title or label_of(self.key)

    @property
    def is_scalar(self) -> bool:
        return self.type not in ("object", "array")

    @property
    def holds_rows(self) -> bool:
        return self.type == "array" and self.item.type == "object"

    @property
    def never_repeats(self) -> bool:
        return self.is_scalar and len(set(map(str, self.samples))) == len(self.samples)

    @property
    def ancestors(self) -> list["Node"]:
        """From its parent up to the root."""
        return [self.parent, *self.parent.ancestors] if self.parent else []

    @property
    def is_in_list(self) -> bool:
        return any(node.type == "array" for node in self.ancestors)

    @property
    def single(self) -> "Node":
        """Itself, or an item of it if it is a list."""
        return self.item if self.type == "array" else self

    @cached_property
    def fields(self) -> dict[str, "Node"]:
        """Declared fields first, then those that only the samples have."""
        if self.depth >= MAX_DEPTH or self.type not in ("object", None):
            return {}
        objects = [sample for sample in self.samples if isinstance(sample, dict)]
        found = chain(self.schema.fields, *(islice(one, MAX_FIELDS) for one in objects))
        return {
            key: Node(
                key,
                self.schema.fields.get(key) or self.schema.other_fields,
                [one.get(key) for one in objects],
                self,
            )
            for key in islice(dict.fromkeys(found), MAX_FIELDS)
        }

    @cached_property
    def item(self) -> "Node":
        """It has the list's own name, so that the items of `photos` are pictures."""
        lists = (sample for sample in self.samples if isinstance(sample, list))
        item = Node(self.key, self.schema.item, islice(chain(*lists), SAMPLE_SIZE), self)
        item.depth = self.depth + (item.type == "array")
        if item.type == "array" and item.depth > MAX_DEPTH:
            item.type, item.samples = None, []
        return item

    def field_named(self, pattern: str) -> "Node | None":
        return next((field for field in self.fields.values() if field.named(pattern)), None)

    def at(self, path: str) -> "Node | None":
        """The field at a dotted path. A key that has a dot in it is found too."""
        if path in self.fields:
            return self.fields[path]
        key, _, rest = path.partition(".")
        if self.type == "array" and key.isdecimal():
            return self.item
        return self.fields[key].at(rest) if rest and key in self.fields else None

    def descendants(self) -> Iterator["Node"]:
        """Each part inside it that is no secret, through objects and lists."""
        for part in [self.item] if self.type == "array" else self.fields.values():
            if not part.is_secret:
                yield part
                yield from part.descendants()

    def walk(self, levels: int = 3, prefix: str = "") -> Iterator[tuple[str, "Node"]]:
        """Each field with its dotted path, through objects but not into lists."""
        for key, field in self.fields.items():
            yield prefix + key, field
            if levels > 1 and field.type == "object":
                yield from field.walk(levels - 1, f"{prefix}{key}.")
