"""The real controller and replay opener, against a real server."""

import asyncio
import time
from contextlib import nullcontext

import pytest
from django.db.models import F
from websockets.asyncio.client import ClientConnection

from ggui_sessions.client import AuthenticationError, ContractError, GguiError, UnavailableError
from ggui_sessions.client.adapter import (
    EventFilter,
    HttpReplayOpener,
    ReplayRequest,
    SessionAdapter,
    StreamItem,
    WebSocketController,
    http_replay,
)
from tests.adapter.scripted import events_in, of_type, read_until
from tests.support.contracts import BOARD
from tests.support.stored import update_session
from tests.support.waiting import until

pytestmark = pytest.mark.databases("sqlite")

ALL = EventFilter.all_loops()


async def test_history_streams_actions_and_context_make_the_round_trip(agent, restore):
    card = await agent.render(BOARD, {"count": 0})
    await agent.update(card, count=1)
    await agent.emit(card, "log", "early")
    adapter = await restore(f" <{card.url[:60]}\n{card.url[60:]}>. ")
    stream = adapter.subscribe(EventFilter(enduring=None, ephemeral={"main"}))

    _, seq = await asyncio.gather(adapter.set_context({"tab": "mine"}), adapter.submit("say", [1]))
    for loop in ("helper", "main"):
        await agent.call("ggui_emit", sessionId=card.id, channel="log", payload=loop, loopId=loop)
    await agent.amend(card, count=2)
    updates = await read_until(stream, of_type("ui.updated"))

    assert [event.type for event in adapter.backlog] == ["ui.created", "ui.updated", "ui.reminted"]
    assert [item.payload for item in updates if isinstance(item, StreamItem)] == ["early", "main"]
    assert [event.seq for event in events_in(updates)] == [seq, seq + 1]
    assert (adapter.state.props, adapter.state.epoch) == ({"count": 2}, 1)
    await adapter.close()
    [row] = await agent.consume(card)
    assert (row["actionData"], row["uiContext"]) == ([1], {"tab": "mine"})
    assert (await agent.session(card))["context"] == {"tab": "mine"}


async def test_a_refusal_names_its_cause_and_the_connection_goes_on(agent, restore):
    card = await agent.render(BOARD)
    adapter, viewer = (
        await restore(card.url),
        await restore((await agent.link(card, scope="view")).url),
    )

    with pytest.raises(ContractError, match="tab"):
        await adapter.set_context({"tab": 3})
    with pytest.raises(GguiError, match="NaN"):
        await adapter.submit("say", float("nan"))
    with pytest.raises(GguiError, match="Send less"):
        await adapter.submit("say", "x" * 1_100_000)
    with pytest.raises(GguiError, match="viewing only"):
        await viewer.submit("poke")
    await adapter.submit("poke")

    assert [row["uiContext"] for row in await agent.consume(card)] == [{"tab": "all"}]


async def test_a_lost_ack_repeats_no_action_and_fails_no_answer(agent, restore, monkeypatch):
    card = await agent.render(BOARD)
    gate = await agent.ask(card, toolExecutionId="call")
    adapter, receive, lost = await restore(card.url), ClientConnection.recv, set()

    async def lose_each_first_reply(socket, *arguments):
        text = await receive(socket, *arguments)
        request = text.partition('"requestId":')[2]
        if not request or request in lost:
            return text
        lost.add(request)
        socket.transport.abort()
        while True:
            await receive(socket)

    monkeypatch.setattr(ClientConnection, "recv", lose_each_first_reply)
    await agent.amend(card, count=1)  # The read that was already waiting ends here.
    await until(lambda: adapter.state.props)
    await adapter.approve(None, "call")
    await adapter.submit("poke")

    assert len(lost) == 2
    assert (await agent.answer_to(gate))["action"] == "approve"
    assert [row["intent"] for row in await agent.consume(card)] == ["poke"]


