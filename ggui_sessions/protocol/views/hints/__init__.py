"""Validates and merges view hints: the `view` argument, in which an agent asks for a layout."""

from collections.abc import Callable, Collection
from typing import Any

from ...contracts import Contract
from ...contracts.wording import clip
from ...documents import Json
from .actions import read_action, read_slot
from .props import read_prop, read_stream
from .reader import HintReader
from .spellings import with_nested_paths

SECTIONS = ("props", "actions", "context", "streams", "enums")
_OPTIONS = {"title": str, "large": bool, **dict.fromkeys(SECTIONS, dict)}


def read_hints(given: Json, *, contract: Contract, props: Json) -> Json:
    """The hints with their short forms written out. A `null` is kept, as it removes an earlier
    hint.
    """
    reader = HintReader(contract, props)
    hints = reader.options("view", given, _OPTIONS)
    if "props" in hints:
        hints["props"] = with_nested_paths(hints["props"], reader.card.root.fields)
    sections: dict[str, tuple[Collection[str], Callable[[HintReader, str, str, Any], Json]]] = {
        "props": (reader.card.root.fields, read_prop),
        "actions": (contract.actions, read_action),
        "context": (contract.slots, read_slot),
        "streams": (contract.streams, read_stream),
        "enums": (hints.get("enums", {}), lambda _, path, __, names: reader.labels(path, names)),
    }
    for section, (names, read) in sections.items():
        for name, hint in hints.get(section, {}).copy().items():
            path = f"view.{section}.{clip(name)}"
            if reader.is_among(path, name, names) and hint is not None:
                hints[section] = hints[section] | {name: read(reader, path, name, hint)}
    reader.refuse_faults()
    return hints | {key: None for key in _OPTIONS if given.get(key, "") is None}


def merge_hints(earlier: Json, later: Json) -> Json:
    """Each entry that is named replaces the earlier one, and the others stay."""
    merged = earlier | later
    for section in SECTIONS:
        if entries := later.get(section):
            both = earlier.get(section, {}) | entries
            merged[section] = {name: hint for name, hint in both.items() if hint is not None}
    return {key: value for key, value in merged.items() if value not in (None, {})}
