"""For a value that fits no branch of an `anyOf` or `oneOf`, finds the branch that was intended.

The error can then describe that one branch.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ..documents import Json, same_json
from ..errors import Violation
from . import error_messages
from .dialect import json_type, merged
from .findings import Path


class _Alternative(NamedTuple):
    """One kind of value that a branch allows. A branch that is itself a union has several."""

    branch: Any
    keywords: Json


def meant_branch(root: Json, branches: list[Any], value: Any, path: Path) -> Any | Violation:
    """The branch to explain, or a violation if the value's type or tag rules out all of them."""
    forms = [
        _Alternative(branch, keywords)
        for branch in branches
        for keywords in _alternatives(root, branch)
    ]
    if not forms:
        return branches[0]
    choices = [_choices(form.keywords) for form in forms]
    options = [option for choice in choices for option in choice]
    if all(choices) and not _is_among(value, options):
        return error_messages.wrong_choice(path, value, options)
    fitting = [form for form in forms if _takes_type(form.keywords, value)]
    if not fitting:
        types = dict.fromkeys(name for form in forms for name in _types(form.keywords))
        return error_messages.wrong_type(path, value, types)
    if not isinstance(value, dict):
        return fitting[0].branch
    for tag, by_form in _tags(root, fitting):
        if tag not in value:
            if all(tag in form.keywords["required"] for form in fitting):
                return error_messages.missing((*path, tag))
            continue
        pairs = zip(fitting, by_form, strict=True)
        if tagged := [form for form, allowed in pairs if _is_among(value[tag], allowed)]:
            return _closest(tagged, value)
        options = [option for allowed in by_form for option in allowed]
        return error_messages.wrong_choice((*path, tag), value[tag], options)
    return _closest(fitting, value)


def _alternatives(root: Json, branch: Any) -> Iterator[Json]:
    keywords = merged(root, branch)
    inner = keywords.get("anyOf") or keywords.get("oneOf")
    if inner and not keywords["properties"] and "type" not in keywords:
        for nested in inner:
            yield from _alternatives(root, nested)
    # Zod writes "never" as `not: {}`.
    elif branch is not False and keywords.get("not") not in ({}, True):
        yield keywords


def _tags(root: Json, forms: list[_Alternative]) -> Iterator[tuple[str, list[list[Any]]]]:
    """Each key whose fixed values tell the forms apart, with the values of each form."""
    for name in forms[0].keywords["properties"]:
        by_form = [_choices(merged(root, form.keywords["properties"].get(name))) for form in forms]
        if all(by_form) and any(choices != by_form[0] for choices in by_form):
            yield name, by_form


def _closest(forms: list[_Alternative], value: Json) -> Any:
    def likeness(form: _Alternative) -> tuple[int, int]:
        known = sum(name in value for name in form.keywords["properties"])
        return known, -sum(name not in value for name in form.keywords["required"])

    return max(forms, key=likeness).branch


def _choices(keywords: Json) -> list[Any]:
    if "const" in keywords:
        return [keywords["const"]]
    return list(keywords.get("enum", [None] if keywords.get("type") == ["null"] else []))


def _is_among(value: Any, options: list[Any]) -> bool:
    return any(same_json(value, option) for option in options)


def _types(keywords: Json) -> list[str]:
    return keywords.get("type") or [json_type(option) for option in _choices(keywords)]


def _takes_type(keywords: Json, value: Any) -> bool:
    types, kind = _types(keywords), json_type(value)
    return not types or kind in types or (kind == "number" and "integer" in types and not value % 1)