async def test_it_outlasts_a_restart_and_its_tokens(start_server, restore, monkeypatch):
    server = await start_server(env={"GGUI_TOKEN_SECONDS": "2"})
    agent = await server.agent()
    card = await agent.render(BOARD)
    await agent.emit(card, "log", "before")
    hasty = await restore(card.url, retry_seconds=0.1)
    async with SessionAdapter(await WebSocketController.connect(card.url)) as adapter:
        stream = adapter.subscribe(ALL)
        await server.kill()
        updates = await read_until(stream, lambda u: getattr(u, "connection", "") == "reconnecting")
        with pytest.raises(UnavailableError):
            await hasty.submit("poke")
        sending = asyncio.create_task(adapter.submit("poke"))
        await server.start()
        await agent.emit(card, "log", "after")
        await agent.ask(card)
        await sending
        await agent.amend(card, count=1)
        updates += await read_until(stream, of_type("ui.updated"))

        assert [event.seq for event in events_in(updates)] == [2, 3, 4]
        assert [u.payload for u in updates if isinstance(u, StreamItem)] == ["before", "after"]
        assert (adapter.state.connection, len(adapter.state.open_gates)) == ("live", 1)

    monkeypatch.setattr(http_replay, "LARGEST_PAGE", 2)
    replayer = HttpReplayOpener(card.url).open_event_replayer(card.id, ReplayRequest())
    first, token_dead_at = await anext(replayer), time.time() + 3
    await until(lambda: time.time() > token_dead_at)
    assert [first.seq, *[event.seq async for event in replayer]] == [1, 2, 3, 4]


async def test_a_swept_journal_restores_from_the_snapshot(server, agent, restore):
    card = await agent.render(BOARD, {"count": 7})
    gate = await agent.ask(card, toolExecutionId="call")
    await server.run(update_session, card.id, horizon=2, revision=F("revision") + 1)

    adapter = await restore(card.url)
    assert (adapter.backlog, adapter.state.props) == ((), {"count": 7})
    await adapter.approve(None, "call")

    assert (await anext(adapter.subscribe(ALL))).data["gateId"] == gate


async def test_expiry_is_told_and_a_revoked_link_ends_the_readers(server, agent, restore):
    card = await agent.render(BOARD, ttlSeconds=1)
    adapter = await restore(card.url)
    await until(lambda: adapter.state.status == "expired")

    await server.run(update_session, card.id, link_generation=1, revision=F("revision") + 1)

    with pytest.raises(AuthenticationError, match="revoked"):
        await read_until(adapter.subscribe(ALL), lambda _: False)
    with pytest.raises(AuthenticationError, match="revoked"):
        await adapter.submit("poke")
    assert adapter.state.connection == "closed"


@pytest.mark.databases("sqlite")
@pytest.mark.parametrize(("theirs", "is_ours"), [("40", True), ("900", False)])
async def test_a_resent_edit_counts_as_taken_only_if_those_arguments_will_run(
    agent, restore, tabs, monkeypatch, theirs, is_ours
):
    card, call = await agent.render(BOARD), {"id": "a", "name": "pay", "arguments": {"sum": 400}}
    gate = await agent.ask(card, "review", calls=[call], toolExecutionId="call")
    adapter, tab, send = await restore(card.url), await tabs.open(card), ClientConnection.send
    edit = {"id": "a", "type": "edit"}

    async def lose_it_while_another_tab_answers(socket, _):
        monkeypatch.setattr(ClientConnection, "send", send)
        await tab.respond(gate, "decide", decisions=[edit | {"typed": {"sum": theirs}}])
        socket.transport.abort()

    monkeypatch.setattr(ClientConnection, "send", lose_it_while_another_tab_answers)
    with nullcontext() if is_ours else pytest.raises(GguiError, match="already closed"):
        await adapter.provide_answer(None, "call", [edit | {"typed": {"sum": "40"}}])
