"""The base class of this app's model admins: a searchable list, and a read-only page per row."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from django.contrib import admin
from django.contrib.admin.utils import unquote
from django.contrib.admin.views.main import PAGE_VAR
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from .changelist import AnyTextChangeList, BoundedPaginator, page_number
from .limits import LimitedAdmin
from .wording import when

VIEW_SESSIONS = "ggui_sessions.view_gguisession"


def time_column(heading: str, field: str, *, ordering: str | None = None) -> Any:
    """A list column that shows the time in a row's `field`."""
    read = attrgetter(field)
    return admin.display(lambda _, row: when(read(row)), description=heading, ordering=ordering)


class ReadOnlyAdmin(LimitedAdmin):
    """Has no edit form. Rows change only through admin actions, which call a service."""

    page_template: str
    csv_columns: dict[str, str]  # Each heading with its field, for the action `export_csv`.
    # Columns that link to other pages, each with the permission that those pages need.
    linking_columns: dict[str, str] = {}
    change_list_template = "admin/ggui_sessions/list.html"
    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_export_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("ggui_sessions.export_gguisession")

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        needs = self.linking_columns
        hidden = [name for name in needs if not request.user.has_perm(needs[name])]
        return [column for column in self.list_display if column not in hidden]

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[AnyTextChangeList]:
        return AnyTextChangeList

    def get_paginator(
        self, request: HttpRequest, queryset: Any, per_page: int, *args: Any, **kwargs: Any
    ) -> BoundedPaginator:
        return BoundedPaginator(queryset, per_page, page=page_number(request.GET.get(PAGE_VAR)))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        return self.search(queryset, search_term) if search_term.strip() else queryset, False

    def search(self, rows: QuerySet[Any], text: str) -> QuerySet[Any]:
        """Filter the list by the search box's text. `search_fields` only makes the box appear."""
        return rows.none()

    def response_action(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        try:
            for pk in request.POST.getlist(admin.helpers.ACTION_CHECKBOX_NAME):
                self.opts.pk.clean(pk, None)
        except ValidationError:
            raise Http404("That is no id.") from None
        return super().response_action(request, *args, **kwargs)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        if request.method == "POST":
            raise PermissionDenied
        try:
            row = self.get_row_or_404(request, object_id)
        except Http404:
            # Django's own view says that the row may have been deleted.
            return super().change_view(request, object_id, *args, **kwargs)
        return self.render_page(
            request, self.page_template, original=row, **self.page_context(request, row)
        )

    def page_context(self, request: HttpRequest, row: Any) -> dict[str, Any]:
        """The template context with which `page_template` shows one row."""
        return {"title": f"{self.opts.verbose_name} {row}".capitalize()}

    def get_row_or_404(self, request: HttpRequest, object_id: str) -> Any:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if (row := self.get_object(request, unquote(object_id))) is None:
            raise Http404(f"There is no such {self.opts.verbose_name}.")
        return row

    def render_page(self, request: HttpRequest, template: str, **context: Any) -> HttpResponse:
        request.current_app = self.admin_site.name
        context = {**self.admin_site.each_context(request), "opts": self.opts, **context}
        return TemplateResponse(request, f"admin/ggui_sessions/{template}", context)

    def row_route(self, name: str, view: Callable[..., HttpResponseBase]) -> URLPattern:
        """A URL pattern for an extra view of one row, at `<object_id>/<name>/`."""
        full_name = f"{self.opts.app_label}_{self.opts.model_name}_{name}"
        return path(f"<object_id>/{name}/", self.admin_site.admin_view(view), name=full_name)

    def admin_url(self, name: str, *args: Any) -> str:
        return reverse(f"admin:ggui_sessions_{name}", args=args, current_app=self.admin_site.name)

    def session_link(self, session_id: object) -> str:
        url = self.admin_url("gguisession_change", session_id)
        return format_html('<a href="{}"><code>{}</code></a>', url, str(session_id)[:8])
