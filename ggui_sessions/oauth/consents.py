"""A consent lets an OAuth client act for a user in one app. This module gives and revokes them."""

import hashlib
from functools import partial
from typing import Any

from django.contrib.auth import get_user_model
from django.contrib.auth.models import Group
from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.signals import m2m_changed, post_delete, post_save
from oauth2_provider.models import AccessToken, Application, Grant, RefreshToken

from ggui_sessions.models import ApiKey, App
from ggui_sessions.services.access import keys

from .models import Access, Consent


def apps_for(user: Any) -> QuerySet[App]:
    """The apps to which a user may connect. A custom user model may lack groups or superusers."""
    if not user.is_active:
        return App.objects.none()
    if getattr(user, "is_superuser", False):
        return App.objects.all()
    listed = Q(oauth_access__users=user)
    if hasattr(user, "groups"):
        listed |= Q(oauth_access__groups__in=user.groups.all())
    return App.objects.filter(listed).distinct()


def active() -> QuerySet[Consent]:
    """The consents in force. Revoking a consent's API key also ends it."""
    return Consent.objects.filter(key__revoked_at=None).select_related("user", "client", "key__app")


def is_allowed(consent: Consent) -> bool:
    """Whether its user still has the same password, and may still use its app."""
    same_password = consent.password_digest == _password_digest(consent.user)
    return same_password and apps_for(consent.user).filter(pk=consent.key.app_id).exists()


@transaction.atomic
def give(*, user: Any, client: Application, app: App) -> None:
    """A client acts for a user in one app, so choosing another ends its earlier tokens."""
    # The lock stops a double click from giving two consents.
    Application.objects.select_for_update().get(pk=client.pk)
    fields = {"user": user, "client": client, "password_digest": _password_digest(user)}
    if active().filter(key__app=app, **fields).exists():
        return
    revoke(Consent.objects.filter(user=user, client=client))
    consent = Consent(**fields)
    consent.key, _ = keys.create_key(app=app, label=f"OAuth: {consent}"[:100])
    consent.save()


def revoke(consents: QuerySet[Consent]) -> bool:
    """Delete consents. `_end_tokens` then ends their tokens, open sockets and long polls."""
    return consents.delete()[0] > 0


def follow_changes_of_access() -> None:
    """Revoke a consent as soon as `is_allowed` turns false, so that open connections end too."""
    users = get_user_model()
    # This also runs when its user or its client is deleted.
    post_delete.connect(_end_tokens, Consent)
    for saved in (users, Access):
        post_save.connect(_review_after_commit, saved)
    for deleted in (Access, Group):
        post_delete.connect(_review_after_commit, deleted)
    for members in (Access.users, Access.groups, getattr(users, "groups", None)):
        if members:
            m2m_changed.connect(_review_after_commit, members.through)


def _password_digest(user: Any) -> str:
    return hashlib.sha256(user.password.encode()).hexdigest()


def _end_tokens(*, instance: Consent, **_: Any) -> None:
    keys.revoke_key(ApiKey(pk=instance.key_id))
    for model in (Grant, RefreshToken, AccessToken):
        model.objects.filter(user=instance.user_id, application=instance.client_id).delete()


def _review_after_commit(*, instance: Any, action: str = "", **_: Any) -> None:
    # Wait for the commit: a form may take a user off one list before adding them to another.
    if action in ("", "post_remove", "post_clear"):
        filters = {"user": instance.pk} if isinstance(instance, get_user_model()) else {}
        transaction.on_commit(partial(_revoke_disallowed, **filters))


def _revoke_disallowed(**filters: Any) -> None:
    if disallowed := [
        consent.pk for consent in active().filter(**filters) if not is_allowed(consent)
    ]:
        revoke(Consent.objects.filter(pk__in=disallowed))
