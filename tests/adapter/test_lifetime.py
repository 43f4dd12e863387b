"""Who shuts the controller down, and when readers end."""

import asyncio
import subprocess
import sys

import pytest

from ggui_sessions.client import UnavailableError
from ggui_sessions.client.adapter import EventFilter, SessionAdapter
from tests.adapter.scripted import Scripted
from tests.support.waiting import until

ALL = EventFilter.all_loops()


async def drain(stream):
    return [update async for update in stream]


async def test_close_shuts_down_once_and_ends_every_reader():
    session, tasks_before = Scripted(), asyncio.all_tasks()
    adapter = await SessionAdapter.restore(session, session)
    waiting = asyncio.create_task(drain(adapter.subscribe(ALL)))
    event = session.write()
    await until(lambda: adapter.state.sequence == 1)
    session.outages = 1000
    repairing = asyncio.create_task(drain(adapter.subscribe(ALL)))
    await until(lambda: session.outages < 1000)

    impatient = asyncio.create_task(adapter.close())
    await asyncio.sleep(0)
    impatient.cancel()
    await asyncio.gather(*(adapter.close() for _ in range(5)))
    await adapter.close()

    assert (session.shutdowns, adapter.state.connection) == (1, "closed")
    assert (await waiting, await repairing) == ([event], [])
    assert await drain(adapter.subscribe(ALL)) == []
    assert asyncio.all_tasks() <= tasks_before
    with pytest.raises(UnavailableError, match="closed"):
        await adapter.submit("poke")


async def test_closing_one_stream_leaves_the_others():
    session = Scripted()
    async with SessionAdapter(session) as adapter:
        one, other = adapter.subscribe(ALL), adapter.subscribe(ALL)
        await one.aclose()
        event = session.write()
        assert (await drain(one), await anext(other), session.shutdowns) == ([], event, 0)


@pytest.mark.parametrize("construct", [SessionAdapter.restore, SessionAdapter.with_replay])
async def test_a_constructor_that_fails_or_is_cancelled_shuts_the_controller_down(construct):
    failing, cancelled = Scripted(), Scripted()
    failing.outages = 1
    cancelled.write()
    cancelled.while_replaying = lambda: asyncio.current_task().cancel()

    with pytest.raises(UnavailableError):
        await construct(failing, failing)
    with pytest.raises(asyncio.CancelledError):
        await asyncio.create_task(construct(cancelled, cancelled))

    assert (failing.shutdowns, cancelled.shutdowns) == (1, 1)


async def test_a_reader_gets_what_arrived_and_then_the_controllers_failure():
    session = Scripted()
    async with SessionAdapter(session) as adapter:
        stream, event = adapter.subscribe(ALL), session.write()
        session.live.put_nowait(RuntimeError("broken"))
        assert await anext(stream) == event
        with pytest.raises(RuntimeError, match="broken"):
            await anext(stream)


def test_importing_the_adapter_loads_no_django():
    code = "import sys, ggui_sessions.client.adapter; sys.exit('django' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
