"""Turns a Python call into the JSON arguments that a reviewer sees, and an edit back again."""

import inspect
import json
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import is_dataclass
from types import GenericAlias, SimpleNamespace
from typing import Any, get_type_hints

from pydantic import ConfigDict, PydanticUserError, TypeAdapter
from typing_extensions import TypedDict  # Before Python 3.12, Pydantic reads only this one.

from ggui_sessions.protocol.documents import Json, dump_json, same_json

from .contracts import read_as, schema_of

# By default, infinity is shown as null, and keys that a TypedDict does not declare are not shown.
_CONFIG = ConfigDict(ser_json_inf_nan="constants", extra="allow")


class ShownCall:
    """One call of a function, with its defaults filled in."""

    def __init__(
        self, function: Callable[..., Any], bound: inspect.BoundArguments, hidden: Collection[str]
    ) -> None:
        bound.apply_defaults()
        self._function, self._bound = function, bound
        self._adapters: dict[str, TypeAdapter[Any]] = {}
        self.arguments: Json = {}
        types = {}
        for name in [name for name in bound.arguments if name not in hidden]:
            try:
                types[name] = self._type_of(name)
                named: Any = GenericAlias(dict, (str, types[name]))  # Errors then name it.
                self._adapters[name] = TypeAdapter(named, config=_CONFIG)
                self.arguments[name] = self._dump(name)
            except (NameError, PydanticUserError, ValueError) as error:
                raise TypeError(
                    f"A reviewer cannot be shown `{name}` of {function.__name__} as JSON, so it "
                    f'did not run. If they need not see it, pass `hide=["{name}"]`.'
                ) from error
        self.schema = self._schema(types)

    def approved(self, arguments: Json) -> inspect.BoundArguments:
        """The call to make. A value that is still what was approved stays the caller's object."""
        for name, adapter in self._adapters.items():
            if name not in arguments:
                del self._bound.arguments[name]
            elif not same_json(arguments[name], self._dump(name)):
                self._bound.arguments[name] = read_as(adapter, {name: arguments[name]})[name]
        self._bound.apply_defaults()
        return self._bound

    def _has_default(self, name: str) -> bool:
        parameter = self._bound.signature.parameters[name]
        is_variadic = parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
        return is_variadic or parameter.default is not parameter.empty

    def _type_of(self, name: str) -> Any:
        parameter, value = self._bound.signature.parameters[name], self._bound.arguments[name]
        if parameter.annotation is parameter.empty:
            wider: dict[type, Any] = {type(None): Any, int: int | float}
            return wider.get(type(value), type(value))
        # Each is resolved alone, as a hidden parameter's type may exist only for type checkers.
        hint = get_type_hints(
            SimpleNamespace(__annotations__={name: parameter.annotation}),
            getattr(inspect.unwrap(self._function), "__globals__", {}),
            include_extras=True,
        )[name]
        if is_dataclass(hint) and hint in type(value).__mro__:
            return type(value)  # Pydantic would show only the fields of the declared dataclass.
        if parameter.kind is parameter.VAR_POSITIONAL:
            return GenericAlias(tuple, (hint, ...))
        return GenericAlias(dict, (str, hint)) if parameter.kind is parameter.VAR_KEYWORD else hint

    def _dump(self, name: str) -> Any:
        value = self._adapters[name].dump_python(
            {name: self._bound.arguments[name]},
            mode="json",
            by_alias=True,
            round_trip=True,
            polymorphic_serialization=True,  # The function gets a subclass's own fields too.
            warnings=False,
        )
        return json.loads(json.dumps(value), parse_constant=str)[name]  # JSON has no infinity.

    def _schema(self, types: Json) -> Json:
        try:
            fields = TypedDict("Arguments", types)  # type: ignore[misc]
            schema: Json = schema_of(fields, "validation")[0]
        except PydanticUserError:  # Some types have a JSON form, but no schema.
            schema = {"type": "object", "properties": {}}
        schema.pop("title", None)
        for name in types:
            if not self._survives_json(name):
                schema["properties"][name] = {"const": self.arguments[name]}
        required = [name for name in types if not self._has_default(name)]
        return schema | {"required": required, "additionalProperties": False}

    def _survives_json(self, name: str) -> bool:
        """If not, an edit could lose a part that was not shown, such as a secret."""
        adapter = self._adapters[name]
        with suppress(Exception):  # A validator may raise anything.
            read_back = adapter.validate_json(dump_json({name: self.arguments[name]}))
            return bool(read_back == adapter.validate_python({name: self._bound.arguments[name]}))
        return False
