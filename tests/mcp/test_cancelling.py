"""`notifications/cancelled`: the call ends, the click waits, and nobody else's call is touched."""

import asyncio
from dataclasses import dataclass, replace

import pytest

from ggui_sessions.models import Cancellation
from tests.support.agent import Agent
from tests.support.contracts import BOARD
from tests.support.stored import update_rows

on_one_database = pytest.mark.databases("sqlite")


@dataclass
class RawClient:
    """It leaves a cancelled POST open, as the TypeScript SDK does."""

    agent: Agent
    session: str = ""

    async def post(self, method, params, **members):
        headers = self.agent.headers | ({"Mcp-Session-Id": self.session} if self.session else {})
        message = {"jsonrpc": "2.0", "method": method, "params": params, **members}
        async with self.agent.server.http.post("/mcp", json=message, headers=headers) as reply:
            await reply.read()
        return reply

    async def initialize(self):
        about = {"name": "raw", "version": "1"}
        hello = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": about}
        self.session = (await self.post("initialize", hello, id=0)).headers["Mcp-Session-Id"]
        return self

    def start(self, tool, request_id=1, **arguments):
        call = {"name": tool, "arguments": arguments}
        return asyncio.create_task(self.post("tools/call", call, id=request_id))

    async def park(self, tab, request_id=1):
        await tab.received("lifecycle")
        poll = self.start("ggui_consume", request_id, sessionId=tab.card.id, timeout=25)
        await tab.next("lifecycle")
        return poll

    async def cancel(self, request_id=1):
        reply = await self.post("notifications/cancelled", {"requestId": request_id})
        assert reply.status == 202


async def is_unanswered(poll):
    reply = await poll
    return (reply.status, reply.content_type, await reply.text()) == (200, "text/event-stream", "")


async def heard(poll):
    result = (await (await poll).json())["result"]["structuredContent"]
    return [event["intent"] for event in result["events"]]


@pytest.fixture
async def client(agent):
    return await RawClient(agent).initialize()


@pytest.fixture
async def tab(agent, tabs):
    return await tabs.open(await agent.render(BOARD))


async def test_a_click_after_the_cancellation_waits(agent, client, tab):
    poll = await client.park(tab)

    await client.cancel()
    await tab.act("poke")

    assert await is_unanswered(poll)
    [event] = await agent.consume(tab.card)
    assert (event["intent"], event.get("redelivered")) == ("poke", None)


async def test_it_ends_a_poll_that_another_process_holds(start_server, tabs):
    holder = await start_server()
    other = await start_server(env=holder.env)
    agent = await holder.agent()
    tab = await tabs.open(await agent.render(BOARD))
    client = await RawClient(agent).initialize()
    poll = await client.park(tab)
    await asyncio.wait([poll], timeout=0.5)  # By now it has made its own look for a cancellation.

    await replace(client, agent=Agent(other, agent.key)).cancel()

    assert await is_unanswered(poll)
    await tab.act("poke")
    assert [event["intent"] for event in await agent.consume(tab.card)] == ["poke"]


async def test_it_may_overtake_its_call(client, tab):
    await client.cancel("early")
    poll = client.start("ggui_consume", "early", sessionId=tab.card.id, timeout=25)
    assert await is_unanswered(poll)


@on_one_database
async def test_it_ends_every_kind_of_wait_and_an_amend_stands(agent, client, tab):
    card = tab.card
    polls = [
        client.start("ggui_consume", 0, queue="cancelled", timeout=25),
        client.start("ggui_await_gate", 1, gateId=await agent.ask(card), timeout=25),
        client.start(
            "ggui_amend", 2, sessionId=card.id, patch={"count": 1}, consume={"timeout": 25}
        ),
    ]
    await tab.next("props_update")

    for request_id, poll in enumerate(polls):
        await client.cancel(request_id)
        assert await is_unanswered(poll)
    assert (await agent.session(card))["props"] == {"count": 1}


async def test_nobody_cancels_anothers_call(server, agent, stranger, client, tab):
    second_key = (await server.manage("createkey", "--app", "tests")).stdout.strip()
    poll = await client.park(tab)

    await replace(client, agent=stranger).cancel()
    await replace(client, agent=Agent(server, second_key)).cancel()
    await (await RawClient(agent).initialize()).cancel()
    await RawClient(agent).cancel()
    await client.cancel("1")
    await tab.act("poke")

    assert await heard(poll) == ["poke"]


async def test_a_client_without_a_session_is_told_and_can_use_the_id_again(agent, tab):
    client = RawClient(agent)
    poll = await client.park(tab)
    await client.cancel()
    reply = await (await poll).json()
    assert (reply["id"], reply["error"]["code"]) == (1, -32800)

    poll = await client.park(tab)
    await asyncio.wait([poll], timeout=0.5)  # The stored cancellation would have ended it by now.
    await tab.act("poke")
    assert await heard(poll) == ["poke"]


@on_one_database
@pytest.mark.parametrize("mode", ["legacy", "auto"])
async def test_the_python_sdk_cancels_in_either_protocol(agent, tab, mode):
    async with agent.over_mcp(mode=mode) as mcp:
        poll = asyncio.create_task(mcp.consume(tab.card, 25))
        await tab.next("lifecycle")
        poll.cancel()
        await asyncio.wait([poll])
        await mcp.session(tab.card)
        await tab.act("poke")
        assert [event["intent"] for event in await mcp.consume(tab.card)] == ["poke"]


@pytest.mark.parametrize(
    "named",
    [None, {}, 1.5, True, 10**40, "\x00\ud800", "x" * 100_000],
    ids=lambda named: ascii(named)[:20],
)
async def test_an_odd_request_id_is_ignored(client, named):
    reply = await client.post("notifications/cancelled", {"requestId": named})
    assert reply.status == 202


def count_cancellations():
    return Cancellation.objects.count()


async def test_old_cancellations_are_not_kept(server, client):
    await client.cancel(1)
    await server.run(update_rows, Cancellation, {}, cancelled_at=0)
    await client.cancel(2)
    assert await server.run(count_cancellations) == 1
