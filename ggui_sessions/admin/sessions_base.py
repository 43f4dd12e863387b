"""What the admins of sessions and of host sessions share: the diagnosis, deleting and exporting."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseRedirect,
    JsonResponse,
    StreamingHttpResponse,
)
from django.urls import URLPattern

from ggui_sessions.models import Action, Epoch, Gate, GguiSession, JournalEntry
from ggui_sessions.services.inspection.diagnosis import diagnose, page_version
from ggui_sessions.services.inspection.exports import export_lines

from . import wording
from .base import VIEW_SESSIONS, ReadOnlyAdmin
from .downloads import download


class SessionsBaseAdmin(ReadOnlyAdmin):
    """Diagnoses, deletes or exports the sessions behind its rows, with all their history."""

    def sessions_of(self, rows: QuerySet[Any]) -> QuerySet[GguiSession]:
        raise NotImplementedError

    def get_urls(self) -> list[URLPattern]:
        return [self.row_route("version", self.version_view), *super().get_urls()]

    def diagnosis_context(self, row: Any) -> dict[str, Any]:
        """Call this before reading the rest of a page, so that no change in between is missed."""
        sessions = self._sessions_of_row(row)
        return {"version": page_version(sessions), "diagnosis": diagnose(sessions)}

    def version_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        """An open page polls this, and says so when it is outdated."""
        if not request.user.has_perm(VIEW_SESSIONS):
            raise PermissionDenied
        sessions = self._sessions_of_row(self.get_row_or_404(request, object_id))
        return JsonResponse({"version": page_version(sessions)})

    def _sessions_of_row(self, row: Any) -> QuerySet[GguiSession]:
        return self.sessions_of(self.model.objects.filter(pk=row.pk))

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return admin.ModelAdmin.has_delete_permission(self, request, obj)

    def has_export_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(VIEW_SESSIONS) and super().has_export_permission(request)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Show counts on the confirmation page. Django would load every journal entry."""
        sessions = self.sessions_of(self.model.objects.filter(pk__in=[row.pk for row in objs]))
        counts = {"sessions": sessions.count()}
        for model in (Epoch, JournalEntry, Action, Gate):
            name = str(model._meta.verbose_name_plural)
            counts[name] = model.objects.filter(session__in=sessions).count()
        names = [f"{row} {wording.clip(getattr(row, 'intent', ''))}" for row in objs]
        return names, counts, set(), []

    def response_delete(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """Return to the list. Django does so only for users with the change permission."""
        super().response_delete(request, *args, **kwargs)
        return HttpResponseRedirect(self.admin_url(f"{self.opts.model_name}_changelist"))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for row in queryset:
            self.delete_model(request, row)

    @admin.action(permissions=["export"], description="Export as JSON Lines")
    def export(self, request: HttpRequest, rows: QuerySet[Any]) -> StreamingHttpResponse:
        sessions = self.sessions_of(rows)
        return download(request, sessions, export_lines(sessions), "jsonl", "application/x-ndjson")
