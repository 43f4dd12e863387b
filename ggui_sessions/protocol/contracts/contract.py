"""`Contract`: what a card's contract declares, and the checks of props, actions, context and stream
items against it. The contract must already have passed `review`.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from ..cache import cache, parsed_size
from ..documents import Json, dump_json, json_size
from ..errors import Violation
from .budget import OverBudgetError, run_limited, start_clock
from .changed_parts import changed_part
from .checker import Checker, capped
from .closed_objects import close_objects
from .costs import is_quick, is_quick_to_review, weight_of
from .dialect import json_type, merged, types_of
from .error_messages import violation
from .findings import Path
from .formats import with_optional_offsets
from .hashes import contract_hash, full_hash, utf16_order
from .placeholders import Placeholder
from .props_schema import profile_of, wrap_props
from .wording import clip, quote, undeclared

# A contract holds its document, and up to as much again in `props_schema` and in its other values.
_CONTRACT_COPIES = 3
_CHECKER_COPIES = 5
_CHECKER_BYTES = 4096
_VALUE_NAMES = {"actionSpec": "data", "contextSpec": "value", "streamSpec": "payload"}
_EMPTY: Json = {
    "string": "",
    "number": 0,
    "integer": 0,
    "boolean": False,
    "array": [],
    "object": {},
    "null": None,
}

# A spec and the name of an entry in it. With no name, `propsSpec` means all the props together.
_Entry = tuple[str, str | None]
_Check = tuple[str, str | None, Any]  # An entry, and a value for it.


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
        self.size = parsed_size(text)
        # What is cached for this contract is keyed by this, which does not keep the contract alive.
        self.cache_key = object()
        self._context_defaults: Json | None = None
        self._example_props: Json | None = None

    @staticmethod
    def load(text: str) -> "Contract":
        """The contract for the JSON text of a document that passed `review`."""
        return cache.get(text, lambda: Contract(text), lambda made: _CONTRACT_COPIES * made.size)

    @cached_property
    def hash(self) -> str:
        return contract_hash(self.document)

    @cached_property
    def may_have_files(self) -> bool:
        """A quick test, so that the actions of most cards are never searched for files."""
        return '"format":"file"' in self.text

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

    # Before Python 3.12, `cached_property` would make all contracts wait while one is checked.
    @property
    def context_defaults(self) -> Json:
        """The context's first values. A slot stays unset if its schema refuses the empty value."""
        return self.find_context_defaults(may_defer=True)

    def find_context_defaults(self, *, may_defer: bool) -> Json:
        if self._context_defaults is None:
            empty = [
                ("contextSpec", name, _EMPTY[kind])
                for name, slot in self.slots.items()
                if "default" not in slot and isinstance(kind := slot["schema"].get("type"), str)
            ]
            values = {
                name: slot["default"] for name, slot in self.slots.items() if "default" in slot
            }
            found = {name: value for _, name, value in self._accepted(empty, may_defer)} | values
            self._context_defaults = {name: found[name] for name in self.slots if name in found}
        return self._context_defaults

    @property
    def example_props(self) -> Json:
        if self._example_props is None:
            try:
                self._example_props = (
                    _example_props(self.text)
                    if is_quick_to_review(self.text)
                    else run_limited(_example_props, self.text)
                )
            except OverBudgetError:
                self._example_props = {}
        return self._example_props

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
        return self._violations([("propsSpec", None, props)])

    def repaint_violations(self, before: Json, after: Json) -> list[Violation]:
        """The same as `props_violations(after)` if `before` was valid, but quick if few differ."""
        changed = changed_part(self.props_schema, self.props_schema, before, after)
        return self.props_violations(changed) and self.props_violations(after)

    def action_violations(self, name: str, data: Any) -> list[Violation]:
        if name not in self.actions:
            return [Violation("action", f"{quote(name)} {undeclared(name, self.actions)}")]
        if "schema" in self.actions[name]:
            return self._violations([("actionSpec", name, data)])
        # An action that has an `example` but no `schema` accepts any data, as the protocol says.
        if data is None or data == {} or self.actions[name].get("example") not in (None, {}):
            return []
        message = "must be left out, as this action declares no schema or example"
        return [violation((name, "data"), "schema", message, "no data", json_type(data))]

    def context_violations(self, snapshot: Json) -> list[Violation]:
        checks = [("contextSpec", name, value) for name, value in snapshot.items()]
        return self._violations(checks)

    def stream_violations(self, channel: str, payload: Any) -> list[Violation]:
        return self._violations([("streamSpec", channel, payload)])

    def _violations(self, checks: Sequence[_Check]) -> list[Violation]:
        """Explaining a refusal can cost far more than finding it, so that is always limited."""
        if self._are_quick(checks) and all(map(self._accepts, checks)):
            return []
        try:
            return run_limited(_violations, self.text, checks, may_defer=True)
        except OverBudgetError as reason:
            message = f"cannot be checked: {reason}. Send less, or simplify its schema"
            spec, name, _ = checks[0]
            path = _path(spec, name) if len(checks) == 1 else ("context",)
            return [violation(path or ("props",), "limit", message)]

    def _accepted(self, checks: Sequence[_Check], may_defer: bool) -> Sequence[_Check]:
        if self._are_quick(checks):
            return list(filter(self._accepts, checks))
        try:
            return run_limited(_accepted, self.text, checks, may_defer=may_defer)
        except OverBudgetError:
            return []

    def _are_quick(self, checks: Sequence[_Check]) -> bool:
        if not all(self._declares(spec, name) for spec, name, _ in checks):
            return False
        weight = max((self._weight((spec, name)) for spec, name, _ in checks), default=0)
        return is_quick(weight, [value for _, _, value in checks])

    def _declares(self, spec: str, name: str | None) -> bool:
        """Only slots come here undeclared."""
        return spec != "contextSpec" or name in self.slots

    def _accepts(self, check: _Check) -> bool:
        return self._checker(check[:2]).accepts(check[2])

    def _weight(self, entry: _Entry) -> float:
        key = self.cache_key, "weight", entry
        return cache.get(key, lambda: weight_of(self._schema(entry)), lambda _: 0)

    def _checker(self, entry: _Entry) -> Checker:
        spec, name = entry

        def make() -> Checker:
            schema = self.props_schema if name is None else close_objects(self._schema(entry))
            is_shown = spec == "streamSpec" or name is None
            return Checker(with_optional_offsets(schema) if is_shown else schema)

        def size(_: Checker) -> int:
            return _CHECKER_BYTES + _CHECKER_COPIES * parsed_size(dump_json(self._schema(entry)))

        return cache.get((self.cache_key, entry), make, size)

    def _schema(self, entry: _Entry) -> Json:
        spec, name = entry
        entries = self.props if spec == "propsSpec" else self.document[spec]
        schema: Json = self.props_schema if name is None else entries[name]["schema"]
        return schema


