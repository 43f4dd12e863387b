"""The fields of a random form that hold no other fields.

Each kind of field makes its schema and sample values, and enters a value through a `person`, who
works either the browser or the terminal. A person always means the last field with a given label.
"""

import json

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
