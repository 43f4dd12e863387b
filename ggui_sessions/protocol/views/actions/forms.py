"""Builds the JSON Schema from which an action's form is drawn.

It is the contract's schema with an `x-control` keyword added where a field's name suggests a
control, such as a textarea or stars. Clients never guess from names themselves.
"""

import re
from collections.abc import Callable
from typing import Any

from ...contracts.dialect import with_children
from ...documents import Json
from ...files import accepted_patterns, accepted_type
from ..nodes import Node
from ..props.scalars import is_date
from ..props.units import label_with_unit
from ..schemas import Schema
from ..spelling import Spellings, label_of
from ..words import key_of, mentions, plain_words, singular
from .counts_and_clocks import holds_marks, holds_shares, is_count, takes_clock, takes_date

CONTROL = "x-control"
# The browser translates a title that has this beside it, and leaves the agent's as they are.
OUR_TITLE = {"x-our-title": True}
# A slider that was only guessed is a box while it has no value. One that was asked for is not.
ASKED_SLIDER = {CONTROL: "slider", "x-asked": True}
CONTROLS = (
    "textarea",
    "password",
    "stars",
    "scale",
    "slider",
    "number",
    "color",
    "signature",
    "drawing",
)
_MULTILINE_NAMES = (
    "(body|comment|content|description|detail|draft|explanation|feedback|instruction|message|note"
    "|reason|reply|summary|bio|markdown|prompt|diff|patch|script|sql|justification)s?"
)
COUNTED = "count|quantity|qty|number|retries|days|hours|minutes|seconds|max|min"
_STARS = "stars|star.(rating|review|score)s?"
_SLIDERS = "sliders?"
_DATA_URL = "data.?(url|uri)|data:image"
_PICTURE = f"{_DATA_URL}|base.?64|png|svg|jpe?g|image|drawn"
_HEX_PATTERN = re.compile(r"\^#\(?(\?:)?\[(0-9|\\d|a-f|A-F)+\].*\{[36]")


def form_of(
    entry: Json, name: str, enums: Json, intent: str = "", spellings: Spellings | None = None
) -> Json | None:
    """An action with no `schema` gets one from its `example`, whose values become placeholders."""
    schema, example = entry.get("schema"), entry.get("example")
    if schema is None and example in (None, {}):
        return None
    about = " ".join([intent, entry.get("label", ""), entry.get("description", "")[:500]])
    return with_controls(_with_examples(schema or {}, example), name, enums, about, spellings)


def with_controls(
    schema: Json,
    name: str = "",
    enums: Json | None = None,
    about: str = "",
    spellings: Spellings | None = None,
    *,
    is_slot: bool = False,
) -> Json:
    """`about` is what the agent said of the whole form."""
    about = f"{about} {str(schema.get('description', ''))[:500]}"
    has_stars, has_sliders = mentions(_STARS, about), mentions(_SLIDERS, about)

    def visit(node: Any, key: str | None) -> Any:
        if not isinstance(node, dict):
            return node
        inside = with_children(
            node, lambda step, part: visit(part, str(step[1]) if step[0] == "properties" else None)
        )
        if node.get("format") == "file" or "accept" in node:
            inside |= _file_limits(node)
        if "enum" in node and (names := (enums or {}).get(str(node.get("title")))):
            inside["enumNames"] = [names.get(key_of(v), key_of(v)) for v in node["enum"]]
        if key is None:
            return inside
        field = Node(key, Schema(node, schema))
        title = _title(field, spellings) if node is not schema or field.type == "number" else {}
        chosen = _choices_for(field, has_stars, has_sliders)
        is_plain = field.type == "number" and not field.schema.options
        is_plain = is_plain and chosen.get(CONTROL, "number") == "number"
        if is_plain and is_count(field, is_slot=is_slot):
            chosen = {CONTROL: "counter"}
        return chosen | inside | title

    annotated: Json = visit(schema, name)
    return annotated


def _title(field: Node, spellings: Spellings | None) -> Json:
    """A title with the field's unit or its abbreviations, where a client's own would lack them."""
    if field.title or field.schema.get("title", "") != field.schema.written.get("title", ""):
        return {}
    if field.type == "number" and (with_unit := label_with_unit(field, spellings)):
        return {"title": with_unit}
    label = label_of(field.key, spellings)
    is_name = field.key.isidentifier()
    return {"title": label} if is_name and label != plain_words(field.key) else {}


def _file_limits(field: Json) -> Json:
    """`accept` is written as HTML has it, however the contract gave the types."""
    is_limited = field.keys() & {"accept", "contentMediaType"}
    return {"accept": ",".join(accepted_patterns(field))} if is_limited else {}


