"""Parses, writes, compares and merges JSON, and refuses input that is too deep, large or odd."""

import json
import sys
from collections.abc import Callable
from itertools import compress, starmap
from operator import is_not
from typing import Any

from .errors import Code, GguiError

Json = dict[str, Any]

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def dump_json(value: Any) -> str:
    """Compact text that keeps key order."""
    return _encode(value)


def load_json(text: str | bytes, parse_float: Callable[[str], float] | None = None) -> Any:
    """Parse outside input. `check_json` must see the result before anything else does."""
    try:
        return json.loads(text, parse_float=parse_float)
    except RecursionError:
        message = "The JSON is nested far past the nesting limit. Send a flatter document."
        raise GguiError(Code.LIMIT_EXCEEDED, message) from None
    except UnicodeDecodeError as error:
        message = f"The JSON is not valid UTF-8 at byte {error.start}. Send it as UTF-8."
        raise GguiError(Code.INVALID_JSON, message) from None
    except ValueError as error:
        raise GguiError(Code.INVALID_JSON, f"The text is not valid JSON: {error}.") from None


def check_json(value: Any, *, name: str, max_depth: int, envelope: int = 0) -> None:
    """Refuse deep nesting, which crashes validators, and values that no client could read back.

    The outer `envelope` levels do not count towards the depth.
    """
    level, depth = [value], -envelope
    while level:
        below: list[Any] = []
        for item in level:
            if isinstance(item, str):
                if not item.isascii() and _has_lone_surrogate(item):
                    message = f"{name} holds half of a surrogate pair. Send whole characters."
                    raise GguiError(Code.INVALID_JSON, message)
            elif isinstance(item, dict | list):
                if depth == max_depth:
                    message = f"{name} is nested deeper than the limit of {max_depth} levels."
                    raise GguiError(Code.LIMIT_EXCEEDED, message)
                below += item
                if isinstance(item, dict):
                    below += item.values()
            elif item is not None and not abs(item) <= sys.float_info.max:
                message = f"{name} holds NaN or an infinite number. Send a finite number or null."
                raise GguiError(Code.INVALID_JSON, message)
        level, depth = below, depth + 1


def _has_lone_surrogate(text: str) -> bool:
    try:
        text.encode()
    except UnicodeEncodeError:
        return True
    return False


def json_size(value: Any) -> int:
    return len(dump_json(value).encode())


def check_size(value: Any, *, name: str, max_bytes: int, code: Code = Code.LIMIT_EXCEEDED) -> None:
    refuse_size(json_size(value), name=name, max_bytes=max_bytes, code=code)


def refuse_size(size: int, *, name: str, max_bytes: int, code: Code = Code.LIMIT_EXCEEDED) -> None:
    if size > max_bytes:
        message = f"{name}: {size:,} bytes is over the limit of {max_bytes:,} bytes. Send less."
        raise GguiError(code, message)


def same_json(a: Any, b: Any) -> bool:
    """Equality as JSON sees it: key order is ignored, 1 equals 1.0, and `true` is not 1."""
    if a is b:
        return True
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(same_json(a[key], b[key]) for key in a)
    if isinstance(a, list) and isinstance(b, list):
        pairs = compress(zip(a, b, strict=False), map(is_not, a, b))
        return len(a) == len(b) and all(starmap(same_json, pairs))
    return bool(a == b) and isinstance(a, bool) == isinstance(b, bool)


def merge_patch(target: Any, patch: Any) -> Any:
    """RFC 7396. Neither argument is changed."""
    if not isinstance(patch, dict):
        return patch
    merged = dict(target) if isinstance(target, dict) else {}
    for key, value in patch.items():
        if value is None:
            merged.pop(key, None)
        else:
            merged[key] = merge_patch(merged.get(key), value)
    return merged
