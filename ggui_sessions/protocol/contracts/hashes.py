"""Computes the protocol's hashes of contracts, variants and schemas: SHA-256 of RFC 8785 JSON."""

import hashlib
from typing import Any
from unicodedata import normalize

import rfc8785

from ..documents import Json

_PROSE = ("description", "usage")
_MAX_SAFE_INTEGER = 2**53 - 1


def contract_hash(document: Json) -> str:
    """Identifies a contract, ignoring its descriptions, its key order and tool server versions."""
    bare = _without_prose(document)
    for tool in _object_at(bare, "agentCapabilities", "tools").values():
        _object_at(tool, "serverInfo").pop("version", None)
    return full_hash(_composed(bare))[:16]


def variant_key(variance: Json | None) -> str:
    return full_hash(_pruned(_composed(variance)) or {})[:16]


def full_hash(value: Any) -> str:
    return hashlib.sha256(rfc8785.dumps(_as_doubles(value))).hexdigest()


def utf16_order(text: str) -> bytes:
    """A sort key that orders strings as JavaScript does."""
    return text.encode("utf-16-be")


def _object_at(value: Any, *keys: str) -> Json:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def _without_prose(value: Any) -> Any:
    if isinstance(value, dict):
        return {
            key: _without_prose(item)
            for key, item in value.items()
            if not (key in _PROSE and isinstance(item, str))
        }
    return [_without_prose(item) for item in value] if isinstance(value, list) else value


def _composed(value: Any) -> Any:
    if isinstance(value, dict):
        # Sorted, so that key order does not decide between two keys with one NFC form.
        return {normalize("NFC", key): _composed(value[key]) for key in sorted(value)}
    if isinstance(value, list):
        return [_composed(item) for item in value]
    return normalize("NFC", value) if isinstance(value, str) else value


def _pruned(value: Any) -> Any:
    """The value without its empty parts; None if nothing is left."""
    if isinstance(value, dict):
        pairs = ((key, _pruned(item)) for key, item in value.items())
        return {key: item for key, item in pairs if item is not None} or None
    if isinstance(value, list):
        return [item for item in map(_pruned, value) if item is not None] or None
    return None if value == "" else value


def _as_doubles(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _as_doubles(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_as_doubles(item) for item in value]
    return float(value) if isinstance(value, int) and abs(value) > _MAX_SAFE_INTEGER else value
