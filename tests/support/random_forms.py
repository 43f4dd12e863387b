"""Random forms, what a person enters in them, and the JSON that the agent must then get.

Each kind of field makes its schema and sample values, and enters a value through a `person`, who
works either the browser or the terminal. A person always means the last field with a given label.
"""

import itertools
import json
import random

ABSENT = object()
TEXTS = [
    *("plain", " ", "  indented ", "007", "19.90", "null", "true", "a,b", '"quoted"', "\\n"),
    *("__init__ *x*", "<b>&amp;", "naïve 😀", "مرحبا", "a\tb", "1e3", "[1]"),
]
LONG_TEXTS = ["two\nlines", "ends\n", "\n\nstarts", "dos\r\nline\r\n", "esc\x1b[0m"]
WHOLES = [0, -1, 7, 1000, 2**53 - 1, 2**53 + 1, -(2**63), 1234567890123456789, 10**25 + 1]
FRACTIONS = [0.1, -2.5, 1.234, 1e-07, 0.30000000000000004, 1234567.125, 1.5e300]
DECIMALS = ["19.90", "99999999999999.99", "0.10", "-0.00", "007", "1.000000000000000000001"]
OPTIONS = [0, 1, "1", "", False, True, "x y", 1234567890123456789, 1234567890123456790, 2.5, [1]]


def seeds(config):
    return range(*map(int, config.getoption("--form-seeds").split(":")))


def exact(value):
    """As JSON, in which `0`, `false` and `"0"` all differ."""
    return json.dumps(value, sort_keys=True, indent=1)


class Field:
    """The parts that every kind shares: a default, null, `readOnly`, and being left alone."""

    empty = ABSENT
    can_be_cleared = False

    def __init__(self, form, depth, plain=False):
        self.form, self.rng, self.depth = form, form.rng, depth
        self.label = f"F{next(form.numbers)}x"
        self.schema = self.make_schema()
        self.nullable = not plain and self.chance(0.2)
        if self.nullable:
            self.schema = {"anyOf": [self.schema, {"type": "null"}]}
        if self.chance(0.2):
            form.definitions[self.label] = self.schema
            self.schema = {"$ref": f"#/$defs/{self.label}"}
        self.schema["title"] = self.label
        self.default = self.sample() if not plain and self.chance(0.3) else ABSENT
        self.read_only = self.default is not ABSENT and self.chance(0.2)
        if self.default is not ABSENT:
            self.schema |= {"default": self.default, "readOnly": self.read_only}
        elif self.chance(0.3):
            self.schema["examples"] = [self.sample()]

    def chance(self, share):
        return self.rng.random() < share

    def given(self):
        """A value that the form could start from."""
        return None if self.nullable and self.chance(0.3) else self.sample()

    async def answer(self, person, *, required, start=ABSENT):
        start = self.default if start is ABSENT else start
        if self.read_only or ((start is not ABSENT or not required) and self.chance(0.4)):
            return self.untouched(required, start)
        blanks = [self.empty] * (self.empty is not ABSENT) + [None] * self.nullable
        if blanks and self.can_be_cleared and self.chance(0.25):
            await self.clear(person, start)
            await person.set_blank(self.label, blank := self.rng.choice(blanks))
            return blank
        return await self.enter(person, required=required, start=start)

    def untouched(self, required, start):
        return start


class Typed(Field):
    """`PAIRS` holds what is typed, and what that must send."""

    can_be_cleared = True

    def make_schema(self):
        return dict(self.SCHEMA)

    def sample(self):
        return self.rng.choice(self.PAIRS)[1]

    async def clear(self, person, start):
        await person.type(self.label, self.PAIRS[0][0])
        await person.type(self.label, "")

    async def enter(self, person, **_):
        text, value = self.rng.choice(self.PAIRS)
        await person.type(self.label, text)
        return value


class Text(Typed):
    SCHEMA, PAIRS, empty = {"type": "string"}, [(text, text) for text in TEXTS], ""

    def sample(self):
        return self.rng.choice([*TEXTS, *LONG_TEXTS, *LONG_TEXTS, "", ""])

    async def enter(self, person, *, start, **_):
        if isinstance(start, str) and self.chance(0.6):
            await person.append(self.label, "!")
            return f"{start}!"
        return await super().enter(person)


class Whole(Typed):
    SCHEMA = {"type": "integer"}
    PAIRS = [(text, n) for n in WHOLES for text in (str(n), f"{n:,}")]


class Number(Typed):
    SCHEMA, PAIRS = {"type": "number"}, [(repr(n), n) for n in FRACTIONS[:-1] + WHOLES]

    def sample(self):
        return self.rng.choice(FRACTIONS + WHOLES)


class Decimal(Typed):
    SCHEMA = {"anyOf": [{"type": "number"}, {"type": "string"}]}
    PAIRS = [*((text, text) for text in DECIMALS), ("12.5", 12.5), ("1,234.50", "1234.50")]


class NumberOrText(Typed):
    SCHEMA = {"type": ["number", "string"]}
    PAIRS = [("7", 7), ("2.5", 2.5), *((text, text) for text in ("007", "+49 170", "ten", "1.50"))]


class Day(Typed):
    SCHEMA = {"type": "string", "format": "date"}
    PAIRS = [(day, day) for day in ("2028-02-29", "1999-12-31")]


class Moment(Typed):
    SCHEMA = {"type": "string", "format": "date-time"}
    PAIRS = [("2031-07-01T09:15", "2031-07-01T09:15:00Z")]

    def sample(self):
        return self.rng.choice(["2031-07-01T09:15:30.123456+05:30", "2030-01-01T00:00:07Z"])


class Document(Typed):
    SCHEMA = {"type": "object", "additionalProperties": True}
    PAIRS = [
        (json.dumps(value), value)
        for value in ({"id": 2**63 + 1, "n": [0.1, None]}, {"": "", "constructor": {}})
    ]


class Flag(Field):
    def make_schema(self):
        return {"type": "boolean"}

    def sample(self):
        return self.chance(0.5)

    async def enter(self, person, *, start, **_):
        clicks = self.rng.choice([1, 2])
        for _ in range(clicks):
            await person.toggle(self.label)
        return (start is True) != (clicks == 1)


class Choice(Field):
    def make_schema(self):
        self.options = self.rng.sample(OPTIONS, self.rng.choice([2, 4, 7]))
        self.names = [
            f"Option {letter}." for letter, _ in zip("abcdefg", self.options, strict=False)
        ]
        return {"enum": self.options, "x-enumNames": self.names}

    def sample(self):
        return self.rng.choice(self.options)

    async def enter(self, person, **_):
        at = self.rng.randrange(len(self.options))
        await person.pick(self.label, self.names[at])
        return self.options[at]


class Choices(Choice):
    def make_schema(self):
        return {"type": "array", "items": super().make_schema()}

    def sample(self):
        return self.rng.sample(self.options, self.rng.randrange(3))

    async def enter(self, person, *, start, **_):
        """Unticks one of several, which must leave the others in their order, or ticks one."""
        held = start if isinstance(start, list) else []
        places = [list(map(exact, self.options)).index(exact(value)) for value in held]
        if len(held) == 1:
            return held
        await person.tick(self.label, self.names[places[0] if held else 1])
        return held[1:] if held else [self.options[1]]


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
