"""While the database is frozen, locked or full, the server says so, and then recovers unaided."""

import asyncio

import pytest

from tests.support.contracts import BOARD
from tests.support.outages import disk_full, row_locked, sqlite_locked
from tests.support.postgres import Postgres
from tests.support.waiting import until


async def health(server):
    async with server.http.get("/ggui/health") as response:
        return response.status


async def recovers(server):
    async def is_healthy():
        return await health(server) == 200

    await until(is_healthy)


async def assert_unavailable(request):
    async with request as response:
        assert response.status == 503, response.url
        assert "Retry-After" in response.headers, response.url


def amending(agent, card):
    arguments = {"sessionId": card.id, "patch": {"title": "During the outage"}}
    return agent.server.http.post("/api/v1/tools/ggui_amend", json=arguments, headers=agent.headers)


@pytest.fixture
def own_postgres(postgres):
    yield (cluster := Postgres(postgres.programs))
    cluster.remove()


@pytest.mark.databases("sqlite")
@pytest.mark.parametrize("outage", [sqlite_locked, disk_full])
async def test_sqlite_that_cannot_be_written_is_reported_once(start_server, outage):
    server = await start_server()
    agent = await server.agent()
    card = await agent.render(BOARD)

    with outage(server):
        await assert_unavailable(amending(agent, card))
        await assert_unavailable(server.http.get("/ggui/health"))
        assert (await server.http.get("/ggui/live")).status == 200
    await recovers(server)

    await agent.amend(card, count=1)
    assert (await agent.session(card))["props"] == {"count": 1}
    assert server.output.count("The database failed") == 1


@pytest.mark.databases("postgresql")
async def test_every_route_answers_while_postgresql_is_frozen(own_postgres, start_server, tabs):
    server = await start_server(env={"DATABASE_URL": own_postgres.new_database()})
    agent, http = await server.agent(), server.http
    tab = await tabs.open(card := await agent.render(BOARD))
    rpc = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}

    with own_postgres.frozen():
        requests = [
            amending(agent, card),
            http.post("/mcp", json=rpc, headers=agent.headers),
            http.get("/api/v1/sessions/", headers=agent.headers),
            http.get(f"/api/sessions/{card.id}/snapshot?wsToken={card.slice['wsToken']}"),
            http.get(card.url.removeprefix(server.url)),
            http.get("/admin/", cookies={"sessionid": "a" * 32}),
            http.get("/ggui/health"),
        ]
        click, *_ = await asyncio.gather(tab.try_act("poke"), *map(assert_unavailable, requests))
    await recovers(server)

    assert click["payload"]["code"] == "UNAVAILABLE"
    assert (await agent.session(card))["props"] == {}
    assert server.output.count("The database failed") == 1


@pytest.mark.databases("postgresql")
async def test_a_locked_row_holds_up_only_its_own_card(start_server):
    server = await start_server()
    agent = await server.agent()
    locked, free = await agent.render(BOARD), await agent.render(BOARD)

    with row_locked(server, locked.id) as database:

        def waiting_for_locks():
            return database.execute(
                "SELECT FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
            ).rowcount

        amends = asyncio.gather(*(assert_unavailable(amending(agent, locked)) for _ in range(4)))
        await until(waiting_for_locks)
        await agent.amend(free, count=1)
        assert await health(server) == 200
        await amends
        await until(lambda: not waiting_for_locks())

    assert (await agent.session(locked))["props"] == {}


@pytest.mark.databases("postgresql")
async def test_a_take_whose_commit_is_late_is_put_back(start_server, tabs):
    server = await start_server()
    agent = await server.agent()
    tab = await tabs.open(card := await agent.render(BOARD))
    await tab.act("say", "once")
    other = await agent.render(BOARD)
    # Each commit that takes an action now waits for the other card's row, and ignores a cancel.
    stall_commits = f"""
        CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            LOOP BEGIN
                PERFORM FROM ggui_sessions_gguisession WHERE id = '{other.id}' FOR UPDATE;
                RETURN NULL;
            EXCEPTION WHEN query_canceled THEN NULL; END; END LOOP;
        END $$;
        CREATE CONSTRAINT TRIGGER stall AFTER UPDATE ON ggui_sessions_action
            INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION stall();
    """
    with row_locked(server, other.id) as database:
        database.execute(stall_commits)

    with row_locked(server, other.id):
        assert (await agent.refused("ggui_consume", sessionId=card.id)).status == 503

    [event] = await agent.consume(card, timeout=25)
    assert event["actionData"] == "once"
    assert "action.requeued" in [entry["type"] for entry in await agent.journal(card)]
