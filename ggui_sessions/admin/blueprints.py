"""The admin of blueprints, which hold the reusable component code for a contract.

An operator can see a blueprint's versions, choose the default one, and write a new one.
"""

from typing import Any, cast

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F, OuterRef, Q, QuerySet, Subquery
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import URLPattern, path
from django.utils.html import format_html

from ggui_sessions.conf import conf
from ggui_sessions.models import App, Blueprint, BlueprintVersion, Generation, GguiSession
from ggui_sessions.protocol.contracts import Contract
from ggui_sessions.services.access.links import parse_id
from ggui_sessions.services.blueprints import generations, versions
from ggui_sessions.services.blueprints.versions import Plan
from ggui_sessions.services.inspection import listings
from ggui_sessions.services.inspection.search import with_words

from . import wording
from .base import VIEW_SESSIONS, ReadOnlyAdmin, time_column
from .contract_tables import contract_tables
from .downloads import export_csv
from .editor import ComponentForm, initial_for, preview
from .limits import visible

CHANGE_PERMISSION = "ggui_sessions.change_blueprint"
ROWS_SHOWN = 50


@admin.register(Blueprint)
class BlueprintAdmin(ReadOnlyAdmin):
    page_template = "blueprint.html"
    change_list_template = "admin/ggui_sessions/blueprints.html"
    list_display = [
        "purpose",
        "app",
        "component",
        "contract_hash",
        "variant_key",
        "cards",
        "reuses",
        "created",
    ]
    list_filter = ["app"]
    list_select_related = ["app"]
    ordering = ["-created_at"]
    search_fields = ["intent"]
    search_help_text = "A blueprint's id, a contract hash, or words of an intent"
    actions = [export_csv]
    linking_columns = {"cards": VIEW_SESSIONS}
    csv_columns = {
        "id": "id",
        "app": "app__name",
        "intent": "intent",
        "contract_hash": "contract_hash",
        "variant_key": "variant_key",
        "default_version": "number",
        "cards": "cards",
        "created_at": "created_at",
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[Blueprint]:
        cards = listings.count_subquery(GguiSession.objects.filter(blueprint=OuterRef("pk")))
        last = Generation.objects.filter(blueprint=OuterRef("pk")).values("status")[:1]
        rows: QuerySet[Blueprint] = super().get_queryset(request)
        rows = rows.annotate(number=F("default_version__number"), generation=Subquery(last))
        return rows.annotate(cards=cards).defer("contract_text")

    def get_urls(self) -> list[URLPattern]:
        write = self.admin_site.admin_view(self.write)
        return [
            path("write/", write, name="ggui_sessions_blueprint_write"),
            self.row_route("choose", self.choose),
            *super().get_urls(),
        ]

    def search(self, rows: QuerySet[Blueprint], text: str) -> QuerySet[Blueprint]:
        text = text.strip()
        matches = with_words("intent", text) | Q(pk=parse_id(text.removeprefix("bp_")))
        matches |= with_words("default_version__intent", text)
        return rows.filter(matches | Q(contract_hash=text) if text.isalnum() else matches)

    def page_context(self, request: HttpRequest, row: Blueprint) -> dict[str, Any]:
        cards = listings.count_subquery(GguiSession.objects.filter(component=OuterRef("pk")))
        versions = row.versions.annotate(cards=cards).defer("source", "code", "contract_text")
        shown = _selected_version(request, row)
        contract = Contract.load((shown or row).contract_text)
        return {
            "title": self.purpose(row) or "Blueprint",
            "reuses": self.reuses(row),
            "contract": contract_tables(contract),
            "versions": versions[:ROWS_SHOWN],
            "generations": row.generations.all()[:ROWS_SHOWN],
            "shown": shown,
            "source_lines": shown and shown.source.rstrip().split("\n"),
            "preview": shown and preview(contract, shown.code, contract.example_props),
            "may_write": request.user.has_perm(CHANGE_PERMISSION),
            "has_model": bool(conf.MODEL),
        }

    @transaction.atomic
    def choose(self, request: HttpRequest, object_id: str) -> HttpResponse:
        if request.method != "POST" or not request.user.has_perm(CHANGE_PERMISSION):
            raise PermissionDenied
        blueprint = self.get_row_or_404(request, object_id)
        return self._log_and_redirect(
            request, blueprint, _change_default(blueprint, request.POST.get("choice", ""))
        )

    def write(self, request: HttpRequest) -> HttpResponse:
        """The editor: for a new version of `?blueprint=`, or else a component for any contract."""
        if not request.user.has_perm(CHANGE_PERMISSION):
            raise PermissionDenied
        base = self.get_row_or_404(request, pk) if (pk := request.GET.get("blueprint")) else None
        initial = initial_for(base, _selected_version(request, base)) if base else {}
        form = ComponentForm(request.POST or None, initial=initial)
        cast(Any, form.fields["app"]).queryset = visible(request, App.objects.all())
        view, saving = None, "save" in request.POST
        if form.is_valid():
            data = form.cleaned_data
            view = preview(data["contract"], data["component"].code, data["props"])
            if saving and form.may_save():
                version, is_new = versions.publish_unless_stored(
                    app=data["app"],
                    plan=Plan(data["intent"], data["contract"], base.variance if base else {}),
                    component=data["component"],
                    author=request.user.get_username(),
                )
                said = "is now the default" if is_new else "has this source, and is the default"
                return self._log_and_redirect(request, version.blueprint, f"{version} {said}.")
        return self.render_page(
            request,
            "editor.html",
            title="Write a component",
            form=form,
            preview=view,
            saving=saving,
        )

    def _log_and_redirect(
        self, request: HttpRequest, blueprint: Blueprint, message: str
    ) -> HttpResponse:
        self.log_change(request, blueprint, message)
        messages.info(request, message)
        return HttpResponseRedirect(self.admin_url("blueprint_change", blueprint.pk))

    @admin.display(description="Name or first intent")
    def purpose(self, blueprint: Blueprint) -> str:
        return wording.clip(blueprint.manifest["name"] if blueprint.manifest else blueprint.intent)

    def component(self, blueprint: Any) -> str:
        default = f"Version {blueprint.number}" if blueprint.number else "Built-in card"
        if blueprint.generation in (None, Generation.Status.DONE):
            return default
        return f"{default} (generation: {Generation.Status(blueprint.generation).label.lower()})"

    @admin.display(ordering="cards")
    def cards(self, blueprint: Any) -> str:
        url = self.admin_url("gguisession_changelist")
        return format_html('<a href="{}?blueprint={}">{}</a>', url, blueprint.pk, blueprint.cards)

    def reuses(self, blueprint: Any) -> int:
        return max(int(blueprint.cards) - 1, 0)

    created = time_column("Created", "created_at", ordering="created_at")


def _version(blueprint: Blueprint, number: str) -> BlueprintVersion:
    known = number.isdecimal() and len(number) < 10
    if known and (version := blueprint.versions.filter(number=int(number)).first()):
        return version
    raise Http404("There is no such version.")


def _selected_version(request: HttpRequest, blueprint: Blueprint) -> BlueprintVersion | None:
    number = request.GET.get("version")
    return _version(blueprint, number) if number else blueprint.default_version


def _change_default(blueprint: Blueprint, choice: str) -> str:
    """`choice` is "unpin", "generate", "built-in" or a version number. Returns a message."""
    if choice == "unpin":
        versions.unpin(blueprint)
        return "Unpinned the default."
    if choice == "generate":
        contract = Contract.load(blueprint.contract_text)
        plan = Plan(blueprint.intent, contract, blueprint.variance, force_create=True)
        running = generations.request(blueprint, plan, user="", props=contract.example_props)
        return "A component is being generated." if running else "Too many are running. Try later."
    version = None if choice == "built-in" else _version(blueprint, choice)
    versions.pin(blueprint, version)
    return f"{version or 'The built-in card'} is now the default."
