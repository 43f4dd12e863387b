"""Finds the Django users whom an audience names. A user's subject is their username."""

from collections.abc import Iterable
from typing import Any

from django.contrib.auth import get_user_model
from django.contrib.auth.models import Group
from django.db.models import Q, QuerySet

from ggui_sessions.models import GguiSession, OperatorLimit
from ggui_sessions.protocol.audiences import Audience
from ggui_sessions.services.access import operators
from ggui_sessions.services.access.keys import owner_name

ANSWER_PERMISSION = "ggui_sessions.answer_gate"


def find_user(subject: str) -> Any:
    """The active user with this username, or None."""
    return _active_users().filter(_named([subject])).first()


def has_account(subject: str) -> bool:
    """Whether a user has this username, even one who may no longer sign in."""
    return get_user_model()._default_manager.filter(_named([subject])).exists()


def owner_name_of(subject: str) -> str | None:
    """The `owner` of what this username's OAuth tokens made. None if there is no such user."""
    user = get_user_model()._default_manager.filter(_named([subject])).first()
    return owner_name(user.pk) if user else None


def groups_of(user: Any) -> set[str]:
    return set(user.groups.values_list("name", flat=True)) if hasattr(user, "groups") else set()


def may_operate(user: Any) -> bool:
    """Whether the user answers gates as an operator, in some apps at least."""
    has_perm = getattr(user, "has_perm", None)  # A host's user model may have no permissions.
    return bool(has_perm and has_perm(ANSWER_PERMISSION))


def is_operator(user: Any, session_id: str) -> bool:
    if not may_operate(user):
        return False
    return operators.within(
        GguiSession.objects.filter(pk=session_id), operators.apps_of(user)
    ).exists()


def unknown_groups(names: Iterable[str]) -> list[str]:
    known = set(Group.objects.filter(name__in=_storable(names)).values_list("name", flat=True))
    return [name for name in names if name not in known]


def users_in(audience: Audience, app_id: int) -> QuerySet[Any]:
    """The active users whom it names by subject, by group or as operators, less its exceptions."""
    wanted = _named(audience.subjects)
    if hasattr(get_user_model(), "groups"):
        wanted |= Q(groups__name__in=_storable(audience.groups))
        if audience.operators:
            label, codename = ANSWER_PERMISSION.split(".")
            elsewhere = OperatorLimit.objects.exclude(apps=app_id).values("user")
            wanted |= Q(is_superuser=True)
            for held in "user_permissions", "groups__permissions":
                permission = {"codename": codename, "content_type__app_label": label}
                holds = Q(**{f"{held}__{field}": value for field, value in permission.items()})
                wanted |= holds & ~Q(pk__in=elsewhere)
    return _active_users().filter(wanted).exclude(_named(audience.excepted)).distinct()


def _active_users() -> QuerySet[Any]:
    users = get_user_model()
    has_flag = any(field.name == "is_active" for field in users._meta.fields)
    return users._default_manager.filter(**{"is_active": True} if has_flag else {})


def _named(subjects: Iterable[str]) -> Q:
    return Q(**{f"{get_user_model().USERNAME_FIELD}__in": _storable(subjects)})


def _storable(names: Iterable[str]) -> list[str]:
    """No user or group has NUL in its name, and PostgreSQL refuses to look for one."""
    return [name for name in names if "\x00" not in name]
