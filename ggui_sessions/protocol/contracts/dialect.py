"""The JSON Schema keywords that contracts may use, and functions that walk a schema."""

from collections.abc import Callable, Container, Iterator
from typing import Any
from urllib.parse import quote, unquote

from ..documents import Json
from .findings import Path

TYPES = ("string", "number", "integer", "boolean", "array", "object", "null")

# Keywords that hold one schema, a list of them, or a map of them. `items` takes either form.
HOLDS_ONE = {
    *("items", "additionalItems", "unevaluatedItems", "contains", "contentSchema"),
    *("additionalProperties", "unevaluatedProperties", "propertyNames"),
    *("not", "if", "then", "else"),
}
HOLDS_LIST = {"items", "prefixItems", "allOf", "anyOf", "oneOf"}
HOLDS_MAP = {
    *("properties", "patternProperties", "dependentSchemas", "dependencies"),
    *("$defs", "definitions"),
}
HOLDERS = HOLDS_ONE | HOLDS_LIST | HOLDS_MAP

UNIONS = ("anyOf", "oneOf")
DEFINITIONS = ("$defs", "definitions")
# Their schemas apply to the value itself, not to a part of it.
IN_PLACE = {*UNIONS, "allOf", "not", "if", "then", "else", "dependentSchemas", "dependencies"}

FORMAT_LIMITS = (
    *("formatMinimum", "formatMaximum"),
    *("formatExclusiveMinimum", "formatExclusiveMaximum"),
)
NUMBER_LIMITS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum")
KEYWORDS_OF_TYPE = {
    "string": {"minLength", "maxLength", "pattern", *FORMAT_LIMITS},
    "number": {*NUMBER_LIMITS, "multipleOf"},
    "array": {
        *("items", "prefixItems", "additionalItems", "unevaluatedItems", "uniqueItems"),
        *("minItems", "maxItems", "contains", "minContains", "maxContains"),
    },
    "object": {
        *("properties", "patternProperties", "additionalProperties", "unevaluatedProperties"),
        *("required", "propertyNames", "minProperties", "maxProperties"),
        *("dependencies", "dependentRequired", "dependentSchemas"),
    },
}
TYPE_OF_KEYWORD = {word: kind for kind, words in KEYWORDS_OF_TYPE.items() for word in words}

ASSERTIONS = {"type", "enum", "const", "format", "$ref", *IN_PLACE, *TYPE_OF_KEYWORD}
ANNOTATIONS = {
    *("title", "description", "default", "example", "examples", "aliases", "discriminator"),
    *("deprecated", "readOnly", "writeOnly", "$comment", "$schema", "$id", "id"),
    *("contentEncoding", "contentMediaType", "contentSchema", "enumNames"),
    *("accept", "maxBytes"),
}
KEYWORDS = {"nullable", *DEFINITIONS, *ASSERTIONS, *ANNOTATIONS}


def is_keyword(key: str) -> bool:
    return key in KEYWORDS or key.startswith("x-")


def json_type(value: Any) -> str:
    if isinstance(value, bool):
        return "boolean"
    if isinstance(value, int | float):
        return "number"
    if isinstance(value, str):
        return "string"
    return "null" if value is None else "array" if isinstance(value, list) else "object"


def types_of(node: Json) -> list[Any]:
    """The types that a node names, `nullable` included; none if it has no `type`."""
    named = node.get("type", [])
    types = list(named) if isinstance(named, list) else [named]
    if types and node.get("nullable") is True and "null" not in types:
        types.append("null")
    return types


def children(node: Any, keywords: Container[str] = HOLDERS) -> Iterator[tuple[Path, Any]]:
    """Each direct sub-schema of a node, with its path. It is safe on unchecked input."""
    if not isinstance(node, dict):
        return
    for keyword, held in node.items():
        if keyword not in keywords:
            continue
        if keyword in HOLDS_LIST and isinstance(held, list):
            yield from (((keyword, index), child) for index, child in enumerate(held))
        elif keyword in HOLDS_MAP and isinstance(held, dict):
            for name, child in held.items():
                if not (keyword == "dependencies" and isinstance(child, list)):
                    yield (keyword, name), child
        elif keyword in HOLDS_ONE:
            yield (keyword,), held


def with_children(
    node: Json, change: Callable[[Path, Any], Any], keywords: Container[str] = HOLDERS
) -> Json:
    """A copy of the node, with `change(step, child)` in place of each sub-schema."""
    copy = dict(node)
    for step, child in children(node, keywords):
        keyword = str(step[0])
        if len(step) == 1:
            copy[keyword] = change(step, child)
            continue
        if copy[keyword] is node[keyword]:
            copy[keyword] = node[keyword].copy()
        copy[keyword][step[1]] = change(step, child)
    return copy


def walk(node: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """The node and every schema below it, parents first. References are not followed."""
    waiting = [(path, node)]
    while waiting:
        path, node = waiting.pop()
        yield path, node
        waiting += reversed([((*path, *step), child) for step, child in children(node)])


def references(node: Any) -> Iterator[Any]:
    return (part["$ref"] for _, part in walk(node) if isinstance(part, dict) and "$ref" in part)


def pointer_steps(reference: str) -> tuple[str, ...]:
    steps = unquote(reference).split("/")[1:]
    return tuple(step.replace("~1", "/").replace("~0", "~") for step in steps)


def pointer(*steps: str) -> str:
    escaped = (step.replace("~", "~0").replace("/", "~1") for step in steps)
    return "/".join(["#", *(quote(step, safe="$") for step in escaped)])


def resolve(root: Json, reference: str) -> Any:
    """The target of a reference that has passed the lint."""
    node: Any = root
    for step in pointer_steps(reference):
        node = node[int(step)] if isinstance(node, list) else node[step]
    return node


def conjuncts(root: Json, node: Any) -> list[Json]:
    """The node and every schema that it includes through `$ref` and `allOf`."""
    if not isinstance(node, dict):
        return []
    taken = [resolve(root, node["$ref"])] if "$ref" in node else []
    taken += node.get("allOf", [])
    return [node, *(part for schema in taken for part in conjuncts(root, schema))]


def merged(root: Json, node: Any) -> Json:
    """A node's keywords merged with those of its `$ref` and `allOf`. Too loose to validate with."""
    parts = conjuncts(root, node)
    keywords = {keyword: value for part in reversed(parts) for keyword, value in part.items()}
    keywords["required"] = [name for part in parts for name in part.get("required", [])]
    keywords["properties"] = {}
    for part in parts:
        for name, schema in part.get("properties", {}).items():
            keywords["properties"][name] = keywords["properties"].get(name) or schema
    return keywords
