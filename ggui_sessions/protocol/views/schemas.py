"""`Schema`: reads from a JSON Schema what choosing a view needs: its type, options and fields."""

from functools import cached_property
from typing import Any

from ..contracts.dialect import json_type, merged, types_of
from ..documents import Json
from .words import plain_words, value_label

OPTION_NAME_KEYWORDS = ("enumNames", "x-enumNames", "x-enum-varnames")


class Schema:
    """References are followed, and "this or null" is read as "this".

    Parts are read when first asked for, so a schema may refer to itself.
    """

    def __init__(self, written: Any, root: Json | None = None) -> None:
        self.written: Json = written if isinstance(written, dict) else {}
        self.root = self.written if root is None else root
        self.keywords = merged(self.root, self.written)
        listed = self.keywords.get("anyOf") or self.keywords.get("oneOf") or []
        branches = [Schema(branch, self.root) for branch in listed]
        self.branches: list[Schema] = [branch for branch in branches if branch.type != "null"]
        # Pydantic writes a Decimal as a number or a string.
        if [branch.type for branch in self.branches] == ["number", "string"]:
            self.branches = self.branches[:1]
        if len(self.branches) == 1:
            only = self.branches[0]
            own = {word: value for word, value in self.keywords.items() if value not in ({}, [])}
            self.keywords, self.branches = only.keywords | own, only.branches

    def get(self, keyword: str, default: Any = None) -> Any:
        return self.keywords.get(keyword, default)

    @cached_property
    def type(self) -> str | None:
        """`file` or a JSON type, in which `integer` is `number`. None if it allows several."""
        named = set(types_of(self.keywords))
        if self.get("format") == "file" and "array" not in named:
            return "file"
        if named == {"null"}:
            return "null"
        types = {"number" if name == "integer" else name for name in named - {"null"}}
        types = types or {branch.type for branch in self.branches}
        types = types or {json_type(value) for value in self._listed_values}
        types = types or ({"object"} if self.keywords["properties"] else set())
        return types.pop() if len(types) == 1 else None

    @property
    def is_integer(self) -> bool:
        return "integer" in types_of(self.keywords)

    @property
    def is_secret(self) -> bool:
        return self.get("format") == "password" or self.get("writeOnly") is True

    @cached_property
    def holds_secret(self) -> bool:
        """Whether it is a secret, or has one at any depth."""
        waiting, seen = [self], set[str]()
        while waiting:
            if (schema := waiting.pop()).is_secret:
                return True
            # A schema that refers to itself is read once.
            if schema.written and (text := repr(schema.written)) not in seen:
                seen.add(text)
                waiting += [*schema.fields.values(), *schema.branches]
                waiting += [schema.item, schema.other_fields]
        return False

    @property
    def is_map(self) -> bool:
        """An object whose keys are data, and not the names of fields."""
        values = self.get("additionalProperties")
        return not self.fields and isinstance(values, dict) and bool(values)

    @property
    def is_open(self) -> bool:
        """Whether a value may have fields that the schema does not name."""
        return not self.fields or bool(self.get("additionalProperties"))

    @cached_property
    def options(self) -> list[tuple[Any, str]]:
        """The values that it allows, each with its label, if it lists them."""
        if values := self._listed_values:
            titled = [self.get("title")] if "const" in self.keywords else []
            names = next(filter(None, map(self.get, OPTION_NAME_KEYWORDS)), titled)
            named = dict(enumerate(names)) if isinstance(names, list) else {}
            return [(value, _label(value, named.get(at))) for at, value in enumerate(values)]
        closed = all(branch.options for branch in self.branches)
        return [option for branch in self.branches for option in branch.options] if closed else []

    @cached_property
    def fields(self) -> dict[str, "Schema"]:
        """Its own properties, then those of its branches. A file is one value, and has none."""
        if self.type == "file":
            return {}
        found = {key: Schema(part, self.root) for key, part in self.keywords["properties"].items()}
        for branch in self.branches:
            found |= {key: part for key, part in branch.fields.items() if key not in found}
        return found

    @cached_property
    def other_fields(self) -> "Schema":
        return Schema(self.get("additionalProperties"), self.root)

    @cached_property
    def item(self) -> "Schema":
        holds_files = self.get("format") == "file" and self.type == "array"
        return Schema({"format": "file"} if holds_files else self.get("items"), self.root)

    @property
    def _listed_values(self) -> list[Any]:
        values = [self.keywords["const"]] if "const" in self.keywords else self.get("enum", [])
        return [value for value in values if value is not None]


def _label(value: Any, name: Any) -> str:
    if not isinstance(name, str):
        return value_label(value)
    return plain_words(name) if name.isupper() and len(name) > 2 else name
