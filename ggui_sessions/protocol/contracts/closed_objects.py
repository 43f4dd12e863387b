"""Adds `additionalProperties: false` to a schema's objects, so that undeclared keys are refused.

A key that a parent schema or an `allOf` part declares must stay allowed, so it is first copied into
the object as an empty schema (a stub).
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ..documents import Json
from .dialect import IN_PLACE, UNIONS, children, resolve, types_of, walk, with_children
from .file_fields import with_file_references
from .findings import Path

# Shared keys are copied into every branch. This limit keeps the result from growing too large.
_STEPS_PER_NODE = 64
_DECLARING = IN_PLACE - {"not"}


class TooIntricateError(Exception):
    """Closing would repeat too many names across branches."""


@dataclass
class _Keys:
    """The keys that some schemas declare for one object."""

    properties: Json = field(default_factory=dict)
    patterns: Json = field(default_factory=dict)
    any_key: bool = False


class ObjectCloser:
    def __init__(self, root: Json) -> None:
        self._root = root = with_file_references(root)
        self._steps_left = _STEPS_PER_NODE * sum(1 for _ in walk(root))
        self.bare_objects: list[Path] = []
        self.schema: Json = self._close(root, (), _Keys())

    def _close(self, node: Any, path: Path, outer: _Keys) -> Any:
        if not isinstance(node, dict):
            return node
        types = types_of(node)
        is_object = "object" in types or "properties" in node
        into: tuple[str, ...] = UNIONS
        if is_object:
            into = ("properties", "additionalProperties", *UNIONS)
        elif "array" in types and "items" in node:
            into = ("items",) if isinstance(node["items"], dict) else ()
        around = {word: self._keys(node, outer, but=word) for word in UNIONS if word in node}

        def close_child(step: Path, child: Any) -> Any:
            return self._close(child, (*path, *step), around.get(str(step[0]), _Keys()))

        closed = with_children(node, close_child, into)
        if is_object and "additionalProperties" not in node:
            self._forbid_other_keys(closed, path, self._keys(node, outer))
        return closed

    def _forbid_other_keys(self, node: Json, path: Path, keys: _Keys) -> None:
        if keys.any_key:
            return
        for keyword, names in ("properties", keys.properties), ("patternProperties", keys.patterns):
            own = node.get(keyword, {})
            stubs: Json = {name: {} for name in names if name not in own}
            if stubs:
                node[keyword] = own | stubs
        if not (node.get("properties") or node.get("patternProperties")):
            self.bare_objects.append(path)
        node["additionalProperties"] = False

    def _keys(self, node: Json, outer: _Keys, but: str = "") -> _Keys:
        """The keys that the node, its branches and its parents declare. `but` names a union to
        skip.
        """
        keys = _Keys(dict(outer.properties), dict(outer.patterns), outer.any_key)
        self._spend(len(outer.properties) + len(outer.patterns))
        for part in self._in_place({key: node[key] for key in node if key != but}):
            properties, patterns = part.get("properties", {}), part.get("patternProperties", {})
            self._spend(1 + len(properties) + len(patterns))
            keys.properties |= properties
            keys.patterns |= patterns
            if part.get("additionalProperties", False) is not False:
                keys.any_key = True
            # This keyword already limits the keys, and stubs would change what it allows.
            if "unevaluatedProperties" in part:
                keys.any_key = True
        return keys

    def _in_place(self, node: Any) -> Iterator[Json]:
        if isinstance(node, dict):
            yield node
            if "$ref" in node:
                yield from self._in_place(resolve(self._root, node["$ref"]))
            for _, branch in children(node, _DECLARING):
                yield from self._in_place(branch)

    def _spend(self, steps: int) -> None:
        self._steps_left -= steps
        if self._steps_left < 0:
            raise TooIntricateError


def close_objects(schema: Json) -> Json:
    return ObjectCloser(schema).schema
