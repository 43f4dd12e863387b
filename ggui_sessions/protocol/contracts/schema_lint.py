"""Checks that each JSON Schema in a contract is well formed, compiles and can be satisfied.

This is the `schema-meta` phase of a contract's review.
"""

from collections.abc import Iterator
from typing import Any

from ..documents import Json
from .checker import Checker
from .closed_objects import ObjectCloser, TooIntricateError
from .dialect import (
    FORMAT_LIMITS,
    IN_PLACE,
    KEYWORDS,
    TYPE_OF_KEYWORD,
    UNIONS,
    children,
    is_keyword,
    resolve,
    types_of,
    walk,
)
from .findings import Finding, Path, dotted, error, warning
from .formats import FORMAT_CHECKS, FORMAT_NAMES, TIME_FORMATS
from .keyword_values import value_problems
from .patterns import LOOK_AROUND, key_patterns, matcher
from .reference_graph import reference_problems
from .specs import ENTRY_PATHS, data_entries, entries
from .wording import clip, comma_list, nearest, quote

_META_INVALID = "CTR_SCHEMA_META_INVALID"
_Problems = Iterator[tuple[Path, str]]

_OTHER_WORDS = {
    **dict.fromkeys(("min", "ge"), "minimum"),
    **dict.fromkeys(("max", "le"), "maximum"),
    **dict.fromkeys(("options", "choices", "values"), "enum"),
    **dict.fromkeys(("label", "name"), "title"),
    **dict.fromkeys(("$dynamicRef", "$recursiveRef"), "$ref"),
    "gt": "exclusiveMinimum",
    "lt": "exclusiveMaximum",
    "step": "multipleOf",
    "regex": "pattern",
    "fields": "properties",
}
_HINTS_AT_A_TYPE = {"$ref", "allOf", "enum", "const", *UNIONS}
# Real tools often misuse these keywords. That is let pass, as no data is checked against a tool.
_LENIENT = {
    *("exclusiveMinimum", "exclusiveMaximum", "required", "enum"),
    *("title", "description", "examples", "deprecated", "enumNames"),
}


def schema_findings(document: Json) -> Iterator[Finding]:
    for path, entry in data_entries(document):
        yield from _entry_findings(entry, path)
    for name, tool in entries(document, "agentCapabilities").items():
        for key in ("inputSchema", "outputSchema"):
            place = (*ENTRY_PATHS["agentCapabilities"], name, key)
            for inner, problem in _tool_problems(tool["toolInfo"].get(key, {})):
                yield error(_META_INVALID, place, _at(inner, problem))


def _at(inner: Path, message: str) -> str:
    return f"At {dotted(inner)}: {message}" if inner else message


def _entry_findings(entry: Json, path: Path) -> Iterator[Finding]:
    schema, place = entry["schema"], (*path, "schema")
    # Each stage may trust what the ones before it have checked.
    for stage in (_keyword_problems, reference_problems, _meaning_problems):
        failed = False
        for inner, problem in stage(schema):
            failed = True
            yield error(_META_INVALID, place, _at(inner, problem))
        if failed:
            return
    try:
        closer = ObjectCloser(schema)
        checker = Checker(closer.schema)
        checker.accepts(None)
    except TooIntricateError:
        message = "Too many branches share too many properties. Split it into simpler schemas."
        yield error(_META_INVALID, place, message)
        return
    except ValueError as refusal:
        reason = clip(str(refusal).partition("\n")[0], 200)
        yield error(_META_INVALID, place, f"It does not compile: {reason}. Correct that part.")
        return
    for inner in closer.bare_objects:
        message = (
            "An object with no properties accepts only {}. Declare its properties, "
            'or add "additionalProperties": true for a free-form map.'
        )
        yield warning("LINT_BARE_OBJECT", place, _at(inner, message))
    yield from _sample_findings(entry, path, checker)


def _sample_findings(entry: Json, path: Path, checker: Checker) -> Iterator[Finding]:
    for key in ("default", "example"):
        if key in entry and (found := next(iter(checker.violations(entry[key], (key,))), None)):
            message = f"{found.field} {found.message}. Change the {key} or widen the schema."
            # A slot's default is sent to the agent as context; the others are only hints.
            if (path[0], key) == ("contextSpec", "default"):
                yield error("CTR_SLOT_DEFAULT", (*path, key), message)
            else:
                yield warning("LINT_SAMPLE_MISMATCH", (*path, key), message)


def _tool_problems(schema: Json) -> _Problems:
    for path, node in walk(schema):
        if isinstance(node, dict):
            yield from ((path, text) for word, text in value_problems(node) if word not in _LENIENT)
        elif not isinstance(node, bool):
            yield path, f"{quote(node)} is not a schema. Send an object."


