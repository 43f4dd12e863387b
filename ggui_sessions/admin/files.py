"""The admin of the files that people uploaded and agents attached."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, StreamingHttpResponse
from django.urls import URLPattern

from ggui_sessions.http.downloads import download_headers
from ggui_sessions.models import LONG_SESSION_COLUMNS, CardFile
from ggui_sessions.protocol.files import describe_size
from ggui_sessions.services.access.links import parse_id
from ggui_sessions.services.files import parts, removal
from ggui_sessions.services.inspection.search import session_ids_in, with_words

from . import wording
from .actions import confirmed_action
from .base import VIEW_SESSIONS, ReadOnlyAdmin, time_column
from .downloads import export_csv, streamed

remove = confirmed_action(
    "remove",
    removal.delete_file,
    permission="remove",
    label="Delete",
    effect="Its bytes are deleted for good. Actions and props that name it keep its name.",
    done="Deleted",
)


@admin.register(CardFile)
class FileAdmin(ReadOnlyAdmin):
    page_template = "file.html"
    list_display = ["file", "length", "state", "sender", "app", "card", "created"]
    list_filter = ["session__app"]
    ordering = ["-created_at"]
    search_fields = ["name"]
    search_help_text = "Words of a file's name, its id, or its session's id"
    actions = [remove, export_csv]
    linking_columns = {"card": VIEW_SESSIONS}
    csv_columns = {
        name: name
        for name in ["id", "session", "name", "media_type", "size", "sha256", "actor", "created_at"]
    }

    def has_remove_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("ggui_sessions.delete_cardfile")

    def get_queryset(self, request: HttpRequest) -> QuerySet[CardFile]:
        found: QuerySet[CardFile] = super().get_queryset(request).exclude(session=None)
        return found.select_related("session__app").defer("parts", *LONG_SESSION_COLUMNS)

    def get_urls(self) -> list[URLPattern]:
        return [self.row_route("download", self.download_view), *super().get_urls()]

    def search(self, rows: QuerySet[CardFile], text: str) -> QuerySet[CardFile]:
        by_id = rows.filter(pk=parse_id(text)) | rows.filter(session__in=session_ids_in(text))
        return by_id | rows.filter(with_words("name", text))

    def page_context(self, request: HttpRequest, row: CardFile) -> dict[str, Any]:
        facts = {"Type": row.media_type, "Size": self.length(row), "State": self.state(row)}
        return {"title": self.file(row), "facts": facts | {"From": self.sender(row)}}

    def download_view(self, request: HttpRequest, object_id: str) -> StreamingHttpResponse:
        file = self.get_row_or_404(request, object_id)
        if not file.sha256:
            raise Http404("The file has not arrived whole.")
        content = streamed(request, (parts.read_part(name) for name, _ in file.parts), at_once=1)
        return StreamingHttpResponse(content, headers=download_headers(file))

    def file(self, file: CardFile) -> str:
        return wording.clip(file.name)

    @admin.display(description="Size", ordering="size")
    def length(self, file: CardFile) -> str:
        return describe_size(file.size)

    def state(self, file: CardFile) -> str:
        if not file.sha256:
            return f"Arriving: {describe_size(file.received)} so far"
        return "Not sent yet" if file.used_seq is None else "Sent" if file.actor else "Attached"

    @admin.display(description="From")
    def sender(self, file: CardFile) -> str:
        return wording.clip(wording.who(file.actor)) if file.actor else "the agent"

    def app(self, file: Any) -> str:
        return str(file.session.app.name)

    @admin.display(description="Session")
    def card(self, file: CardFile) -> str:
        return self.session_link(file.session_id)

    created = time_column("Created", "created_at", ordering="created_at")
