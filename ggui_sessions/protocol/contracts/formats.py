"""Checks the JSON Schema string formats that jsonschema-rs lacks, or reads unlike the protocol.

It also adds `formatMinimum` and its relatives, which put bounds on dates and times.
"""

import operator
import re
from collections.abc import Callable
from datetime import date
from typing import Any
from urllib.parse import urlsplit

from ..documents import Json
from .dialect import with_children

# Every enforced format, as a message names it.
FORMAT_NAMES = {
    "date": "a date such as 2030-01-31",
    "time": "a time with an offset, such as 09:30:00Z",
    "date-time": "a date and time with an offset, such as 2030-01-31T09:30:00Z",
    "iso-time": "a time such as 09:30:00",
    "iso-date-time": "a date and time such as 2030-01-31T09:30:00",
    "duration": "a duration such as PT1H30M",
    "uri": "a full address such as https://example.com/page",
    "uri-reference": "an address such as /page or https://example.com/page",
    "uri-template": "an address template such as /users/{id}",
    "url": "a web address such as https://example.com/page",
    "email": "an email address such as name@example.com",
    "hostname": "a host name such as example.com",
    "ipv4": "an IPv4 address such as 192.0.2.1",
    "ipv6": "an IPv6 address such as 2001:db8::1",
    "regex": "a regular expression such as ^[a-z]+$",
    "uuid": "a UUID such as 00000000-0000-4000-8000-000000000000",
    "json-pointer": "a JSON pointer such as /items/0",
    "json-pointer-uri-fragment": "a JSON pointer fragment such as #/items/0",
    "relative-json-pointer": "a relative JSON pointer such as 1/name",
    "byte": "base64 text such as aGk=",
}
INTEGER_BITS = {"int32": 32, "int64": 64}

_DATE = re.compile(r"\d{4}-\d\d-\d\d", re.ASCII)
_TIME = re.compile(
    r"([01]\d|2[0-3]):([0-5]\d):((?:[0-5]\d|60)(?:\.\d+)?)"
    r"([Zz]|([+-])([01]\d|2[0-3])(?::?([0-5]\d))?)?",
    re.ASCII,
)
_DURATION = re.compile(
    r"P(?:\d+W|(?=.)(?:\d+Y)?(?:\d+M)?(?:\d+D)?(?:T(?=.)(?:\d+H)?(?:\d+M)?(?:\d+(?:\.\d+)?S)?)?)",
    re.ASCII,
)
_BASE64 = re.compile(r"[A-Za-z0-9+/]*+={0,2}")
_POINTER_FRAGMENT = re.compile(r"#(?:/(?:[\w.!$&'()*+,;:=@-]|%[\da-fA-F]{2}|~[01])*+)*+", re.ASCII)
_DAY = 86_400


def _date_seconds(text: str) -> float | None:
    try:
        return date.fromisoformat(text).toordinal() * _DAY if _DATE.fullmatch(text) else None
    except ValueError:
        return None


def _time_seconds(text: str, *, needs_offset: bool) -> float | None:
    if not (match := _TIME.fullmatch(text)):
        return None
    hour, minute, second, zone, sign, zone_hour, zone_minute = match.groups("")
    offset = int(sign + "1") * (int(zone_hour or 0) * 60 + int(zone_minute or 0))
    start = (int(hour) * 60 + int(minute) - offset) * 60
    misplaced_leap_second = float(second) >= 60 and start % _DAY != _DAY - 60
    return None if misplaced_leap_second or (needs_offset and not zone) else start + float(second)


def _moment_seconds(text: str, *, needs_offset: bool) -> float | None:
    day, time = _date_seconds(text[:10]), _time_seconds(text[11:], needs_offset=needs_offset)
    return None if day is None or time is None or text[10] not in "Tt " else day + time


# The formats that have an order. Each reads a string as seconds, or as None if it is malformed.
TIME_PARSERS: dict[str, Callable[[str], float | None]] = {
    "date": _date_seconds,
    "time": lambda text: _time_seconds(text, needs_offset=True),
    "iso-time": lambda text: _time_seconds(text, needs_offset=False),
    "date-time": lambda text: _moment_seconds(text, needs_offset=True),
    "iso-date-time": lambda text: _moment_seconds(text, needs_offset=False),
}


def with_optional_offsets(node: Any) -> Any:
    """A copy of a schema whose times need no UTC offset. It is for values that are only shown."""
    if not isinstance(node, dict):
        return node
    copy = with_children(node, lambda _, child: with_optional_offsets(child))
    is_clock = node.get("format") in ("time", "date-time")
    return copy | {"format": f"iso-{node['format']}"} if is_clock else copy


def _is_url(text: str) -> bool:
    try:
        parts = urlsplit(text)
    except ValueError:
        return False
    is_one_word = text.isprintable() and " " not in text
    return parts.scheme in ("http", "https", "ftp") and bool(parts.hostname) and is_one_word


def _parses_with(parse: Callable[[str], float | None]) -> Callable[[str], bool]:
    return lambda text: parse(text) is not None


FORMAT_CHECKS: dict[str, Callable[[str], bool]] = {
    **{name: _parses_with(parse) for name, parse in TIME_PARSERS.items()},
    "duration": lambda text: bool(_DURATION.fullmatch(text)),
    "url": _is_url,
    "byte": lambda text: len(text) % 4 == 0 and bool(_BASE64.fullmatch(text)),
    "json-pointer-uri-fragment": lambda text: bool(_POINTER_FRAGMENT.fullmatch(text)),
}


def _limit_keyword(holds: Callable[[float, float], bool]) -> type[Any]:
    class FormatLimit:
        def __init__(self, parent_schema: Json, value: str, schema_path: list[str | int]) -> None:
            self.parse = TIME_PARSERS[parent_schema["format"]]
            self.limit = self.parse(value)

        def validate(self, instance: Any) -> None:
            seconds = self.parse(instance) if isinstance(instance, str) else None
            if seconds is not None and self.limit is not None and not holds(seconds, self.limit):
                raise ValueError("out of range")

    return FormatLimit


LIMIT_KEYWORDS = {
    "formatMinimum": _limit_keyword(operator.ge),
    "formatMaximum": _limit_keyword(operator.le),
    "formatExclusiveMinimum": _limit_keyword(operator.gt),
    "formatExclusiveMaximum": _limit_keyword(operator.lt),
}
