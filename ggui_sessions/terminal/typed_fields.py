"""The form field for typed input: text, a number, a date, a list with one item a line, or JSON."""

import re
from base64 import b64encode
from html import escape
from typing import Any

from textual.app import ComposeResult
from textual.widgets import Input, Select, TextArea

from ggui_sessions.protocol.contracts.formats import FORMAT_NAMES
from ggui_sessions.protocol.documents import dump_json
from ggui_sessions.protocol.views.words import VOCABULARY

from . import parsing
from .field_specs import FieldSpec
from .fields import ABSENT, Field
from .text import CONTROL_CHARACTERS, one_line, visible

TRIMMED_FORMATS = FORMAT_NAMES.keys() - {"regex"}
KIND_HINTS = {"any": "Text, or JSON", "json": "JSON", "lines": "One per line"}
FORMAT_HINTS = {
    "date": "2030-01-31, 31 Jan 2030 or tomorrow",
    **dict.fromkeys(("time", "iso-time"), "09:30 or 9:30 pm"),
    **dict.fromkeys(("date-time", "iso-date-time"), "2030-01-31 09:30"),
}


class TypedField(Field):
    def make_control(self) -> Input | TextArea:
        spec = self.spec
        self._original = "" if self.initial in (ABSENT, None) else _text_of(spec, self.initial)
        text, hint = visible(self._original), _hint(spec)
        if spec.is_secret and spec.kind in ("line", "prose"):
            return Input(text.replace("\n", "␊"), placeholder=hint, password=True, compact=True)
        if spec.kind == "line" and "\n" not in text:
            return Input(text, placeholder=hint, compact=True)
        return TextArea(text, placeholder=hint, compact=True, highlight_cursor_line=False)

    def entered(self) -> str:
        return str(self.control.value if isinstance(self.control, Input) else self.control.text)

    def parse(self) -> Any:
        text, spec = self._restored(self.entered()), self.spec
        if spec.kind == "lines":
            lines = enumerate(text.split("\n"), 1)
            item = spec.item
            return [_on_line(n, item, line) for n, line in lines if _has_text(item, line)] or ABSENT
        if not _has_text(spec, text):
            return ABSENT
        if spec.kind == "any":
            return _json_or_text(spec, text)
        return parsing.read_json(text) if spec.kind == "json" else _scalar(spec, text)

    def empty(self) -> Any:
        spec = self.spec
        if spec.type == "array":
            return []
        if spec.type == "object":
            return {}
        return "" if _keeps_spaces(spec) and spec.accepts("") else ABSENT

    def controls(self) -> ComposeResult:
        yield self.control
        if options := self.spec.suggestions:
            named = [(one_line(name), visible(str(value))) for value, name in options]
            yield Select(named, prompt="Or choose…", compact=True)

    def on_select_changed(self, event: Select.Changed) -> None:
        """A suggestion fills the field in, or adds a line to a list."""
        if not isinstance(event.value, str):
            return
        if isinstance(self.control, Input):
            self.control.value = event.value
        else:
            earlier = self.entered().splitlines() if self.spec.kind == "lines" else []
            self.control.text = "\n".join(dict.fromkeys([*earlier, event.value]))

    def _restored(self, text: str) -> str:
        """Turn the symbols back into the initial value's control characters and line endings."""
        original = self._original
        symbols = {visible(control): control for control in CONTROL_CHARACTERS.findall(original)}
        if "\n" in original and isinstance(self.control, Input):
            symbols["␊"] = "\n"
        for symbol, control in symbols.items():
            text = text if symbol in original else text.replace(symbol, control)
        if "\r\n" in original and not re.search(r"(?<!\r)\n", original):
            return text.replace("\n", "\r\n")
        return text


def fits_on_lines(spec: FieldSpec, items: Any) -> bool:
    """Whether the list survives being written one item a line and read back."""
    return not spec.item.is_secret and all(
        item is not None and _has_text(spec.item, str(item)) and not re.search("[\r\n]", str(item))
        for item in (items if isinstance(items, list) else [])
    )


