"""The admins of access lists (who may connect to an app) and of the consents that users gave."""

from typing import Any

from django.contrib import admin
from django.contrib.auth import get_user_model
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import Truncator

from ggui_sessions.admin.actions import confirmed_action
from ggui_sessions.admin.base import ReadOnlyAdmin, time_column
from ggui_sessions.admin.limits import LimitedAdmin, visible

from . import consents
from .models import Access, Consent

revoke = confirmed_action(
    "revoke",
    lambda consent, by: consents.revoke(Consent.objects.filter(pk=consent.pk)),
    permission="delete",
    label="Revoke",
    effect="The client's tokens fail from now on, and its open sockets and parked polls end. The "
    "user can connect it again, unless you also take them off the app's access list.",
    done="Revoked",
)


@admin.register(Access)
class AccessAdmin(LimitedAdmin):
    list_display = ["app", "listed_users", "listed_groups"]
    filter_horizontal = ["users", "groups"]
    ordering = ["app__name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Access]:
        return (
            super().get_queryset(request).select_related("app").prefetch_related("users", "groups")
        )

    @admin.display(description="users")
    def listed_users(self, access: Access) -> str:
        return _names(access.users.all())

    @admin.display(description="groups")
    def listed_groups(self, access: Access) -> str:
        return _names(access.groups.all())


@admin.register(Consent)
class ConsentAdmin(ReadOnlyAdmin):
    list_display = ["user", "client", "app", "given", "last_use"]
    list_display_links = None
    list_filter = ["key__app"]
    search_fields = ["client__name"]
    search_help_text = "A user's or a client's name"
    ordering = ["-id"]
    actions = [revoke]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Consent]:
        return visible(request, consents.active())

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Without it, the admin would refuse to delete a user who has given one."""
        return admin.ModelAdmin.has_delete_permission(self, request)

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        return {name: act for name, act in super().get_actions(request).items() if name == "revoke"}

    def change_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect("admin:ggui_oauth_consent_changelist")  # A consent has no page of its own.

    def search(self, rows: QuerySet[Consent], text: str) -> QuerySet[Consent]:
        text, username = text.replace("\0", "").strip(), get_user_model().USERNAME_FIELD
        by_user = Q(**{f"user__{username}__icontains": text})
        return rows.filter(by_user | Q(client__name__icontains=text))

    def app(self, consent: Consent) -> str:
        return consent.key.app.name

    given = time_column("Given", "key.created_at")
    last_use = time_column("Last use", "key.last_used_at")


def _names(rows: QuerySet[Any]) -> str:
    return Truncator(", ".join(map(str, rows))).chars(120)
