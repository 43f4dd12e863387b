"""Warns of arguments in a tool call that the tool does not have, and suggests the right names."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any, get_args

from .arguments import MAX_ROWS, RenderArguments
from .contracts.wording import clip, nearest
from .documents import load_json
from .errors import GguiError
from .gate_arguments import OpenGateArguments
from .host_sessions import HOST_SESSION_KEY
from .wire_models import Input

MOST_NAMED = 10
_JOIN_A_CHAT = (RenderArguments, OpenGateArguments)
_HOW_TO_NAME_A_CHAT = (
    f'A card joins a host session by the call\'s `_meta["{HOST_SESSION_KEY}"]`, or by the headers '
    "Ggui-Host-Name and Ggui-Host-Session-Id. If you can set neither, share the card's own link."
)


def about_unknown_arguments(model: type[Input], sent: Any) -> str:
    """A sentence for each unknown argument, at any depth. Free-form values are not searched."""
    return " ".join(islice(_unknown(model, sent, ""), MOST_NAMED))


def nearest_argument(key: str, names: list[str]) -> str | None:
    """A slip in spelling comes first, then a shortened name, such as `ttl` for `ttlSeconds`."""
    sent = key.lower()
    related = [name for name in names if sent in name.lower() or name.lower() in sent]
    return nearest(key, names) or nearest(key, related or names, cutoff=0)


def _unknown(model: type[Input], sent: Any, path: str) -> Iterator[str]:
    if isinstance(sent, str):  # The models accept an object or a list as a string of JSON.
        try:
            sent = load_json(sent)
        except GguiError:
            return
    if isinstance(sent, list):
        for index, item in enumerate(sent[:MAX_ROWS]):
            yield from _unknown(model, item, f"{path.removesuffix('.')}[{index}].")
    elif isinstance(sent, dict):
        known = _nested_models(model)
        for key, value in sent.items():
            if nested := known.get(key):
                yield from _unknown(nested, value, f"{path}{key}.")
            elif key not in known and key != "_meta" and value is not None:
                yield _sentence(model, path, key)


def _sentence(model: type[Input], path: str, key: str) -> str:
    names = [field.alias or name for name, field in model.model_fields.items()]
    ignored = f"`{path}{clip(key)}` is not an argument, and was ignored."
    if model in _JOIN_A_CHAT and key.lower().replace("_", "").startswith(("hostsess", "hostname")):
        return f"{ignored} {_HOW_TO_NAME_A_CHAT}"
    if meant := nearest(key, names):
        return f"{ignored} Did you mean `{path}{meant}`?"
    if far := nearest_argument(key, names):
        return f"{ignored} The nearest is `{path}{far}`, of: {', '.join(names)}."
    return ignored


@cache
def _nested_models(model: type[Input]) -> dict[str, type[Input] | None]:
    """Each spelling of each argument, with the model that its value has, if any."""
    return {
        spelling: _model_in(field.annotation)
        for name, field in model.model_fields.items()
        for spelling in (name, field.alias or name)
    }


def _model_in(annotation: Any) -> type[Input] | None:
    if isinstance(annotation, type) and issubclass(annotation, Input):
        # A strict model refuses unknown keys by itself.
        return None if annotation.model_config.get("extra") == "forbid" else annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)
