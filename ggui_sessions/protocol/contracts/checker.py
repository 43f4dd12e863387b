"""Lists the ways in which a value breaks its JSON Schema.

The validator builds its whole error list at once, which takes seconds for a long array of bad
items. So it is only asked "valid or not?", and this module descends into the invalid parts until it
has found enough violations.
"""

import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from ..documents import Json
from ..errors import Violation
from . import error_messages
from .dialect import FORMAT_LIMITS, UNIONS, merged, resolve
from .engine import WRITTEN_PATTERNS, Engine
from .findings import Path
from .patterns import matcher
from .unions import meant_branch
from .wording import clip

MAX_VIOLATIONS = 20
_MAX_COUNTED = 200
# Past this depth, or its deadline, a value is still refused, but explained less exactly.
_MAX_DEPTH = 200
_EXPLAINING_SECONDS = 0.1

_Part = Violation | tuple[Any, Any, Path]

_READ_TOGETHER = {
    "contains": ("minContains", "maxContains"),
    "pattern": ("maxLength",),
    **dict.fromkeys(FORMAT_LIMITS, ("format",)),
}


class Checker:
    """Checks values against one linted and closed schema."""

    def __init__(self, schema: Json) -> None:
        self._engine = Engine(schema)

    def accepts(self, value: Any) -> bool:
        return self._engine.fits(self._engine.root, value)

    def violations(
        self, value: Any, path: Path = (), deadline: float | None = None
    ) -> Iterable[Violation]:
        """`deadline` is a reading of `time.thread_time`."""
        return _Search(self._engine, deadline or time.thread_time() + _EXPLAINING_SECONDS).visit(
            self._engine.root, value, path, 0
        )


def capped(violations: Iterable[Violation]) -> list[Violation]:
    """The first violations, without repeats, and a last one that counts the rest."""
    found = list(islice(violations, _MAX_COUNTED))
    # An object and its branch both refuse an undeclared key, each with its own list of names.
    by_problem = {(v.field, v.keyword == "additionalProperties" or v.message): v for v in found}
    distinct = list(by_problem.values())
    if len(distinct) <= MAX_VIOLATIONS:
        return distinct
    more = f"{'at least ' * (len(found) == _MAX_COUNTED)}{len(distinct) - MAX_VIOLATIONS} more"
    return [*distinct[:MAX_VIOLATIONS], Violation("", f"and {more}, not listed")]


class _Search:
    def __init__(self, engine: Engine, deadline: float) -> None:
        self.fits = engine.fits
        self.targets = engine.targets
        self.deadline = deadline

    def visit(self, node: Any, value: Any, path: Path, depth: int) -> Iterator[Violation]:
        if self.fits(node, value):
            return
        explained = False
        if node is not False and depth < _MAX_DEPTH:
            for found in self._explain(node, value, path, depth + 1):
                explained = True
                yield found
        if not explained:
            message = "is not allowed here" if node is False else "does not fit its schema"
            yield error_messages.violation(path, "schema", message)

    def _explain(self, node: Json, value: Any, path: Path, depth: int) -> Iterator[Violation]:
        if "type" in node and not self.fits(node, value, ("type",)):
            yield error_messages.wrong_type(path, value, node["type"])
            return
        yield from self._simple_keywords(node, value, path)
        parts_failed = False
        for part in self._parts(node, value, path):
            if time.thread_time() > self.deadline:
                return
            for found in [part] if isinstance(part, Violation) else self.visit(*part, depth):
                parts_failed = True
                yield found
        if not parts_failed:
            yield from self._unevaluated(node, value, path)

    def _simple_keywords(self, node: Json, value: Any, path: Path) -> Iterator[Violation]:
        for keyword in error_messages.SIMPLE_KEYWORDS:
            if keyword not in node:
                continue
            if not self.fits(node, value, (keyword, *_READ_TOGETHER.get(keyword, ()))):
                yield error_messages.broken_keyword(path, value, node, keyword)
                if keyword in ("const", "enum", "format", "maxLength"):
                    return  # The remaining keywords would only repeat this error.

    def _parts(self, node: Json, value: Any, path: Path) -> Iterator[_Part]:
        """Violations of the node itself, and each (schema, value, path) to look into."""
        if isinstance(value, dict):
            yield from self._keys(node, value, path)
        if isinstance(value, list):
            first = node.get("prefixItems", [])
            for index, item in enumerate(value if "items" in node else value[: len(first)]):
                schema = first[index] if index < len(first) else node["items"]
                if not self.fits(schema, item):
                    yield schema, item, (*path, index)
        if "$ref" in node:
            yield resolve(self.targets, node["$ref"]), value, path
        for branch in node.get("allOf", []):
            yield branch, value, path
        if "if" in node:
            yield node.get("then" if self.fits(node["if"], value) else "else", True), value, path
        for keyword in UNIONS:
            if keyword in node and not self.fits(node, value, (keyword,)):
                yield self._union(node, keyword, value, path)

    def _keys(self, node: Json, value: Json, path: Path) -> Iterator[_Part]:
        for name in node.get("required", []):
            if name not in value:
                yield error_messages.missing((*path, name))
        for name, needed in node.get("dependentRequired", {}).items():
            for other in needed if name in value else ():
                if other not in value:
                    yield error_messages.missing((*path, other), f" when {clip(name)} is given")
        for name, schema in node.get("dependentSchemas", {}).items():
            if name in value:
                yield schema, value, path
        properties, rest = node.get("properties", {}), node.get("additionalProperties", True)
        for name, item in value.items():
            place = (*path, name)
            for found in self.visit(node.get("propertyNames", True), name, place, 0):
                yield replace(found, message=f"is a key that {found.message}")
            schemas = [properties[name]] if name in properties else []
            for pattern, schema in node.get("patternProperties", {}).items():
                if (matches := matcher(pattern)) and matches(name):
                    schemas.append(schema)
            if not schemas and rest is False:
                patterns = [f"keys matching {text}" for text in node.get(WRITTEN_PATTERNS, ())]
                yield error_messages.extra(place, item, [*properties, *patterns])
            else:
                failing = (schema for schema in schemas or [rest] if not self.fits(schema, item))
                yield from ((schema, item, place) for schema in failing)

    def _union(self, node: Json, keyword: str, value: Any, path: Path) -> _Part:
        if keyword == "oneOf" and any(self.fits(branch, value) for branch in node[keyword]):
            message = "fits more than one of its allowed forms, and must fit exactly one"
            return error_messages.violation(path, keyword, message)
        meant = meant_branch(self.targets, node[keyword], value, path)
        return meant if isinstance(meant, Violation) else (meant, value, path)

    def _unevaluated(self, node: Json, value: Any, path: Path) -> Iterator[Violation]:
        if isinstance(value, dict) and node.get("unevaluatedProperties") is False:
            declared = merged(self.targets, node)["properties"]
            for branch in (branch for keyword in UNIONS for branch in node.get(keyword, [])):
                if self.fits(branch, value):
                    declared |= merged(self.targets, branch)["properties"]
            for name in value:
                if name not in declared:
                    yield error_messages.extra((*path, name), value[name], declared)
