"""The string formats that are enforced, and the bounds such as `formatMinimum` on dates and times.

Where validators read a format differently, `formats.json` defines it for the server and the browser
alike, as a regular expression in which `<name>` stands for another entry.
"""

import json
import operator
import re
from collections.abc import Callable
from datetime import date
from functools import cache
from importlib.resources import files
from typing import Any

import jsonschema_rs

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
TIME_FORMATS = ("date", "time", "iso-time", "date-time", "iso-date-time")

_WRITTEN = json.loads(files(__package__).joinpath("formats.json").read_text("utf-8"))
_PARTS = _WRITTEN["parts"] | _WRITTEN["formats"]
_MOMENT = re.compile(
    r"(?:(\d{4})-(\d\d)-(\d\d).?)?(?:(\d\d):(\d\d):([\d.]+)[Zz]?(?:([+-])(\d\d):?(\d\d)?)?)?"
)


def _expanded(name: str) -> str:
    return re.sub(r"<([\w-]+)>", lambda part: _expanded(part[1]), _PARTS[name])


@cache
def _validator(name: str) -> jsonschema_rs.Validator:
    return jsonschema_rs.Draft202012Validator({"pattern": f"^{_expanded(name)}$"})


def _format_check(name: str) -> Callable[[Any], bool]:
    return lambda value: _validator(name).is_valid(value)


FORMAT_CHECKS = {name: _format_check(name) for name in _WRITTEN["formats"]}


def _limit_keyword(holds: Callable[[float, float], bool]) -> type[Any]:
    class FormatLimit:
        def __init__(self, parent_schema: object, value: str, schema_path: list[str | int]) -> None:
            self.limit = _seconds(value)

        def validate(self, instance: Any) -> None:
            seconds = _seconds(instance) if isinstance(instance, str) else None
            if seconds is not None and self.limit is not None and not holds(seconds, self.limit):
                raise ValueError("out of range")

    return FormatLimit


LIMIT_KEYWORDS = {
    "formatMinimum": _limit_keyword(operator.ge),
    "formatMaximum": _limit_keyword(operator.le),
    "formatExclusiveMinimum": _limit_keyword(operator.gt),
    "formatExclusiveMaximum": _limit_keyword(operator.lt),
}


def _seconds(text: str) -> float | None:
    if not (match := _MOMENT.fullmatch(text)):
        return None
    year, month, day, hour, minute, second, sign, zone_hour, zone_minute = match.groups("0")
    offset = int(f"{sign}1") * (int(zone_hour) * 60 + int(zone_minute))
    try:
        days = date(max(int(year), 1), int(month), int(day)).toordinal() if match[1] else 0
        return ((days * 24 + int(hour)) * 60 + int(minute) - offset) * 60 + float(second)
    except ValueError:
        return None


def with_optional_offsets(node: Any) -> Any:
    """A copy of a schema whose times need no UTC offset. It is for values that are only shown."""
    if not isinstance(node, dict):
        return node
    copy = with_children(node, lambda _, child: with_optional_offsets(child))
    is_clock = node.get("format") in ("time", "date-time")
    return copy | {"format": f"iso-{node['format']}"} if is_clock else copy
