"""The admin of an app's themes: a form beside a live preview."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, JsonResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.http import urlencode

from ggui_sessions.models import App, AppTheme
from ggui_sessions.protocol.contracts import Contract
from ggui_sessions.protocol.documents import dump_json
from ggui_sessions.protocol.themes import BUILT_IN, MAX_RADIUS, PRESETS, Theme
from ggui_sessions.services.themes import choosing, looks

from . import editor
from .limits import LimitedAdmin

SAMPLE_PROPS = {
    "title": "Refund order A-1042",
    "body": "The parcel came back unopened. See the [returns policy](https://example.com/).",
    "progress": 0.6,
}
SAMPLE_FORM = {
    "reference": {"type": "string"},
    "method": {"enum": ["Card", "Voucher"], "default": "Card"},
    "notify": {"type": "boolean", "title": "Tell the customer", "default": True},
}
SAMPLE_CONTRACT = {
    "propsSpec": {
        "properties": {
            "title": {"schema": {"type": "string"}},
            "body": {"schema": {"type": "string"}},
            "progress": {"schema": {"type": "number", "minimum": 0, "maximum": 1}},
        }
    },
    "actionSpec": {
        "refund": {"label": "Refund", "schema": {"type": "object", "properties": SAMPLE_FORM}},
        "later": {"label": "Not now"},
    },
}


class DefaultThemeForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = App
        fields = ["default_theme"]

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        names = [(name, name) for name in choosing.names_in(self.instance)]
        choices = [("", "The server's"), *names]
        self.fields["default_theme"] = forms.ChoiceField(choices=choices, required=False)


@admin.register(AppTheme)
class ThemeAdmin(LimitedAdmin):
    change_form_template = "admin/ggui_sessions/theme.html"
    list_display = ["name", "app", "brand_colour", "is_default"]
    list_filter = ["app"]
    list_select_related = ["app"]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return ["app_name" if obj else "app", "name", *Theme.model_fields]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        """Cards and agents know a theme by its name."""
        return ["app_name", "name"] if obj else []

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **options: Any) -> Any:
        if db_field.name == "radius":
            options["widget"] = forms.NumberInput({"max": MAX_RADIUS})
        return super().formfield_for_dbfield(db_field, request, **options)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.look_view)
        return [path("look/", view, name="ggui_sessions_apptheme_look"), *super().get_urls()]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **options: Any
    ) -> Any:
        saved = options.get("obj")
        route = reverse("admin:ggui_sessions_apptheme_look", current_app=self.admin_site.name)
        context["preview"] = {
            "route": route,
            "saved": urlencode(saved.theme.model_dump(exclude_none=True)) if saved else "",
            "presets": {
                name: {"radius": looks.BUILT_IN_RADIUS} | theme.model_dump(exclude_none=True)
                for name, theme in PRESETS.items()
            },
            "view": editor.preview(Contract.load(dump_json(SAMPLE_CONTRACT)), "", SAMPLE_PROPS),
        }
        return super().render_change_form(request, context, *args, **options)

    def look_view(self, request: HttpRequest) -> JsonResponse:
        """The look of the values in the form, which are not saved yet."""
        if not (self.has_view_permission(request) or self.has_add_permission(request)):
            raise PermissionDenied
        theme, faults = BUILT_IN.changed({key: request.GET.get(key) for key in Theme.model_fields})
        return JsonResponse(
            {
                "look": looks.look_of(theme),
                "logo": theme.logo,
                "faults": faults,
                "color": theme.color or looks.BUILT_IN_COLOR,
            }
        )

    @admin.display(description="App")
    def app_name(self, row: AppTheme) -> str:
        """Django would link to the app's page, which the operator may not be allowed to see."""
        return row.app.name

    def brand_colour(self, row: AppTheme) -> str:
        color = row.theme.color or looks.BUILT_IN_COLOR
        return format_html('<span aria-hidden="true" style="color: {0}">⬤</span> {0}', color)

    @admin.display(description="The app's default")
    def is_default(self, row: AppTheme) -> str:
        return "Yes" if row.app.default_theme == row.name else ""
