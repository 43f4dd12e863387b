"""The field that takes typing: text, a number, a date, a list of them one to a line, or JSON."""

import re
from typing import Any

from textual.app import ComposeResult
from textual.widgets import Input, Select, TextArea

from ggui_sessions.protocol.contracts.formats import FORMAT_NAMES
from ggui_sessions.protocol.documents import dump_json
from ggui_sessions.protocol.views.words import VOCABULARY

from . import typed
from .fields import ABSENT, Field
from .shapes import Shape
from .text import CONTROLS, one_line, visible

TRIMMED_FORMATS = FORMAT_NAMES.keys() - {"regex"}
KIND_HINTS = {"any": "Text, or JSON", "json": "JSON", "lines": "One per line"}
FORMAT_HINTS = {
    "date": "2030-01-31, 31 Jan 2030 or tomorrow",
    **dict.fromkeys(("time", "iso-time"), "09:30 or 9:30 pm"),
    **dict.fromkeys(("date-time", "iso-date-time"), "2030-01-31 09:30"),
}


class TypedField(Field):
    def make_control(self) -> Input | TextArea:
        shape = self.shape
        self._original = "" if self.initial in (ABSENT, None) else _text_of(shape, self.initial)
        text, hint = visible(self._original), _hint(shape)
        if shape.is_secret and shape.kind in ("line", "prose"):
            return Input(text.replace("\n", "␊"), placeholder=hint, password=True, compact=True)
        if shape.kind == "line" and "\n" not in text:
            return Input(text, placeholder=hint, compact=True)
        return TextArea(text, placeholder=hint, compact=True, highlight_cursor_line=False)

    def entered(self) -> str:
        return str(self.control.value if isinstance(self.control, Input) else self.control.text)

    def parse(self) -> Any:
        text, shape = self._restored(self.entered()), self.shape
        if shape.kind == "lines":
            lines = enumerate(text.split("\n"), 1)
            item = shape.item
            return [_on_line(n, item, line) for n, line in lines if _holds(item, line)] or ABSENT
        if not _holds(shape, text):
            return ABSENT
        if shape.kind == "any":
            return _json_or_text(shape, text)
        return typed.read_json(text) if shape.kind == "json" else _scalar(shape, text)

    def empty(self) -> Any:
        shape = self.shape
        if shape.type == "array":
            return []
        if shape.type == "object":
            return {}
        return "" if _keeps_spaces(shape) and shape.accepts("") else ABSENT

    def controls(self) -> ComposeResult:
        yield self.control
        if options := self.shape.suggestions:
            named = [(one_line(name), visible(str(value))) for value, name in options]
            yield Select(named, prompt="Or choose…", compact=True)

    def on_select_changed(self, event: Select.Changed) -> None:
        """A suggestion fills the field in, or adds a line to a list."""
        if not isinstance(event.value, str):
            return
        if isinstance(self.control, Input):
            self.control.value = event.value
        else:
            earlier = self.entered().splitlines() if self.shape.kind == "lines" else []
            self.control.text = "\n".join(dict.fromkeys([*earlier, event.value]))

    def _restored(self, text: str) -> str:
        """The text with the line ends and control characters that it was given, for their signs."""
        original = self._original
        signs = {visible(control): control for control in CONTROLS.findall(original)}
        if "\n" in original and isinstance(self.control, Input):
            signs["␊"] = "\n"
        for sign, control in signs.items():
            text = text if sign in original else text.replace(sign, control)
        if "\r\n" in original and not re.search(r"(?<!\r)\n", original):
            return text.replace("\n", "\r\n")
        return text


def fits_on_lines(shape: Shape, items: Any) -> bool:
    """Whether a list that is written one item to a line would be read back as it was."""
    return not shape.item.is_secret and all(
        item is not None and _holds(shape.item, str(item)) and not re.search("[\r\n]", str(item))
        for item in (items if isinstance(items, list) else [])
    )


def _keeps_spaces(shape: Shape) -> bool:
    """Spaces are part of a text, but not of an address, a number or a date."""
    is_text = shape.type == "string" and shape.schema.get("format") not in TRIMMED_FORMATS
    return shape.kind == "any" or (is_text and not shape.is_decimal)


def _holds(shape: Shape, text: str) -> bool:
    return bool(text if _keeps_spaces(shape) else text.strip())


def _text_of(shape: Shape, value: Any) -> str:
    if shape.kind == "lines" and isinstance(value, list):
        return "\n".join(_text_of(shape.item, item) for item in value)
    if shape.kind == "any" and isinstance(value, str):
        plain = not value.lstrip().startswith(("{", "[")) and _json_or_text(shape, value) == value
        return value if plain else typed.write_json(value)
    if shape.kind in ("any", "json"):
        return typed.write_json(value)
    return typed.write_number(value) if isinstance(value, float) or shape.is_decimal else str(value)


def _json_or_text(shape: Shape, text: str) -> Any:
    """Text that only looks like a number or like JSON stays as it was typed."""
    value = typed.read_json_or_text(text)
    respelt = isinstance(value, int | float) and dump_json(value) != text
    return text if respelt or not shape.accepts(value) else value


def _on_line(number: int, shape: Shape, text: str) -> Any:
    try:
        return _scalar(shape, text)
    except ValueError as error:
        raise ValueError(f"Line {number}: {error}") from None


def _scalar(shape: Shape, text: str) -> Any:
    if shape.is_decimal:
        return _decimal(shape, text)
    if shape.type != "string":
        return typed.read_number(text, whole=shape.type == "integer")
    match format := shape.schema.get("format"):
        case "date":
            return typed.read_date(text)
        case "time" | "iso-time":
            return typed.read_time(text, zoned=format == "time")
        case "date-time" | "iso-date-time":
            return typed.read_date_time(text, zoned=format == "date-time")
    return text if _keeps_spaces(shape) else text.strip()


def _decimal(shape: Shape, text: str) -> Any:
    """It goes as a number if JSON would write that with the same digits, and else as text."""
    as_number, as_text = shape.variants or (None, shape)
    # Other libraries write "a number or any text" just as Pydantic writes a Decimal.
    takes_words = as_number and not {"pattern", "format"} & as_text.schema.keys()
    if takes_words and (quoted := re.fullmatch(r'\s*"(.*)"\s*', text)):
        return quoted[1]
    try:
        digits = typed.read_digits(text)
    except ValueError as error:
        if takes_words and not re.match(VOCABULARY["numberLike"], text, re.IGNORECASE):
            return text
        has_letters = re.search("[A-Za-z]", text)
        hint = ' Other text goes in "quotes".' if takes_words and has_letters else ""
        raise ValueError(f"{error}{hint}") from None
    number = int(digits) if digits.lstrip("-").isdecimal() else float(digits)
    for violation in as_number.checker.violations(number) if as_number else ():
        raise ValueError(f"This {violation.message}.")
    if not as_text.accepts(digits):
        raise ValueError("This has more digits, or other digits, than the field takes.")
    return number if as_number and dump_json(number) == digits else digits


def _hint(shape: Shape) -> str:
    schema = shape.schema
    if shape.example is not None:
        return f"e.g. {visible(' '.join(_text_of(shape, shape.example).split()))}"
    if "minimum" in schema and "maximum" in schema:
        return f"{schema['minimum']} to {schema['maximum']}"
    numbers = {"integer": "A whole number", "number": "A number"}
    number = numbers.get("number" if shape.is_decimal else shape.type or "")
    return KIND_HINTS.get(shape.kind) or number or FORMAT_HINTS.get(schema.get("format", ""), "")
