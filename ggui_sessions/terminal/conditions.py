"""The parts of an object's schema that apply to some answers only: `if`, and dependencies."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from ggui_sessions.protocol.contracts.checker import Checker
from ggui_sessions.protocol.contracts.dialect import UNIONS, conjuncts, merged, with_children
from ggui_sessions.protocol.documents import Json, dump_json, load_json

DEPENDENCIES = ("dependencies", "dependentRequired", "dependentSchemas")


def checker_of(root: Json, node: Any) -> Checker:
    """A checker for one part of a schema, whose references point into `root`."""
    schema = {"allOf": [node]}
    if '"$ref"' in dump_json(node):
        return _checker(dump_json(_repointed(schema | {"$defs": {"root": root}})))
    return _checker(dump_json(schema))


def conditions_of(root: Json, part: Json) -> Iterator[Json]:
    """Each of a schema's own conditions, as `if`, `then` and `else`."""
    if "if" in part:
        yield part
    for key, needs in (pair for word in DEPENDENCIES for pair in part.get(word, {}).items()):
        given = {"required": [key]}
        if isinstance(needs, list):
            yield {"if": given, "then": {"required": needs}}
            continue
        # Form libraries write "for each value of this field, these others" as a union.
        view = merged(root, needs)
        branches = view.get("oneOf") or view.get("anyOf") or []
        tests = [merged(root, branch)["properties"].get(key) for branch in branches]
        if not (tests and all(tests)):
            yield {"if": given, "then": needs}
            continue
        yield {"if": given, "then": {word: view[word] for word in ("properties", "required")}}
        for branch, test in zip(branches, tests, strict=True):
            yield {"if": given | {"properties": {key: test}}, "then": branch}


def applying(root: Json, parts: list[Json], value: Json) -> Iterator[tuple[Json, set[str]]]:
    """The conditional schemas that apply to the value, each with the fields that decide that."""
    for condition in (one for part in parts for one in conditions_of(root, part)):
        holds = checker_of(root, condition["if"]).accepts(value)
        taken = conjuncts(root, condition.get("then" if holds else "else"))
        deciding = _tested(root, condition["if"])
        for part in taken:
            yield part, deciding
            # Where a part has alternatives, the fields of all of them are offered.
            for branch in (branch for word in UNIONS for branch in part.get(word, [])):
                yield {"properties": merged(root, branch)["properties"]}, deciding
        yield from applying(root, taken, value)


def _tested(root: Json, test: Any) -> set[str]:
    view = merged(root, test)
    inner = [*view.get("anyOf", []), *view.get("oneOf", []), view.get("not")]
    nested = (key for part in inner if part for key in _tested(root, part))
    return {*view["properties"], *view["required"], *nested}


def _repointed(node: Any) -> Any:
    if not isinstance(node, dict):
        return node
    copy = with_children(node, lambda _, child: _repointed(child))
    return copy | {"$ref": f"#/$defs/root{copy['$ref'][1:]}"} if "$ref" in copy else copy


@lru_cache(maxsize=512)
def _checker(schema: str) -> Checker:
    return Checker(load_json(schema))
