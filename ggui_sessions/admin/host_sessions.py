"""The admin of host sessions. Each groups the cards of one chat, and shows as a transcript."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from ggui_sessions.models import GguiSession, HostSession
from ggui_sessions.services.access import conversation_links
from ggui_sessions.services.cards import operations
from ggui_sessions.services.inspection import listings, transcripts
from ggui_sessions.services.inspection.search import search_host_sessions

from . import wording
from .actions import confirmed_action
from .base import VIEW_SESSIONS, time_column
from .changelist import page_number
from .day_filter import DayFilter
from .downloads import export_csv
from .filters import HostNameFilter, HostSessionFaultFilter
from .sessions_base import SessionsBaseAdmin

revoke_links = confirmed_action(
    "revoke_links",
    conversation_links.revoke_links,
    permission="revoke",
    label="Revoke the conversation's links",
    effect="Every link to the whole conversation stops working, in open tabs too. Each card's own "
    "links still work. This cannot be undone, but its agent can make a new link.",
    done="Revoked the links",
)


@admin.register(HostSession)
class HostSessionAdmin(SessionsBaseAdmin):
    page_template = "transcript.html"
    change_list_template = "admin/ggui_sessions/host_sessions.html"
    list_display = ["chat", "fault", "app", "host", "cards", "started", "last_activity"]
    list_filter = [HostSessionFaultFilter, ("created_at", DayFilter), "app", HostNameFilter]
    list_select_related = ["app"]
    ordering = ["-id"]
    search_fields = ["host_session_id"]
    search_help_text = "A host session id, or the id, locator, link or intent of one of its cards"
    actions = [revoke_links, "export", export_csv]
    linking_columns = {"cards": VIEW_SESSIONS}
    csv_columns = {
        "host": "host_name",
        "host_session": "host_session_id",
        "app": "app__name",
        "cards": "cards",
        "waiting": "waiting",
        "not_repainted": "not-repainted",
        "lease_ran_out": "lease-ran-out",
        "refused": "refused",
        "started_at": "created_at",
        "last_activity_at": "last_activity_at",
    }

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm(VIEW_SESSIONS) or super().has_view_permission(request, obj)

    def has_revoke_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("ggui_sessions.revoke_links")

    def get_queryset(self, request: HttpRequest) -> QuerySet[HostSession]:
        return listings.with_session_totals(super().get_queryset(request))

    def search(self, rows: QuerySet[HostSession], text: str) -> QuerySet[HostSession]:
        return search_host_sessions(rows, text)

    def sessions_of(self, rows: QuerySet[HostSession]) -> QuerySet[GguiSession]:
        return GguiSession.objects.filter(host_session__in=rows.values("pk"))

    def delete_model(self, request: HttpRequest, obj: HostSession) -> None:
        operations.delete_host_session(obj)

    def page_context(self, request: HttpRequest, row: HostSession) -> dict[str, Any]:
        title = wording.clip(str(row), 120)
        if not request.user.has_perm(VIEW_SESSIONS):  # A transcript shows what its sessions hold.
            return {"title": title}
        page = page_number(request.GET.get("page"))
        return {
            **self.diagnosis_context(row),
            "title": title,
            "transcript": transcripts.read_transcript(row, page=page),
            "page": page,
        }

    @admin.display(description="Host session")
    def chat(self, chat: HostSession) -> str:
        return wording.clip(chat.host_session_id, 60)

    def fault(self, chat: Any) -> str:
        return wording.fault_badges(chat)

    def host(self, chat: HostSession) -> str:
        return wording.clip(chat.host_name, 40)

    def cards(self, chat: Any) -> str:
        url = self.admin_url("gguisession_changelist")
        return format_html('<a href="{}?host_session={}">{}</a>', url, chat.pk, chat.cards)

    started = time_column("Started", "created_at", ordering="id")
    last_activity = time_column("Last activity", "last_activity_at", ordering="last_activity_at")