# The next three functions are the work that the server does in a child process.


def _violations(text: str, checks: Sequence[_Check]) -> list[Violation]:
    contract = Contract.load(text)
    checkers = {
        name: contract._checker((spec, name))
        for spec, name, _ in checks
        if contract._declares(spec, name)
    }
    for checker in checkers.values():
        checker.accepts(None)  # This compiles it, which does not count as time for the value.
    deadline = start_clock(json_size(checks))

    def found(spec: str, name: str | None, value: Any) -> Iterable[Violation]:
        if name in checkers:
            return checkers[name].violations(value, _path(spec, name), deadline)
        problem = f"slot {clip(str(name))} {undeclared(str(name), contract.slots)}"
        return [Violation("contextSpec", problem)]

    return capped(violation for check in checks for violation in found(*check))


def _accepted(text: str, checks: Sequence[_Check]) -> Sequence[_Check]:
    accepts = Contract.load(text)._accepts
    return [(spec, name, value) for spec, name, value in checks if accepts((spec, name, value))]


def _example_props(text: str) -> Json:
    contract = Contract.load(text)

    def example(name: str, prop: Json) -> Any:
        for key in ("example", "default"):
            if key in prop and contract._accepts(("propsSpec", name, prop[key])):
                return prop[key]
        return Placeholder(prop["schema"]).value

    names = sorted(contract.props, key=lambda name: not contract.props[name].get("required"))
    return {name: example(name, contract.props[name]) for name in names}


def _path(spec: str, name: str | None) -> Path:
    return () if name is None else (name, _VALUE_NAMES[spec])


def _by_name(entries: Json) -> Iterator[tuple[str, Json]]:
    return ((name, entries[name]) for name in sorted(entries, key=utf16_order))


def _typed(name: str, entry: Json) -> str:
    kind = entry["schema"].get("type")
    typed = f"{name}:{kind}" if isinstance(kind, str) else name
    return f"{typed}!" if entry.get("required") else typed


def _signature(name: str, action: Json) -> str:
    fields = sorted(action.get("schema", {}).get("properties", {}), key=utf16_order)
    return f"{name}({','.join(fields)})" if fields else name
