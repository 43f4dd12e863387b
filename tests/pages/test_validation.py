"""The card's own check of a value: plain words, and never stricter than the server."""

import json
import subprocess
from pathlib import Path

import pytest
from deno import find_deno_bin

from ggui_sessions.protocol.contracts import Contract

RENDERER = Path(__file__).parents[2] / "ggui_sessions" / "renderer"
SCRIPT = """
import { validate } from "@ggui-ai/wire";
import { parseJson } from "./wire/json.ts";
const cases = parseJson(await new Response(Deno.stdin.readable).text());
console.log(JSON.stringify(cases.map(([schema, value]) => validate(schema, value))));
"""


def record(**properties):
    return {"type": "object", "properties": properties}


TEXT, WHOLE = {"type": "string"}, {"type": "integer"}
ROW = record(id=WHOLE) | {"required": ["id"]}
PET = {"oneOf": [record(kind={"const": "cat"}, lives=WHOLE), record(kind={"const": "dog"})]}
BIG = 1234567890123456789
ACCEPTED = [
    (WHOLE | {"exclusiveMinimum": BIG - 1, "exclusiveMaximum": BIG + 1, "multipleOf": 3}, BIG),
    ({"type": "array", "uniqueItems": True}, [BIG, BIG + 1, -BIG, -BIG - 1]),
    (TEXT | {"nullable": True}, None),
    (TEXT | {"format": "shoe-size"}, "44"),
    (TEXT | {"format": "date-time"}, "2026-01-31T09:30:00+01:00"),
    (TEXT | {"format": "email"}, "first.last+tag@example.com"),
    ({"type": "array", "contains": {"format": "time"}}, ["09:30:00z"]),
    (TEXT | {"pattern": r"^\d+\-\d+$"}, "1-2"),
    (TEXT | {"maxLength": 1}, "😀"),
    ({"type": "number", "multipleOf": 0.01}, 19.99),
    ({"oneOf": [record(a=TEXT), record(b=TEXT)]}, {"a": "only one fits once both are closed"}),
    (TEXT | {"not": {"format": "ipv4"}}, "example.com"),
    (record(constructor=TEXT, toString=WHOLE), {}),
    ({"type": "array", "prefixItems": [TEXT], "items": WHOLE}, ["a", 1]),
    (record(child={"$ref": "#"}), {"child": {"child": {}}}),
]
REFUSED = [
    ({"enum": [BIG]}, BIG + 1, "", "Choose one of the options."),
    (WHOLE | {"maximum": BIG}, BIG + 1, "", f"Must be {BIG} or less."),
    (
        record(id=TEXT, b=TEXT) | {"dependencies": {"id": ["b"]}},
        {"id": "x"},
        "b",
        "This is required.",
    ),
    (WHOLE, 1.5, "", "Enter a whole number."),
    (ROW, {}, "id", "This is required."),
    (
        record(items={"type": "array", "items": {"$ref": "#/$defs/Row"}}) | {"$defs": {"Row": ROW}},
        {"items": [{"id": 1}, {"id": "two"}]},
        "items[1].id",
        "Enter a whole number.",
    ),
    ({"anyOf": [WHOLE | {"maximum": 5}, {"type": "null"}]}, 6, "", "Must be 5 or less."),
    (PET, {"kind": "cat", "lives": "nine"}, "lives", "Enter a whole number."),
    (record(**{"größe/cm": WHOLE}), {"größe/cm": "x"}, "größe/cm", "Enter a whole number."),
    (ROW | {"additionalProperties": False}, {"id": "x"}, "id", "Enter a whole number."),
]


def in_the_card(cases):
    done = subprocess.run(
        [find_deno_bin(), "eval", "--quiet", SCRIPT],
        cwd=RENDERER,
        input=json.dumps(cases),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def on_the_server(schema, value):
    contract = Contract.load(json.dumps({"actionSpec": {"go": {"label": "Go", "schema": schema}}}))
    return contract.action_violations("go", value)


@pytest.mark.parametrize(("schema", "value"), ACCEPTED)
def test_what_the_server_accepts_passes(schema, value):
    assert on_the_server(schema, value) == []
    assert in_the_card([(schema, value)]) == [[]]


@pytest.mark.parametrize(("schema", "value", "field", "message"), REFUSED)
def test_a_mistake_is_named_once_beside_its_field(schema, value, field, message):
    [violations] = in_the_card([(schema, value)])

    assert on_the_server(schema, value)
    assert [(found["field"], found["message"]) for found in violations] == [(field, message)]


def test_a_schema_that_cannot_be_applied_passes():
    cases = [({"$ref": "#/nowhere"}, 1), ({"$ref": "#"}, 1), (True, 1), (None, 1)]

    assert in_the_card(cases) == [[]] * len(cases)
