"""Combines the schemas of a contract's props into one object schema that refuses other keys.

Props are validated against it, and ggui_handshake returns it to the agent.
"""

from typing import Any

from ..documents import Json
from .closed_objects import close_objects
from .dialect import UNIONS, pointer, pointer_steps, types_of, walk, with_children
from .hashes import utf16_order

_NORMALIZED = {"properties", "items", "additionalProperties", *UNIONS}
_GRAMMAR_KEYWORDS = {
    *_NORMALIZED,
    *("type", "enum", "const", "required", "format", "description", "title", "aliases"),
}
_GRAMMAR_FORMATS = {
    *("date-time", "time", "date", "duration"),
    *("email", "hostname", "uri", "ipv4", "ipv6", "uuid"),
}


def wrap_props(props: dict[str, Json]) -> Json:
    wrapped = {
        "type": "object",
        "properties": {
            name: _moved(close_objects(prop["schema"]), name) for name, prop in props.items()
        },
        "required": [name for name, prop in props.items() if prop.get("required")],
        "additionalProperties": False,
    }
    normalized: Json = _normalized(wrapped)
    return normalized


def profile_of(schema: Json) -> str:
    """`grammar-safe` if a model's constrained decoding can be held to the schema."""
    return "grammar-safe" if all(_is_grammar_safe(node) for _, node in walk(schema)) else "full"


def _is_grammar_safe(node: Any) -> bool:
    if not isinstance(node, dict):
        return node is False
    return (
        node.keys() <= _GRAMMAR_KEYWORDS
        and node.get("additionalProperties", False) is False
        and not isinstance(node.get("items"), list)
        and ("format" not in node or node["format"] in _GRAMMAR_FORMATS)
    )


def _moved(node: Any, name: str) -> Any:
    """A prop's schema, with references that still hold once it sits under `properties`."""
    if not isinstance(node, dict):
        return node
    moved = with_children(node, lambda _, child: _moved(child, name))
    moved.pop("$id", None)  # It would give the references another base.
    if "$ref" in moved:
        moved["$ref"] = pointer("properties", name, *pointer_steps(moved["$ref"]))
    return moved


def _normalized(node: Any) -> Any:
    if not isinstance(node, dict):
        return node
    normal = with_children(node, lambda _, child: _normalized(child), _NORMALIZED)
    normal.pop("example", None)
    if normal.pop("nullable", False):
        normal["type"] = types_of(node)
    if "required" in normal:
        normal["required"] = sorted(normal["required"], key=utf16_order)
    return normal
