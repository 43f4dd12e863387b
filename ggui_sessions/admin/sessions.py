"""Sessions: the list, a session's page, and the data from which the browser draws its cards."""

from contextlib import suppress
from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import URLPattern
from django.utils.html import format_html

from ggui_sessions.models import SHOWN_COLUMNS, GguiSession
from ggui_sessions.protocol.errors import GguiError
from ggui_sessions.protocol.locators import locator
from ggui_sessions.services.cards import operations
from ggui_sessions.services.gates import gates
from ggui_sessions.services.inspection import card_views, exports, faults, listings, timeline
from ggui_sessions.services.inspection.search import search_sessions

from . import wording
from .actions import confirmed_action
from .base import time_column
from .contract_tables import contract_tables
from .day_filter import DayFilter
from .downloads import export_csv
from .filters import FaultFilter, HasHostSessionFilter, SessionHostNameFilter, StatusFilter
from .history import raw_json
from .sessions_base import SessionsBaseAdmin

STEPS_PER_PAGE = 50
EPOCHS_PER_PAGE = 10

expire = confirmed_action(
    "expire",
    operations.expire_now,
    permission="expire",
    label="Expire now",
    effect="The card turns read-only, and its agent can no longer change it. Its open gates close "
    "for good. Queued actions can still be consumed. This holds until an operator undoes it.",
    done="Expired",
)
undo_expiry = confirmed_action(
    "undo_expiry",
    operations.undo_expiry,
    permission="expire",
    label="Undo the expiry",
    effect="The card gets back the lifetime that it had before an operator expired it.",
    done="Undid the expiry",
)
revoke_links = confirmed_action(
    "revoke_links",
    operations.revoke_links,
    permission="revoke",
    label="Revoke links",
    effect="Every link to the card stops working, in open tabs too. This cannot be undone, but "
    "its agent can make a new link.",
    done="Revoked the links",
)


@admin.register(GguiSession)
class SessionAdmin(SessionsBaseAdmin):
    page_template = "session.html"
    list_display = ["card", "fault", "state", "app", "chat", "rendered", "last_activity"]
    list_filter = [
        FaultFilter,
        ("created_at", DayFilter),
        StatusFilter,
        "app",
        SessionHostNameFilter,
        HasHostSessionFilter,
    ]
    ordering = ["-created_at", "-id"]
    search_fields = ["intent"]
    search_help_text = (
        "An id, locator or card link, or words of an intent, host session, ref or queue"
    )
    actions = [expire, undo_expiry, revoke_links, "export", export_csv]
    csv_columns = {
        "id": "id",
        "app": "app__name",
        "host": "host_session__host_name",
        "host_session": "host_session__host_session_id",
        "intent": "intent",
        "ref": "ref",
        "queue": "queue",
        "owner": "owner",
        "epoch": "epoch",
        "waiting": "waiting",
        "not_repainted": "not-repainted",
        "lease_ran_out": "lease-ran-out",
        "refused": "refused",
        "rendered_at": "created_at",
        "last_activity_at": "last_activity_at",
        "expires_at": "expires_at",
        "evicted_at": "evicted_at",
    }

    def has_expire_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("ggui_sessions.expire_gguisession")

    def has_revoke_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("ggui_sessions.revoke_links")

    def get_queryset(self, request: HttpRequest) -> QuerySet[GguiSession]:
        sessions = super().get_queryset(request).select_related("app", "host_session")
        short = sessions.defer(*SHOWN_COLUMNS, "contract_text", "mirror", "host_context")
        return listings.with_faults(short)

    def get_urls(self) -> list[URLPattern]:
        own = [self.row_route("card", self.card_view), self.row_route("json", self.json_view)]
        return [*own, *super().get_urls()]

    def search(self, rows: QuerySet[GguiSession], text: str) -> QuerySet[GguiSession]:
        return search_sessions(rows, text)

    def sessions_of(self, rows: QuerySet[GguiSession]) -> QuerySet[GguiSession]:
        return rows

    def delete_model(self, request: HttpRequest, obj: GguiSession) -> None:
        with suppress(GguiError):  # Another request may have just deleted it.
            operations.delete_session(obj)

    def page_context(self, request: HttpRequest, row: GguiSession) -> dict[str, Any]:
        entries = Paginator(timeline.kept_seqs(row), STEPS_PER_PAGE)
        journal = entries.get_page(request.GET.get("journal"))
        frozen = Paginator(range(row.epoch - 1, -1, -1), EPOCHS_PER_PAGE)
        history = frozen.get_page(request.GET.get("history"))
        epochs = row.epochs.filter(number__in=history.object_list).order_by("-number")
        return {
            **self.diagnosis_context(row),
            "title": wording.clip(row.intent, 120) or "Session",
            "session": row,
            "locator": locator(row.id, row.contract.hash),
            "last_key_use": faults.last_key_use(row),
            "journal": journal,
            "steps": timeline.steps(row, list(journal)),
            "history": history,
            "epochs": epochs.only("session", "number", "opened_at", "frozen_at", "gates"),
            "live_gates": gates.resolved_gates(row) + gates.open_gates(row),
            "contract": contract_tables(row.contract),
        }

    def card_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        """The card's data as JSON: now, at `?epoch=`, or at the journal entry `?seq=`.

        The page polls this. A WebSocket would need a token, and opening one closes overdue gates.
        """
        session = self.get_row_or_404(request, object_id)
        version = card_views.version(session)
        if request.GET.get("known") == version:
            return HttpResponse(status=204)
        if "seq" in request.GET:
            view = card_views.at_entry(session, _number(request.GET["seq"]))
        elif "epoch" in request.GET:
            view = card_views.of_epoch(session, _number(request.GET["epoch"]))
        else:
            view = card_views.current(session)
        if view is None:
            raise Http404("The session does not keep that moment.")
        live = "seq" not in request.GET and view["state"] != "frozen"
        if question := card_views.only_question(session, view):
            note = f"This card shows only the agent's question: {wording.clip(question, 200)}"
            return JsonResponse({"view": view, "version": None, "note": note})
        zone = (session.host_context or {}).get("timeZone")
        drawing = {"view": view, "personTimeZone": wording.clip(str(zone), 40) if zone else None}
        return JsonResponse({**drawing, "version": version if live else None})

    def json_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        return raw_json(exports.session_record(self.get_row_or_404(request, object_id)))

    @admin.display(description="Session")
    def card(self, session: GguiSession) -> str:
        return format_html("<code>{}</code> {}", str(session.id)[:8], wording.clip(session.intent))

    def fault(self, session: GguiSession) -> str:
        return wording.fault_badges(session)

    @admin.display(description="Status")
    def state(self, session: GguiSession) -> str:
        return "evicted" if session.evicted_at and session.status == "expired" else session.status

    @admin.display(description="Host session")
    def chat(self, session: GguiSession) -> str | None:
        if not session.host_session:
            return None
        url = self.admin_url("hostsession_change", session.host_session_id)
        return format_html('<a href="{}">{}</a>', url, wording.clip(str(session.host_session), 40))

    rendered = time_column("Rendered", "created_at", ordering="created_at")
    last_activity = time_column("Last activity", "last_activity_at", ordering="last_activity_at")


def _number(text: str) -> int:
    if not text.isdecimal() or len(text) > 18:
        raise Http404("That is no number.")
    return int(text)
