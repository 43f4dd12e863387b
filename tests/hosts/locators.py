"""Reading locators as a host does, and ageing the sessions behind them."""

import json
from datetime import timedelta

from django.utils import timezone

from ggui_sessions.services.cards import journal, operations
from tests.support.stored import with_locked_session

AWKWARD = "</script><!--<script>alert(1);</script> &amp; \u2028\u2029 $& \\u003c 😀"
PREFIX = "<script>globalThis.__GGUI_META__ = "


async def rpc(agent, method, **params):
    message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    async with agent.server.http.post("/mcp", json=message, headers=agent.headers) as response:
        return await response.json()


async def read(agent, uri):
    """The slice that a locator gives, with its props parsed; or the JSON-RPC error."""
    reply = await rpc(agent, "resources/read", uri=uri)
    if "error" in reply:
        return reply["error"]
    embedded = reply["result"]["contents"][0]["text"].partition(PREFIX)[2]
    boot = json.loads(embedded.partition(";</script>")[0])["ai.ggui/render"]
    return boot | {"props": json.loads(boot["propsJson"])}


def expire_in(session, seconds):
    session.expires_at = timezone.now() + timedelta(seconds=seconds)
    journal.record(session, changed=["expires_at"], reread=True)


async def expire(server, card, seconds=0):
    """Bring the end of its TTL forward."""
    await server.run(with_locked_session, card.id, expire_in, seconds=seconds)


async def forget(server, card):
    await server.run(with_locked_session, card.id, operations.delete_session)
