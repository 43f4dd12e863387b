"""The admin's pages for gates (agents' questions): the inbox, and the page that answers one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import URLPattern
from django.utils.dateparse import parse_datetime

from ggui_sessions.conf import conf
from ggui_sessions.http.statuses import status_of
from ggui_sessions.live import files as live_files
from ggui_sessions.live.viewer import Viewer
from ggui_sessions.models import LONG_SESSION_COLUMNS, Gate
from ggui_sessions.protocol.documents import Json, check_json, dump_json, load_json, same_json
from ggui_sessions.protocol.errors import Code, GguiError, Violation
from ggui_sessions.protocol.gates import KINDS, values_schema
from ggui_sessions.protocol.views.actions.forms import with_controls
from ggui_sessions.protocol.views.review_answers import closed_as_sent
from ggui_sessions.protocol.views.reviews import call_views
from ggui_sessions.services.access import links
from ggui_sessions.services.gates import gates
from ggui_sessions.services.gates.audience import admission, has_approved
from ggui_sessions.services.gates.people import ANSWER_PERMISSION
from ggui_sessions.services.inspection import inbox
from ggui_sessions.services.inspection.search import search_gates

from . import reviews, wording
from .base import VIEW_SESSIONS, ReadOnlyAdmin
from .day_filter import DayFilter
from .downloads import export_csv
from .filters import InboxFilter, KindFilter


@admin.register(Gate)
class GateAdmin(ReadOnlyAdmin):
    page_template = "gate.html"
    list_display = ["question", "outcome", "audience", "app", "card", "asked", "closes"]
    list_filter = [InboxFilter, ("opened_at", DayFilter), KindFilter, "session__app"]
    ordering = ["-opened_at"]
    search_fields = ["title"]
    search_help_text = "Words of a question, a gate's id, or its session's id, locator or link"
    actions = [export_csv]
    linking_columns = {"card": VIEW_SESSIONS}
    csv_columns = {
        "id": "id",
        "session": "session",
        "app": "session__app__name",
        "kind": "kind",
        "title": "title",
        "for": "answered_by",
        "asked_at": "opened_at",
        "deadline": "deadline",
        "resolved_at": "resolved_at",
        "action": "action",
        "source": "source",
        "actor": "actor",
        "values": "values",
    }

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        implied = any(map(request.user.has_perm, [VIEW_SESSIONS, ANSWER_PERMISSION]))
        return implied or super().has_view_permission(request, obj)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Gate]:
        found: QuerySet[Gate] = super().get_queryset(request).select_related("session__app")
        return found.defer("body", "schema", "calls", "values", *LONG_SESSION_COLUMNS)

    def get_urls(self) -> list[URLPattern]:
        return [
            self.row_route("answer", self.answer_view),
            self.row_route("files", self.files_view),
            *super().get_urls(),
        ]

    def search(self, rows: QuerySet[Gate], text: str) -> QuerySet[Gate]:
        return search_gates(rows, text)

    def page_context(
        self, request: HttpRequest, row: Gate, violations: Sequence[Violation] = ()
    ) -> dict[str, Any]:
        answers, wire, grant = KINDS[row.kind].answers, row.wire(), _grant(request, row)
        view, has_form = wire["view"], answers[0].takes in ("answer", "values")
        return {
            "title": wording.clip(view.get("title", row.title), 120),
            "gate": row,
            "wire": wire,
            "question": view.get("title", row.title),
            "body": view.get("body", row.body),
            "trail": [step | {"at": parse_datetime(step["at"])} for step in view.get("trail", ())],
            "calls": reviews.filled_calls(view.get("calls", []), request.POST, violations),
            "proposal": dump_json(row.values) if has_form and row.approvals else None,
            "is_open": inbox.is_open(row),
            "admission": admission(grant, wire),
            "has_approved": has_approved(grant, wire),
            "main_answer": answers[0],
            "reason_answers": [answer for answer in answers if answer.takes == "reason"],
            "form_view": _form_view(row),
        }

    def answer_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        try:
            gate = self.get_row_or_404(request, object_id)
            if request.method != "POST":
                return HttpResponseRedirect(self.admin_url("gate_change", gate.pk))
            return self._answer(request, gate)
        except Http404:
            message = "This gate no longer exists, as its session was deleted. No answer was sent."
            messages.warning(request, message)
            return HttpResponseRedirect(self.admin_url("gate_changelist"))

    def files_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        gate = self.get_row_or_404(request, object_id)
        if not request.user.has_perm(ANSWER_PERMISSION):
            raise PermissionDenied
        viewer = Viewer(_grant(request, gate), gate.session.app)
        try:
            return live_files.for_gate(request, viewer, gate)
        except GguiError as error:
            return HttpResponse(error.message, "text/plain; charset=utf-8", status_of(error))

    def _answer(self, request: HttpRequest, gate: Gate) -> HttpResponse:
        if not request.user.has_perm(ANSWER_PERMISSION):
            raise PermissionDenied
        grant, action = _grant(request, gate), request.POST.get("action", "")
        values: Json = {}
        try:
            values = _decisions(request, gate) if gate.calls else _values(request)
            gate = gates.answer_gate(
                grant=grant, gate_id=str(gate.pk), action=action, values=values, source="operator"
            )
            self.log_change(request, gate, f"Answered: {action}.")
        except GguiError as error:
            if error.code == Code.FORBIDDEN:
                raise PermissionDenied(error.message) from None
            gate = self.get_row_or_404(request, str(gate.pk))
            # The same answer from the same operator, as from a double click, has been taken.
            if (gate.actor, gate.action) != (grant.actor, action) or not _took(gate, values):
                context = self.page_context(request, gate, error.violations)
                context["problems"] = _problems(error, gate)
                return self.render_page(request, self.page_template, original=gate, **context)
        outcome = wording.resolution(gate.wire()) if gate.resolved_at else wording.outcome(gate)
        _report_once(request, f"{outcome}: {wording.clip(gate.title)}")
        return HttpResponseRedirect(self.admin_url("gate_changelist"))

    def question(self, gate: Gate) -> str:
        return wording.clip(gate.title)

    def outcome(self, gate: Gate) -> str:
        return wording.clip(wording.outcome(gate))

    @admin.display(description="For")
    def audience(self, gate: Gate) -> str:
        return wording.clip(wording.audience(gate), 40)

    def app(self, gate: Gate) -> str:
        return gate.session.app.name

    @admin.display(description="Session")
    def card(self, gate: Gate) -> str:
        return self.session_link(gate.session_id)

    @admin.display(ordering="opened_at")
    def asked(self, gate: Gate) -> str:
        return wording.when(gate.opened_at)

    def closes(self, gate: Gate) -> str:
        return wording.when(gate.resolved_at or gate.closes_at)


def _grant(request: HttpRequest, gate: Gate) -> links.Grant:
    subject = str(request.user.get_username())
    return replace(links.grant_for(gate.session), via="login", subject=subject)


def _took(gate: Gate, values: Json) -> bool:
    return closed_as_sent(gate.wire(), values) if gate.calls else same_json(gate.values, values)


def _report_once(request: HttpRequest, text: str) -> None:
    pending: Any = messages.get_messages(request)
    if text not in [message.message for message in pending]:
        messages.success(request, text)
    pending.used = False  # Reading them must not count as showing them.


def _problems(error: GguiError, gate: Gate) -> list[str]:
    if gate.calls and any(one.field.startswith("decisions[") for one in error.violations):
        return ["Correct what is marked below."]
    told = [f"{_field_name(problem.field)} {problem.message}." for problem in error.violations]
    return told or [error.message]


def _field_name(path: str) -> str:
    """A path begins with "<action>.data". The rest is spelled as the operator must type it."""
    key = ".".join(path.split(".")[2:])
    return "The answer" if key in ("", "answer") else f"The field \u201c{key}\u201d"


def _decisions(request: HttpRequest, gate: Gate) -> Json:
    # A review that has closed has no form, so the posted one is read against the calls as asked.
    standing = gate.values.get("decisions", []) if not gate.resolved_at else []
    return reviews.posted_decisions(call_views(gate.calls, standing, is_open=True), request.POST)


def _values(request: HttpRequest) -> Json:
    """Read the posted answer. A gate with a schema posts JSON, and any other posts text fields."""
    if "values" not in request.POST:
        typed = {name: request.POST.get(name, "").strip() for name in ("reason", "answer")}
        return {name: text.replace("\r\n", "\n") for name, text in typed.items() if text}
    values = load_json(request.POST["values"])
    check_json(values, name="The answer", max_depth=conf.MAX_JSON_DEPTH)
    if not isinstance(values, dict):
        raise GguiError(Code.INVALID_JSON, 'The answer must be a JSON object, as {"name": "Ada"}.')
    return values


def _form_view(gate: Gate) -> Json | None:
    """Describe a card with one action, so that the built-in card draws the gate's form."""
    main = KINDS[gate.kind].answers[0]
    if main.takes != "values" and not gate.schema:
        return None
    name, schema = main.action, values_schema(main.takes, gate.schema)
    form = {"as": "form", "form": with_controls(schema)}
    return {
        "sessionId": str(gate.session_id),
        "appId": gate.session.app.name,
        "contract": {"actionSpec": {name: {"label": main.label, "schema": schema}}},
        "epoch": 0,
        "state": "live",
        "connection": "online",
        "props": {},
        "view": {"title": "Your answer", "actions": {name: form}},
        "context": {},
        "streamItems": [],
        "deliveries": [],
    }
