"""Limits every admin to its operator's apps, and lets a superuser set those limits."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.utils import get_fields_from_path
from django.db.models import ManyToManyField, QuerySet
from django.forms import CheckboxSelectMultiple
from django.http import HttpRequest

from ggui_sessions.models import App, OperatorLimit
from ggui_sessions.services.access import operators


def apps_of(request: HttpRequest) -> operators.AppIds:
    """It is read once for each request."""
    if "ggui_apps" not in (known := vars(request)):
        known["ggui_apps"] = operators.apps_of(request.user)
    apps: operators.AppIds = known["ggui_apps"]
    return apps


def visible(request: HttpRequest, rows: QuerySet[Any]) -> QuerySet[Any]:
    return operators.within(rows, apps_of(request))


class VisibleChoicesFilter(admin.RelatedFieldListFilter):
    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> list[Any]:
        return [(row.pk, str(row)) for row in visible(request, field.related_model.objects.all())]

    def has_output(self) -> bool:
        """Django would drop a filter that has one choice, and so ignore a link that uses it."""
        return super().has_output() or bool(self.used_parameters)


class LimitedAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Its rows, its filters and its forms hold only the operator's apps."""

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return visible(request, super().get_queryset(request))

    def get_list_filter(self, request: HttpRequest) -> list[Any]:
        return [
            (entry, VisibleChoicesFilter) if self._is_relation(entry) else entry
            for entry in self.list_filter
        ]

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        if db_field.related_model is App:
            options["queryset"] = visible(request, App.objects.all())
        return super().formfield_for_foreignkey(db_field, request, **options)

    def _is_relation(self, entry: Any) -> bool:
        return isinstance(entry, str) and get_fields_from_path(self.model, entry)[-1].is_relation


@admin.register(OperatorLimit)
class OperatorLimitAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["user", "listed_apps"]
    formfield_overrides = {ManyToManyField: {"widget": CheckboxSelectMultiple}}

    def get_queryset(self, request: HttpRequest) -> QuerySet[OperatorLimit]:
        return OperatorLimit.objects.select_related("user").prefetch_related("apps").order_by("pk")

    @admin.display(description="Apps")
    def listed_apps(self, limit: OperatorLimit) -> str:
        if getattr(limit.user, "is_superuser", False):
            return "All, as a superuser"
        return ", ".join(app.name for app in limit.apps.all()) or "None"
