"""Lists the keys that an entry may have in each section (spec) of a contract, and finds entries."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ..documents import Json
from .findings import Path


class Key(NamedTuple):
    """`type` is a JSON type, or None for any JSON."""

    type: str | None
    required: bool = False
    options: tuple[str, ...] = ()
    keys: "dict[str, Key] | None" = None


_TEXT, _FLAG, _ANY = Key("string"), Key("boolean"), Key(None)
_SCHEMA = Key("object", required=True)
_NOTES = {"description": _TEXT, "example": _ANY}

ENTRY_KEYS = {
    "propsSpec": {
        "schema": _SCHEMA,
        "required": _FLAG,
        "default": _ANY,
        "sourceTool": _TEXT,
        **_NOTES,
    },
    "actionSpec": {
        "label": Key("string", required=True),
        "schema": Key("object"),
        "icon": _TEXT,
        "confirm": _FLAG,
        "nextStep": _TEXT,
        **_NOTES,
    },
    "streamSpec": {
        "schema": _SCHEMA,
        "mode": Key("string", options=("append", "replace")),
        "replay": Key("string", options=("none", "latest", "all")),
        "complete": _FLAG,
        "source": Key("object", keys={"tool": Key("string", required=True), "args": Key("object")}),
        **_NOTES,
    },
    "contextSpec": {"schema": _SCHEMA, "default": _ANY, "debounceMs": Key("number"), **_NOTES},
    "agentCapabilities": {
        "toolInfo": Key(
            "object",
            required=True,
            keys={"inputSchema": _SCHEMA, "outputSchema": Key("object"), "description": _TEXT},
        ),
        "serverInfo": Key("object", keys={"name": Key("string", required=True), "version": _TEXT}),
        "usage": _TEXT,
        "example": Key("object", keys={"input": _ANY, "output": _ANY}),
    },
}
# Where each spec keeps its entries.
ENTRY_PATHS: dict[str, tuple[str, ...]] = {
    "propsSpec": ("propsSpec", "properties"),
    "actionSpec": ("actionSpec",),
    "streamSpec": ("streamSpec",),
    "contextSpec": ("contextSpec",),
    "agentCapabilities": ("agentCapabilities", "tools"),
}
DATA_SPECS = ("propsSpec", "actionSpec", "streamSpec", "contextSpec")

PLACEMENT_RULE = (
    "What needs the agent's next turn is an action (actionSpec); "
    "anything else is context (contextSpec), which wakes nobody."
)


def entries(document: Json, spec: str) -> Json:
    """A spec's entries by name. Safe on unchecked input."""
    found: Any = document
    for key in ENTRY_PATHS[spec]:
        found = found.get(key) if isinstance(found, dict) else None
    return found if isinstance(found, dict) else {}


def data_entries(document: Json) -> Iterator[tuple[Path, Json]]:
    """Every prop, action, channel and slot that has a schema."""
    for spec in DATA_SPECS:
        for name, entry in entries(document, spec).items():
            if isinstance(entry, dict) and isinstance(entry.get("schema"), dict):
                yield (*ENTRY_PATHS[spec], name), entry
