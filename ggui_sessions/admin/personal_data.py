"""The admin's page that finds, exports and erases one person's data."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE, DELETION, LogEntry
from django.contrib.admin.options import get_content_type_for_model
from django.core.exceptions import PermissionDenied
from django.db.transaction import non_atomic_requests
from django.http import HttpRequest, HttpResponseRedirect
from django.urls import URLPattern, path

from ggui_sessions.models import GguiSession, PersonalData
from ggui_sessions.services.personal_data import erasing, exporting, finding

from .base import VIEW_SESSIONS, ReadOnlyAdmin
from .downloads import attachment
from .limits import apps_of

EXPORT, ERASE = "ggui_sessions.export_person", "ggui_sessions.erase_person"
CARDS_LISTED = 50
MAX_SUBJECT = 255


@admin.register(PersonalData)
class PersonalDataAdmin(ReadOnlyAdmin):
    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return any(map(request.user.has_perm, [EXPORT, ERASE]))

    def get_urls(self) -> list[URLPattern]:
        # Each card is erased in a transaction of its own, so that its agent is not held up.
        page = non_atomic_requests(self.admin_site.admin_view(self.page))
        return [path("", page, name="ggui_sessions_personaldata_changelist")]

    def page(self, request: HttpRequest) -> Any:
        if not self.has_view_permission(request):
            raise PermissionDenied
        sent = request.POST if request.method == "POST" else request.GET
        subject = sent.get("subject", "")[:MAX_SUBJECT]
        context: dict[str, Any] = {"title": "Personal data", "limits": finding.NOT_FOUND}
        if subject.strip():
            traces = finding.Traces(subject, apps_of(request))
            if not traces.session_ids():  # A name that was pasted often has spaces around it.
                traces = finding.Traces(subject.strip(), traces.apps)
            if "export" in request.POST:
                self._allow_and_log(request, EXPORT, CHANGE, "Export of a person's data")
                lines = exporting.export_lines(traces)
                return attachment(request, lines, "person", "jsonl", "application/x-ndjson")
            if "erase" in request.POST:
                self._allow_and_log(request, ERASE, DELETION, "Erasure of a person's data")
                cards = erasing.erase(traces, by=request.user.get_username())
                messages.success(request, f"Erased. Cards changed: {cards:,}.")
                return HttpResponseRedirect(request.path)
            context |= self._findings(request, traces) | {"is_confirming": "ask" in request.POST}
        return self.render_page(request, "personal_data.html", **context)

    def _findings(self, request: HttpRequest, traces: finding.Traces) -> dict[str, Any]:
        ids = list(traces.session_ids()) if request.user.has_perm(VIEW_SESSIONS) else []
        cards = GguiSession.objects.filter(pk__in=ids[:CARDS_LISTED]).only("intent", "created_at")
        return {
            "subject": traces.subject,
            "counts": {kind: count for kind, count in traces.counts().items() if count},
            "cards": cards.order_by("-created_at"),
            "more_cards": max(len(ids) - CARDS_LISTED, 0),
        }

    def _allow_and_log(self, request: HttpRequest, permission: str, flag: int, what: str) -> None:
        """The log leaves the person's name out, or it would outlive the erasure there."""
        if not request.user.has_perm(permission):
            raise PermissionDenied
        kind, user_id = get_content_type_for_model(PersonalData), request.user.pk
        assert user_id
        LogEntry.objects.create(
            user_id=user_id, content_type=kind, object_repr=what, action_flag=flag
        )
