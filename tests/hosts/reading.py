"""Reading locators as a host does, and ageing the sessions behind them."""

import json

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


async def with_session(server, card, code):
    await server.shell(f"""
import datetime
from django.db import transaction
from ggui_sessions.services.cards import journal, operations, sessions
with transaction.atomic():
    session = sessions.locking().get(pk="{card.id}")
    {code}
""")


async def expire(server, card, seconds=0):
    """Bring the end of its TTL forward."""
    moment = f"datetime.datetime.now(datetime.UTC) + datetime.timedelta(seconds={seconds})"
    announce = "journal.record(session, changed=['expires_at'], reread=True)"
    await with_session(server, card, f"session.expires_at = {moment}; {announce}")


async def forget(server, card):
    await with_session(server, card, "operations.delete_session(session)")
