"""No gap and no repeat, over scripted journals."""

import asyncio
import random

import pytest

from ggui_sessions.client import GguiError, transport
from ggui_sessions.client.adapter import (
    EventFilter,
    SessionAdapter,
    SessionState,
    StreamItem,
    catch_up,
    subscription,
)
from tests.adapter.scripted import Scripted, events_in, of_type, read_until
from tests.support.waiting import until

ALL = EventFilter.all_loops()


@pytest.mark.parametrize("seed", range(60))
async def test_each_enduring_event_is_seen_once_and_in_order(seed, monkeypatch):
    luck, session = random.Random(seed), Scripted()
    monkeypatch.setattr(subscription, "BUFFER", luck.choice([1, 3, 20]))
    monkeypatch.setattr(catch_up, "PAGE", luck.choice([1, 4, 500]))
    monkeypatch.setattr(transport, "FIRST_PAUSE_SECONDS", 0)

    def write():
        kind, loop = luck.choice(["note", "note", "private"]), luck.choice([None, "a", "b"])
        session.write(kind, live=luck.random() < 0.7, loopId=loop)

    for _ in range(luck.randrange(8)):
        write()
    session.while_replaying = write
    construct = luck.choice([SessionAdapter.restore, SessionAdapter.with_replay])
    async with await construct(session, session) as adapter:
        session.while_replaying = lambda: None
        quick = asyncio.create_task(read_until(adapter.subscribe(ALL), of_type("end")))
        slow, slowly_read = adapter.subscribe(EventFilter(enduring={"a"})), []
        for step in range(1, 150):
            roll = luck.random()
            if roll < 0.5:
                write()
            elif roll < 0.6:
                session.live.put_nowait(luck.choice(session.journal))
            elif roll < 0.7:
                session.live.put_nowait(StreamItem(step, "log", step))
            elif roll < 0.75:
                session.outages += luck.randrange(2)
                session.reconnect()
            else:  # The slow reader looks in, and gives up at any point of its read.
                read = asyncio.ensure_future(anext(slow))
                for _ in range(luck.randrange(6)):
                    await asyncio.sleep(0)
                if not read.cancel():
                    slowly_read.append(read.result())
        session.write("end", live=False)
        session.reconnect()

        public = [event for event in session.journal if event.type != "private"]
        followed = public[len(adapter.backlog) :]
        assert [*adapter.backlog, *events_in(await quick)] == public
        assert events_in(await read_until(adapter.subscribe(ALL), of_type("end"))) == followed
        slowly_read += await read_until(slow, of_type("end"))
        assert events_in(slowly_read) == [event for event in followed if event.loop_id != "b"]


async def test_a_gate_opened_around_the_backlog_read_appears_once():
    session = Scripted()
    session.while_replaying = lambda: session.open_gate("during", "main", "call-1")
    async with await SessionAdapter.restore(session, session) as adapter:
        session.while_replaying = lambda: None
        assert [gate.id for gate in adapter.state.open_gates] == ["during"]
        session.open_gate("between", "main", "call-2")
        await until(lambda: len(adapter.state.open_gates) == 2)
        stream = adapter.subscribe(ALL)
        session.write("end")

        *live, _ = await read_until(stream, of_type("end"))

        assert [event.data["gateId"] for event in (*adapter.backlog, *live)] == [
            "during",
            "between",
        ]


async def test_a_filter_picks_loops_separately_for_events_and_stream_items():
    session = Scripted()
    async with SessionAdapter(session) as adapter:
        stream = adapter.subscribe(EventFilter(enduring={"main"}, ephemeral="main-helper"))
        for seq, loop in enumerate([None, "main", "main-helper"], 1):
            session.write(loopId=loop)
            for _ in range(2):
                session.live.put_nowait(StreamItem(seq, "log", "", loop_id=loop))
        session.write("end")

        *updates, _ = await read_until(stream, of_type("end"))

    assert [(type(update).__name__, update.loop_id) for update in updates] == [
        ("Event", None),
        ("StreamItem", None),
        ("Event", "main"),
        ("StreamItem", "main-helper"),
    ]


async def test_with_no_store_a_slow_reader_loses_only_stream_items():
    session = Scripted()
    async with SessionAdapter(session) as adapter:
        stream = adapter.subscribe(ALL)
        for seq in range(1, 2001):
            session.write()
            session.live.put_nowait(StreamItem(seq, "log", seq))
        session.write("end")
        await until(session.live.empty)

        updates = await read_until(stream, of_type("end"))

    assert (adapter.backlog, events_in(updates)) == ((), session.journal)
    assert 0 < len(updates) - len(session.journal) < 2000


async def test_what_was_swept_during_a_reconnect_is_replaced_by_the_state():
    session = Scripted()
    session.open_gate("old", "main", "call")
    async with await SessionAdapter.restore(session, session) as adapter:
        session.write("gate.resolved", gateId="old", live=False)
        session.horizon = 2
        session.reconnect(props={"title": "Now"})

        [*_, state] = await read_until(adapter.subscribe(ALL), lambda u: u.sequence == 2)

    assert state == SessionState("s", sequence=2, props={"title": "Now"})


async def test_with_replay_refuses_a_history_that_has_lost_its_start():
    session = Scripted()
    session.horizon = 1
    with pytest.raises(GguiError, match="Swept"):
        await SessionAdapter.with_replay(session, session)
    assert session.shutdowns == 1
