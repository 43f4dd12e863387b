"""The fault run's gates: each one that was committed is reported by webhook, and no other."""

import asyncio
import contextlib
import itertools
from collections import defaultdict
from io import StringIO

from django.core.management import call_command
from django.db import transaction

from ggui_sessions.local import LocalAgent
from ggui_sessions.models import Gate, Notice
from tests.support.agent import RefusedError
from tests.support.waiting import until

PAUSE_SECONDS = 0.2


def add_webhook(url):
    """Also open a gate and roll it back, since a fault seldom falls inside a gate's call."""
    call_command("addwebhook", url, "--event", "gate.opened", app="tests", stdout=StringIO())
    with transaction.atomic():
        LocalAgent("tests").call("ggui_open_gate", kind="ask_user", title="Rolled back")
        assert Notice.objects.count() == 1
        transaction.set_rollback(True)
    assert not Notice.objects.exists()


def stored_gates():
    return {str(pk) for pk in Gate.objects.values_list("id", flat=True)}


def has_unsent_notices():
    return Notice.objects.filter(status=Notice.Status.WAITING).exists()


async def open_gates(agent, faults, acknowledged):
    """A call that fails is not repeated, so it may or may not have been committed."""
    for number in itertools.count():
        with contextlib.suppress(RefusedError, *faults):
            gate = await agent.call("ggui_open_gate", kind="ask_user", title=f"Gate {number}")
            acknowledged.add(gate["gateId"])
        await asyncio.sleep(PAUSE_SECONDS)


async def audit_webhooks(server, receiver, acknowledged):
    """Return the number of gates, and every guarantee that was broken."""

    async def all_are_sent():
        return not await server.run(has_unsent_notices)

    committed = await server.run(stored_gates)
    with contextlib.suppress(TimeoutError):
        await until(all_are_sent)
    ids = defaultdict(set)
    for post in receiver.posts:
        ids[post.json["data"]["gateId"]].add(post.headers["webhook-id"])
    # A call that was cut off at the end may have been committed after the first count.
    invented = ids.keys() - await server.run(stored_gates)
    return len(committed), [
        *(f"{gate}: acknowledged, but not stored" for gate in acknowledged - committed),
        *(f"{gate}: no webhook came" for gate in committed - ids.keys()),
        *(f"{gate}: reported, but never stored" for gate in invented),
        *(f"{gate}: a repeat had another id" for gate in ids if len(ids[gate]) > 1),
    ]
