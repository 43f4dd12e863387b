"""Fills in a gate's form with the rejected answer, when the client has to ask a question again."""

from collections.abc import Iterator
from typing import Any

from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.views.actions.forms import CONTROL, with_controls

_NAMED = ("properties", "$defs")


def prefilled(schema: Json, answer: Any) -> Json:
    """Return the schema with the answer as its default, without secrets: anyone can read it."""
    form = with_controls(schema)
    definitions = form.get("$defs", {})
    if _holds_secret(form, definitions):
        return schema
    # Drop a secret's name wherever it occurs, so that no branch of a union can leak it.
    secret_names = {
        name
        for part in _parts(form, into_fields=True)
        for name, field in part.get("properties", {}).items()
        if _holds_secret(field, definitions)
    }
    return schema | {"default": _without(answer, secret_names)}


def _holds_secret(schema: Any, definitions: Json) -> bool:
    """Whether it is a secret, or a list, map or union of them. An object's fields do not count."""
    for part in _parts(schema, into_fields=False):
        if part.get("writeOnly") is True or "password" in (part.get("format"), part.get(CONTROL)):
            return True
        name = str(part.get("$ref")).rpartition("/")[2]
        others = {key: value for key, value in definitions.items() if key != name}
        if name in definitions and _holds_secret(definitions[name], others):
            return True
    return False


def _parts(schema: Any, *, into_fields: bool) -> Iterator[Json]:
    if isinstance(schema, list):
        for branch in schema:
            yield from _parts(branch, into_fields=into_fields)
    elif isinstance(schema, dict):
        yield schema
        for keyword, inner in schema.items():
            if keyword == "patternProperties" or (keyword in _NAMED and into_fields):
                yield from _parts(list(inner.values()), into_fields=into_fields)
            elif keyword not in (*_NAMED, "default", "examples", "const", "enum"):
                yield from _parts(inner, into_fields=into_fields)


def _without(value: Any, names: set[str]) -> Any:
    if isinstance(value, dict):
        return {key: _without(part, names) for key, part in value.items() if key not in names}
    return [_without(item, names) for item in value] if isinstance(value, list) else value
