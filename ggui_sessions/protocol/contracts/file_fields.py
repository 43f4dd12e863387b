"""Fields with `format: "file"`, whose value is a reference to a stored file and never its bytes.

A field may limit its files with `contentMediaType` or `accept`, and with `maxBytes`. On an array,
`format: "file"` and those limits apply to each item.
"""

from collections.abc import Iterator
from typing import Any

from ..documents import Json
from .dialect import IN_PLACE, children, resolve, types_of, walk, with_children
from .findings import Path

REFERENCE_SCHEMA: Json = {
    "type": "object",
    "properties": {
        "fileId": {"type": "string"},
        "name": {"type": "string"},
        "mediaType": {"type": "string"},
        "size": {"type": "integer"},
        "sha256": {"type": "string"},
        "url": {"type": "string"},
    },
    "required": ["fileId", "name", "mediaType", "size", "sha256", "url"],
    "additionalProperties": False,
}
_LIMITS = ("accept", "contentMediaType", "maxBytes")
_FOR_ANY_KEY = {"additionalProperties", "patternProperties", "unevaluatedProperties"}
_FOR_ITEMS = {"items", "prefixItems", "additionalItems", "unevaluatedItems", "contains"}


def is_file_field(node: Any) -> bool:
    return isinstance(node, dict) and node.get("format") == "file"


def file_fields(schema: Json) -> list[Json]:
    nodes = [node for _, node in walk(schema)]
    of_lists = {id(node.get("items")) for node in nodes if _listed_file(node)}
    fields = (_listed_file(node) or node for node in nodes if id(node) not in of_lists)
    return list(filter(is_file_field, fields))


def with_file_references(node: Any) -> Any:
    """A copy of a schema in which each file field takes a reference.

    A field that names a type still takes that too, as it did before there were files.
    """
    if not isinstance(node, dict):
        return node
    copy = with_children(node, lambda _, child: with_file_references(child))
    if not is_file_field(node):
        return copy
    del copy["format"]
    types = types_of(node)
    if "array" in types:
        items = node.get("items")
        return copy | {"items": with_file_references({**_object(items), "format": "file"})}
    if not types or (types == ["object"] and not node.get("properties")):
        return copy | REFERENCE_SCHEMA
    definitions = {key: copy.pop(key) for key in ("$defs", "definitions") if key in copy}
    return {"anyOf": [REFERENCE_SCHEMA, copy], **definitions}


def references_in(schema: Json, value: Any) -> Iterator[tuple[Path, Json, list[Json]]]:
    """Each reference in a valid value, with its path and the file fields that it may stand in."""

    def visit(nodes: list[Any], value: Any, path: Path) -> Iterator[tuple[Path, Json, list[Json]]]:
        if not isinstance(value, dict | list) or not (nodes := _in_place(schema, nodes)):
            return
        fields = [node for node in nodes if is_file_field(node)]
        if isinstance(value, list):
            inner = [child for node in nodes for child in _for_items(node)]
            for index, item in enumerate(value):
                yield from visit(inner, item, (*path, index))
        elif fields and "fileId" in value:
            yield path, value, fields
        else:
            for_any = [child for node in nodes for _, child in children(node, _FOR_ANY_KEY)]
            for key, item in value.items():
                named = [n["properties"][key] for n in nodes if key in n.get("properties", {})]
                yield from visit(named + for_any, item, (*path, key))

    return visit([schema], value, ())


def _for_items(node: Json) -> list[Any]:
    if field := _listed_file(node):
        node = node | {"items": field}
    return [child for _, child in children(node, _FOR_ITEMS)]


def _listed_file(node: Any) -> Json | None:
    """The field of each file in a list of files, with the limits of the list and of its items."""
    items = _object(_object(node).get("items"))
    if not (is_file_field(items) or (is_file_field(node) and "array" in types_of(node))):
        return None
    return {key: node[key] for key in _LIMITS if key in node} | items | {"format": "file"}


def _in_place(root: Json, nodes: list[Any]) -> list[Json]:
    """These schemas, and all others that may apply to the same value, each once."""
    found: dict[int, Json] = {}
    waiting = list(nodes)
    while waiting:
        if isinstance(node := waiting.pop(), dict) and id(node) not in found:
            found[id(node)] = node
            waiting += [child for _, child in children(node, IN_PLACE)]
            waiting += [resolve(root, node["$ref"])] if "$ref" in node else []
    return list(found.values())


def _object(items: Any) -> Json:
    return items if isinstance(items, dict) else {}