def _choices_for(node: Node, has_stars: bool, has_sliders: bool) -> Json:
    schema = node.schema
    if schema.get("format") == "file":
        return {CONTROL: "signature"} if _is_signed_here(node) else {}
    if node.type == "object" and holds_shares(node):
        return {"x-total": 100}
    if node.type == "object" and holds_marks(node):
        return {"x-total": True}
    if node.type == "string" and node.ends_on("password|passphrase"):
        return {CONTROL: "password"}
    if node.type == "string" and not schema.options and (chosen := _picker_for(node)):
        return chosen
    if node.type == "string" and not schema.options and not schema.get("format"):
        if takes_clock(node):
            return {CONTROL: "clock"}
        if takes_date(node):
            return {"format": "date"}
    if node.type == "string" and not any(map(schema.get, ("format", "pattern", "enum"))):
        is_named = node.ends_on(_MULTILINE_NAMES) or node.named("(old|new) (text|str|string)")
        is_long = (
            schema.get("maxLength", 121) > 120 if is_named else schema.get("maxLength", 0) > 300
        )
        return {CONTROL: "textarea"} if is_long else {}
    if node.type != "number" or schema.options:
        return {}
    chosen = {}
    is_rating = node.ends_on("rating|stars") or (node.title or "").lower().endswith("rating")
    is_rating = is_rating or mentions(_STARS, f"{node.title} {node.description}")
    # In a form of stars, `nights` or `guestCount` is still a number.
    is_counted = node.has_word(COUNTED) or singular(node.last_word) != node.last_word
    is_rating = is_rating or (has_stars and not is_counted)
    said = f"{node.title} {node.description} {schema.get(CONTROL, '')}"
    if (has_sliders or mentions(_SLIDERS, said)) and _has_range(schema):
        chosen |= ASKED_SLIDER
    elif is_rating and schema.get("minimum") == 1 and schema.get("maximum") in (3, 4, 5):
        chosen[CONTROL] = "stars"
    elif node.has_word(COUNTED) and schema.get("maximum") is not None:
        chosen[CONTROL] = "number"
    elif _slides(schema):
        chosen[CONTROL] = "slider"
    return chosen


def _is_signed_here(node: Node) -> bool:
    """A file that is a signature, and not a signed document or a key's signature."""
    said = f"{node.name}, {node.title or ''}"
    is_other = mentions("document|form|page|sheet", said)
    is_other = is_other or mentions("pdf|gpg|pgp|detached", f"{said}, {node.description}")
    takes_png = bool(accepted_type(node.schema.keywords, "signature.png", ["image/png"]))
    is_signature = mentions("signature|initials|sig", said) and node.type != "array"
    return is_signature and takes_png and not is_other


def _picker_for(node: Node) -> Json:
    """A pad, a file or a colour. A name alone is not enough: a `signature` may be a typed name."""
    schema = node.schema
    keywords = ("format", "pattern", "contentEncoding", "contentMediaType", "examples")
    said = " ".join([node.name, node.description, *(str(schema.get(k, ""))[:99] for k in keywords)])
    is_hex = mentions("hex|rrggbb", said) or re.search(r"#[\dA-Fa-f]{6}\b", said)
    if (
        schema.get("format") in ("color", "hex-color")
        or _HEX_PATTERN.match(str(schema.get("pattern", "")))
        or (node.has_word("colou?r") and is_hex)
    ):
        return {CONTROL: "color"}
    is_data_url = mentions(_DATA_URL, said) or "^data:" in said
    is_base64 = mentions("base.?64", said) and not is_data_url
    encoding = {"contentEncoding": "base64"} if is_base64 else {"format": "data-url"}
    is_signed = node.has_word("signature|initials|sig")
    is_drawn = is_signed or node.has_word("drawing|sketch|doodle|scribble")
    is_drawn = is_drawn and not mentions("upload(ed)?|attach(ed)?|file|pdf|scan(ned)?|photo", said)
    is_address = schema.get("format") in ("uri", "url") or node.ends_on("url|uri|link|path|id")
    if is_drawn and (is_data_url or (mentions(_PICTURE, said) and not is_address)):
        # A key's signature is base64 too.
        if is_base64 and not mentions(_PICTURE.replace("|base.?64", ""), said):
            return {}
        kind = next((one for one in ("png", "svg", "jpe?g") if mentions(one, said)), "")
        media = {"png": "image/png", "svg": "image/svg+xml", "jpe?g": "image/jpeg"}.get(kind)
        # An SVG that is said to be neither of the two encodings may be wanted as bare markup.
        if kind == "svg" and not (is_data_url or is_base64):
            return {}
        control = {CONTROL: "signature" if is_signed else "drawing"}
        return control | encoding | ({"contentMediaType": media} if media else {})
    is_file = node.has_word("file|attachment|document|photo|image|scan|pdf|receipt|upload")
    takes = f"{_DATA_URL}|base.?64" if is_file and not is_address else _DATA_URL
    # A field that takes "a link or a data URL" must still take a link.
    is_only_file = not mentions("or", node.description) or not mentions(
        "links?|https?|an? url", said
    )
    return encoding if is_only_file and mentions(takes, f"{node.name} {node.description}") else {}