def _keyword_problems(schema: Json) -> _Problems:
    for path, node in walk(schema):
        if not isinstance(node, dict):
            continue
        for keyword in node:
            if not is_keyword(keyword):
                meant = _OTHER_WORDS.get(keyword) or nearest(keyword, sorted(KEYWORDS))
                fix = f"Did you mean {meant}?" if meant else "Remove it."
                hint = f"A hint of your own can be named {quote('x-' + keyword)}."
                yield path, f"{quote(keyword)} is not a schema keyword. {fix} {hint}"
        yield from ((path, problem) for _, problem in value_problems(node))


def _meaning_problems(schema: Json) -> _Problems:
    def visit(node: Any, path: Path, outer: list[Json]) -> _Problems:
        if not isinstance(node, dict):
            return
        for problem in (*_type_problems(node, outer), *_text_problems(node), *_name_problems(node)):
            yield path, problem
        # A branch or a definition may require what the schemas around it declare.
        if "required" in node and not outer and not {"$defs", "definitions"} & set(path[-2:-1]):
            yield from ((path, problem) for problem in _required_problems(schema, node))
        for step, child in children(node):
            around = [node, *outer] if step[0] in IN_PLACE else []
            if step[0] == "propertyNames":
                around = [{"type": "string"}]
            yield from visit(child, (*path, *step), around)

    return visit(schema, (), [])


def _type_problems(node: Json, outer: list[Json]) -> Iterator[str]:
    if node.get("nullable") and "type" not in node:
        yield 'nullable needs a type beside it. Add one, or a {"type": "null"} branch in anyOf.'
    if isinstance(node.get("items"), list) and "prefixItems" in node:
        yield "It has both prefixItems and a list of items. Keep prefixItems."
    types = next(filter(None, map(types_of, [node, *outer])), [])
    if not types and _HINTS_AT_A_TYPE & node.keys():
        return
    for keyword in node:
        kind = TYPE_OF_KEYWORD.get(keyword)
        if kind is None or kind in types or (kind == "number" and "integer" in types):
            continue
        if types:
            named = comma_list(types)
            yield f"{keyword} is for type {kind}, not {named}. Remove it or fix the type."
        elif not any(_has_typed_sibling(part) for part in outer):
            yield f'{keyword} needs a type. Add "type": "{kind}".'


def _has_typed_sibling(parent: Json) -> bool:
    branches = (branch for _, branch in children(parent, {"allOf"}) if isinstance(branch, dict))
    return bool({"$ref", "enum", "const"} & parent.keys()) or any(
        "type" in branch or "$ref" in branch for branch in branches
    )


def _text_problems(node: Json) -> Iterator[str]:
    patterns = [node["pattern"]] if "pattern" in node else []
    for pattern in (*patterns, *node.get("patternProperties", {})):
        if matcher(pattern) is None:
            yield (
                f"The pattern {quote(pattern)} does not compile. Write a JavaScript regular "
                "expression, with brackets balanced and a literal - in a class escaped."
            )
        elif pattern in node.get("patternProperties", {}) and not key_patterns(pattern):
            yield f"{quote(pattern)} is too large for patternProperties. Put it in propertyNames."
    if any(map(LOOK_AROUND.search, node.get("patternProperties", {}))):
        yield "patternProperties cannot look ahead or behind. Put that pattern in propertyNames."
    for keyword in FORMAT_LIMITS:
        if keyword not in node:
            continue
        if node.get("format") not in TIME_FORMATS:
            yield f"{keyword} needs a format beside it. Add one of {comma_list(TIME_FORMATS)}."
        elif not FORMAT_CHECKS[node["format"]](node[keyword]):
            yield f"{keyword} is {quote(node[keyword])}. Make it {FORMAT_NAMES[node['format']]}."


def _name_problems(node: Json) -> Iterator[str]:
    """With one name too few, a person would pick a name and send its neighbour's value."""
    names, values = node.get("enumNames"), node.get("enum", [])
    if names is not None and len(names) != len(values):
        yield f"enumNames has {len(names)} names, and enum {len(values)} values. Give one for each."


def _required_problems(root: Json, node: Json) -> Iterator[str]:
    """A required name that nothing declares could never be sent to a closed object."""
    declared: Json = {}
    waiting = [node]
    while waiting:
        part = waiting.pop()
        if not isinstance(part, dict):
            continue
        rest = part.get("additionalProperties", part.get("unevaluatedProperties", False))
        if rest is not False or "patternProperties" in part:
            return
        declared |= part.get("properties", {})
        waiting += [branch for _, branch in children(part, IN_PLACE)]
        waiting += [resolve(root, part["$ref"])] if "$ref" in part else []
    for name in [name for name in node["required"] if name not in declared][:5]:
        meant = nearest(name, declared)
        fix = f"Did you mean {quote(meant)}?" if meant else "Declare it, or do not require it."
        yield f"required names {quote(name)}, which is not in properties. {fix}"
