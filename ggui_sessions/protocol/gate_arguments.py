"""The arguments of the tools for gates. Models read the fields' docstrings as help."""

from contextlib import suppress
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Discriminator,
    Field,
    Tag,
    WithJsonSchema,
    model_validator,
)

from .arguments import MAX_GATE_BODY, MAX_TTL_SECONDS, Wait
from .audiences import AnsweredBy
from .documents import Json, check_json, load_json
from .errors import GguiError
from .gates import GateKind, check_schema_suits
from .reviews import DECISION_TYPES, DecisionType
from .wire_models import Input, Keyword, Many, Name, Object, StrictInput, Unquoted

MAX_NAMES = MAX_CALLS = 100
MAX_STEPS = 10
MAX_QUOTED_DEPTH = 60

Names = Annotated[Many[Name], Field(max_length=MAX_NAMES)]


class People(StrictInput):
    subjects: Names | None = None
    groups: Names | None = None
    excepted: Annotated[Names | None, Field(alias="except")] = None
    signed_in: bool | None = None

    @model_validator(mode="after")
    def _admits_somebody(self) -> Self:
        # An empty list, as from a lookup that found nobody, must not come to mean everybody.
        is_named = self.subjects is not None or self.groups is not None
        if not (self.subjects or self.groups) and (
            is_named or not (self.excepted or self.signed_in)
        ):
            raise ValueError('name someone in `subjects` or `groups`, or use "anyone"')
        return self


def _form_of(rule: Any) -> str:
    return "keyword" if isinstance(rule, str) else "list" if isinstance(rule, list) else "object"


def _as_stored(rule: Any) -> Any:
    return rule.wire() if isinstance(rule, People) else rule


_RULE_SCHEMA = {
    "anyOf": [
        {"type": "string", "enum": ["anyone", "operator"]},
        {"type": "array", "items": {"type": "string"}},
        {"type": "object"},
    ]
}
Rule = Annotated[
    Annotated[Keyword[Literal["anyone", "operator"]], Tag("keyword")]
    | Annotated[list[Name], Field(min_length=1, max_length=MAX_NAMES), Tag("list")]
    | Annotated[People, Tag("object")],
    Discriminator(_form_of),
    Unquoted,
    WithJsonSchema(_RULE_SCHEMA),
]


class Escalation(StrictInput):
    after_seconds: Annotated[float, Field(gt=0, le=MAX_TTL_SECONDS)]
    to: Rule

    def stored(self) -> Json:
        seconds = int(self.after_seconds) if self.after_seconds % 1 == 0 else self.after_seconds
        return {"afterSeconds": seconds, "to": _as_stored(self.to)}


def _none_if_blank(value: Any) -> Any:
    """Some model vendors write the arguments of a tool that takes none as an empty string."""
    return None if isinstance(value, str) and not value.strip() else value


def _unquoted_if_json(schema: Any) -> Any:
    """Models often quote a schema. One that cannot be read must not stop the review."""
    with suppress(GguiError):
        if isinstance(schema, str):
            check_json(parsed := load_json(schema), name="schema", max_depth=MAX_QUOTED_DEPTH)
            return parsed
    return schema


def _in_usual_order(types: list[str]) -> list[str]:
    return [name for name in DECISION_TYPES if name in types]


class ToolCall(StrictInput):
    id: Name
    name: Name
    arguments: Annotated[Object | None, BeforeValidator(_none_if_blank)] = None
    json_schema: Annotated[
        Any,
        Field(alias="schema"),
        BeforeValidator(_unquoted_if_json),
        WithJsonSchema({"type": "object"}),
    ] = None
    description: Annotated[str, Field(max_length=MAX_GATE_BODY)] | None = None
    allowed: (
        Annotated[Many[Keyword[DecisionType]], Field(min_length=1), AfterValidator(_in_usual_order)]
        | None
    ) = None

    def stored(self) -> Json:
        call = {"id": self.id, "name": self.name, "arguments": self.arguments or {}}
        usable = {"schema": self.json_schema} if isinstance(self.json_schema, dict) else {}
        described = {"description": self.description} if self.description else {}
        return call | usable | described | {"allowed": self.allowed or list(DECISION_TYPES)}


class OpenGateArguments(Input):
    kind: Keyword[GateKind]
    title: Annotated[str, Field(min_length=1, max_length=1000)] | None = None
    """Required, except in a review."""
    body: Annotated[str, Field(max_length=MAX_GATE_BODY)] | None = None
    """Markdown."""
    json_schema: Annotated[Object | None, Field(alias="schema")] = None
    """JSON Schema of a form's values, or of an ask_user answer."""
    calls: Annotated[Many[ToolCall], Field(min_length=1, max_length=MAX_CALLS)] | None = None
    session_id: Name | None = None
    """The card to ask on. Without it the gate gets a card of its own."""
    queue: Name | None = None
    locale: Name | None = None
    loop_id: Name | None = None
    tool_execution_id: Name | None = None
    """With `loopId`, names the call that waits: a repeat returns the same gate."""
    timeout_seconds: Annotated[float, Field(ge=0, le=MAX_TTL_SECONDS)] | None = None
    """0 is never. By default a permission is denied after 300, and the others wait."""
    answered_by: Rule | None = None
    """Subjects, or {subjects?, groups?, except?, signedIn?}. They are told."""
    quorum: Annotated[int, Field(ge=1, le=MAX_NAMES)] | None = None
    """How many people must agree."""
    escalate: Annotated[Many[Escalation], Field(max_length=MAX_STEPS)] | None = None

    @model_validator(mode="after")
    def _fits_kind(self) -> Self:
        check_schema_suits(self.kind, self.json_schema)
        if (self.kind == "review") != bool(self.calls):
            raise ValueError('kind "review" needs `calls`, and no other kind takes them')
        if not (self.title or self.calls):
            raise ValueError("`title` is required")
        if len({call.id for call in self.calls or ()}) != len(self.calls or ()):
            raise ValueError("each of the `calls` needs an `id` of its own")
        if self.queue and self.session_id:
            raise ValueError("`queue` is for a gate with its own card; give it to ggui_render")
        if self.locale and self.session_id:
            raise ValueError("`locale` is for a gate with its own card; give it to ggui_render")
        last_step = max((step.after_seconds for step in self.escalate or ()), default=0)
        if self.timeout_seconds and self.timeout_seconds <= last_step:
            raise ValueError("`timeoutSeconds` would close the gate before it could `escalate`")
        return self

    def audience(self) -> AnsweredBy:
        rule: AnsweredBy = _as_stored(self.answered_by or "anyone")
        return rule

    def steps(self) -> list[Json]:
        steps = sorted(self.escalate or (), key=lambda step: step.after_seconds)
        return [step.stored() for step in steps]


class GateArguments(Input):
    gate_id: Name


class AwaitGateArguments(GateArguments):
    timeout: Wait | None = None
    """Seconds to wait. Over 25 is cut to 25 unless your client can wait longer."""
    claim: Name | None = None
    """For workers: the first token sent is `claimed`."""