def _has_range(schema: Schema) -> bool:
    return None not in (schema.get("minimum"), schema.get("maximum"))


def _slides(schema: Schema) -> bool:
    """Whether it has a range with more steps than a scale shows, and few enough to hit each one."""
    low, high, step = map(schema.get, ("minimum", "maximum", "multipleOf"))
    if step is None and schema.is_integer and (low, high) == (0, 100):
        return True
    if not all(type(one) in (int, float) and abs(one) < 1e9 for one in (low, high, step)):
        return False
    return bool(step >= 0.01 and 10 < (high - low) / step <= 200 and (low / step).is_integer())


def _with_examples(schema: Any, example: Any) -> Any:
    if (
        not isinstance(schema, dict)
        or example is None
        or schema.keys() & {"$ref", "anyOf", "oneOf"}
    ):
        return schema
    declared = schema.get("properties")
    if isinstance(example, dict) and declared:
        with_examples = {
            key: _with_examples(part, example.get(key)) for key, part in declared.items()
        }
        return schema | {"properties": with_examples}
    is_open_object = isinstance(example, dict) and schema.get("additionalProperties") is True
    if is_open_object or not schema.keys() & {"type", "enum", "const", "allOf", "properties"}:
        return _schema_like(example) | schema
    is_shown = isinstance(example, str | int | float) and not isinstance(example, bool)
    return {"examples": [example]} | schema if is_shown and "enum" not in schema else schema


def _schema_like(example: Any) -> Json:
    match example:
        case dict():
            parts = {key: _schema_like(value) for key, value in example.items()}
            return (
                {"type": "object", "properties": parts}
                if parts
                else {"type": "object", "additionalProperties": {"type": "string"}}
            )
        case list():
            item = _schema_like(example[0] if example else "")
            if "examples" in item:
                item["examples"] = [one for one in example[:5] if type(one) is type(example[0])]
            return {"type": "array", "items": item}
        case bool():
            return {"type": "boolean"}
        case int() | float():
            return {"type": "number", "examples": [example]}
        case str() if moment := format_of_moment(example):
            return {"type": "string", "format": moment}
        case str() if example:
            lines = {CONTROL: "textarea"} if "\n" in example else {}
            return {"type": "string", "examples": [example], **lines}
    return {"type": "string"}


def format_of_moment(text: str) -> str | None:
    """The `format` of a field that takes dates or times written as this one is."""
    if len(text) < 10 or not is_date(text):
        return None
    if len(text) == 10:
        return "date"
    return "date-time" if text.endswith("Z") or text[-6] in "+-" else "iso-date-time"


def with_field(form: Json, path: str, keywords: Json) -> Json:
    return replacing_field(form, path, lambda field: field | keywords)


def without_fields(form: Json, paths: list[str]) -> Json:
    for path in paths:
        form = replacing_field(form, path, lambda _: None)
    return form


def replacing_field(form: Json, path: str, change: Callable[[Json], Json | None]) -> Json:
    """A copy in which the field at a dotted path is changed, or left out if `change` gives None."""

    def inside(schema: Schema, rest: str) -> Json:
        parts = dict(schema.keywords["properties"])
        key, _, deeper = (rest, "", "") if rest in parts else rest.partition(".")
        if key in parts:
            changed = inside(schema.fields[key], deeper) if deeper else change(parts[key])
            parts = {k: changed if k == key else part for k, part in parts.items()}
        return flattened(schema) | {"properties": {k: v for k, v in parts.items() if v is not None}}

    return inside(Schema(form), path) if path else change(form) or form


def flattened(schema: Schema) -> Json:
    """The schema written in place, with no reference at its top, so that it can be changed."""
    indirect = ("$ref", "allOf", *(() if schema.branches else ("anyOf", "oneOf")))
    return {word: value for word, value in schema.keywords.items() if word not in indirect}
