"""Random forms, what a person enters in them, and the JSON that the agent must then get.

This has the form and the fields that hold others. The rest are in `random_fields.py`.
"""

import itertools
import random

from .random_fields import (
    ABSENT,
    Choice,
    Choices,
    Day,
    Decimal,
    Document,
    Field,
    Flag,
    Moment,
    Number,
    NumberOrText,
    Text,
    Whole,
)


class Group(Field):
    def make_schema(self):
        count = self.rng.randint(1, 3) if self.depth else 8
        self.fields = {self.form.key(): self.form.field(self.depth + 1) for _ in range(count)}
        self.required = [key for key in self.fields if self.chance(0.5)]
        properties = {key: field.schema for key, field in self.fields.items()}
        return {"type": "object", "properties": properties, "required": self.required}

    def sample(self):
        keys = [key for key in self.fields if key in self.required or self.chance(0.5)]
        return {key: self.fields[key].given() for key in keys}

    def folds(self, required):
        return self.nullable or (not required and bool(self.required))

    def asked(self, value):
        return self.fields

    def untouched(self, required, start):
        if start is None or (start is ABSENT and self.folds(required)):
            return start
        known = {} if start is ABSENT else start
        values = {
            key: field.untouched(key in self.required, known.get(key, field.default))
            for key, field in self.asked(known).items()
        }
        return self.sent(values, required, start)

    def sent(self, values, required, start):
        values = {key: value for key, value in values.items() if value is not ABSENT}
        is_sent = values or required or start is not ABSENT or self.folds(required)
        return values if is_sent else ABSENT

    async def enter(self, person, *, required, start):
        if start is None or (start is ABSENT and self.folds(required)):
            await person.unfold(self.label)
            start = self.default if start is None else start
        known = start if isinstance(start, dict) else {}
        values = await self.enter_fields(person, known)
        await person.keep_unfolded(self.label)
        return self.sent(values, required, start)

    async def enter_fields(self, person, known, fields=None):
        return {
            key: await field.answer(
                person, required=key in self.required, start=known.get(key, ABSENT)
            )
            for key, field in (fields or self.fields).items()
        }

    def given(self):
        # What a group that was given null shows when it is unfolded is not part of the rule.
        return super().given() if self.default is ABSENT else self.sample()


class Cases(Group):
    """A choice that decides which other field there is, in each way that a schema can say so."""

    def make_schema(self):
        self.fields = {key: self.form.field(self.depth + 1) for key in ("one", "two")}
        self.required = ["case", *(key for key in self.fields if self.chance(0.5))]
        self.chooser = f"{self.label} case"
        parts = {
            key: {"properties": {key: field.schema}, "required": [key] * (key in self.required)}
            for key, field in self.fields.items()
        }
        tags = {key: {"case": {"const": key}} for key in parts}
        tagged = [
            part
            | {
                "properties": tags[key] | part["properties"],
                "required": ["case", *part["required"]],
            }
            for key, part in parts.items()
        ]
        tests = {key: {"properties": tags[key], "required": ["case"]} for key in parts}
        case = {
            "title": self.chooser,
            "enum": list(parts),
            "x-enumNames": ["Case one.", "Case two."],
        }
        base = {"type": "object", "properties": {"case": case}, "required": ["case"]}
        ways = [
            base | {"if": tests["one"], "then": parts["one"], "else": parts["two"]},
            base | {"allOf": [{"if": tests[key], "then": parts[key]} for key in parts]},
            base | {"dependentSchemas": {"case": {"oneOf": tagged}}},
            base | {"dependencies": {"case": {"oneOf": tagged}}},
        ]
        return self.rng.choice(ways)

    def sample(self):
        key = self.rng.choice(list(self.fields))
        return {"case": key, key: self.fields[key].given()}

    def asked(self, value):
        return {value["case"]: self.fields[value["case"]]}

    def untouched(self, required, start):
        value = super().untouched(required, start)
        return value | {"case": start["case"]} if isinstance(value, dict) else value

    async def enter_fields(self, person, known):
        """Fills in both cases. Only the second may be sent."""
        for key in self.rng.sample(list(self.fields), 2):
            await person.pick(self.chooser, f"Case {key}.")
            values = await super().enter_fields(person, known, {key: self.fields[key]})
        return values | {"case": key}


