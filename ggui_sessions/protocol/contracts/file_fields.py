"""Fields with `format: "file"`, whose value is a reference to a stored file and never its bytes.

A field may limit its files with `contentMediaType` or `accept`, and with `maxBytes`. On an array,
`format: "file"` and those limits apply to each item.
"""

from collections.abc import Container, Iterator
from typing import Any

from ..documents import Json
from .dialect import (
    DEFINITIONS,
    HOLDERS,
    IN_PLACE,
    children,
    merged,
    resolve,
    types_of,
    with_children,
)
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
_INCLUDING = {"$ref", "allOf"}
_FOR_ANY_KEY = {"additionalProperties", "patternProperties", "unevaluatedProperties"}
_FOR_ITEMS = {"items", "prefixItems", "additionalItems", "unevaluatedItems", "contains"}


def is_file_field(node: Any) -> bool:
    return isinstance(node, dict) and node.get("format") == "file"


def file_fields(schema: Json) -> list[Json]:
    """Each field that takes a file, in order. A list of files is given as its items' field."""
    fields, seen, waiting = [], set(), [schema]
    while waiting:
        if not isinstance(node := waiting.pop(), dict) or id(node) in seen:
            continue
        seen.add(id(node))
        if field := _with_all_limits(schema, node):
            fields.append(field["items"] if is_file_field(field.get("items")) else field)
        else:
            waiting += reversed(_parts(schema, node, HOLDERS.difference(DEFINITIONS)))
    return fields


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
            inner = [child for node in nodes for _, child in children(node, _FOR_ITEMS)]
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


def _with_all_limits(root: Json, node: Json) -> Json | None:
    """A file or a list of files, with each limit written on the file. None for any other field."""
    node = _written_out(root, node)
    items = _written_out(root, _object(node.get("items")))
    if is_file_field(items) or (is_file_field(node) and "array" in types_of(node)):
        limits = {key: node[key] for key in _LIMITS if key in node}
        return node | {"items": limits | items | {"format": "file"}}
    return node if is_file_field(node) else None


def _written_out(root: Json, node: Json) -> Json:
    if not node.keys() & _INCLUDING:
        return node
    return {key: value for key, value in merged(root, node).items() if key not in _INCLUDING}


def _in_place(root: Json, nodes: list[Any]) -> list[Json]:
    """These schemas, and all others that may apply to the same value, each once."""
    found: dict[int, Json] = {}
    waiting = list(nodes)
    while waiting:
        if isinstance(node := waiting.pop(), dict) and id(node) not in found:
            found[id(node)] = node = _with_all_limits(root, node) or node
            waiting += _parts(root, node, IN_PLACE)
    return list(found.values())


def _parts(root: Json, node: Json, keywords: Container[str]) -> list[Any]:
    """The schemas under these keywords, and the target of a `$ref`."""
    target = [resolve(root, node["$ref"])] if "$ref" in node else []
    return [child for _, child in children(node, keywords)] + target


def _object(items: Any) -> Json:
    return items if isinstance(items, dict) else {}
