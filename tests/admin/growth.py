"""Fills a database for the admin's query counts and its benchmark. It is for `server.run`."""

import uuid
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from ggui_sessions.local import LocalAgent
from ggui_sessions.models import (
    Action,
    Epoch,
    Gate,
    GguiSession,
    HostSession,
    JournalEntry,
    SearchText,
)
from ggui_sessions.services.access import links
from ggui_sessions.services.delivery import actions
from tests.admin.site import MODELS, ROOT
from tests.support.contracts import BOARD

APP = "growth"
CARDS_PER_CHAT = 5
FAULT_EVERY = 100
SPAN = timedelta(days=13)  # all within the overview's chart


def grow(*, entries, epochs, sessions):
    long_session(entries=entries, epochs=epochs)
    many_sessions(sessions)


def long_session(*, entries, epochs):
    """Play the loop on one card, through the services, until its history is this long."""
    session = GguiSession.objects.filter(ref="long").first() or _render("long")
    loops, updates = (entries - session.sequence) // 3, epochs - session.epoch
    loops -= updates // 3  # An update is one entry more than an amend.
    for n in range(loops):
        _loop(session, freeze=(n + 1) * updates // loops > n * updates // loops)
    _ask(session)
    _loop(session, until="consume")


@transaction.atomic
def many_sessions(count):
    """Copies of real sessions, each with its history: rendering so many would take an hour."""
    waiting, unanswered, asking, usual = originals = [_render(str(uuid.uuid4())) for _ in range(4)]
    _loop(waiting, until="click")
    _loop(unanswered, until="consume")
    _ask(asking)
    _loop(usual, freeze=True)
    missing, start = count - GguiSession.objects.count(), timezone.now() - SPAN
    chats = HostSession.objects.bulk_create(
        HostSession(app=usual.app, host_name="claude", host_session_id=str(uuid.uuid4()))
        for _ in range(0, missing, CARDS_PER_CHAT)
    )
    copies = [
        (
            uuid.uuid4().hex,
            originals[min(n % FAULT_EVERY, 3)].pk.hex,
            chats[n // CARDS_PER_CHAT].pk,
            connection.ops.adapt_datetimefield_value(start + SPAN * n / missing),
        )
        for n in range(missing)
    ]
    with connection.cursor() as cursor:
        cursor.execute(
            "CREATE TEMPORARY TABLE copy AS SELECT id, id AS original, host_session_id AS chat,"
            f" created_at AS at FROM {GguiSession._meta.db_table} LIMIT 0"
        )
        cursor.executemany("INSERT INTO copy VALUES (%s, %s, %s, %s)", copies)
        cursor.execute(_copying(GguiSession, "id", id="copy.id", host_session_id="chat", ref="''"))
        cursor.execute(_copying(Gate, id="copy.id", session_id="copy.id", key="copy.id"))
        for model in (JournalEntry, Action, Epoch):
            cursor.execute(_copying(model, id=None, session_id="copy.id"))
        of_chat = f"SELECT host_session_id FROM {HostSession._meta.db_table} WHERE id = chat"
        text = f"old.text || ' ' || ({of_chat})"
        cursor.execute(_copying(SearchText, id=None, session_id="copy.id", text=text))
        cursor.execute("DROP TABLE copy")
        if connection.vendor == "postgresql":  # Else each foreign key's check may scan the table.
            cursor.execute(f"ANALYZE {GguiSession._meta.db_table}, {HostSession._meta.db_table}")


def _copying(model, parent="session_id", /, **changed):
    """SQL, since the ORM takes minutes over a million rows. A copy's times are all one moment."""
    values = {
        name: f"CASE WHEN old.{name} IS NOT NULL THEN at END"
        if name.endswith("_at")
        else f'old."{name}"'
        for name in (field.column for field in model._meta.concrete_fields)
    }
    values = {f'"{name}"': value for name, value in (values | changed).items() if value}
    table = model._meta.db_table
    return (
        f"INSERT INTO {table} ({', '.join(values)}) SELECT {', '.join(values.values())}"
        f" FROM copy JOIN {table} AS old ON old.{parent} = original ORDER BY at"
    )


def pages():
    """Each page's name and path."""
    long = GguiSession.objects.get(ref="long")
    app, chat = f"app__id__exact={long.app_id}", long.host_session
    session, day = f"gguisession/{long.pk}", timezone.localdate() - timedelta(days=3)
    return {
        "Overview": "",
        **{f"List: {model}": f"{model}/" for model in MODELS},
        "Sessions of an app": f"gguisession/?{app}",
        "Sessions of a host": "gguisession/?host=claude",
        "Sessions waiting": "gguisession/?fault=waiting",
        "Sessions not repainted": "gguisession/?fault=not-repainted",
        "Sessions refused": "gguisession/?fault=refused",
        "Sessions expired": "gguisession/?status=expired",
        "Sessions with no chat": "gguisession/?chat=none",
        "Chats waiting": "hostsession/?fault=waiting",
        "Actions waiting": "action/?state=waiting",
        "Search by id": f"gguisession/?q={long.pk}",
        "Search by host session id": f"hostsession/?q={chat.host_session_id}",
        "Search by a common word": "gguisession/?q=board",
        "Search by a rare word": "gguisession/?q=long+board",
        "Search by a missing word": "hostsession/?q=überweisung",
        "Sessions of a day": f"gguisession/?from={day}&to={day}",
        "Long session": f"{session}/change/",
        "Long session, early pages": f"{session}/change/?journal=3&history=2",
        "Long session, transcript": f"hostsession/{chat.pk}/change/",
        "Long session, live card": f"{session}/card/",
        "Long session, frozen card": f"{session}/card/?epoch=1",
        "Long session, a moment": f"{session}/card/?seq={long.sequence - 5}",
    }


def signed_in():
    client = Client(headers={"host": "localhost"})
    user, _ = User.objects.get_or_create(username="growth", is_staff=True, is_superuser=True)
    client.force_login(user)
    return client


def cookies_and_pages():
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")  # as autovacuum soon would
    cookies = {"sessionid": signed_in().cookies["sessionid"].value}
    return cookies, pages()


def query_counts():
    client, counts = signed_in(), {}
    for name, path in pages().items():
        with CaptureQueriesContext(connection) as queries:
            assert client.get(ROOT + path).status_code == 200, name
        counts[name] = len(queries)
    return counts


def query_plans(path):
    """How SQLite runs each of a page's queries."""
    client = signed_in()
    with CaptureQueriesContext(connection) as queries:
        client.get(ROOT + path)
    explain = [f"EXPLAIN QUERY PLAN {query['sql']}" for query in queries.captured_queries]
    return "\n".join(step for sql in explain for *_, step in connection.cursor().execute(sql))


def _call(tool, session, **arguments):
    return LocalAgent(APP).call(tool, sessionId=str(session.pk), **arguments)


def _render(ref):
    labels = {"ref": ref, "host_session": ("claude", ref)}
    LocalAgent(APP).render(f"Show the {ref} board", BOARD, {"title": "Release"}, **labels)
    return GguiSession.objects.get(ref=ref)


def _ask(session):
    _call("ggui_open_gate", session, kind="ask_user", title="Which region?")


@transaction.atomic
def _loop(session, *, freeze=False, until="repaint"):
    action = actions.submit_action(grant=links.grant_for(session), name="say", data="Hello")
    if until != "click":
        _call("ggui_consume", session, timeout=0)
    if until == "repaint":
        _call("ggui_update" if freeze else "ggui_amend", session, patch={"count": action.seq})
