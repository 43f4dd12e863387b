"""Checks a contract's structure: every key is known, and its value has the right JSON type.

This is the first phase of a contract's review, which the protocol calls `shape`.
"""

import re
from collections.abc import Iterator
from typing import Any

from ..documents import Json
from .dialect import TYPES, is_keyword, json_type, types_of, walk
from .findings import INVALID, INVALID_TYPE, UNRECOGNIZED_KEYS, Finding, Path, error
from .repairs import TYPE_ALIASES
from .specs import ENTRY_KEYS, ENTRY_PATHS, PLACEMENT_RULE, Key, data_entries, entries
from .wording import comma_list, nearest, quote

_SPEC_KEYS = {
    "propsSpec": {"properties": Key("object", required=True), "description": Key("string")},
    "clientCapabilities": {"gadgets": Key("object")},
}
_SPECS = (*ENTRY_PATHS, "clientCapabilities")
# Other words for the specs, in lower case and without a plural `s` or a closing `spec`.
_SYNONYMS = {
    **dict.fromkeys(("prop", "property", "propertie"), "propsSpec"),
    **dict.fromkeys(("action",), "actionSpec"),
    **dict.fromkeys(("context", "slot", "state"), "contextSpec"),
    **dict.fromkeys(("stream", "channel"), "streamSpec"),
    **dict.fromkeys(("tool", "agenttool"), "agentCapabilities"),
}
_SAMPLES = {
    "schema": '{"type": "string"}',
    "label": '"Send"',
    "properties": '{"title": {"schema": {"type": "string"}}}',
    "toolInfo": '{"inputSchema": {"type": "object"}}',
    "inputSchema": '{"type": "object"}',
}


def structure_findings(document: Json) -> Iterator[Finding]:
    for key, value in document.items():
        if key in _SPECS:
            yield from _value(value, Key("object", keys=_SPEC_KEYS.get(key)), (key,))
        else:
            yield from _unknown_top_level_key(key, value)
    capabilities = document.get("agentCapabilities")
    if isinstance(capabilities, dict) and "tools" in capabilities:
        yield from _value(capabilities["tools"], Key("object"), ENTRY_PATHS["agentCapabilities"])
    for spec, home in ENTRY_PATHS.items():
        for name, entry in entries(document, spec).items():
            yield from _value(entry, Key("object", keys=ENTRY_KEYS[spec]), (*home, name))
    for path, entry in data_entries(document):
        yield from _schema(entry["schema"], (*path, "schema"))


def _unknown_top_level_key(key: str, value: Any) -> Iterator[Finding]:
    """An unknown top-level key is allowed, unless it looks like a misspelt or misplaced spec."""
    if key.startswith("x-") or key == "capabilities":
        return
    stem = re.sub(r"s?(specs?|schemas?)?$", "", re.sub(r"[^a-z]", "", key[:40].lower()), count=1)
    if meant := _SYNONYMS.get(stem) or nearest(key, _SPECS, cutoff=0.82):
        message = f"{quote(key)} is not a spec; did you mean {meant}? Rename it."
        yield error(UNRECOGNIZED_KEYS, (), message)
    elif isinstance(value, dict) and any(spec in value for spec in _SPECS):
        message = f"Specs inside {quote(key)} have no effect. Move them to the top level."
        yield error(UNRECOGNIZED_KEYS, (), message)


def _value(value: Any, key: Key, path: Path) -> Iterator[Finding]:
    if key.type and json_type(value) != key.type:
        fix = "" if key.required or value is not None else ", or leave the key out"
        if key.keys:
            fix += f". Its keys are {comma_list(key.keys)}"
        yield error(INVALID_TYPE, path, f"Got {quote(value)}. Send a JSON {key.type}{fix}.")
    elif key.options and value not in key.options:
        yield error(INVALID, path, f"Got {quote(value)}. Use one of {comma_list(key.options)}.")
    elif key.type == "number" and (value < 0 or value % 1):
        yield error(INVALID, path, f"Got {quote(value)}. Use a whole number, 0 or more.")
    elif key.type == "string" and path[-1] == "nextStep" and not value:
        yield error(INVALID, path, "It is empty. Name a tool, or leave the key out.")
    elif key.keys:
        yield from _object(value, key.keys, path)


def _object(value: Json, keys: dict[str, Key], path: Path) -> Iterator[Finding]:
    for name, key in keys.items():
        if name in value:
            yield from _value(value[name], key, (*path, name))
        elif key.required:
            sample = f', as in "{name}": {_SAMPLES[name]}' if name in _SAMPLES else ""
            yield error(INVALID_TYPE, (*path, name), f"It is missing. Add it{sample}.")
    if unknown := [name for name in value if name not in keys]:
        advice = dict.fromkeys(_advice(name, value[name], keys) for name in unknown[:5])
        message = f"Unknown: {comma_list(unknown)}. {' '.join(advice)} Allowed: {comma_list(keys)}."
        yield error(UNRECOGNIZED_KEYS, path, message)


def _advice(name: str, value: Any, keys: dict[str, Key]) -> str:
    if name == "terminal" and "label" in keys:
        fix = "Remove terminal." if value else "Move this to contextSpec, or remove terminal."
        return f"Every action wakes the agent. {PLACEMENT_RULE} {fix}"
    if "schema" in keys and is_keyword(name):
        return 'JSON Schema keywords go inside "schema".'
    if "properties" in keys and is_keyword(name):
        return 'propsSpec is no JSON Schema: give each prop its own "schema" and "required": true.'
    if meant := nearest(name, keys):
        return f"Did you mean {meant}?"
    return 'Props go inside "properties".' if "properties" in keys else "Remove or rename it."


def _schema(schema: Json, root: Path) -> Iterator[Finding]:
    for path, node in walk(schema, root):
        if not isinstance(node, dict | bool):
            message = f"Got {quote(node)}. Send a schema, such as {_SAMPLES['schema']}."
            yield error(INVALID_TYPE, path, message)
        for name in types_of(node) if isinstance(node, dict) else ():
            if name not in TYPES:
                meant = TYPE_ALIASES.get(str(name).lower())
                fix = f'Use "{meant}"' if meant else f"Use one of {comma_list(TYPES)}"
                yield error(INVALID, (*path, "type"), f"{quote(name)} is not a type. {fix}.")
