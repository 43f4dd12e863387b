"""Functions for `server.run`, which read or change what no agent or person can reach."""

from django.db import transaction
from django.test import Client

from ggui_sessions.models import CardFile, GguiSession, Notice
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


def add_file_and_notice(session_id, name="a.txt"):
    """An empty file, which needs no storage, and a mail about the card's gate that is not due."""
    CardFile.objects.create(session_id=session_id, name=name, size=0, sha256="e3b0", used_seq=0)
    gate = GguiSession.objects.get(pk=session_id).gates.first()
    about = {"seq": 1, "event": "gate.opened", "gate": gate, "subject": name, "error": name}
    Notice.objects.create(session_id=session_id, **about)
