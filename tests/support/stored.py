"""Functions for `server.run`, which read or change what no agent or person can reach."""

from django.db import transaction
from django.test import Client

from ggui_sessions.models import GguiSession
from ggui_sessions.services.access import links
from ggui_sessions.services.cards import sessions


def update_rows(model, where, /, **values):
    """The server is not told of the change."""
    model.objects.filter(**where).update(**values)


def update_session(session_id, /, **values):
    update_rows(GguiSession, {"pk": session_id}, **values)


@transaction.atomic
def with_locked_session(session_id, operation, /, **options):
    operation(sessions.locking().get(pk=session_id), **options)


def view_link(session_id, base_url):
    return links.card_url(GguiSession.objects.get(pk=session_id), base_url=base_url, scope="view")


def login_cookie(user):
    client = Client()
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client.cookies["sessionid"].value
