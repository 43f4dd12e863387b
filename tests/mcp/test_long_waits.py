"""Calls that are kept alive past MAX_CONSUME_SECONDS, and the hint that other callers get."""

import asyncio
import json
from datetime import timedelta

import pytest
from django.utils import timezone
from mcp import MCPError

from ggui_sessions.models import ApiKey, Gate
from ggui_sessions.services.access import keys
from tests.mcp.test_tasks import TaskClient, intents
from tests.support.contracts import BOARD
from tests.support.stored import update_rows, update_session

pytestmark = pytest.mark.databases("sqlite")

BRIEF = {"GGUI_MAX_CONSUME_SECONDS": "1"}
EMPTY = {"events": [], "status": "active"}


async def outlasting(mcp, tool, **arguments):
    """Start a call, and return once its progress shows that it has outlasted an ordinary one."""
    outlasted = asyncio.Event()

    async def on_progress(seconds, total, message):
        if seconds > 1.2:
            outlasted.set()

    call = asyncio.create_task(mcp.client.call_tool(tool, arguments, progress_callback=on_progress))
    await asyncio.wait_for(outlasted.wait(), 20)
    return call


async def over_rest(agent, card):
    """Start a long consume, and return its reply once that has outlasted an ordinary one."""
    reply = await agent.server.http.post(
        "/api/v1/tools/ggui_consume",
        json={"sessionId": card.id, "timeout": 86_400},
        headers=agent.headers | {"Prefer": "respond-async, Long-Wait"},
    )
    assert await reply.content.readexactly(2) == b"  "
    return reply


async def rest_of(reply):
    return json.loads(await reply.content.read())


async def test_progress_or_spaces_keep_each_kind_of_wait_alive(start_server, tabs):
    agent = await (await start_server(env=BRIEF)).agent()

    async def consume(mode):
        tab = await tabs.open(card := await agent.render(BOARD))
        async with agent.over_mcp(mode=mode) as mcp:
            call = await outlasting(mcp, "ggui_consume", sessionId=card.id, timeout=600)
            await tab.act("poke")
            assert intents((await call).structured_content) == ["poke"]
            then = {"patch": {"count": 1}, "consume": {"timeout": 600}}
            call = await outlasting(mcp, "ggui_amend", sessionId=card.id, **then)
            await tab.act("poke")
            assert intents((await call).structured_content) == ["poke"]
            assert await mcp.consume(card, 600) == []  # It sent no progress token.

    async def await_gate():
        gate_id = await agent.ask(await agent.render(BOARD))
        async with agent.over_mcp() as mcp:
            call = await outlasting(mcp, "ggui_await_gate", gateId=gate_id, timeout=600)
            closed = await agent.call("ggui_cancel_gate", gateId=gate_id)
            assert (await call).structured_content == closed

    async def rest():
        tab = await tabs.open(card := await agent.render(BOARD))
        reply = await over_rest(agent, card)
        await tab.act("poke")
        assert intents(await rest_of(reply)) == ["poke"]

    async def odd_token():
        arguments = {"sessionId": (await agent.render(BOARD)).id, "timeout": 1.1}
        meta = {"progressToken": "two\n\nlines \ud800"}
        params = {"name": "ggui_consume", "arguments": arguments, "_meta": meta}
        message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
        reply = await agent.server.http.post("/mcp", json=message, headers=agent.headers)
        first = (await reply.text()).split("\n")[1].removeprefix("data: ")
        assert json.loads(first)["params"]["progressToken"] == meta["progressToken"]

    await asyncio.gather(consume("legacy"), consume("auto"), await_gate(), rest(), odd_token())


async def test_an_empty_reply_says_when_it_has_been_minutes(server, agent):
    card = await agent.render(BOARD)
    gate_id = await agent.ask(card)
    assert await agent.poll(card) == EMPTY
    assert await agent.answer_to(gate_id, 0) == {"status": "open"}

    await server.run(update_session, card.id, last_activity_at=ago(minutes=20))
    await server.run(update_rows, Gate, {"pk": gate_id}, opened_at=ago(hours=5))

    assert "for 20 minutes. You may stop waiting" in (await agent.poll(card, 0.01))["hint"]
    assert "for 5 hours. You may stop waiting" in (await agent.answer_to(gate_id, 0.01))["hint"]
    assert await agent.poll(card, limit=0) == EMPTY


async def test_a_repaint_during_the_wait_is_no_idleness(server, agent, tabs):
    tab = await tabs.open(card := await agent.render(BOARD))
    await server.run(update_session, card.id, last_activity_at=ago(minutes=20))
    poll = asyncio.create_task(agent.poll(card, 2))
    await tab.next("lifecycle")
    await agent.amend(card, count=5)
    assert await poll == EMPTY


def ago(**span):
    return timezone.now() - timedelta(**span)


async def test_a_dropped_wait_loses_nothing_and_a_reminder_is_not_kept_waiting(start_server, tabs):
    agent = await (await start_server(env=BRIEF)).agent()
    tab = await tabs.open(card := await agent.render(BOARD))
    (await over_rest(agent, card)).close()
    async with agent.over_mcp(mode="legacy") as mcp:
        (await outlasting(mcp, "ggui_consume", sessionId=card.id, timeout=600)).cancel()
    await tab.act("poke")
    assert intents(await agent.poll(card, 1)) == ["poke"]

    client = TaskClient(agent)
    assert "poke" in (await client.output(await client.start(card, 600)))["hint"]
    await tab.act("poke")
    await agent.consume(card)
    arguments = {"sessionId": card.id, "timeout": 600}
    headers = agent.headers | {"Prefer": "long-wait"}
    reply = await agent.server.http.post(
        "/api/v1/tools/ggui_consume", json=arguments, headers=headers
    )
    assert "poke" in (await asyncio.wait_for(reply.json(), 20))["hint"]


def revoke_keys():
    for key in ApiKey.objects.all():
        keys.revoke_key(key)


async def test_a_revoked_key_ends_long_waits(start_server):
    agent = await (await start_server(env=BRIEF)).agent()
    cards = [await agent.render(BOARD) for _ in range(2)]
    async with agent.over_mcp() as mcp:
        reply, call = await asyncio.gather(
            over_rest(agent, cards[0]),
            outlasting(mcp, "ggui_consume", sessionId=cards[1].id, timeout=600),
        )
        await agent.server.run(revoke_keys)
        # Whichever notices first: the poll refuses, and a sign of life only ends the wait.
        try:
            assert (await call).structured_content == EMPTY
        except MCPError as error:
            assert "revoked" in error.message  # noqa: PT017
    assert (body := await rest_of(reply)) == EMPTY or body["error"]["code"] == "unauthenticated"


async def test_the_setting_and_a_graceful_stop_end_a_long_wait(start_server):
    server = await start_server(env=BRIEF | {"GGUI_MAX_WAIT_SECONDS": "3"})
    agent = await server.agent()
    card = await agent.render(BOARD)
    assert await rest_of(await over_rest(agent, card)) == EMPTY

    reply = await over_rest(agent, card)
    server.process.terminate()
    assert await rest_of(reply) == EMPTY
