"""The dialect takes the schemas that people and libraries write, and explains their failures."""

import datetime as dt
from decimal import Decimal
from typing import Annotated, Any, Literal
from uuid import UUID

import jsonschema_rs
import pytest
from pydantic import BaseModel, Field

from ggui_sessions.protocol.contracts import Contract, review
from ggui_sessions.protocol.documents import dump_json

STRING, INTEGER, NULL = {"type": "string"}, {"type": "integer"}, {"type": "null"}
LIST = {"type": "array"}
ZOD_EMAIL = r"^(?!\.)(?!.*\.\.)[A-Za-z0-9_'+\-\.]+@([A-Za-z0-9][A-Za-z0-9\-]*\.)+[A-Za-z]{2,}$"


def holding(schema, name="p"):
    document = {"propsSpec": {"properties": {name: {"schema": schema}}}}
    assert review(document, repair=False).failure == ""
    return Contract.load(dump_json(document))


def said(schema, value):
    return [f"{v.field} {v.message}" for v in holding(schema).props_violations({"p": value})]


def record(**properties):
    return {"type": "object", "properties": properties}


def formatted(name, **more):
    return STRING | {"format": name} | more


WITH_BRANCHES = record(id=INTEGER) | {
    "oneOf": [
        {"properties": {"card": STRING}, "required": ["card"]},
        {"properties": {"iban": STRING}, "required": ["iban", "id"]},
    ]
}
CONDITIONAL = record(ship={"type": "boolean"}) | {
    "if": {"properties": {"ship": {"const": True}}},
    "then": {"properties": {"to": STRING}, "required": ["to"]},
}
EXTENDED = {"$defs": {"base": record(a=STRING)}, "$ref": "#/$defs/base"} | record(b=STRING)
SEALED = {"allOf": [record(a=STRING), record(b=STRING)], "unevaluatedProperties": False}
MAP = {"type": "object", "additionalProperties": INTEGER}

