"""Pydantic base classes for tool arguments, results and frames.

`Input` also accepts the slips that language models often make, such as JSON inside a string.
"""

from typing import Annotated, Any, Self, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    WithJsonSchema,
    model_validator,
)
from pydantic.alias_generators import to_camel
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import core_schema

from .documents import Json, check_json, load_json
from .errors import Code, GguiError, Violation

MAX_FAULTS = 10

Item = TypeVar("Item")


class WireModel(BaseModel):
    """Snake case in Python and camel case on the wire. Optional fields default to None."""

    model_config = ConfigDict(
        alias_generator=to_camel, validate_by_name=True, use_attribute_docstrings=True
    )

    def wire(self) -> Json:
        return self.model_dump(by_alias=True, exclude_defaults=True)


class Result(WireModel):
    """What a tool returns."""

    warning: str | None = None


class Input(WireModel):
    """A message from outside. `null` for an optional field means that the field is absent."""

    model_config = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _drop_nulls(cls, value: Any, info: ValidationInfo) -> Any:
        value = _unquoted(value, info)
        if not isinstance(value, dict) or None not in value.values():
            return value
        required = {field.alias for field in cls.model_fields.values() if field.is_required()}
        return {key: item for key, item in value.items() if item is not None or key in required}

    @classmethod
    def parse(cls, value: Any, *, code: Code, heading: str, max_depth: int) -> Self:
        try:
            return cls.model_validate(value, context=max_depth)
        except ValidationError as error:
            faults = [
                Violation(
                    ".".join(map(str, fault["loc"]))[:200], _plain(fault["type"], fault["msg"])
                )
                for fault in error.errors()[:MAX_FAULTS]
            ]
        text = "; ".join(f"{fault.field or '<root>'}: {fault.message}" for fault in faults)
        raise GguiError(code, f"{heading}{text}", violations=faults)

    @classmethod
    def from_query(cls, parameters: Json) -> Self:
        """Parse the parameters of a URL."""
        return cls.parse(parameters, code=Code.INVALID_ARGUMENTS, heading="", max_depth=1)


class StrictInput(Input):
    model_config = ConfigDict(extra="forbid")


def _unquoted(value: Any, info: ValidationInfo) -> Any:
    """Models often send an object or an array as a string of JSON."""
    if not (isinstance(value, str) and value.lstrip().startswith(("{", "[")) and info.context):
        return value
    name = to_camel(info.field_name or "arguments")
    try:
        value = load_json(value)
    except GguiError as error:
        raise ValueError(f"must be a JSON object or array. {error.message}") from None
    check_json(value, name=name, max_depth=info.context)
    return value


def _listed(value: Any, info: ValidationInfo) -> Any:
    """Language models often send one item in place of a list of one."""
    value = _unquoted(value, info)
    return value if isinstance(value, list | tuple) else [value]


def _lowered(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _plain(kind: str, message: str) -> str:
    match kind:
        case "missing":
            return "is required"
        case "extra_forbidden":
            return "is not a known key; remove it"
        case "dict_type" | "model_type":
            return "must be a JSON object"
    return message.removeprefix("Value error, ").replace("Input should", "must")


Unquoted = BeforeValidator(_unquoted)
Object = Annotated[Json, Unquoted]
Many = Annotated[list[Item], BeforeValidator(_listed)]
Keyword = Annotated[Item, BeforeValidator(_lowered)]
Text = Annotated[str, Field(min_length=1)]
# Short enough for an index entry. Its bounds are not advertised, as models read them in every turn.
Name = Annotated[str, Field(min_length=1, max_length=255), WithJsonSchema({"type": "string"})]


class _PlainSchema(GenerateJsonSchema):
    """Optional fields as plain types, which every model vendor's tool format accepts."""

    def nullable_schema(self, schema: core_schema.NullableSchema) -> Json:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> Json:
        return self.generate_inner(schema["schema"])

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def plain_schema(model: type[WireModel]) -> Json:
    """A model's JSON Schema, with no titles and no references."""
    schema = model.model_json_schema(schema_generator=_PlainSchema)
    definitions = schema.pop("$defs", {})
    for part in (schema, *definitions.values()):
        del part["title"]

    def inlined(node: Any) -> Any:
        if isinstance(node, list):
            return [inlined(item) for item in node]
        if not isinstance(node, dict):
            return node
        target = definitions[node["$ref"].rpartition("/")[2]] if "$ref" in node else {}
        return {key: inlined(value) for key, value in (target | node).items() if key != "$ref"}

    return dict(inlined(schema))
