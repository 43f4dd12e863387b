"""Read-only admins for a session's history: its epochs, journal entries and actions."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import URLPattern
from django.utils.html import format_html

from ggui_sessions.models import Action, Epoch, JournalEntry
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.gates import GATE_INTENT
from ggui_sessions.protocol.times import iso
from ggui_sessions.services.cards import operations
from ggui_sessions.services.inspection import exports, faults
from ggui_sessions.services.inspection.search import session_ids_in

from . import wording
from .actions import confirmed_action
from .base import VIEW_SESSIONS, ReadOnlyAdmin, time_column
from .day_filter import DayFilter
from .downloads import export_csv
from .filters import ActionStateFilter

requeue = confirmed_action(
    "requeue",
    operations.requeue_action,
    permission="requeue",
    label="Put back on the pipe",
    effect="The next consume delivers it again, with the same id and marked as redelivered. "
    "An agent that has already acted on it may act twice.",
    done="Put back on the pipe",
)


def raw_json(document: Json) -> HttpResponse:
    return JsonResponse(
        document,
        json_dumps_params={"indent": 2, "ensure_ascii": False},
        content_type="application/json; charset=utf-8",
        headers={"X-Content-Type-Options": "nosniff"},
    )


class HistoryAdmin(ReadOnlyAdmin):
    page_template = "record.html"
    long_fields: list[str]
    ordering = ["-id"]
    sortable_by = ()
    search_fields = ["session"]
    search_help_text = "A session's id, locator or card link"
    actions: list[Any] = [export_csv]
    linking_columns = {"of_session": VIEW_SESSIONS}

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Whoever may view sessions may view this, since a session's page shows it anyway."""
        return request.user.has_perm(VIEW_SESSIONS) or super().has_view_permission(request, obj)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).defer(*self.long_fields)

    def get_urls(self) -> list[URLPattern]:
        return [self.row_route("json", self.json_view), *super().get_urls()]

    def search(self, rows: QuerySet[Any], text: str) -> QuerySet[Any]:
        return rows.filter(session__in=session_ids_in(text))

    def as_json(self, row: Any) -> Json:
        raise NotImplementedError

    def page_context(self, request: HttpRequest, row: Any) -> dict[str, Any]:
        return {**super().page_context(request, row), "fields": self.as_json(row).items()}

    def json_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        return raw_json(self.as_json(self.get_row_or_404(request, object_id)))

    @admin.display(description="Session")
    def of_session(self, row: Any) -> str:
        return self.session_link(row.session_id)


@admin.register(Epoch)
class EpochAdmin(HistoryAdmin):
    list_display = ["number", "of_session", "opened", "frozen"]
    long_fields = ["context", "props", "streams", "gates", "stored_view"]
    csv_columns = {name: name for name in ["session", "number", "opened_at", "frozen_at"]}

    def as_json(self, row: Epoch) -> Json:
        return row.wire()

    opened = time_column("Opened", "opened_at")
    frozen = time_column("Frozen", "frozen_at")


@admin.register(JournalEntry)
class JournalEntryAdmin(HistoryAdmin):
    list_display = ["seq", "type", "of_session", "recorded"]
    long_fields = ["data", "change", "props", "view"]
    csv_columns = {name: name for name in ["session", "seq", "type", "created_at"]}

    def as_json(self, row: JournalEntry) -> Json:
        """The entry as it is stored, including data that agents and cards are never sent."""
        stored = {"data": row.data, "change": row.change, "props": row.props, "view": row.view}
        about = {"seq": row.seq, "type": row.type, "timestamp": iso(row.created_at)}
        return about | {name: value for name, value in stored.items() if value is not None}

    recorded = time_column("Recorded", "created_at")


@admin.register(Action)
class ActionAdmin(HistoryAdmin):
    list_display = ["called", "of_session", "sent_by", "fired", "picked_up_after", "deliveries"]
    list_filter = [ActionStateFilter, ("fired_at", DayFilter)]
    long_fields = ["context", "data"]
    actions = [requeue, export_csv]
    csv_columns = {
        "session": "session",
        "seq": "seq",
        "epoch": "epoch",
        "action": "name",
        "actor": "actor",
        "data": "data",
        "fired_at": "fired_at",
        "consumed_at": "consumed_at",
        "deliveries": "deliveries",
        "awaits_ack": "awaits_ack",
        "answer": "answer",
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        waiting, ran_out = map(faults.flag, [faults.WAITING_ACTION, faults.action_lease_ran_out()])
        flags = {"waiting": waiting, "lease_ran_out": ran_out}
        actions: QuerySet[Any] = super().get_queryset(request).annotate(**flags)
        return actions

    def has_requeue_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("ggui_sessions.requeue_action")

    def as_json(self, row: Action) -> Json:
        return exports.action_record(row)

    @admin.display(description="Action")
    def called(self, action: Action) -> str:
        return "Gate closed" if action.name == GATE_INTENT else wording.clip(action.name)

    @admin.display(description="Actor")
    def sent_by(self, action: Action) -> str:
        return wording.clip(wording.who(action.actor))

    fired = time_column("Fired", "fired_at")

    def picked_up_after(self, action: Any) -> str:
        if not action.consumed_at:
            return wording.badge("Waiting", "bad") if action.waiting else wording.badge("Not read")
        fault = wording.badge("Lease ran out", "bad") if action.lease_ran_out else ""
        return format_html("{} {}", wording.duration(action.consumed_at - action.fired_at), fault)
