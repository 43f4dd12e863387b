"""The admins of webhooks, and of each delivery of a mail, a chat message or a webhook."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.safestring import SafeString

from ggui_sessions.models import LONG_SESSION_COLUMNS, Notice, Webhook
from ggui_sessions.protocol.errors import GguiError
from ggui_sessions.services.access.links import parse_id
from ggui_sessions.services.notices import attempts, messages, webhooks

from . import wording
from .actions import confirmed_action
from .base import VIEW_SESSIONS, ReadOnlyAdmin, time_column
from .downloads import export_csv
from .limits import VisibleChoicesFilter
from .tenants import CreatableAdmin

TONES = {Notice.Status.SENT: "good", Notice.Status.FAILED: "bad"}

pause = confirmed_action(
    "pause",
    partial(webhooks.set_paused, paused=True),
    permission="pause",
    label="Pause",
    effect="Nothing is sent to it. Its deliveries wait until you resume it.",
    done="Paused",
)
resume = confirmed_action(
    "resume",
    partial(webhooks.set_paused, paused=False),
    permission="pause",
    label="Resume",
    effect="The deliveries that wait for it are sent.",
    done="Resumed",
)
remove = confirmed_action(
    "remove",
    lambda webhook, by: bool(Webhook.objects.filter(pk=webhook.pk).delete()[0]),
    permission="remove",
    label="Remove",
    effect="It is removed with its deliveries, sent or not. This cannot be undone.",
    done="Removed",
)
resend = confirmed_action(
    "resend",
    attempts.send_again,
    permission="resend",
    label="Send again",
    effect="Each is sent now, with the same id. A mail or chat message is sent only if its gate is "
    "still open.",
    done="Queued",
)


class WebhookForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean(self) -> None:
        if not self.errors:
            target = {name: self.cleaned_data[name] for name in ("kind", "url", "group")}
            try:
                webhooks.check_webhook(**target)
            except GguiError as error:
                raise forms.ValidationError(error.message) from None


@admin.register(Webhook)
class WebhookAdmin(CreatableAdmin):
    page_template = "webhook.html"
    form = WebhookForm
    fieldsets = [
        (None, {"fields": ["app", "kind", "url"]}),
        ("For a program", {"fields": ["on_gate_opened", "on_gate_resolved", "on_action_queued"]}),
        ("For a chat", {"fields": ["group"]}),
    ]
    list_display = ["__str__", "status", "app", "kind", "created"]
    list_filter = ["app"]
    list_select_related = ["app"]
    ordering = ["-id"]
    actions = [pause, resume, remove, export_csv]
    # The address is left out, since it often holds a token.
    csv_columns = {"app": "app__name"} | {
        name: name for name in ["id", "kind", "group", "is_paused", "created_at"]
    }

    def has_pause_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("ggui_sessions.change_webhook")

    def has_remove_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("ggui_sessions.delete_webhook")

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> Any:
        buttons = {"show_save_and_add_another": False, "show_save_and_continue": False}
        return super().add_view(request, form_url, buttons)

    def save_model(self, request: HttpRequest, obj: Webhook, form: Any, change: bool) -> None:
        webhooks.add_webhook(obj)

    def response_add(self, request: HttpRequest, obj: Any, *_: Any, **__: Any) -> HttpResponse:
        return self.render_page(
            request, self.page_template, title="New webhook", original=obj, secret=obj.secret
        )

    def page_context(self, request: HttpRequest, row: Webhook) -> dict[str, Any]:
        health = {"status": self.status(row), "latest": attempts.latest_tried(row)}
        return super().page_context(request, row) | health

    def status(self, webhook: Webhook) -> str:
        if webhook.is_paused:
            return wording.badge("Paused")
        if not (latest := attempts.latest_tried(webhook)):
            return wording.badge("Nothing sent")
        return wording.badge("Failing", "bad") if latest.error else wording.badge("Working", "good")


class ReceiverFilter(VisibleChoicesFilter):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.title, self.empty_value_display = "receiver", SafeString("Mail")


@admin.register(Notice)
class NoticeAdmin(ReadOnlyAdmin):
    page_template = "notice.html"
    list_display = ["event", "outcome", "receiver", "attempts", "created", "app", "card"]
    list_filter = ["status", "event", ("webhook", ReceiverFilter), "session__app"]
    ordering = ["-id"]
    search_fields = ["address"]
    search_help_text = "A mail address, or a session's id"
    actions = [resend, export_csv]
    csv_columns = {
        name: name
        for name in [
            "session",
            "event",
            "webhook",
            "address",
            "status",
            "attempts",
            "error",
            "created_at",
        ]
    }
    linking_columns = {"card": VIEW_SESSIONS}

    def has_resend_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("ggui_sessions.resend_notice")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Notice]:
        found: QuerySet[Notice] = super().get_queryset(request)
        return found.select_related("session__app", "webhook").defer(*LONG_SESSION_COLUMNS)

    def search(self, rows: QuerySet[Notice], text: str) -> QuerySet[Notice]:
        address = text.replace("\x00", "").strip()
        return rows.filter(session=parse_id(text)) | rows.filter(address__iexact=address or "@")

    def page_context(self, request: HttpRequest, row: Notice) -> dict[str, Any]:
        is_signed = row.webhook and row.webhook.kind == Webhook.Kind.SIGNED
        return {
            "title": f"{row.get_event_display()}, to {self.receiver(row)}",
            "outcome": self.outcome(row),
            "payload": is_signed and messages.payload_of(row),
        }

    def receiver(self, notice: Notice) -> str:
        return notice.address or str(notice.webhook)

    def outcome(self, notice: Notice) -> str:
        if notice.status == Notice.Status.WAITING and notice.error:
            return wording.badge("Retrying", "bad")
        tone = TONES.get(Notice.Status(notice.status), "plain")
        return wording.badge(notice.get_status_display(), tone)

    def app(self, notice: Notice) -> str:
        return notice.session.app.name

    @admin.display(description="Session")
    def card(self, notice: Notice) -> str:
        return self.session_link(notice.session_id)

    created = time_column("Created", "created_at")
