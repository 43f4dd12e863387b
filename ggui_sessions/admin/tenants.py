"""The admins of apps and their API keys: creating a key, seeing its last use, and revoking it."""

import uuid
from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError
from django.db.models import Count, Max, Q, QuerySet
from django.forms import modelform_factory
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import URLPattern
from django.utils.html import format_html

from ggui_sessions.models import ApiKey, App
from ggui_sessions.services.access import keys
from ggui_sessions.services.access.links import parse_id

from . import wording
from .actions import confirmed_action
from .base import ReadOnlyAdmin, time_column
from .downloads import export_csv
from .limits import apps_of
from .themes import DefaultThemeForm

SET_RETENTION = "ggui_sessions.set_retention"
SET_THEME = "ggui_sessions.change_apptheme"
RetentionForm = modelform_factory(App, fields=["retention_days"])


def _revoke(key: ApiKey, *, by: str) -> bool:
    keys.revoke_key(key)
    return key.revoked_at is None


revoke = confirmed_action(
    "revoke",
    _revoke,
    permission="revoke",
    label="Revoke",
    effect="The key fails from now on, and its open sockets and parked polls end. This cannot be "
    "undone. Card links keep working.",
    done="Revoked",
)


class CreatableAdmin(ReadOnlyAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return admin.ModelAdmin.has_add_permission(self, request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Adding a row leads to its list, so the permission to add opens that too."""
        return self.has_add_permission(request) or super().has_view_permission(request, obj)

    def last_use(self, row: Any) -> str:
        return wording.when(row.last_used_at) if row.last_used_at else "never"

    created = time_column("Created", "created_at", ordering="created_at")


@admin.register(App)
class AppAdmin(CreatableAdmin):
    """An app is never renamed: its name is the `appId` that its agents hold."""

    page_template = "app.html"
    list_display = ["name", "working_keys", "last_use", "created"]
    ordering = ["name"]
    actions = [export_csv]
    linking_columns = {"working_keys": "ggui_sessions.view_apikey"}
    csv_columns = {name: name for name in ["name", "working_keys", "last_used_at", "created_at"]}

    def get_queryset(self, request: HttpRequest) -> QuerySet[App]:
        apps: QuerySet[App] = (
            super()
            .get_queryset(request)
            .annotate(
                working_keys=Count("keys", filter=Q(keys__revoked_at=None)),
                last_used_at=Max("keys__last_used_at"),
            )
        )
        return apps.order_by("name")

    def has_add_permission(self, request: HttpRequest) -> bool:
        """An operator who is limited to some apps could not see a new one."""
        return super().has_add_permission(request) and apps_of(request) is None

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        may_set = any(map(request.user.has_perm, [SET_RETENTION, SET_THEME]))
        return may_set or super().has_view_permission(request, obj)

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return ["name", "retention_days"] if request.user.has_perm(SET_RETENTION) else ["name"]

    def get_urls(self) -> list[URLPattern]:
        views = {"retention": self.retention_view, "theme": self.theme_view}
        return [*(self.row_route(*route) for route in views.items()), *super().get_urls()]

    def page_context(self, request: HttpRequest, row: App) -> dict[str, Any]:
        forms = {"retention": RetentionForm(instance=row), "theme": DefaultThemeForm(instance=row)}
        return {"title": row.name, **forms}

    def retention_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        def describe(app: App) -> str:
            days = app.retention_days
            return f"Cards are deleted after {days} idle days." if days else "Cards are kept."

        return self._save(request, object_id, "retention", SET_RETENTION, describe)

    def theme_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        def describe(app: App) -> str:
            return f"The default theme is {app.default_theme or 'that of the server'}."

        return self._save(request, object_id, "theme", SET_THEME, describe)

    def _save(
        self,
        request: HttpRequest,
        object_id: str,
        form_name: str,
        permission: str,
        describe: Callable[[App], str],
    ) -> HttpResponse:
        """Save one of the forms on an app's page."""
        if request.method != "POST" or not request.user.has_perm(permission):
            raise PermissionDenied
        app = self.get_row_or_404(request, object_id)
        page = self.page_context(request, app)
        form = page[form_name] = type(page[form_name])(request.POST, instance=app)
        if not form.is_valid():
            return self.render_page(request, self.page_template, original=app, **page)
        app.save(update_fields=list(form.fields))
        self.log_change(request, app, describe(app))
        messages.success(request, describe(app))
        return HttpResponseRedirect(self.admin_url("app_change", app.pk))

    def working_keys(self, app: Any) -> str:
        url = self.admin_url("apikey_changelist")
        return format_html('<a href="{}?app={}">{}</a>', url, app.pk, app.working_keys)


@admin.register(ApiKey)
class KeyAdmin(CreatableAdmin):
    page_template = "key.html"
    add_form_template = "admin/ggui_sessions/new_key.html"
    fields = ["app", "label"]
    list_display = ["__str__", "label", "app", "status", "last_use", "created"]
    list_filter = ["app"]
    list_select_related = ["app"]
    ordering = ["-id"]
    actions = [revoke, export_csv]
    csv_columns = {
        "prefix": "prefix",
        "label": "label",
        "app": "app__name",
        "created_at": "created_at",
        "last_used_at": "last_used_at",
        "revoked_at": "revoked_at",
    }

    def has_revoke_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("ggui_sessions.revoke_apikey")

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> Any:
        """Each form has an id that only one key can store, so sending it again makes no second."""
        # Show only one save button, because saving always leads to the page with the new key.
        buttons = {"show_save_and_add_another": False, "show_save_and_continue": False}
        form_id = _form_id(request) or uuid.uuid4()
        try:
            return super().add_view(request, form_url, {**buttons, "form_id": form_id})
        except IntegrityError:
            if not (key := ApiKey.objects.filter(form_id=form_id).first()):
                raise
        message = (
            f"This form has already made the key {key}, which cannot be shown again. "
            "If you did not copy it, revoke it and make another."
        )
        messages.warning(request, message)
        return HttpResponseRedirect(self.admin_url("apikey_change", key.pk))

    def save_form(self, request: HttpRequest, form: Any, change: bool) -> Any:
        form.save(commit=False)  # The admin goes on to call the `save_m2m` that this adds.
        key, secret = keys.create_key(**form.cleaned_data)
        key.form_id, vars(key)["secret"] = _form_id(request), secret  # The admin saves it next.
        return key

    def response_add(self, request: HttpRequest, obj: Any, *_: Any, **__: Any) -> HttpResponse:
        """Show the secret now. After a redirect it would have to be kept in a cookie or session."""
        return self.render_page(
            request, "key.html", title="New key", original=obj, secret=obj.secret
        )

    def status(self, key: ApiKey) -> str:
        return wording.badge("Revoked") if key.revoked_at else wording.badge("Working", "good")


def _form_id(request: HttpRequest) -> uuid.UUID | None:
    sent = parse_id(request.POST.get("form_id", ""))
    return sent if sent.int else None