# A schema, a value that fits, one that does not, and how its one violation begins.
CASES = [
    (INTEGER, 1.0, 1.5, "p must be a whole number"),
    (INTEGER | {"maximum": 5}, 5, 6, "p must be at most 5"),
    (INTEGER | {"exclusiveMinimum": 7}, 8, 7, "p must be more than 7"),
    (INTEGER | {"format": "int32"}, -(2**31), 2**31, "p must be at most 2147483647"),
    ({"type": "number", "multipleOf": 0.01}, 19.99, 0.001, "p must be a multiple of 0.01"),
    (STRING | {"minLength": 1, "x-widget": "big"}, "a", "", "p must not be empty"),
    (STRING | {"maxLength": 1}, "\U0001f600", "ab", "p must be at most 1 character long"),
    (STRING | {"nullable": True}, None, 1, "p must be a string or null"),
    ({"type": ["string", "number"]}, 1, None, "p must be a string or a number"),
    ({"enum": [1, "a"]}, 1.0, True, 'p must be one of 1, "a"'),
    ({"anyOf": [{"const": "a"}, {"const": "b"}, NULL]}, "b", "c", 'p must be one of "a", "b", n'),
    ({"anyOf": [{"not": {}}, STRING]}, "", 1, "p must be a string"),
    ({"oneOf": [INTEGER, {"type": "number"}]}, 0.5, 1, "p fits more than one"),
    (STRING | {"not": {"const": "root"}}, "a", "root", "p must not match"),
    (STRING | {"pattern": ZOD_EMAIL}, "a@b.co", "a..b@c.co", "p must match the pattern"),
    (STRING | {"pattern": r"^(\p{L}+ ?)+$"}, "José", "a" * 60 + "!", "p must match the pattern"),
    (STRING | {"pattern": "^(a+)+$"}, "aa", "a" * 100_000 + "!", "p must match the pattern"),
    (STRING | {"pattern": r"^(a+)+\1$"}, "aa", "a" * 100 + "!", "p must match the pattern"),
    (STRING | {"pattern": "(?=.*b)a"}, "ab", "a" * 500_000, "p must be at most 10000 char"),
    (formatted("colour"), "anything", 1, "p must be a string"),
    (formatted("date"), "2028-02-29", "2030-02-29", "p must be a date such as"),
    (formatted("date-time"), "2030-01-01 09:00:00+01", "2030-01-01T25:00:00", "p must be a date"),
    (formatted("iso-date-time"), "2030-01-01T09:00:00", "2030-01-01", "p must be a date and"),
    (formatted("time"), "23:59:60Z", "12:00:60Z", "p must be a time"),
    (formatted("iso-time"), "09:00:00.5", "24:00:00", "p must be a time"),
    (formatted("duration"), "PT1H5S", "PT", "p must be a duration"),
    (formatted("email"), "a@example.com", "a@example", "p must be an email"),
    (formatted("url"), "https://example.com/é", "javascript:alert(1)", "p must be a web"),
    (formatted("byte"), "aGk=", "aGk", "p must be base64"),
    (formatted("date", formatMinimum="2030-01-02"), "2030-01-02", "2030-01-01", "p must be 2030"),
    (
        formatted("date-time", formatExclusiveMaximum="2030-01-01T00:00:00Z"),
        "2030-01-01T00:30:00+01:00",
        "2029-12-31T23:30:00-00:30",
        "p must be earlier than",
    ),
    (LIST | {"items": [STRING], "additionalItems": False}, ["a"], ["a", 1], "p[1] is not allowed"),
    (LIST | {"prefixItems": [STRING], "items": INTEGER}, ["a", 1], ["a", "b"], "p[1] must be a w"),
    (LIST | {"uniqueItems": True}, [1, True], [1, 1.0], "p must not hold the same item twice"),
    (LIST | {"contains": STRING, "minContains": 2}, ["a", "b"], ["a"], "p must hold at least 2"),
    ({"type": "object"}, {}, {"a": 1}, "p.a is not declared"),
    (record(a=True, b=False), {"a": 1}, {"b": 1}, "p.b is not allowed"),
    (MAP | {"propertyNames": {"maxLength": 2}}, {"ab": 1}, {"abc": 1}, "p.abc is a key that must"),
    (record() | {"patternProperties": {"^n": INTEGER}}, {"n1": 1}, {"m": 1}, "p.m is not decl"),
    (record(a={}, b={}) | {"dependencies": {"a": ["b"]}}, {"b": 1}, {"a": 1}, "p.b is required w"),
    (record(a=STRING, b={"$ref": "#/properties/a"}), {"b": ""}, {"b": 1}, "p.b must be a string"),
    (record(n={"$ref": "#"}), {"n": {"n": {}}}, {"n": {"m": 1}}, "p.n.m is not declared"),
    ({"definitions": {"a é": STRING}, "$ref": "#/definitions/a é"}, "", 1, "p must be a string"),
    (STRING | {"$id": "urn:a", "$schema": "https://schemas.invalid/s"}, "", 1, "p must be a str"),
    (WITH_BRANCHES, {"id": 1, "card": "4"}, {"id": 1, "iban": 4}, "p.iban must be a string"),
    (WITH_BRANCHES, {"id": 1, "iban": "4"}, {"card": "4", "cvc": 1}, "p.cvc is not declared"),
    (CONDITIONAL, {"ship": True, "to": "Oslo"}, {"ship": True}, "p.to is required"),
    (EXTENDED, {"a": "", "b": ""}, {"c": ""}, "p.c is not declared"),
    (SEALED, {"a": "", "b": ""}, {"c": ""}, "p.c is not declared"),
    ({"type": "object", "anyOf": [MAP]}, {"any": 1}, {"any": ""}, "p.any must be a whole number"),
]


@pytest.mark.parametrize(("schema", "good", "bad", "start"), CASES, ids=range(len(CASES)))
def test_a_value_that_breaks_a_keyword_is_told_so_in_plain_words(schema, good, bad, start):
    assert said(schema, good) == []
    [violation] = said(schema, bad)
    assert violation.startswith(start)


