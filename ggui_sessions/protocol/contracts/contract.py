"""`Contract`: what a card's contract declares, and the checks of props, actions, context and stream
items against it. The contract must already have passed `review`.
"""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Literal

from ..documents import Json
from ..errors import Violation
from .checker import Checker, capped
from .closed_objects import close_objects
from .dialect import json_type, merged, types_of
from .error_messages import violation
from .formats import with_optional_offsets
from .hashes import contract_hash, full_hash, utf16_order
from .placeholders import Placeholder
from .props_schema import profile_of, wrap_props
from .wording import clip, quote, undeclared

_EMPTY: Json = {
    "string": "",
    "number": 0,
    "integer": 0,
    "boolean": False,
    "array": [],
    "object": {},
    "null": None,
}


@dataclass(frozen=True)
class Channel:
    mode: Literal["append", "replace"]
    replay: Literal["none", "latest", "all"]
    completable: bool


class Contract:
    """Instances are shared between threads and sessions: never change what one hands out."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.document: Json = json.loads(text)
        self.has_props_spec = "propsSpec" in self.document
        self.props: dict[str, Json] = self.document.get("propsSpec", {}).get("properties", {})
        self.actions: dict[str, Json] = self.document.get("actionSpec", {})
        self.slots: dict[str, Json] = self.document.get("contextSpec", {})
        self.streams: dict[str, Json] = self.document.get("streamSpec", {})
        self.channels = {
            name: Channel(
                mode=entry.get("mode", "append"),
                replay=entry.get("replay", "none"),
                completable=entry.get("complete", False),
            )
            for name, entry in self.streams.items()
        }
        self._checkers: dict[int, Checker] = {}

    @staticmethod
    @lru_cache(maxsize=512)
    def load(text: str) -> "Contract":
        """The contract for the JSON text of a document that passed `review`."""
        return Contract(text)

    @cached_property
    def hash(self) -> str:
        return contract_hash(self.document)

    @cached_property
    def props_schema(self) -> Json:
        return wrap_props(self.props)

    @cached_property
    def props_schema_hash(self) -> str:
        return full_hash(self.props_schema)

    @cached_property
    def props_schema_profile(self) -> str:
        return profile_of(self.props_schema)

    @cached_property
    def summary(self) -> str:
        parts = {
            "slots": [_typed(name, slot) for name, slot in _by_name(self.slots)],
            "actions": [_signature(name, action) for name, action in _by_name(self.actions)],
            "streams": [name for name, _ in _by_name(self.streams)],
        }
        if self.props:
            parts["props"] = [_typed(name, prop) for name, prop in _by_name(self.props)]
        return "; ".join(f"{part}={','.join(names) or '∅'}" for part, names in parts.items())

    @cached_property
    def context_defaults(self) -> Json:
        """The context's first values. A slot stays unset if its schema refuses the empty value."""
        defaults = {}
        for name, slot in self.slots.items():
            kind = slot["schema"].get("type")
            if "default" in slot:
                defaults[name] = slot["default"]
            elif isinstance(kind, str) and self._checker(slot).accepts(_EMPTY[kind]):
                defaults[name] = _EMPTY[kind]
        return defaults

    @cached_property
    def example_props(self) -> Json:
        names = sorted(self.props, key=lambda name: not self.props[name].get("required"))
        return {name: self._example(self.props[name]) for name in names}

    @cached_property
    def default_props(self) -> Json:
        """For a card with no session: each default, else example, else its type's empty value."""
        defaults = {}
        for name, prop in self.props.items():
            schema = merged(prop["schema"], prop["schema"])
            said = schema | prop
            given = [said[key] for key in ("default", "example") if key in said]
            if values := given + [_EMPTY[kind] for kind in types_of(schema)]:
                defaults[name] = values[0]
        return defaults

    def props_violations(self, props: Json) -> list[Violation]:
        if props and not self.has_props_spec:
            message = "must be {}, as the contract has no propsSpec. Declare props to send them"
            return [violation(("props",), "additionalProperties", message)]
        if self._props_checker.accepts(props):
            return []
        return capped(self._props_checker.violations(props))

    def action_violations(self, name: str, data: Any) -> list[Violation]:
        if name not in self.actions:
            return [Violation("action", f"{quote(name)} {undeclared(name, self.actions)}")]
        if "schema" in self.actions[name]:
            return capped(self._checker(self.actions[name]).violations(data, (name, "data")))
        # An action that has an `example` but no `schema` accepts any data, as the protocol says.
        if data is None or data == {} or self.actions[name].get("example") not in (None, {}):
            return []
        message = "must be left out, as this action declares no schema or example"
        return [violation((name, "data"), "schema", message, "no data", json_type(data))]

    def context_violations(self, snapshot: Json) -> list[Violation]:
        return capped(found for item in snapshot.items() for found in self._slot_violations(*item))

    def stream_violations(self, channel: str, payload: Any) -> list[Violation]:
        checker = self._checker(self.streams[channel], shown=True)
        return capped(checker.violations(payload, (channel, "payload")))

    def _slot_violations(self, name: str, value: Any) -> Iterable[Violation]:
        if name not in self.slots:
            return [Violation("contextSpec", f"slot {clip(name)} {undeclared(name, self.slots)}")]
        return self._checker(self.slots[name]).violations(value, (name, "value"))

    @cached_property
    def _props_checker(self) -> Checker:
        return Checker(with_optional_offsets(self.props_schema))

    def _checker(self, entry: Json, *, shown: bool = False) -> Checker:
        if id(entry) not in self._checkers:
            schema = close_objects(entry["schema"])
            self._checkers[id(entry)] = Checker(with_optional_offsets(schema) if shown else schema)
        return self._checkers[id(entry)]

    def _example(self, prop: Json) -> Any:
        for key in ("example", "default"):
            if key in prop and self._checker(prop).accepts(prop[key]):
                return prop[key]
        return Placeholder(prop["schema"]).value


def _by_name(entries: Json) -> Iterator[tuple[str, Json]]:
    return ((name, entries[name]) for name in sorted(entries, key=utf16_order))


def _typed(name: str, entry: Json) -> str:
    kind = entry["schema"].get("type")
    typed = f"{name}:{kind}" if isinstance(kind, str) else name
    return f"{typed}!" if entry.get("required") else typed


def _signature(name: str, action: Json) -> str:
    fields = sorted(action.get("schema", {}).get("properties", {}), key=utf16_order)
    return f"{name}({','.join(fields)})" if fields else name