def _keeps_spaces(spec: FieldSpec) -> bool:
    """Whether outer spaces count. They do in free text, but not in an address, number or date."""
    is_text = spec.type == "string" and spec.schema.get("format") not in TRIMMED_FORMATS
    return spec.kind == "any" or (is_text and not spec.is_decimal)


def _has_text(spec: FieldSpec, text: str) -> bool:
    return bool(text if _keeps_spaces(spec) else text.strip())


def _text_of(spec: FieldSpec, value: Any) -> str:
    if spec.kind == "lines" and isinstance(value, list):
        return "\n".join(_text_of(spec.item, item) for item in value)
    if spec.kind == "any" and isinstance(value, str):
        plain = not value.lstrip().startswith(("{", "[")) and _json_or_text(spec, value) == value
        return value if plain else parsing.write_json(value)
    if spec.kind in ("any", "json"):
        return parsing.write_json(value)
    has_point = isinstance(value, float) or spec.is_decimal
    return parsing.write_number(value) if has_point else str(value)


def _json_or_text(spec: FieldSpec, text: str) -> Any:
    """Parse the text as JSON if the schema accepts the result, and no number is respelled."""
    value = parsing.read_json_or_text(text)
    respelt = isinstance(value, int | float) and dump_json(value) != text
    return text if respelt or not spec.accepts(value) else value


def _on_line(number: int, spec: FieldSpec, text: str) -> Any:
    try:
        return _scalar(spec, text)
    except ValueError as error:
        raise ValueError(f"Line {number}: {error}") from None


def _scalar(spec: FieldSpec, text: str) -> Any:
    if spec.is_decimal:
        return _decimal(spec, text)
    if _takes_a_name(spec) and not text.startswith("data:"):
        return _signature(text.strip())
    if spec.type != "string":
        return parsing.read_number(text, whole=spec.type == "integer")
    match format := spec.schema.get("format"):
        case "date":
            return parsing.read_date(text)
        case "time" | "iso-time":
            return parsing.read_time(text, zoned=format == "time")
        case "date-time" | "iso-date-time":
            return parsing.read_date_time(text, zoned=format == "date-time")
    return text if _keeps_spaces(spec) else text.strip()


def _takes_a_name(spec: FieldSpec) -> bool:
    """A terminal has no pad. It signs with a typed name, which it can draw only as an SVG."""
    schema = spec.schema
    is_url = schema.get("contentEncoding") != "base64" or schema.get("format") == "data-url"
    takes_svg = schema.get("contentMediaType", "image/*") in ("image/*", "image/svg+xml")
    return bool(schema.get("x-control") == "signature" and is_url and takes_svg)


def _signature(name: str) -> str:
    picture = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{40 + 30 * len(name)}" height="100">'
        f'<text x="20" y="65" font-size="48" font-family="cursive">{escape(name)}</text></svg>'
    )
    return f"data:image/svg+xml;base64,{b64encode(picture.encode()).decode()}"


def _decimal(spec: FieldSpec, text: str) -> Any:
    """Return a number if JSON would write it with the same digits, and otherwise a string."""
    as_number, as_text = spec.variants or (None, spec)
    # A schema with no pattern or format may mean "a number or any text", and not a decimal.
    takes_words = as_number and not {"pattern", "format"} & as_text.schema.keys()
    if takes_words and (quoted := re.fullmatch(r'\s*"(.*)"\s*', text)):
        return quoted[1]
    try:
        digits = parsing.read_digits(text)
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


def _hint(spec: FieldSpec) -> str:
    schema = spec.schema
    if _takes_a_name(spec):
        return "Type your name to sign"
    if schema.get("x-control") == "color" and spec.example is None:
        return "e.g. #336699"
    if spec.example is not None:
        return f"e.g. {visible(' '.join(_text_of(spec, spec.example).split()))}"
    if "minimum" in schema and "maximum" in schema:
        return f"{schema['minimum']} to {schema['maximum']}"
    numbers = {"integer": "A whole number", "number": "A number"}
    number = numbers.get("number" if spec.is_decimal else spec.type or "")
    return KIND_HINTS.get(spec.kind) or number or FORMAT_HINTS.get(schema.get("format", ""), "")
