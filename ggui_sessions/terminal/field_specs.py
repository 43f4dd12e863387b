"""Reads a JSON Schema to decide a form field's label, its options and its kind of control."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

from ggui_sessions.protocol.contracts.checker import Checker
from ggui_sessions.protocol.contracts.dialect import conjuncts, merged, types_of
from ggui_sessions.protocol.contracts.unions import meant_branch
from ggui_sessions.protocol.documents import Json, dump_json
from ggui_sessions.protocol.views.words import plain_words

from .conditions import active_schemas, checker_of, conditions_of
from .parsing import DECIMAL

Scalar = Literal["const", "choice", "boolean", "line", "prose", "any"]
Kind = Scalar | Literal["choices", "lines", "list", "places", "object", "union", "json", "file"]

MAX_NESTING = 6  # Anything nested deeper is edited as JSON.
LISTS: dict[Kind, Kind] = {
    "choice": "choices",
    **dict.fromkeys(("line", "prose"), "lines"),
    **dict.fromkeys(("object", "union"), "list"),
}
TYPE_NAMES = {"string": "Text", "boolean": "Yes or no", "integer": "Whole number", "array": "List"}
SUGGESTIONS_KEY = "x-suggested"  # It lists [value, label] pairs for a field that takes any value.


@dataclass(frozen=True)
class FieldSpec:
    root: Json
    node: Any
    key: str = ""
    depth: int = 0
    inside: tuple[str, ...] = ()  # The enclosing objects' `$ref`s reveal recursion.
    inherited: Any = None  # This is its part of the enclosing object's example.
    # These schemas override those of its fields, by dotted path. `False` leaves a field out.
    replaced: Json | None = None

    @classmethod
    def of(cls, entry: Json, key: str = "") -> "FieldSpec":
        """Return the spec for the `schema` of a contract's entry, such as an action."""
        schema = entry.get("schema", {})
        return cls(schema, schema, key)

    @cached_property
    def schema(self) -> Json:
        """The schema with its references resolved, and "X or null" turned into a nullable X."""
        view = merged(self.root, self.node)
        branches = [merged(self.root, one) for one in view.get("anyOf") or view.get("oneOf") or []]
        real = [branch for branch in branches if types_of(branch) != ["null"]]
        nullable = len(real) < len(branches) or "null" in types_of(view)
        if len(real) == 1 and not view["properties"]:
            own = {word: view[word] for word in view.keys() - {"anyOf", "oneOf"}}
            view = real[0] | own | {word: real[0][word] for word in ("properties", "required")}
        return view | {"nullable": nullable or None in view.get("enum", ())}

    @cached_property
    def parts(self) -> list[Json]:
        """The subschemas that `schema` was merged from, in order of precedence."""
        view = merged(self.root, self.node)
        branches = view.get("anyOf") or view.get("oneOf") or []
        real = [one for one in branches if types_of(merged(self.root, one)) != ["null"]]
        return conjuncts(self.root, {"allOf": [self.node, *real[: len(real) == 1]]})

    @cached_property
    def checker(self) -> Checker:
        return checker_of(self.root, self.node)

    def accepts(self, value: Any) -> bool:
        return self.checker.accepts(value)

    @property
    def example(self) -> Any:
        """A value to show as a hint, which is never sent."""
        examples = self.schema.get("examples")
        first = examples[0] if isinstance(examples, list) and examples else self.inherited
        return self.schema.get("example", first)

    @cached_property
    def is_decimal(self) -> bool:
        """Whether it is a decimal, which Pydantic describes as "a number or a string"."""
        if self.type == "string":
            return self.schema.get("format") == "decimal"
        if not self._is_number_or_text or self.variants[1].options:
            return False
        known = (self.schema.get("default"), self.example)
        words = [one for one in known if isinstance(one, str) and not DECIMAL.fullmatch(one or "0")]
        return not words and any(map(self.variants[1].accepts, ("0.0", "0.5")))

    @property
    def _is_number_or_text(self) -> bool:
        return [part.type for part in self.variants] == ["number", "string"]

    @property
    def is_open(self) -> bool:
        """Whether an object takes more than the fields that it declares."""
        further = self.schema.get("additionalProperties", False)
        return further is not False or "patternProperties" in self.schema

    @cached_property
    def is_conditional(self) -> bool:
        return any(any(conditions_of(self.root, part)) for part in self.parts)

    @property
    def label(self) -> str:
        """Use only the field's own title, because a referenced schema's title names a type."""
        own = self.node.get("title") if isinstance(self.node, dict) else None
        return str(own or plain_words(self.key) or "Value")

    @property
    def type(self) -> str | None:
        types = [name for name in types_of(self.schema) if name != "null"]
        return types[0] if len(types) == 1 else None

    @property
    def is_secret(self) -> bool:
        return self.schema.get("format") == "password" or self.schema.get("writeOnly") is True

    @cached_property
    def options(self) -> list[tuple[str, Any]]:
        """The labels and values to choose from, if the schema allows no others."""
        if "const" in self.schema or "enum" in self.schema:
            values = [self.schema["const"]] if "const" in self.schema else self.schema["enum"]
            titled = len(values) == 1 and self.schema.get("title")
            named = zip(_names_of(self.schema, len(values)), values, strict=True)
            return [(name or titled or _name(one), one) for name, one in named if one is not None]
        closed = all(part.options for part in self.variants)
        return [option for part in self.variants for option in part.options] if closed else []

    @property
    def suggestions(self) -> list[tuple[Any, str]]:
        pairs = self.schema.get(SUGGESTIONS_KEY)
        if pairs is None and self.kind == "lines":
            return self.item.suggestions
        pairs = pairs if isinstance(pairs, list) else []
        return [(one[0], str(one[1])) for one in pairs if isinstance(one, list) and len(one) == 2]

    @cached_property
    def variants(self) -> list["FieldSpec"]:
        branches = self.schema.get("anyOf") or self.schema.get("oneOf") or []
        parts = [self._child(branch) for branch in branches if self.depth < MAX_NESTING]
        return [part for part in parts if types_of(part.schema) != ["null"]]

    @property
    def variant_name(self) -> str:
        tags = (part.options[0][0] for part in (self, *self.fields) if len(part.options) == 1)
        name = next(tags, None) or self.schema.get("title") or ", ".join(self.schema["properties"])
        return plain_words(name or TYPE_NAMES.get(self.type or "") or self.type or "Other")

    def variant_of(self, value: Any) -> int | None:
        nodes = [part.node for part in self.variants]
        meant = meant_branch(self.root, nodes, value, ())
        return nodes.index(meant) if meant in nodes else None

    @property
    def item(self) -> "FieldSpec":
        return self._child(self.schema.get("items", {}), self.key)

    @cached_property
    def places(self) -> list["FieldSpec"]:
        """The items of a tuple."""
        nodes = self.schema.get("prefixItems", ())
        return [self._child(node, f"Item {at + 1}") for at, node in enumerate(nodes)]

    @property
    def fields(self) -> list["FieldSpec"]:
        return [self.field(key) for key in self.schema["properties"]]

    def field(self, key: str, refinements: Sequence[Json] = ()) -> "FieldSpec":
        parts = [*reversed(refinements), *self.parts]
        nodes = [part["properties"][key] for part in parts if key in part.get("properties", {})]
        node = nodes[0] if len(nodes) == 1 else {}
        if len(nodes) > 1:
            titles = (one["title"] for one in nodes if isinstance(one, dict) and "title" in one)
            node = False if False in nodes else {"allOf": nodes, "title": next(titles, "")}
        inherited = self.example.get(key) if isinstance(self.example, dict) else None
        inside = (*self.inside, self.schema.get("$ref", ""))
        replaced, prefix = self.replaced or {}, f"{key}."
        deeper = {at.removeprefix(prefix): x for at, x in replaced.items() if at.startswith(prefix)}
        child = self._child(replaced.get(key, node), key)
        return replace(child, inside=inside, inherited=inherited, replaced=deeper)

    def fields_for(self, value: Json | None) -> list[tuple["FieldSpec", bool]]:
        """List the fields that apply to this value (None: to any), and whether each is required."""
        keys, required = list(self.schema["properties"]), set(self.schema["required"])
        refinements = []
        for part, deciding in () if value is None else active_schemas(self.root, self.parts, value):
            # A field that decides a condition keeps all its options, so it can be changed back.
            kept = deciding.intersection(keys)
            declared = {
                key: one for key, one in part.get("properties", {}).items() if key not in kept
            }
            refinements.append({"properties": declared})
            required.update(part.get("required", []))
            at = max(map(keys.index, kept), default=len(keys)) + 1
            keys[at:at] = [key for key in declared if key not in keys]
        fields = [self.field(key, refinements) for key in keys]
        allowed = [one for one in fields if one.node is not False and one.schema.get("not") != {}]
        return [(field, field.key in required) for field in allowed]

    def unnamed(self) -> "FieldSpec":
        return replace(self, key="")

    def as_json(self) -> "FieldSpec":
        return replace(self, depth=MAX_NESTING)

    @cached_property
    def kind(self) -> Kind:
        schema = self.schema
        if "file" in (
            schema.get("format"),
            self.type == "array" and self.item.schema.get("format"),
        ):
            return "file"
        if "const" in schema or self.options:
            return "const" if "const" in schema else "choice"
        if self.is_decimal:
            return "line"
        if self.type == "string":
            control = schema.get("x-control", schema.get("format"))
            return "prose" if control in ("textarea", "markdown") else "line"
        if self.type in ("number", "integer"):
            return "line"
        if self.type == "boolean":
            return "boolean"
        if self.depth >= MAX_NESTING or schema.get("$ref") in self.inside:
            return "json"
        if self._is_number_or_text and self.variants[1].accepts("any text"):
            return "any"
        if self.variants:
            return "json" if schema["properties"] else "union"
        if self.type == "array":
            if self.places and "items" not in schema and all(one.options for one in self.places):
                return "places"
            return "json" if "prefixItems" in schema else LISTS.get(self.item.kind, "json")
        if self.type in ("object", None) and schema["properties"]:
            return "object" if set(schema["required"]) <= set(schema["properties"]) else "json"
        if self.type == "object" and "patternProperties" not in schema:
            return "json" if schema.get("additionalProperties", False) is not False else "object"
        return "any" if "string" in (types_of(schema) or ["string"]) else "json"

    def _child(self, node: Any, key: str = "") -> "FieldSpec":
        return FieldSpec(self.root, node, key, self.depth + 1)


def _names_of(schema: Json, count: int) -> list[str]:
    """Return the labels that a schema gives to its enum's values, or empty strings."""
    for keyword in ("enumNames", "x-enumNames", "x-enum-varnames"):
        names = schema.get(keyword)
        if isinstance(names, list) and len(names) == count:
            texts = [name.strip() if isinstance(name, str) else "" for name in names]
            # The last two hold the names of constants in code, such as `IN_PROGRESS`.
            in_code = keyword != "enumNames"
            return [
                plain_words(t) if in_code and t.isidentifier() and len(t) > 3 else t for t in texts
            ]
    return [""] * count


def _name(value: Any) -> str:
    return value if isinstance(value, str) and value.strip() else dump_json(value)
