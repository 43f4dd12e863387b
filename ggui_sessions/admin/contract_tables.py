"""Turns a contract into tables for the admin, with each JSON Schema as a short type."""

from dataclasses import dataclass
from typing import Any

from ggui_sessions.protocol.contracts import Contract
from ggui_sessions.protocol.contracts.specs import entries
from ggui_sessions.protocol.documents import Json, dump_json

from .wording import clip

SPECS = {
    "propsSpec": "Props",
    "actionSpec": "Actions",
    "contextSpec": "Context",
    "streamSpec": "Streams",
    "agentCapabilities": "The agent's tools",
}
KEYS_IN_NOTES = (
    "label",
    "required",
    "default",
    "confirm",
    "nextStep",
    "mode",
    "replay",
    "complete",
)
MAX_TYPE_DEPTH = 3


@dataclass(frozen=True)
class Entry:
    name: str
    type: str
    notes: str
    description: str


def contract_tables(contract: Contract) -> dict[str, list[Entry]]:
    return {
        heading: [_entry(name, entry) for name, entry in declared.items()]
        for spec, heading in SPECS.items()
        if (declared := entries(contract.document, spec))
    }


def _entry(name: str, entry: Json) -> Entry:
    tool = entry.get("toolInfo", {})
    schema = entry.get("schema", tool.get("inputSchema"))
    notes = (
        key if entry[key] is True and key != "default" else f"{key}: {clip(dump_json(entry[key]))}"
        for key in KEYS_IN_NOTES
        if key in entry
    )
    kind = "no data" if schema is None else clip(_type_of(schema, MAX_TYPE_DEPTH), 400)
    return Entry(
        name, kind, ", ".join(notes), entry.get("description", tool.get("description", ""))
    )


def _type_of(schema: Any, depth: int) -> str:
    if not isinstance(schema, dict):
        return "never" if schema is False else "any"
    if not depth:
        return "…"
    if "$ref" in schema:
        return str(schema["$ref"]).rpartition("/")[2]
    if "const" in schema or "enum" in schema:
        return " | ".join(map(dump_json, schema.get("enum") or [schema.get("const")]))
    for keyword, separator in (("anyOf", " | "), ("oneOf", " | "), ("allOf", " & ")):
        if keyword in schema:
            return separator.join(_type_of(option, depth - 1) for option in schema[keyword])
    if properties := schema.get("properties"):
        required = schema.get("required", ())
        fields = (
            f"{name}{'' if name in required else '?'}: {_type_of(field, depth - 1)}"
            for name, field in properties.items()
        )
        return f"{{ {', '.join(fields)} }}"
    if "items" in schema:
        return f"list of {_type_of(schema['items'], depth)}"
    kind = schema.get("type", "any")
    name = " | ".join(kind) if isinstance(kind, list) else kind
    return f"{name} ({schema['format']})" if "format" in schema else str(name)
