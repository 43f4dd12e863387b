"""Builds a card's contract from Python types, and parses what the card sends into those types."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode
from pydantic_core import ErrorDetails

from ggui_sessions.protocol.contracts.repairs import repair_in_place
from ggui_sessions.protocol.documents import Json, dump_json
from ggui_sessions.protocol.errors import Code, Violation

from .errors import ContractError
from .files import files_through
from .transport import Transport
from .views import by_path, enum_names, hints_of_fields


class Contract:
    """What flows between an agent and a card. `document` is its form on the wire.

    Each field of `props` is a prop, and each field of `context` a slot. An action or a stream is
    the type of its data, or its entry as the wire has it, in which `schema` may be a type. An
    action that carries no data is `None`. `view` holds what the `View` annotations say.
    """

    def __init__(
        self,
        *,
        props: type[BaseModel] | None = None,
        actions: Mapping[str, Any] | None = None,
        context: type[BaseModel] | None = None,
        streams: Mapping[str, Any] | None = None,
    ) -> None:
        self._context = TypeAdapter(context) if context else None
        self._actions: dict[str, TypeAdapter[Any]] = {}
        self.document: Json = {}
        if props:
            self.document["propsSpec"] = {"properties": _fields(props, "serialization")}
        for name, declared in (actions or {}).items():
            entry, adapter = _entry(declared, "validation")
            self.document.setdefault("actionSpec", {})[name] = entry
            if adapter:
                self._actions[name] = adapter
        if context:
            self.document["contextSpec"] = {
                name: {key: value for key, value in slot.items() if key != "required"}
                for name, slot in _fields(context, "validation").items()
            }
        for name, declared in (streams or {}).items():
            entry, _ = _entry(declared, "serialization")
            item = _type_of(declared)
            if isinstance(item, type) and entry["schema"].get("title") == item.__name__:
                del entry["schema"]["title"]  # The card would show it as the channel's heading.
            # With the protocol's default, someone who opens the card late would see no items.
            entry.setdefault("replay", "latest" if entry.get("mode") == "replace" else "all")
            self.document.setdefault("streamSpec", {})[name] = entry
        repair_in_place(self.document)  # This also gives each action a default label.
        self.view = _view(props, actions or {}, context, streams or {})

    def _read_data(self, action: str, data: Any, transport: Transport | None) -> Any:
        return read_as(self._actions.get(action), data, transport)

    def _read_context(self, context: Json) -> Any:
        return read_as(self._context, context)


def _type_of(declared: Any) -> Any:
    return declared.get("schema") if isinstance(declared, Mapping) else declared


def _view(props: Any, actions: Mapping[str, Any], context: Any, streams: Mapping[str, Any]) -> Json:
    fields = {name: by_path(hints_of_fields(_type_of(one))) for name, one in actions.items()}
    types = [props, context, *map(_type_of, [*actions.values(), *streams.values()])]
    view = {
        "props": hints_of_fields(props),
        "actions": {name: {"fields": hints} for name, hints in fields.items() if hints},
        "context": hints_of_fields(context),
        "enums": {name: labels for one in types for name, labels in enum_names(one).items()},
    }
    return {section: hints for section, hints in view.items() if hints}


def dump_props(props: BaseModel | Mapping[str, Any]) -> Json:
    """Serialize props. An optional one that is None is left out, so the card does not show it."""
    if not isinstance(props, BaseModel):
        return dict(props)
    fields = type(props).model_fields
    absent = {
        name for name in fields if getattr(props, name) is None and not fields[name].is_required()
    }
    return props.model_dump(mode="json", by_alias=True, exclude=absent)


class _SchemaGenerator(GenerateJsonSchema):
    """Omits Pydantic's field titles, since the card makes better labels from the keys."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def sort(self, value: Any, parent_key: str | None = None) -> Any:
        return value

    def field_is_required(self, field: Any, total: bool) -> bool:
        # In a merge `None` deletes, so a prop that may be None must be allowed to be absent.
        erasable = self.mode == "serialization" and field["schema"]["type"] in ("nullable", "any")
        return not erasable and super().field_is_required(field, total)

    def datetime_schema(self, schema: Any) -> Json:
        # The card always adds the person's UTC offset to what they enter.
        return _time_schema("date-time", schema, zoned=self.mode == "validation")

    def time_schema(self, schema: Any) -> Json:
        return _time_schema("time", schema, zoned=False)


def _time_schema(format: str, schema: Json, *, zoned: bool) -> Json:
    """Use the `iso-` formats where the UTC offset may be missing, as the standard ones need it."""
    zone = schema.get("tz_constraint")
    if zone == "naive":
        return {"type": "string", "format": f"iso-{format}", "pattern": r"(^|T)[\d:.]+$"}
    return {"type": "string", "format": format if zone or zoned else f"iso-{format}"}


def _entry(declared: Any, mode: JsonSchemaMode) -> tuple[Json, TypeAdapter[Any] | None]:
    entry = dict(declared) if isinstance(declared, Mapping) else {"schema": declared}
    entry["schema"], adapter = schema_of(entry.get("schema"), mode)
    if entry["schema"] is None:
        del entry["schema"]
    return deepcopy(entry), adapter


def schema_of(declared: Any, mode: JsonSchemaMode) -> tuple[Any, TypeAdapter[Any] | None]:
    """Return a type's JSON Schema and its parser. A schema is returned as it is, with no parser."""
    if declared is None or isinstance(declared, Mapping):
        return declared, None
    adapter: TypeAdapter[Any] = TypeAdapter(declared)
    return adapter.json_schema(mode=mode, schema_generator=_SchemaGenerator), adapter


def _fields(model: type[BaseModel], mode: JsonSchemaMode) -> Json:
    """Return a contract entry for each field of the model, with the definitions that it uses."""
    schema = model.model_json_schema(mode=mode, schema_generator=_SchemaGenerator)
    definitions = schema.get("$defs", {})
    if "$ref" in schema:  # The model refers to itself.
        schema = definitions[schema["$ref"].rpartition("/")[2]]
    whole = {key: schema[key] for key in ("type", "properties", "required") if key in schema}
    draft = {"propsSpec": whole | {"$defs": definitions}}
    repair_in_place(draft)
    entries: Json = draft["propsSpec"]["properties"]
    return entries


def read_as(
    adapter: TypeAdapter[Any] | None, value: Any, transport: Transport | None = None
) -> Any:
    """Each `File` in the value can be saved through `transport`."""
    if adapter is None:
        return value
    try:
        # Strict models need JSON mode.
        with files_through(transport):
            return adapter.validate_json(dump_json(value))
    except ValidationError as error:
        violations = [
            Violation(".".join(map(str, fault["loc"])), plain_message(fault))
            for fault in error.errors()
        ]
        message = "\n".join([f"The card sent what {error.title} refuses:", *map(str, violations)])
        raise ContractError(Code.CONTRACT_VIOLATION, message, violations=violations) from error


def plain_message(fault: ErrorDetails) -> str:
    return fault["msg"].removeprefix("Value error, ").removeprefix("Assertion failed, ")
