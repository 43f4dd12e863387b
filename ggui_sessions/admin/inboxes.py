"""The admin of the inboxes to which links were made, by an agent or for a mail."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from ggui_sessions.models import Inbox
from ggui_sessions.services.access import inbox_links

from . import wording
from .actions import confirmed_action
from .base import ReadOnlyAdmin, time_column

revoke_links = confirmed_action(
    "revoke_links",
    inbox_links.revoke_links,
    permission="revoke",
    label="Revoke links",
    effect="Every link to the inbox stops working, including those in mails. Signing in still "
    "works. This cannot be undone, but an agent can make a new link, and so does the next mail.",
    done="Revoked the links",
)


@admin.register(Inbox)
class InboxAdmin(ReadOnlyAdmin):
    page_template = "inbox.html"
    list_display = ["person", "app", "first_link"]
    list_filter = ["app"]
    list_select_related = ["app"]
    ordering = ["-id"]
    search_fields = ["subject"]
    search_help_text = "A subject, or a part of one"
    actions = [revoke_links]

    def has_revoke_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("ggui_sessions.revoke_links")

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_revoke_permission(request)

    def search(self, rows: QuerySet[Inbox], text: str) -> QuerySet[Inbox]:
        return rows.filter(subject__icontains=text.replace("\x00", "").strip())

    def page_context(self, request: HttpRequest, row: Inbox) -> dict[str, Any]:
        return {"title": f"Inbox of {self.person(row)}"}

    @admin.display(description="Subject")
    def person(self, inbox: Inbox) -> str:
        return wording.clip(inbox.subject, 60)

    first_link = time_column("First link", "created_at", ordering="id")
