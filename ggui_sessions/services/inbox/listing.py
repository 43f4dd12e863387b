"""One page of an inbox, as the change from what the reader's browser already has."""

import hashlib
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Literal

from django.db.models import QuerySet
from django.utils import timezone

from ggui_sessions.models import LONG_SESSION_COLUMNS, Gate, GguiSession
from ggui_sessions.protocol.documents import Json, dump_json
from ggui_sessions.protocol.times import unix_ms
from ggui_sessions.services.access import viewers
from ggui_sessions.services.gates import gates
from ggui_sessions.services.inspection.inbox import is_open
from ggui_sessions.services.paging import few_at_a_time, one_page
from ggui_sessions.services.themes import choosing, looks

from . import finding
from .readers import Reader

PAGE_SIZE = 20
MOST_COUNTED = 500

Tab = Literal["waiting", "answered"]


def read_page(
    reader: Reader, *, tab: Tab, page: int, gate_id: str | None, known: dict[str, str]
) -> Json:
    """With a `gate_id`, the page holds that gate alone.

    `known` has the version of each gate on the reader's screen. Those are followed even once they
    have left the page, so that the reader sees how each ended.
    """
    start, end = (page - 1) * PAGE_SIZE, page * PAGE_SIZE
    waiting = list(islice(finding.waiting(reader), max(MOST_COUNTED, end) + 1))
    if gate_id:
        found = finding.visible(reader, [gate_id])
    elif tab == "waiting":
        found = waiting[start : end + 1]
    else:
        found = list(islice(finding.answered(reader), start, end + 1))
    listed = {str(gate.id): gate for gate in found[:PAGE_SIZE]}
    followed = {str(gate.id): gate for gate in finding.visible(reader, known.keys() - listed)}
    shown = listed | followed
    changed = [pk for pk, gate in shown.items() if known.get(pk) != _version(gate)]
    return {
        "order": list(listed),
        "changed": one_page(_entries(reader, changed)) if changed else [],
        "gone": [pk for pk in known if pk not in shown],
        "hasMore": len(found) > PAGE_SIZE,
        "waiting": min(len(waiting), MOST_COUNTED),
        "hasUncounted": len(waiting) > MOST_COUNTED,
        "now": unix_ms(timezone.now()),
    }


def without_cards(rows: QuerySet[Gate]) -> QuerySet[Gate]:
    """The gates' sessions come along, but not what their cards show."""
    return rows.defer(*LONG_SESSION_COLUMNS)


def close_if_overdue(gate: Gate) -> None:
    if not gate.resolved_at and not is_open(gate):
        gates.read_closing_overdue(GguiSession.objects.filter(pk=gate.session_id).get)
        gate.refresh_from_db()


def _entries(reader: Reader, gate_ids: list[str]) -> Iterator[Json]:
    whole = without_cards(Gate.objects.filter(pk__in=gate_ids).select_related("session__app"))
    theme_of = cache(choosing.theme_of)
    for gate in few_at_a_time(whole.order_by("opened_at", "id")):
        close_if_overdue(gate)
        yield {
            "app": gate.session.app.name,
            **looks.on_the_wire(theme_of(gate.session.app, gate.session.theme_id)),
            "version": _version(gate),
            "gate": viewers.gate_for(reader.grant_on(gate), gate.wire()),
        }


def _version(gate: Gate) -> str:
    state = [is_open(gate), str(gate.closes_at), gate.rules()]
    return hashlib.sha256(dump_json(state).encode()).hexdigest()[:8]
