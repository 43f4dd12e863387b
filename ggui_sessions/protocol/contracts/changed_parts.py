"""Cuts a changed value down to the parts that have to be validated again."""

from typing import Any

from ..differences import list_difference
from ..documents import Json
from .dialect import ASSERTIONS, resolve

# With these alone, whether one item or field is valid does not depend on the others.
_SEPARABLE = {
    *("type", "items", "minItems", "maxItems"),
    *("properties", "additionalProperties", "required"),
}


def changed_part(root: Json, node: Any, before: Any, after: Any) -> Any:
    """`after` without its unchanged parts. If this and `before` fit the schema, so does `after`."""
    node = _only_schema(root, node)
    if not isinstance(node, dict) or (node.keys() & ASSERTIONS) - _SEPARABLE:
        return after
    if isinstance(before, dict) and isinstance(after, dict):
        fields, others = node.get("properties", {}), node.get("additionalProperties", {})
        required = node.get("required", ())
        return {
            key: changed_part(root, fields.get(key, others), before.get(key), value)
            for key, value in after.items()
            if key not in before or value is not before[key] or key in required
        }
    if isinstance(before, list) and isinstance(after, list):
        least, most = node.get("minItems", 0), node.get("maxItems", len(after))
        if least <= len(after) <= most and not isinstance(node.get("items"), list):
            added = [] if before is after else list_difference(before, after)[1]
            return added + after[: max(int(least) - len(added), 0)]
    return after


def _only_schema(root: Json, node: Any) -> Any:
    """Look through a reference, and through the "this or null" that optional fields are."""
    while isinstance(node, dict):
        assertions = node.keys() & ASSERTIONS
        if assertions == {"$ref"}:
            node = resolve(root, node["$ref"])
        elif assertions == {"anyOf"} and node["anyOf"][1:] == [{"type": "null"}]:
            node = node["anyOf"][0]
        else:
            break
    return node
