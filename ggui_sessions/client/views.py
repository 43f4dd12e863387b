"""A card's `view`, written as annotations on the fields of its models."""

from collections.abc import Iterator
from enum import Enum
from typing import Any, get_args

from pydantic import BaseModel

from ggui_sessions.protocol.documents import Json, dump_json


class View:
    """How a field is shown, as in `tasks: Annotated[list[Task], View("board", column="stage")]`.

    The options are those of the `view` argument. Write `from_` and `in_` for `from` and `in`.
    """

    def __init__(self, as_: str | None = None, /, **options: Any) -> None:
        named = {"as": as_} if as_ else {}
        self.hint: Json = named | {key.rstrip("_"): value for key, value in options.items()}


def hints_of_fields(annotation: Any, *, inside: tuple[type, ...] = ()) -> Json:
    """The `View` of each field of the models in a type, with those of the fields inside it."""
    hints = {}
    for model in _parts(annotation):
        if not _is_model(model) or model in inside:
            continue
        for name, field in model.model_fields.items():
            notes = [*field.metadata, *_parts(field.annotation)]
            hint: Json = next((note.hint for note in notes if isinstance(note, View)), {})
            fields = hints_of_fields(field.annotation, inside=(*inside, model))
            if fields and not isinstance(hint.get("fields"), list):
                hint = hint | {"fields": fields | hint.get("fields", {})}
            if hint:
                hints[field.alias or name] = hint
    return hints


def by_path(hints: Json, prefix: str = "") -> Json:
    """Key nested fields by their dotted paths, as an action's view expects."""
    flat: Json = {}
    for key, hint in hints.items():
        own = {option: value for option, value in hint.items() if option != "fields"}
        flat |= {prefix + key: own} if own else {}
        flat |= by_path(hint.get("fields", {}), f"{prefix}{key}.")
    return flat


def enum_names(annotation: Any, *, inside: tuple[type, ...] = ()) -> Json:
    """Return labels for numeric enums. They go in the view, so the contract's hash ignores them."""
    names: Json = {}
    for part in _parts(annotation):
        if _is_model(part) and part not in inside:
            for field in part.model_fields.values():
                names |= enum_names(field.annotation, inside=(*inside, part))
        elif isinstance(part, type) and issubclass(part, Enum):
            numbered = [one for one in part if isinstance(one.value, int | float)]
            labels = {
                dump_json(one.value): one.name.replace("_", " ").capitalize() for one in numbered
            }
            names |= {part.__name__: labels} if labels else {}
    return names


def _parts(annotation: Any) -> Iterator[Any]:
    """Yield the type, and everything inside `list[…]`, `… | None` and `Annotated[…]`."""
    yield annotation
    for argument in get_args(annotation):
        yield from _parts(argument)


def _is_model(part: Any) -> bool:
    return isinstance(part, type) and not get_args(part) and issubclass(part, BaseModel)