class Union(Field):
    def make_schema(self):
        self.branches = {tag: self.form.field(self.depth + 1) for tag in ("first", "second")}
        return {
            "oneOf": [
                {
                    "type": "object",
                    "properties": {"tag": {"const": tag}, "value": field.schema},
                    "required": ["tag", "value"],
                }
                for tag, field in self.branches.items()
            ]
        }

    def sample(self):
        tag = self.rng.choice(list(self.branches))
        return {"tag": tag, "value": self.branches[tag].given()}

    def untouched(self, required, start):
        if not isinstance(start, dict):
            return start
        return start | {"value": self.branches[start["tag"]].untouched(True, start["value"])}

    async def enter(self, person, *, start, **_):
        for tag in self.rng.sample(list(self.branches), self.rng.choice([1, 2])):
            await person.pick(self.label, tag.capitalize())
            known = start["value"] if isinstance(start, dict) and start["tag"] == tag else ABSENT
            value = await self.branches[tag].answer(person, required=True, start=known)
        return {"tag": tag, "value": value}


class Rows(Field):
    empty, can_be_cleared = [], True

    def make_schema(self):
        self.item = Group(self.form, self.depth + 1, plain=True)
        return {"type": "array", "items": self.item.schema}

    def sample(self):
        return [self.item.sample() for _ in range(self.rng.randrange(3))]

    def untouched(self, required, start):
        return (
            [self.item.untouched(True, row) for row in start] if isinstance(start, list) else start
        )

    async def clear(self, person, start):
        for _ in start if isinstance(start, list) else []:
            await person.remove_first_row(self.label, self.item.label)

    async def enter(self, person, *, start, **_):
        rows = self.untouched(True, start if isinstance(start, list) else [])
        for _ in range(self.rng.choice([1, 2])):
            await person.add_row(self.label, self.item.label)
            rows.append(await self.item.enter(person, required=True, start=ABSENT))
        if len(rows) > 1 and self.chance(0.5):
            await person.remove_first_row(self.label, self.item.label)
            return rows[1:]
        return rows


class Values(Rows):
    """A list of texts or numbers."""

    can_be_cleared = False

    def make_schema(self):
        self.item = self.rng.choice([Text, Whole, Decimal])(self.form, self.depth + 1, plain=True)
        return {"type": "array", "items": self.item.schema}

    async def enter(self, person, *, start, **_):
        held, (text, value) = (
            start if isinstance(start, list) else [],
            self.rng.choice(self.item.PAIRS),
        )
        await person.add_value(self.label, self.item.label, text, len(held) + 1)
        return [*held, value]


SINGLE = [Text, Text, Whole, Number, Decimal, NumberOrText, Day, Moment, Document, Flag, Choice]
KEYS = ["a", "constructor", "__proto__", "a.b", "größe", "x y", "type", "required", "items"]


def seeds(config):
    return range(*map(int, config.getoption("--form-seeds").split(":")))


class RandomForm:
    def __init__(self, seed):
        self.rng, self.numbers, self.definitions = random.Random(seed), itertools.count(1), {}
        self.whole = Group(self, 0, plain=True)
        self.start = self.whole.sample() if self.rng.random() < 0.5 else ABSENT
        self.schema = self.definitions.pop(self.whole.label, self.whole.schema)
        self.schema["$defs"] = self.definitions
        if self.start is not ABSENT:
            self.schema["default"] = self.start

    def key(self):
        return self.rng.choice(KEYS) if self.rng.random() < 0.2 else f"k{next(self.numbers)}"

    def field(self, depth):
        groups = [Group, Cases, Union, Rows] if depth < 3 else []
        return self.rng.choice([*SINGLE, Choices, Values, *groups])(self, depth)

    async def fill_in(self, person):
        """Returns what the agent must get."""
        return await self.whole.enter(person, required=True, start=self.start)
