"""Words the error for one failed JSON Schema keyword, to suit both an agent and a form's field."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from ..documents import Json, dump_json
from ..errors import Violation
from ..wording import mark, worded
from .dialect import json_type
from .findings import Path
from .formats import FORMAT_NAMES
from .wording import clip, comma_list, quote, undeclared

_TYPE_NAMES = {
    "string": "a string",
    "number": "a number",
    "integer": "a whole number",
    "boolean": "true or false",
    "array": "an array",
    "object": "an object",
    "null": "null",
}
# `{value}` is the keyword's value.
_SENTENCES = {
    "minimum": mark("must be at least {value}"),
    "maximum": mark("must be at most {value}"),
    "exclusiveMinimum": mark("must be more than {value}"),
    "exclusiveMaximum": mark("must be less than {value}"),
    "multipleOf": mark("must be a multiple of {value}"),
    "minLength": mark("must be at least {value} characters long"),
    "maxLength": mark("must be at most {value} characters long"),
    "minItems": mark("must have at least {value} items"),
    "maxItems": mark("must have at most {value} items"),
    "minProperties": mark("must have at least {value} keys"),
    "maxProperties": mark("must have at most {value} keys"),
    "formatMinimum": "must be {value} or later",
    "formatMaximum": "must be {value} or earlier",
    "formatExclusiveMinimum": "must be later than {value}",
    "formatExclusiveMaximum": "must be earlier than {value}",
    "uniqueItems": "must not hold the same item twice",
    "not": "must not match {value}",
}
# The keywords that are checked without descending into the value, in reporting order.
SIMPLE_KEYWORDS = ("const", "enum", "format", *_SENTENCES, "pattern", "contains")


def violation(
    path: Path, keyword: str, message: str, expected: str | None = None, received: str | None = None
) -> Violation:
    field = "".join(f"[{step}]" if isinstance(step, int) else f".{clip(step)}" for step in path)
    return Violation(
        field=clip(field.removeprefix("."), 200),
        message=clip(message, 1000),
        expected=expected and clip(expected, 200),
        received=received and clip(received),
        keyword=keyword,
    )


def missing(path: Path, when: str = "") -> Violation:
    return violation(path, "required", mark("is required") + when, "present", "undefined")


def extra(path: Path, value: Any, declared: Collection[str]) -> Violation:
    message = undeclared(str(path[-1]), declared)
    return violation(path, "additionalProperties", message, "<declared key>", json_type(value))


def wrong_type(path: Path, value: Any, types: Collection[str]) -> Violation:
    message = "must be " + " or ".join(_TYPE_NAMES[name] for name in types)
    return violation(path, "type", message, "|".join(types), json_type(value))


def wrong_choice(path: Path, value: Any, options: Sequence[Any]) -> Violation:
    texts = list(dict.fromkeys(map(dump_json, options)))
    wording = mark("must be one of {value}") if len(texts) > 1 else "must be {value}"
    message = wording.format(value=comma_list(texts))
    return violation(path, "enum", message, "|".join(texts), quote(value))


def broken_keyword(path: Path, value: Any, node: Json, keyword: str) -> Violation:
    rule = node[keyword]
    match keyword:
        case "enum":
            return wrong_choice(path, value, rule)
        case "const":
            return violation(path, keyword, f"must be {quote(rule)}", quote(rule), quote(value))
        case "pattern":
            return violation(
                path,
                keyword,
                worded("must match the pattern {value}", value=clip(rule)),
                rule,
                value,
            )
        case "format":
            message = f"must be {FORMAT_NAMES[rule]}"
        case "contains":
            count = f"at least {node.get('minContains', 1)}"
            count += f" and at most {node['maxContains']}" if "maxContains" in node else ""
            message = f"must hold {count} of the items that match {quote(rule)}"
        case "minLength" | "minItems" if rule == 1:
            message = mark("must not be empty")
        case "multipleOf" if rule == 1:
            message = mark("must be a whole number")
        case _:
            shown = clip(rule) if isinstance(rule, str) else quote(rule)
            message = _SENTENCES[keyword].format(value=shown)
            if rule == 1:
                message = re.sub(r"(character|item|key)s\b", r"\1", message)
    return violation(path, keyword, message)
