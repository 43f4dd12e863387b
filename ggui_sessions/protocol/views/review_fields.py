"""Splits a tool call's arguments into fields, each of which is shown and edited as one text."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Any, Literal

from ..contracts.dialect import json_type
from ..documents import Json
from .hidden_characters import spelled, spelled_line
from .review_schemas import ToolSchema

ABSENT: Any = object()  # The value of an argument that the schema offers and the call lacks.
MAX_SPLIT = 40  # An argument with more values than this is one field of JSON.
MAX_OFFERED = 40  # Beyond these, absent arguments and options are typed as JSON or text.
LONGEST_SPLIT_NAME = 100  # The name of each part repeats it.
LONGEST_OPTION = 80

Steps = tuple[str | int, ...]


@dataclass(frozen=True)
class Field:
    steps: Steps
    value: Any
    schema: ToolSchema
    is_optional: bool = False

    @property
    def name(self) -> str:
        """Its label, which no other field of the call has: an unusual key is put in quotes."""
        return spelled_line(_path(self.steps, quoting=True))

    @property
    def path(self) -> str:
        """As a violation names it."""
        return _path(self.steps, quoting=False)

    @cached_property
    def notation(self) -> Literal["text", "lines", "number", "json"]:
        """How its value is written: as it is, an item on each line, or as JSON."""
        declared = self.schema.types - {"null"}
        if self.value is ABSENT or self.value is None or self.value == []:
            if declared == {"array"} and self.schema.at(0).types == {"string"}:
                return "lines"
            kind = declared.pop() if len(declared) == 1 and self.value != [] else ""
        elif declared and json_type(self.value) not in declared:
            return "json"  # The model got the type wrong, and the reviewer must be able to fix it.
        elif isinstance(self.value, list):
            return "lines" if all(map(_fits_a_line, self.value)) else "json"
        else:
            kind = json_type(self.value)
        return "text" if kind == "string" else "number" if kind == "number" else "json"

    @cached_property
    def has_crlf(self) -> bool:
        """Whether every line ends in CRLF, which a text box would turn into line feeds."""
        text = self.value if self.notation == "text" and isinstance(self.value, str) else ""
        return 0 < text.count("\r\n") == text.count("\n")

    @cached_property
    def text(self) -> str:
        return "" if self.value is ABSENT or self.value is None else self._written(self.value)

    @cached_property
    def options(self) -> dict[str, Any]:
        """The values to choose from, by their texts. The present one is always among them."""
        values = [value for value in self.schema.options if value is not None]
        declared = self.schema.types - {"null"}
        if not values and (declared or {json_type(self.value)}) == {"boolean"}:
            values = [True, False]
        if not 0 < len(values) <= MAX_OFFERED or self.notation == "lines":
            return {}
        if any(isinstance(one, dict | list) or len(str(one)) > LONGEST_OPTION for one in values):
            return {}
        options = {self._written(value): value for value in values}
        if self.value is not ABSENT and self.value is not None:
            options[self.text] = self.value
        return options if all(map(_fits_a_line, options)) else {}

    def _written(self, value: Any) -> str:
        if self.notation == "lines":
            return spelled("\n".join(value))
        if self.notation == "text" and isinstance(value, str):
            return spelled(value.replace("\r\n", "\n") if self.has_crlf else value)
        return json_text(value)


def fields_of(arguments: Json, schema: Any) -> list[Field]:
    """Every value of the arguments, in their order, and then those that the schema offers."""
    described, offered = _inside((), arguments, ToolSchema(schema)), count()
    return [one for one in described if one.value is not ABSENT or next(offered) < MAX_OFFERED]


def count_fields(arguments: Json) -> int:
    return sum(_count(value) if _splits(value) else 1 for value in arguments.values())


def json_text(value: Any) -> str:
    """A browser would round the value itself, so it is given this text."""
    text = json.dumps(value, ensure_ascii=False)
    return spelled(json.dumps(value, ensure_ascii=False, indent=2) if len(text) > 60 else text)


def _inside(steps: Steps, holder: Json | list[Any], schema: ToolSchema) -> Iterator[Field]:
    held: Json = holder if isinstance(holder, dict) else {}
    for step, value in held.items() if isinstance(holder, dict) else enumerate(holder):
        if _splits(value) and len(_path((*steps, step), quoting=False)) <= LONGEST_SPLIT_NAME:
            yield from _inside((*steps, step), value, schema.at(step))
        else:
            is_optional = isinstance(step, str) and not schema.requires(step)
            yield Field((*steps, step), value, schema.at(step), is_optional)
    if isinstance(holder, dict):
        for key in [key for key in schema.keys if key not in holder][:MAX_OFFERED]:
            yield Field((*steps, key), ABSENT, schema.at(key))


def _splits(value: Any) -> bool:
    is_rows = isinstance(value, list) and all(isinstance(item, dict) for item in value)
    return bool(value) and (is_rows or isinstance(value, dict)) and _count(value) <= MAX_SPLIT


def _count(value: Any) -> int:
    if isinstance(value, dict | list) and value:
        return sum(map(_count, value.values() if isinstance(value, dict) else value))
    return 1


def _fits_a_line(item: Any) -> bool:
    return isinstance(item, str) and item != "" and item == item.strip() and "\n" not in item


def _path(steps: Steps, *, quoting: bool) -> str:
    def written(step: str | int) -> str:
        if isinstance(step, int):
            return f"[{step}]"
        if quoting and not re.fullmatch(r"[\w$@-]+", step):
            return "." + json.dumps(step, ensure_ascii=False)
        return f".{step}"

    return "".join(map(written, steps)).removeprefix(".")
