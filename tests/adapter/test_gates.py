"""Answering gates through the adapter."""

import asyncio
import sys
from datetime import UTC, date, datetime

import pytest

from ggui_sessions.client import ContractError
from ggui_sessions.client.adapter import EventFilter, GateNotOpenError, SessionAdapter
from tests.adapter.scripted import Scripted, events_in, of_type, read_until
from tests.support.contracts import BOARD
from tests.support.waiting import until

ALL = EventFilter.all_loops()
sqlite_only = pytest.mark.databases("sqlite")

APPROVE_AND_STAY = """
import asyncio, sys
from ggui_sessions.client.adapter import SessionAdapter, WebSocketController

async def main():
    adapter = SessionAdapter(await WebSocketController.connect(sys.argv[1]))
    await adapter.approve("main", "A")
    await asyncio.Event().wait()

asyncio.run(main())
"""


async def test_each_waiting_call_gets_its_own_answer_and_a_click_its_consumer(agent, restore):
    card = await agent.render(BOARD)
    adapter = await restore(card.url)
    calls = [("main", "call-1"), ("helper", "call-1"), ("main", "call-2")]
    gates = [await agent.ask(card, "ask_user", loopId=lp, toolExecutionId=c) for lp, c in calls]
    waiting = [asyncio.create_task(agent.answer_to(gate)) for gate in gates]
    await until(lambda: len(adapter.state.open_gates) == 3)

    for number in (2, 1, 0):
        await adapter.provide_answer(*calls[number], f"for {number}")
    await adapter.submit("poke")

    answers = await asyncio.gather(*waiting)
    assert [answer["values"]["answer"] for answer in answers] == ["for 0", "for 1", "for 2"]
    assert [row["intent"] for row in await agent.consume(card)] == ["poke"]


async def test_the_index_changes_before_the_event_is_shown_and_a_miss_touches_no_gate():
    session = Scripted()
    async with SessionAdapter(session) as adapter:
        stream = adapter.subscribe(ALL)
        session.open_gate("host-raised")
        session.open_gate("g", "main", "call")
        await read_until(stream, lambda event: event.data["gateId"] == "g")

        for ids in [("helper", "call"), ("main", "other"), (None, "call"), (None, None)]:
            with pytest.raises(GateNotOpenError) as caught:
                await adapter.approve(*ids)
            assert (caught.value.loop_id, caught.value.tool_execution_id) == ids
        await adapter.deny("main", "call", reason="No")
        await adapter.respond_gate("host-raised", "approve")
        session.write("gate.resolved", gateId="g")
        await anext(stream)
        with pytest.raises(GateNotOpenError):
            await adapter.approve("main", "call")
        with pytest.raises(GateNotOpenError, match="'g'"):
            await adapter.respond_gate("g", "approve")

    assert session.responses == [("g", "deny", {"reason": "No"}), ("host-raised", "approve", {})]


@sqlite_only
async def test_a_form_takes_values_or_is_declined_and_a_wrong_answer_leaves_it_open(agent, restore):
    card = await agent.render(BOARD)
    schema = {"type": "object", "properties": {"day": {"type": "string", "format": "date"}}}
    gates = [await agent.ask(card, "form", schema=schema, toolExecutionId=call) for call in "ab"]
    adapter = await restore(card.url)

    with pytest.raises(ContractError) as caught:
        await adapter.provide_answer(None, "a", {"day": "soon"})
    await adapter.provide_answer(None, "a", {"day": date(2030, 1, 31)})
    await adapter.deny(None, "b")

    assert caught.value.violations[0].field == "accept.data.day"
    assert (await agent.answer_to(gates[0]))["values"] == {"day": "2030-01-31"}
    assert (await agent.answer_to(gates[1]))["action"] == "decline"


async def test_after_server_and_client_are_killed_only_the_unanswered_gate_is_open(
    start_server, restore
):
    server = await start_server()
    agent = await server.agent()
    card = await agent.render(BOARD)
    a, b = [await agent.ask(card, loopId="main", toolExecutionId=call) for call in "AB"]
    client = await asyncio.create_subprocess_exec(sys.executable, "-c", APPROVE_AND_STAY, card.url)
    try:
        assert (await agent.answer_to(a))["action"] == "approve"
        late = await agent.ask(card, timeoutSeconds=1)
        await server.kill()
    finally:
        client.kill()
        await client.wait()
    killed_at = datetime.now(UTC)
    await until(lambda: (datetime.now(UTC) - killed_at).total_seconds() > 1)
    await server.start()

    adapter = await restore(card.url)

    assert [gate.id for gate in adapter.state.open_gates] == [b]
    resolved = [event.data for event in adapter.backlog if event.type == "gate.resolved"]
    assert [(gate["gateId"], gate["action"], gate["source"]) for gate in resolved] == [
        (a, "approve", "user"),
        (late, "deny", "policy"),
    ]
    with pytest.raises(GateNotOpenError):
        await adapter.approve("main", "A")
    await adapter.deny("main", "B")
    assert (await agent.answer_to(b))["action"] == "deny"


async def test_of_an_approve_a_deny_and_the_timeout_one_wins(agent, restore):
    card = await agent.render(BOARD)
    one, other = await restore(card.url), await restore(card.url)
    stream = one.subscribe(ALL)

    for call, seconds in enumerate([0.01, 0.03, 0.06, 0.12, 60]):
        gate = await agent.ask(card, toolExecutionId=str(call), timeoutSeconds=seconds)
        await read_until(stream, of_type("gate.opened"))
        outcomes = await asyncio.gather(
            one.approve(None, str(call)), other.deny(None, str(call)), return_exceptions=True
        )
        answer = await agent.answer_to(gate)

        won = [name for name, lost in zip(["approve", "deny"], outcomes, strict=True) if not lost]
        assert won == ([] if answer["source"] == "policy" else [answer["action"]])
        assert all(lost.tool_execution_id == str(call) for lost in outcomes if lost)
        [resolved] = events_in(await read_until(stream, of_type("gate.resolved")))[-1:]
        assert (resolved.data["gateId"], resolved.data["action"]) == (gate, answer["action"])
    assert [event["type"] for event in await agent.journal(card)].count("gate.resolved") == 5
