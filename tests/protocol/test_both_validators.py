"""The server and the browser's form agree with each other, and with Pydantic and Zod."""

import datetime as dt
import json
import subprocess
from decimal import Decimal
from ipaddress import IPv4Address, IPv4Network, IPv6Address
from pathlib import Path
from typing import Annotated
from uuid import UUID

from deno import find_deno_bin
from pydantic import AnyUrl, AwareDatetime, Field, HttpUrl, TypeAdapter, ValidationError

from ggui_sessions.protocol.contracts import review
from tests.pages.test_validation import in_the_card, on_the_server


def text(pattern):
    return Annotated[str, Field(pattern=pattern)]


def string(**keywords):
    return {"type": "string", **keywords}


# A type, and values on which Pydantic gives the verdict.
PYDANTIC = [
    (HttpUrl, ["https://de.wikipedia.org/wiki/München", "https://example.com/?q[]=1", "a.com"]),
    (AnyUrl, ["https://münchen.de/#a#b", "postgres://u:p@[::1]:5432/db", "https://a.de/a|b^"]),
    (dt.timedelta, ["-P1DT2H", "PT0S", "P1Y35D", "-PT0.000001S", "PT1.5H", "P1W2D", "P", "soon"]),
    (dt.date, ["2028-02-29", "2000-02-29", "1900-02-29", "2030-04-31", "2030-13-01"]),
    (AwareDatetime, ["2030-01-31T09:30:00.123456-08:00", "2030-01-31T09:30:00"]),
    (UUID, [str(UUID(int=1)), "-" * 36]),
    (IPv4Address, ["192.0.2.1", "192.0.2", "192.0.02.1"]),
    (IPv6Address, ["::1", "1::", "::ffff:192.0.2.1", "1:2:3:4:5:6:7::", "1:2:3:4:5:6:7", ":::"]),
    (IPv4Network, ["192.0.2.0/24"]),
    (Annotated[Decimal, Field(max_digits=5, decimal_places=2)], ["123.45", "-0.5", 1.5]),
    (text(r"^\w+$"), ["José", "李雷", "a_1", "a b", "😀", "a\n"]),
    (text(r"^[\w .'-]{2,100}$"), ["Zoë O'Neil", "Zoë!"]),
    (text(r"^[^\W\d_]+$"), ["José", "José1", "a_b"]),
    (text(r"^(\p{L}+ ?)+$"), ["José María", "José!"]),
    (text(r"^.{1,1000}$"), ["é" * 1000, "é" * 1001]),
    (text(r"(?i)^[a-z]{3}$"), ["EUR", "EURO"]),
    (text(r"\A(?P<year>\d{4})\z"), ["2030", "20301"]),
    (dict[text(r"^\w+$"), int], [{"José": 1}, {"José": "a"}]),
    (set[int], [[1, 2], ["a"]]),
]

# A schema, values that fit, and values that do not.
WRITTEN = [
    (
        string(format="email"),
        ["a@münchen.de", "josé@example.com", "用户@例子.广告", "a+b@xn--mnchen-3ya.de"],
        ["a@example", "a b@example.com", "a@@example.com", "a@example..com", "a.@b.de", "a@-b.de"],
    ),
    (string(format="uri"), ["urn:isbn:1", "data:,a"], ["/page", "https://a.de/<b>", "a: b"]),
    (string(format="uri-reference"), ["/wiki/München?q[]=1", ""], ["a b"]),
    (string(format="url"), ["https://münchen.de"], ["javascript:alert(1)", "https://"]),
    (string(format="time"), ["09:30:00z", "23:59:60Z"], ["09:30:00", "25:00:00Z", "12:00:60Z"]),
    (string(format="hostname"), ["localhost"], ["a_b.com", "a..b", "a" * 64, ""]),
    (string(format="byte"), ["aGk=", "aGkh" * 100_000], ["aGk", "a=Gk"]),
    (string(format="json-pointer"), ["", "/a~1b"], ["a", "/~2"]),
    (string(format="relative-json-pointer"), ["0#", "1/a"], ["/a"]),
    (string(format="json-pointer-uri-fragment"), ["#/a%20b"], ["/a"]),
    (string(format="date", formatMinimum="2030-01-02"), ["2030-01-02"], ["2030-01-01"]),
    (
        string(format="date-time", formatExclusiveMaximum="2030-01-01T00:00:00Z"),
        ["2030-01-01T00:30:00+01:00"],
        ["2030-01-01T00:00:00Z", "2029-12-31 23:30:00-0030"],
    ),
    (string(format="iso-time", formatMaximum="17:00:00"), ["17:00:00"], ["17:00:00.5"]),
    ({"type": "integer", "format": "int32"}, [-(2**31)], [2**31]),
    ({"type": "integer", "format": "int64"}, [2**63 - 1], [2**63]),
    (string(pattern="^[^]]+$"), ["a["], ["a]"]),
    (string(**{"not": {"format": "ipv4"}}), ["example.com"], ["192.0.2.1"]),
    (
        {"type": "object", "patternProperties": {r"^[^\0]$": {"type": "integer"}}},
        [{"a": 1}],
        [{"a": "b"}],
    ),
]


def disagreements(cases):
    """Each case is a name, a schema, a value, and whether it fits."""
    in_the_form = in_the_card([(schema, value) for _, schema, value, _ in cases])
    found = []
    for (name, schema, value, fits), violations in zip(cases, in_the_form, strict=True):
        contract = {"actionSpec": {"go": {"label": "Go", "schema": schema}}}
        assert review(contract, repair=False).failure == ""
        for validator, said in ("server", on_the_server(schema, value)), ("form", violations):
            if bool(said) == fits:
                found.append(f"The {validator} is wrong on {value!r:.80} as {name}: {said}")
    return found


def test_pydantics_schemas_mean_what_they_mean_to_pydantic():
    def fits(adapter, value):
        try:
            adapter.validate_python(value)
        except ValidationError:
            return False
        return True

    adapters = [(TypeAdapter(kind), values) for kind, values in PYDANTIC]
    cases = [
        (one.json_schema(), one.json_schema(), value, fits(one, value))
        for one, values in adapters
        for value in values
    ]

    assert disagreements(cases) == []


def test_named_classes_are_checked_by_the_server_and_pass_the_form():
    schema = string(pattern="^[[:alpha:]][[:digit:]_[:space:]]*$")

    assert disagreements([(schema, schema, "a1_ 2", True)]) == []
    assert all(on_the_server(schema, value) for value in ("1", "aa", "a:", "a]"))


def test_zods_schemas_mean_what_they_mean_to_zod():
    script = Path(__file__).with_name("zod_cases.ts")
    command = [find_deno_bin(), "run", "--quiet", "--no-config", "--no-lock", script]

    assert disagreements(json.loads(subprocess.check_output(command))) == []


def test_formats_and_patterns_mean_the_same_on_both_sides():
    cases = [
        (schema, schema, value, value in good)
        for schema, good, bad in WRITTEN
        for value in good + bad
    ]

    assert disagreements(cases) == []
