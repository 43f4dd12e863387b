"""Finds one reader's gates through their index rows, without reading anybody else's."""

from collections.abc import Iterable, Iterator

from django.db.models import QuerySet
from django.db.models.functions import Coalesce, Least

from ggui_sessions.models import Gate
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.protocol.wording import mark
from ggui_sessions.services.access.links import parse_id
from ggui_sessions.services.gates.audience import has_approved
from ggui_sessions.services.inspection.inbox import is_open, still_open

from .readers import Reader

ROWS_AT_ONCE = 200

# These say who may answer and whether the gate has changed. The question itself may be long.
_SHORT_COLUMNS = (
    *("opened_at", "deadline", "resolved_at", "answered_by", "quorum", "approvals", "escalate"),
    *("session__app", "session__expires_at", "session__link_generation"),
)
# On SQLite, the least of a time and null is null.
_CLOSES_AT = Least(
    Coalesce("deadline", "session__expires_at"), Coalesce("session__expires_at", "deadline")
)


def waiting(reader: Reader) -> Iterator[Gate]:
    """The gate that closes first comes first. Those that never close follow, oldest first."""
    gates = _named(reader).filter(still_open())
    gates = gates.order_by(_CLOSES_AT.asc(nulls_last=True), "opened_at", "id")
    for gate in gates.iterator(ROWS_AT_ONCE):
        if _waits_for(reader, gate):
            yield gate


def answered(reader: Reader) -> Iterator[Gate]:
    """Newest first. A gate whose edit has voided the reader's approval waits for them again."""
    answers = reader.answers().order_by("-created_at").select_related("gate__session")
    for answer in answers.only(*(f"gate__{name}" for name in _SHORT_COLUMNS)).iterator(
        ROWS_AT_ONCE
    ):
        gate = answer.gate
        if reader.may_see(gate, has_answered=True) and not _waits_for(reader, gate):
            yield gate


def visible(reader: Reader, gate_ids: Iterable[str]) -> list[Gate]:
    pks = [parse_id(gate_id) for gate_id in gate_ids]
    own = set(reader.answers().filter(gate__in=pks).values_list("gate", flat=True))
    gates = _short().filter(pk__in=pks)
    return [gate for gate in gates if reader.may_see(gate, has_answered=gate.pk in own)]


def get_gate(reader: Reader, gate_id: str) -> Gate:
    for gate in visible(reader, [gate_id]):
        return gate
    raise GguiError(Code.GATE_NOT_FOUND, mark("This question is not in your inbox."))


def of_subject(gates: QuerySet[Gate], *, app_id: int, subject: str) -> QuerySet[Gate]:
    """Those of an app's gates that wait for a subject, or that the subject answered."""
    reader = Reader(subject, "login", app_id=app_id)
    named = _named(reader).iterator(ROWS_AT_ONCE)
    left_out = [gate.pk for gate in named if not reader.is_named_by(gate)]
    parties = reader.named_as().exclude(gate__in=left_out) | reader.answers()
    return gates.filter(pk__in=parties.values("gate"))


def _waits_for(reader: Reader, gate: Gate) -> bool:
    is_done = not is_open(gate) or has_approved(reader.grant_on(gate), gate.rules())
    return not is_done and reader.is_named_by(gate)


def _named(reader: Reader) -> QuerySet[Gate]:
    return _short().filter(pk__in=reader.named_as().values("gate"))


def _short() -> QuerySet[Gate]:
    return Gate.objects.select_related("session").only(*_SHORT_COLUMNS)
