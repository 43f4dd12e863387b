"""Evaluates the conditional keywords of a JSON Schema (`if` and dependencies) for a form.

An object's form uses the result to show only the fields that apply to what has been entered.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from ggui_sessions.protocol.contracts.checker import Checker
from ggui_sessions.protocol.contracts.dialect import UNIONS, conjuncts, merged, with_children
from ggui_sessions.protocol.documents import Json, dump_json, load_json

DEPENDENCIES = ("dependencies", "dependentRequired", "dependentSchemas")


def checker_of(root: Json, node: Any) -> Checker:
    """Return a validator for one part of a schema, whose references point into `root`."""
    schema = {"allOf": [node]}
    if '"$ref"' in dump_json(node):
        return _checker(dump_json(_with_rebased_refs(schema | {"$defs": {"root": root}})))
    return _checker(dump_json(schema))


def conditions_of(root: Json, part: Json) -> Iterator[Json]:
    """Yield each condition of a schema, with dependencies rewritten as `if` and `then`."""
    if "if" in part:
        yield part
    for key, needs in (pair for word in DEPENDENCIES for pair in part.get(word, {}).items()):
        given = {"required": [key]}
        if isinstance(needs, list):
            yield {"if": given, "then": {"required": needs}}
            continue
        # Form libraries use a union here to ask for different fields for each value of `key`.
        view = merged(root, needs)
        branches = view.get("oneOf") or view.get("anyOf") or []
        tests = [merged(root, branch)["properties"].get(key) for branch in branches]
        if not (tests and all(tests)):
            yield {"if": given, "then": needs}
            continue
        yield {"if": given, "then": {word: view[word] for word in ("properties", "required")}}
        for branch, test in zip(branches, tests, strict=True):
            yield {"if": given | {"properties": {key: test}}, "then": branch}


def active_schemas(root: Json, parts: list[Json], value: Json) -> Iterator[tuple[Json, set[str]]]:
    """Yield each subschema that applies to the value, with the keys that its condition tests."""
    for condition in (one for part in parts for one in conditions_of(root, part)):
        holds = checker_of(root, condition["if"]).accepts(value)
        taken = conjuncts(root, condition.get("then" if holds else "else"))
        deciding = _tested_keys(root, condition["if"])
        for part in taken:
            yield part, deciding
            # If the subschema is a union, offer the fields of all its branches.
            for branch in (branch for word in UNIONS for branch in part.get(word, [])):
                yield {"properties": merged(root, branch)["properties"]}, deciding
        yield from active_schemas(root, taken, value)


def _tested_keys(root: Json, test: Any) -> set[str]:
    view = merged(root, test)
    inner = [*view.get("anyOf", []), *view.get("oneOf", []), view.get("not")]
    nested = (key for part in inner if part for key in _tested_keys(root, part))
    return {*view["properties"], *view["required"], *nested}


def _with_rebased_refs(node: Any) -> Any:
    if not isinstance(node, dict):
        return node
    copy = with_children(node, lambda _, child: _with_rebased_refs(child))
    return copy | {"$ref": f"#/$defs/root{copy['$ref'][1:]}"} if "$ref" in copy else copy


@lru_cache(maxsize=512)
def _checker(schema: str) -> Checker:
    return Checker(load_json(schema))