@pytest.mark.parametrize(
    ("name", "time"), [("date-time", "2030-01-01T09:00:00"), ("time", "09:00:00")]
)
def test_a_time_needs_its_offset_in_an_action_but_not_where_it_is_only_shown(name, time):
    entry = {"schema": STRING | {"format": name}}
    specs = {"actionSpec": {"a": entry | {"label": "A"}}, "streamSpec": {"s": entry}}
    contract = Contract.load(dump_json({"propsSpec": {"properties": {"p": entry}}, **specs}))

    assert contract.props_violations({"p": time}) == contract.stream_violations("s", time) == []
    assert "with an offset" in contract.action_violations("a", time)[0].message


class Cat(BaseModel):
    kind: Literal["cat"]
    lives: int = Field(le=9)


class Dog(BaseModel):
    kind: Literal["dog"]
    tricks: set[str]


class Owner(BaseModel):
    id: UUID
    born: dt.date
    pet: Annotated[Cat | Dog, Field(discriminator="kind")] | None
    age: int | None = Field(ge=18)
    fee: Decimal = Field(max_digits=5, decimal_places=2)
    place: tuple[float, float]
    scores: dict[str, int]
    extra: dict[str, Any]
    heir: "Owner | None" = None


OWNER = Owner(
    id=UUID(int=1),
    born=dt.date(2000, 1, 1),
    pet=Cat(kind="cat", lives=9),
    age=None,
    fee=Decimal("1.50"),
    place=(1, 2),
    scores={"a": 1},
    extra={"b": [None]},
).model_dump(mode="json")


@pytest.mark.parametrize("mode", ["validation", "serialization"])
@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"heir": OWNER}, []),
        ({"age": 3}, ["p.age must be at least 18"]),
        ({"age": "3"}, ["p.age must be a whole number or null"]),
        ({"pet": {"kind": "cat", "lives": 10}}, ["p.pet.lives must be at most 9"]),
        ({"pet": {"kind": "dog", "lives": 1}}, ["p.pet.tricks is required"]),
        ({"pet": {"kind": "eel"}}, ['p.pet.kind must be one of "cat", "dog"']),
        ({"pet": {"lives": 1}}, ["p.pet.kind is required"]),
        ({"heir": OWNER | {"place": [1, "2"]}}, ["p.heir.place[1] must be a number"]),
    ],
)
def test_pydantic_models_work_and_fail_in_the_branch_that_was_meant(mode, change, expected):
    assert said(Owner.model_json_schema(mode=mode), OWNER | change) == expected


@pytest.mark.parametrize("name", ["p", "a/b ~%25é", ""])
def test_the_published_props_schema_works_in_another_validator(name):
    schema = holding(Owner.model_json_schema() | {"$id": "urn:owner"}, name).props_schema

    validator = jsonschema_rs.Draft202012Validator(schema, offline=True)

    assert validator.is_valid({name: OWNER | {"heir": OWNER}})
    assert not validator.is_valid({name: OWNER | {"heir": {}}})


def test_an_id_can_be_used_again_with_another_meaning():
    assert said(STRING | {"$id": "urn:same"}, "a") == said(INTEGER | {"$id": "urn:same"}, 1) == []


@pytest.mark.parametrize(
    "schema",
    [
        Owner.model_json_schema(),
        WITH_BRANCHES,
        {"type": "number", "exclusiveMinimum": 0, "exclusiveMaximum": 1},
        INTEGER | {"minimum": 7, "multipleOf": 5},
        LIST | {"minItems": 2, "items": STRING | {"minLength": 9}},
        *map(formatted, ["date-time", "email", "url", "uuid", "ipv6", "duration", "byte"]),
    ],
)
def test_placeholder_props_fit_their_schema(schema):
    contract = holding(schema)

    assert contract.props_violations(contract.example_props) == []
