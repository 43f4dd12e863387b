"""No acknowledged action is lost. `--fault-actions=100000` makes it the long form."""

import asyncio
import sqlite3
from contextlib import closing, suppress
from functools import partial

import pytest

from tests.support.outages import disk_full, sqlite_locked
from tests.support.postgres import Postgres
from tests.support.receivers import webhook_receiver
from tests.support.waiting import until

from .run import CONNECTION_FAULTS, FaultRun
from .webhooks import add_webhook, audit_webhooks, open_gates

# A short timeout brings back sooner what a killed worker was sending.
ENV = {"GGUI_LOG_LEVEL": "WARNING", "GGUI_NOTICE_TIMEOUT_SECONDS": "2"}


@pytest.fixture
def size(request):
    return {name: request.config.getoption(f"--fault-{name}") for name in ("actions", "seed")}


@pytest.fixture
def own_postgres(postgres):
    cluster = Postgres(postgres.programs)
    yield cluster
    cluster.remove()


def until_unhealthy(server, outage):
    """A fault that lasts until the server has noticed it."""

    async def is_unhealthy():
        with suppress(*CONNECTION_FAULTS):
            async with server.http.get("/ggui/health") as response:
                return response.status == 503

    async def fault(random):
        with outage():
            await until(is_unhealthy)

    return fault


async def play(server, size, faults):
    run = FaultRun(server, faults=faults, **size)
    async with webhook_receiver() as receiver:
        agent, opened = await server.agent(), set()
        await server.run(add_webhook, receiver.url)
        opening = asyncio.create_task(open_gates(agent, CONNECTION_FAULTS, opened))
        try:
            broken = await run.play()
        finally:
            opening.cancel()
        run.tally["gates"], unreported = await audit_webhooks(server, receiver, opened)
    assert opened
    print(f"{run.clicked} actions through {dict(run.tally)}")
    return broken + unreported


@pytest.mark.databases("postgresql")
@pytest.mark.slow
async def test_three_workers_lose_nothing(own_postgres, start_server, size):
    env = {"DATABASE_URL": own_postgres.new_database(), **ENV}
    server = await start_server(env=env, arguments=["--workers", "3"])

    async def kill_a_worker(random):
        if workers := server.workers():
            random.choice(workers).kill()

    async def crash_postgresql(random):
        await asyncio.to_thread(own_postgres.stop)
        await asyncio.to_thread(own_postgres.start)

    faults = {
        "kill -9": kill_a_worker,
        "crash PostgreSQL": crash_postgresql,
        "freeze PostgreSQL": until_unhealthy(server, own_postgres.frozen),
    }
    assert await play(server, size, faults) == []


@pytest.mark.databases("sqlite")
@pytest.mark.slow
async def test_one_sqlite_process_loses_nothing(start_server, size):
    server = await start_server(env=ENV)
    faults = {
        "kill -9": lambda random: server.restart(),
        "lock SQLite": until_unhealthy(server, partial(sqlite_locked, server)),
        "fill the disk": until_unhealthy(server, partial(disk_full, server)),
    }
    assert await play(server, size, faults) == []


@pytest.mark.databases("sqlite")
@pytest.mark.slow
async def test_the_run_notices_broken_guarantees(start_server):
    server = await start_server(env=ENV)
    with closing(sqlite3.connect(server.folder / "data" / "db.sqlite3", timeout=20)) as database:
        database.executescript("""
            CREATE TRIGGER lapsed_rows_are_lost AFTER UPDATE ON ggui_sessions_action
            WHEN NEW.consumed_at IS NULL AND NEW.awaits_ack
            BEGIN UPDATE ggui_sessions_action SET data = '-1' WHERE id = NEW.id; END;
            CREATE TRIGGER journals_forget AFTER INSERT ON ggui_sessions_journalentry
            WHEN NEW.seq = 9
            BEGIN DELETE FROM ggui_sessions_journalentry
            WHERE session_id = NEW.session_id AND seq = 2; END;
            CREATE TRIGGER a_notice_is_lost AFTER INSERT ON ggui_sessions_notice WHEN NEW.id = 2
            BEGIN DELETE FROM ggui_sessions_notice WHERE id = 2; END;
            CREATE TRIGGER a_reported_gate_is_lost AFTER UPDATE ON ggui_sessions_notice
            WHEN NEW.id = 1 AND NEW.status = 'sent'
            BEGIN DELETE FROM ggui_sessions_searchtext WHERE gate_id = NEW.gate_id;
            DELETE FROM ggui_sessions_gate WHERE id = NEW.gate_id; END;
        """)

    broken = await play(server, {"actions": 300, "seed": 1}, {})

    assert any("actions were lost" in fault for fault in broken)
    assert any("the journal has a gap" in fault for fault in broken)
    for words in "no webhook came", "reported, but never stored", "acknowledged, but not stored":
        assert sum(words in fault for fault in broken) == 1
