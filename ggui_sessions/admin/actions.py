"""Builds Django admin actions that need a permission, ask for confirmation, and are logged."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol

from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.utils import model_ngettext
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.http import url_has_allowed_host_and_scheme

from ggui_sessions.protocol.errors import GguiError

from .base import ReadOnlyAdmin

MAX_ROWS_LISTED = 20

AdminAction = Callable[[Any, HttpRequest, QuerySet[Any]], HttpResponse | None]


class Operation(Protocol):
    def __call__(self, row: Any, /, *, by: str) -> bool:
        """Change one row for the operator named `by`. Return False if there was nothing to do."""


def confirmed_action(
    name: str, operation: Operation, *, permission: str, label: str, effect: str, done: str
) -> AdminAction:
    """An admin action that shows `effect`, then runs `operation` on each selected row.

    The model admin that lists the action needs a method `has_<permission>_permission`.
    """

    def act(
        model_admin: ReadOnlyAdmin, request: HttpRequest, rows: QuerySet[Any]
    ) -> HttpResponse | None:
        back = _return_url(request)
        if not request.POST.get("post"):
            return model_admin.render_page(
                request,
                "confirm.html",
                title=f"{label}?",
                effect=effect,
                rows=rows[:MAX_ROWS_LISTED],
                count=rows.count(),
                selected=request.POST.getlist(ACTION_CHECKBOX_NAME),
                action=name,
                back=back,
            )
        pks, changed = list(rows.values_list("pk", flat=True)), 0
        for pk in pks:
            # Each row has its own transaction, so that a long selection does not block agents.
            with suppress(GguiError, rows.model.DoesNotExist), transaction.atomic():
                row = rows.model.objects.get(pk=pk)
                if operation(row, by=request.user.get_username()):
                    model_admin.log_change(request, row, f"{done}.")
                    changed += 1
        if changed:
            messages.success(request, f"{done}: {_counted(rows, changed)}.")
        if unchanged := len(pks) - changed:
            messages.warning(request, f"There was nothing to do for {_counted(rows, unchanged)}.")
        return HttpResponseRedirect(back)

    act.__name__ = name
    return admin.action(act, permissions=[permission], description=label)


def _return_url(request: HttpRequest) -> str:
    """The action's button on a row's page posts that page as `back`. The default is the list."""
    back = request.POST.get("back", "")
    return back if url_has_allowed_host_and_scheme(back, None) else request.get_full_path()


def _counted(rows: QuerySet[Any], count: int) -> str:
    return f"{count:,} {model_ngettext(rows, count)}"
