"""Makes up a small value that suits a JSON Schema, for a prop that has no example of its own.

`Contract.example_props` uses it, for a handshake's example call and to preview or check components.
"""

import math
from typing import Any

from ..documents import Json
from .dialect import merged, types_of
from .formats import FORMAT_NAMES

_MAX_NODES = 100
_MAX_LENGTH = 200


class Placeholder:
    """Its `value` has the schema's type, choices and bounds, but may not match a `pattern`."""

    def __init__(self, root: Json) -> None:
        self._root = root
        self._nodes_left = _MAX_NODES
        self._ancestors: set[int] = set()  # A schema may refer to itself.
        self.value = self._make(root)

    def _make(self, node: Any) -> Any:
        self._nodes_left -= 1
        if self._nodes_left < 0 or id(node) in self._ancestors:
            return None
        self._ancestors.add(id(node))
        value = self._fill(merged(self._root, node))
        self._ancestors.remove(id(node))
        return value

    def _fill(self, keywords: Json) -> Any:
        if "const" in keywords:
            return keywords["const"]
        if "enum" in keywords:
            return keywords["enum"][0]
        for keyword in ("example", "default"):
            if keywords.get(keyword) is not None:
                return keywords[keyword]
        if keywords.get("examples"):
            return keywords["examples"][0]
        branches = map(self._make, keywords.get("anyOf") or keywords.get("oneOf") or [])
        branch = next((value for value in branches if value is not None), None)
        kind = next((name for name in types_of(keywords) if name != "null"), None)
        if kind == "object" or (kind is None and keywords["required"]):
            own = {
                name: self._make(keywords["properties"].get(name, {}))
                for name in keywords["required"]
            }
            return own | (branch if isinstance(branch, dict) else {})
        if branch is not None or kind is None:
            return branch
        if kind == "array":
            return self._array(keywords)
        if kind == "string":
            return _string(keywords)
        return False if kind == "boolean" else _number(keywords, whole=kind == "integer")

    def _array(self, keywords: Json) -> list[Any]:
        items = keywords.get("items", True)
        if first := items if isinstance(items, list) else keywords.get("prefixItems"):
            return [self._make(schema) for schema in first]
        count = int(
            min(keywords.get("minItems") or 1, keywords.get("maxItems", math.inf), _MAX_NODES)
        )
        made = [self._make(items) for _ in range(count)]
        return made if keywords.get("minItems") else [item for item in made if item is not None]


def _string(keywords: Json) -> str:
    if keywords.get("format") in FORMAT_NAMES:
        limit = keywords.get("formatMinimum") or keywords.get("formatMaximum")
        example = FORMAT_NAMES[keywords["format"]].split()[-1]  # Each name ends with an example.
        return str(limit or example)
    text = "text".ljust(int(min(keywords.get("minLength", 0), _MAX_LENGTH)), "x")
    return text[: int(min(keywords.get("maxLength", _MAX_LENGTH), _MAX_LENGTH))]


def _number(keywords: Json, *, whole: bool) -> float:
    """The allowed number that is nearest to zero."""
    low = max(keywords.get("minimum", -math.inf), keywords.get("exclusiveMinimum", -math.inf))
    high = min(keywords.get("maximum", math.inf), keywords.get("exclusiveMaximum", math.inf))
    excluded = (keywords.get("exclusiveMinimum"), keywords.get("exclusiveMaximum"))
    step = keywords.get("multipleOf", 1)
    nearest: float = min(max(0, low), high)
    if abs(nearest) < 2**53 and 1e-9 < step < 2**53:
        for steps in (0, 1, -1):
            number: float = round((round(nearest / step) + steps) * step, 9)
            if low <= number <= high and number not in excluded:
                return number
    return nearest if whole or math.inf in (-low, high) else low / 2 + high / 2
