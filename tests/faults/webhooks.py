"""The fault run's gates: each one that was committed is reported by webhook, and no other."""

import asyncio
import contextlib
import itertools
from io import StringIO

from django.core.management import call_command

from ggui_sessions.models import Gate
from tests.support.agent import RefusedError
from tests.support.waiting import until

PAUSE_SECONDS = 0.2


def add_webhook(url):
    call_command("addwebhook", url, "--event", "gate.opened", app="tests", stdout=StringIO())


def stored_gates():
    return {str(pk) for pk in Gate.objects.values_list("id", flat=True)}


async def open_gates(agent, faults):
    """A call that fails is not repeated, so it may or may not have been committed."""
    for number in itertools.count():
        with contextlib.suppress(RefusedError, *faults):
            await agent.call("ggui_open_gate", kind="ask_user", title=f"Gate {number}")
        await asyncio.sleep(PAUSE_SECONDS)


async def audit_webhooks(server, receiver):
    """Return the number of gates, and every guarantee that was broken."""

    def reported():
        return {post.json["data"]["gateId"] for post in receiver.posts}

    committed = await server.run(stored_gates)
    with contextlib.suppress(TimeoutError):
        await until(lambda: reported() >= committed)
    broken = [f"{gate}: no webhook came" for gate in committed - reported()]
    # A call that was cut off at the end may have been committed after the first count.
    invented = reported() - await server.run(stored_gates)
    return len(committed), broken + [f"{gate}: reported, but never stored" for gate in invented]
