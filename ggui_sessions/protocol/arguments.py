"""The arguments of each tool that an agent calls. Models read the fields' docstrings as help."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from .changes import NO_CHANGE, PropsChange
from .errors import Violation, refuse_violations
from .wire_models import Input, Keyword, Many, Name, Object, StrictInput, Text, Unquoted

MAX_TTL_SECONDS = 100 * 365 * 24 * 3600
MAX_LEASE_SECONDS = 24 * 3600
MAX_ROWS = 100
MAX_GATE_BODY = 20_000

Intent = Annotated[str, Field(min_length=1, max_length=10_000)]
Seconds = Annotated[int, Field(ge=1, le=MAX_TTL_SECONDS)]
Wait = Annotated[float, Field(ge=0)]
Lease = Annotated[float, Field(gt=0, le=MAX_LEASE_SECONDS)]
RowIds = Annotated[Many[str], Field(max_length=1000)]


class Variance(StrictInput):
    persona: str | None = None
    aesthetic: str | None = None
    seed_prompt: str | None = None
    context: Object | None = None


class BlueprintDraft(StrictInput):
    contract: Object
    """The data contract; its form is in ggui_render's description."""
    variance: Variance | None = None
    """Tells apart several looks for one contract. Rarely needed."""
    generator: Annotated[str, Field(pattern=r"^[A-Za-z0-9_:.-]{1,120}$")] | None = None


class HandshakeArguments(Input):
    intent: Intent
    """What the card is for, in a sentence."""
    blueprint_draft: BlueprintDraft
    force_create: bool | None = None
    """Do not reuse a stored blueprint."""


class Override(StrictInput):
    contract: Object | None = None
    variance: Variance | None = None

    @model_validator(mode="after")
    def _not_empty(self) -> Self:
        if self.contract is None and self.variance is None:
            raise ValueError("give `contract` or `variance`, or leave `override` out")
        return self


class Infra(StrictInput):
    model: Text | None = None


class RenderArguments(Input):
    intent: Intent | None = None
    """What the card is for, in a few words. The heading, if it has no title."""
    contract: Object | None = None
    handshake_id: Name | None = None
    """From ggui_handshake, in place of `intent` and `contract`."""
    props: Object | None = None
    """Values for the contract's propsSpec."""
    view: Object | None = None
    component: str | None = None
    """TSX in place of the built-in card. See ggui_get_component_guide."""
    ttl_seconds: Seconds | None = None
    """The card turns read-only after this long. Leave out to keep it open."""
    ref: Name | None = None
    """Your own id for the card. A render that repeats it returns the first card."""
    queue: Name | None = None
    """A label, by which one ggui_consume serves many cards."""
    override: Override | None = None
    """Replaces the handshake's contract or variance."""
    theme_id: Name | None = None
    """Leave out for the app's own look."""
    locale: Name | None = None
    infra: Infra | None = None

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if self.handshake_id and self.contract is not None:
            raise ValueError("give `handshakeId` or `contract`, not both")
        if not self.handshake_id and (self.contract is None or not self.intent):
            raise ValueError("give both `intent` and `contract`, or else a `handshakeId`")
        return self


class SessionArguments(Input):
    session_id: Name


class ThenConsume(Input):
    timeout: Wait | None = None
    lease_seconds: Lease | None = None


class ConsumeArguments(Input):
    session_id: Name | None = None
    queue: Name | None = None
    """In place of `sessionId`: all the cards rendered with this label."""
    timeout: Wait | None = None
    """Seconds to wait (default 0). Over 25 is cut to 25 unless your client can wait longer."""
    lease_seconds: Lease | None = None
    """For workers: events come back unless their `id` is in an `ack` within this time."""
    ack: RowIds | None = None
    limit: Annotated[int, Field(ge=0, le=MAX_ROWS)] | None = None
    """At most this many events. 0 only acknowledges."""

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if bool(self.session_id) == bool(self.queue):
            raise ValueError("give exactly one of `sessionId` and `queue`")
        return self


def _joined(value: Any) -> Any:
    """Form libraries give a list of messages for each field."""
    return " ".join(map(str, value)) if isinstance(value, list) else value


class ActionAnswer(Input):
    id: str
    """The event's `id`."""
    outcome: Keyword[Literal["done", "refused"]]
    message: str | None = None
    fields: Annotated[dict[str, Annotated[str, BeforeValidator(_joined)]], Unquoted] | None = None
    """A message by field path."""


CHANGE_FIELDS = {"merge": ["patch"], "replace": ["props"], "rows": ["prop", "upsert", "remove"]}


class RepaintArguments(SessionArguments):
    kind: Keyword[Literal["merge", "replace", "rows"]] | None = None
    """May be left out: `patch` means merge, `props` replace, and `prop` rows."""
    patch: Object | None = None
    """Only what changes. Objects merge, null deletes a key, and an array is replaced whole."""
    props: Object | None = None
    """All the new props."""
    prop: str | None = None
    """An array prop, of which `upsert` and `remove` change single rows."""
    upsert: Many[Object] | None = None
    """Each merges into the row with its key, or is added."""
    remove: Many[Any] | None = None
    """Keys of rows."""
    key: str | None = None
    """The rows' key field; "id" by default."""
    view: Object | None = None
    """As in ggui_render. Replaces the entries that it names."""
    answers: Annotated[Many[ActionAnswer], Field(max_length=MAX_ROWS)] | None = None
    """Shown only to each action's sender. Needs no change of props."""
    consume: ThenConsume | None = None
    """Then wait as ggui_consume does, and add its result."""
    ack: RowIds | None = None
    loop_id: Name | None = None

    def change(self) -> PropsChange:
        sent = {
            name: kind
            for kind, names in CHANGE_FIELDS.items()
            for name in names
            if getattr(self, name) is not None
        }
        if (self.answers or self.view is not None) and not sent:
            return NO_CHANGE
        kind: str = self.kind or next(iter(sent.values()), "merge")
        violations = []
        if (required := CHANGE_FIELDS[kind][0]) not in sent:
            violations.append(Violation(required, f'is required with kind "{kind}"'))
        strays = [name for name in sent if sent[name] != kind]
        violations += [Violation(name, f'does not go with kind "{kind}"') for name in strays]
        advice = (
            "Send one of: `patch`, with the keys that change; `props`, with all of them; "
            "`prop` with `upsert` or `remove`; or `answers` or `view` alone."
        )
        refuse_violations(violations, advice=advice)
        if kind == "merge":
            return {"kind": "merge", "patch": self.patch or {}}
        if kind == "replace":
            return {"kind": "replace", "props": self.props or {}}
        return {
            "kind": "rows",
            "prop": self.prop or "",
            "key": self.key or "id",
            "upsert": self.upsert or [],
            "remove": self.remove or [],
        }


class EmitArguments(SessionArguments):
    channel: str
    """A name from the contract's streamSpec."""
    payload: Any
    """One item, valid under the channel's schema."""
    complete: bool | None = None
    """Marks the last item. The channel must declare `complete: true`."""
    loop_id: Name | None = None


class ListSessionsArguments(Input):
    host_name: Name | None = None
    host_session_id: Name | None = None
    limit: Annotated[int, Field(ge=1, le=200)] | None = None
    """50 by default."""
    cursor: Name | None = None
    """The `nextCursor` of the previous page."""
