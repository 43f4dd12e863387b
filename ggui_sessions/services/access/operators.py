"""Keeps an operator who is limited to some apps away from the rows of all others."""

from typing import Any, TypeVar

from django.db.models import Model, QuerySet

from ggui_sessions.models import App, OperatorLimit

Row = TypeVar("Row", bound=Model)
AppIds = list[int] | None  # None stands for all apps.

_PATHS_TO_APP = {"app": "app", "session": "session__app", "key": "key__app"}


def apps_of(user: Any) -> AppIds:
    """A superuser is never limited, since they could lift the limit."""
    if getattr(user, "is_superuser", False):
        return None
    # A limit with no apps gives one row, which holds None.
    rows = list(OperatorLimit.objects.filter(user=user.pk).values_list("apps", flat=True))
    return [pk for pk in rows if pk] if rows else None


def within(rows: QuerySet[Row], apps: AppIds) -> QuerySet[Row]:
    """The rows that belong to these apps. A model that has no path to its app is an error."""
    if apps is None:
        return rows
    fields = {field.name for field in rows.model._meta.fields}
    paths = ["pk"] if rows.model is App else [p for f, p in _PATHS_TO_APP.items() if f in fields]
    return rows.filter(**{f"{paths[0]}__in": apps})
