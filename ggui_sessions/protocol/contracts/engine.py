"""Wraps jsonschema-rs, to say whether a value is valid under a schema or under any part of it."""

from typing import Any

import jsonschema_rs

from ..documents import Json
from .dialect import ASSERTIONS, resolve, types_of, with_children
from .formats import FORMAT_CHECKS, FORMAT_NAMES, INTEGER_BITS, LIMIT_KEYWORDS
from .patterns import LARGE_PROGRAM, LOOK_AROUND, PatternKeyword, key_patterns

# The backtrack limit does not count the steps inside a look-around, which can be quadratic.
_MAX_LOOK_AROUND_LENGTH = 10_000
_TARGETS = "urn:ggui:targets"
# A node keeps its `patternProperties` as they were written under this key, for messages.
WRITTEN_PATTERNS = "x-patternProperties"


class Engine:
    """A linted schema in plain 2020-12 form: `root`, and the `targets` of its references.

    Threads that race to fill a cache here compute equal values, so no lock is needed.
    """

    def __init__(self, schema: Json) -> None:
        self._numbers: dict[str, int] = {}
        self._references: list[str] = []
        self._validators: dict[tuple[int, tuple[str, ...]], jsonschema_rs.Validator] = {}
        self.root: Json = self._translate(schema)
        self.targets: Json = {"$defs": {}}
        for number, reference in enumerate(self._references):  # Translating may add more.
            self.targets["$defs"][str(number)] = self._translate(resolve(schema, reference))
        self._registry = None
        if self._references:
            self._registry = jsonschema_rs.Registry([(_TARGETS, self.targets)])

    def fits(self, node: Any, value: Any, only: tuple[str, ...] = ()) -> bool:
        """`node` is a part of `root` or `targets`; `only` narrows it to some of its keywords."""
        if isinstance(node, bool):
            return node
        validator = self._validators.get((id(node), only))
        if validator is None:
            schema = {word: node[word] for word in only if word in node} if only else node
            validator = self._validators[id(node), only] = _compile(schema, self._registry)
        return validator.is_valid(value)

    def _translate(self, node: Any) -> Any:
        if not isinstance(node, dict):
            return node
        asserted = {word: value for word, value in node.items() if word in ASSERTIONS}
        plain = with_children(asserted, lambda _, child: self._translate(child))
        if "type" in plain:
            plain["type"] = types_of(node)
        if "$ref" in plain:
            plain["$ref"] = f"{_TARGETS}#/$defs/{self._number(plain['$ref'])}"
        if LOOK_AROUND.search(plain.get("pattern", "")):
            longest = plain.get("maxLength", _MAX_LOOK_AROUND_LENGTH)
            plain["maxLength"] = min(longest, _MAX_LOOK_AROUND_LENGTH)
        _translate_key_patterns(plain)
        _translate_format(plain)
        _translate_draft_7(plain)
        return plain

    def _number(self, reference: str) -> int:
        if reference not in self._numbers:
            self._numbers[reference] = len(self._references)
            self._references.append(reference)
        return self._numbers[reference]


def _translate_key_patterns(node: Json) -> None:
    if not (written := node.get("patternProperties")):
        return
    readings: Json = {}
    for pattern, schema in written.items():
        for text in key_patterns(pattern):
            readings[text] = {"allOf": [readings[text], schema]} if text in readings else schema
    node |= {"patternProperties": readings, WRITTEN_PATTERNS: list(written)}


def _translate_format(node: Json) -> None:
    if bits := INTEGER_BITS.get(node.get("format", "")):
        bounds = {"minimum": -(2 ** (bits - 1)), "maximum": 2 ** (bits - 1) - 1, "multipleOf": 1}
        node["allOf"] = [*node.get("allOf", []), bounds]
    if node.get("format") not in FORMAT_NAMES:
        node.pop("format", None)


def _translate_draft_7(node: Json) -> None:
    rest = node.pop("additionalItems", None)
    if isinstance(node.get("items"), list):
        node["prefixItems"] = node.pop("items")
        if rest is not None:
            node["items"] = rest
    if node.get("prefixItems") == []:
        del node["prefixItems"]
    for name, needs in node.pop("dependencies", {}).items():
        keyword = "dependentRequired" if isinstance(needs, list) else "dependentSchemas"
        node["allOf"] = [*node.get("allOf", []), {keyword: {name: needs}}]


def _compile(schema: Json, registry: jsonschema_rs.Registry | None) -> jsonschema_rs.Validator:
    return jsonschema_rs.Draft202012Validator(
        schema,
        offline=True,
        registry=registry,
        validate_formats=True,
        formats=FORMAT_CHECKS,
        keywords=LIMIT_KEYWORDS | {"pattern": PatternKeyword},
        pattern_options=LARGE_PROGRAM,
    )
