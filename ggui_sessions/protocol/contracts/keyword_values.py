"""Checks that each JSON Schema keyword has a value of the right type, as a number for `minimum`."""

from collections.abc import Callable, Iterator
from typing import Any

from ..documents import Json
from .dialect import FORMAT_LIMITS, HOLDS_MAP, NUMBER_LIMITS, TYPES, UNIONS, json_type
from .wording import comma_list, quote

_Rule = tuple[Callable[[Any], bool], str]


def _is(kind: str) -> Callable[[Any], bool]:
    return lambda value: json_type(value) == kind


def _is_count(value: Any) -> bool:
    return json_type(value) == "number" and 0 <= value < 2**53 and not value % 1


def _is_texts(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(text, str) for text in value)


def _is_names(value: Any) -> bool:
    return _is_texts(value) and len(set(value)) == len(value)


def _is_types(value: Any) -> bool:
    names = value if isinstance(value, list) else [value]
    return bool(names) and _is_names(names) and set(names) <= set(TYPES)


def _is_filled_list(value: Any) -> bool:
    return isinstance(value, list) and bool(value)


def _is_map_of(is_item: Callable[[Any], bool]) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, dict) and all(map(is_item, value.values()))


_SIZES = ("Length", "Items", "Properties", "Contains")
_RULES: dict[str, _Rule] = {
    **dict.fromkeys(HOLDS_MAP, (_is("object"), "an object that maps names to schemas")),
    **dict.fromkeys((*UNIONS, "allOf"), (_is_filled_list, "a list of one or more schemas")),
    **dict.fromkeys(NUMBER_LIMITS, (_is("number"), "a number")),
    **dict.fromkeys(
        (bound + size for bound in ("min", "max") for size in _SIZES),
        (_is_count, "a whole number from 0 to 2^53"),
    ),
    **dict.fromkeys(
        ("title", "description", "format", "pattern", "$ref", *FORMAT_LIMITS),
        (_is("string"), "a string"),
    ),
    **dict.fromkeys(
        ("nullable", "uniqueItems", "deprecated", "readOnly", "writeOnly"),
        (_is("boolean"), "true or false"),
    ),
    "type": (_is_types, f"one of {comma_list(TYPES)}, or a list of them without repeats"),
    "enum": (_is_filled_list, "a list of one or more values"),
    "enumNames": (_is_texts, "a list of strings, one for each value of enum"),
    "accept": (
        lambda value: isinstance(value, str) or _is_texts(value),
        'a string or a list of them, such as ".csv" or ["image/*", "application/pdf"]',
    ),
    "maxBytes": (_is_count, "a whole number of bytes"),
    "examples": (_is("array"), "a list of values"),
    "prefixItems": (_is("array"), "a list of schemas"),
    "multipleOf": (lambda value: json_type(value) == "number" and value > 0, "a number above 0"),
    "required": (_is_names, "a list of property names without repeats, on the enclosing object"),
    "dependentRequired": (_is_map_of(_is_names), "an object that maps names to lists of names"),
    "dependencies": (
        _is_map_of(lambda needs: isinstance(needs, dict | bool) or _is_names(needs)),
        "an object that maps names to schemas or to lists of names",
    ),
}


def value_problems(node: Json) -> Iterator[tuple[str, str]]:
    """Each keyword of the node that holds the wrong thing, with what to say about it."""
    for keyword, value in node.items():
        if keyword in _RULES and not _RULES[keyword][0](value):
            yield keyword, f"{keyword} is {quote(value)}. Make it {_RULES[keyword][1]}."
