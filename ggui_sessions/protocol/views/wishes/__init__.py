"""Reads the `view` that an agent sends: writes its short forms out, and names each mistake."""

from collections.abc import Callable, Collection
from typing import Any

from ...contracts import Contract
from ...contracts.wording import clip
from ...documents import Json
from .actions import read_action, read_slot
from .props import read_prop, read_stream
from .reader import Reader
from .spellings import with_nested_paths

SECTIONS = ("props", "actions", "context", "streams", "enums")


def read_wishes(given: Json, *, contract: Contract, props: Json) -> Json:
    """The wishes in their long form. A `null` stays, as it takes an earlier wish back."""
    reader = Reader(contract, props)
    wishes = reader.options("view", given, {"title": str, **dict.fromkeys(SECTIONS, dict)})
    if "props" in wishes:
        wishes["props"] = with_nested_paths(wishes["props"], reader.card.root.fields)
    sections: dict[str, tuple[Collection[str], Callable[[Reader, str, str, Any], Json]]] = {
        "props": (reader.card.root.fields, read_prop),
        "actions": (contract.actions, read_action),
        "context": (contract.slots, read_slot),
        "streams": (contract.streams, read_stream),
        "enums": (wishes.get("enums", {}), lambda _, path, __, names: reader.labels(path, names)),
    }
    for section, (names, read) in sections.items():
        for name, wish in wishes.get(section, {}).copy().items():
            path = f"view.{section}.{clip(name)}"
            if reader.is_among(path, name, names) and wish is not None:
                wishes[section] = wishes[section] | {name: read(reader, path, name, wish)}
    reader.refuse_faults()
    return wishes | {key: None for key in ("title", *SECTIONS) if given.get(key, "") is None}


def merge_wishes(earlier: Json, later: Json) -> Json:
    """Each entry that is named replaces the earlier one, and the others stay."""
    merged = earlier | later
    for section in SECTIONS:
        if entries := later.get(section):
            both = earlier.get(section, {}) | entries
            merged[section] = {name: wish for name, wish in both.items() if wish is not None}
    return {key: value for key, value in merged.items() if value not in (None, {})}
