"""Several processes on one PostgreSQL, and how a process stops."""

import asyncio
import json
import re
import resource

import psutil
import psycopg
import pytest

from tests.support.agent import Agent, RefusedError
from tests.support.contracts import BOARD
from tests.support.postgres import Postgres
from tests.support.waiting import until

TOKEN = "a-token-for-metrics"
PATIENT = {"GGUI_MAX_CONSUME_SECONDS": "200"}
on_postgresql = pytest.mark.databases("postgresql")


async def metrics(server):
    async with server.http.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}) as reply:
        lines = re.findall(r"^(ggui\S+) (\S+)$", await reply.text(), re.MULTILINE)
    return {name: float(value) for name, value in lines}


async def reads(server, **figures):
    async def holds():
        return {f"ggui_{k}": v for k, v in figures.items()}.items() <= (
            await metrics(server)
        ).items()

    await until(holds)


@on_postgresql
async def test_render_on_a_socket_on_b_consume_on_c(start_server, postgres, tabs):
    url = postgres.new_database()
    env = {"DATABASE_URL": url, "GGUI_DIRECT_DATABASE_URL": url, "GGUI_SECRET_KEY": "s" * 50}
    env["GGUI_METRICS_TOKEN"] = TOKEN
    a, b, c = await asyncio.gather(*(start_server(env=env) for _ in range(3)))
    key = await a.key()
    card = await Agent(a, key).render(BOARD, queue="work")
    tab = await tabs.open(await Agent(b, key).follow(card.url))

    for source in ({"sessionId": card.id}, {"queue": "work"}):
        poll = asyncio.create_task(Agent(c, key).call("ggui_consume", timeout=10, **source))
        await reads(c, parked_polls=1)
        await tab.act("poke")
        assert [event["intent"] for event in (await poll)["events"]] == ["poke"]
    await Agent(c, key).amend(card, count=1)

    assert (await tab.next("props_update"))["props"] == {"count": 1}


@on_postgresql
async def test_workers_add_up_their_figures_and_a_dead_one_is_replaced(start_server, tabs):
    server = await start_server(env={"GGUI_METRICS_TOKEN": TOKEN}, arguments=["--workers", "2"])
    agent = await server.agent()
    cards = await asyncio.gather(*(agent.render(BOARD) for _ in range(12)))
    opened = await asyncio.gather(*map(tabs.open, cards))
    await asyncio.gather(*(tab.act("poke") for tab in opened))
    await agent.consume(cards[0])
    await agent.refused("ggui_amend", sessionId="none", patch={})

    figures = await metrics(server)
    assert figures['ggui_calls_total{tool="ggui_render"}'] == figures["ggui_sockets"] == 12
    assert figures['ggui_errors_total{code="session_not_found",tool="ggui_amend"}'] == 1
    assert (figures["ggui_backlog_actions"], figures["ggui_pick_up_seconds_count"]) == (11, 1)
    async with server.http.get("/metrics", headers=agent.headers) as response:
        assert response.status == 401

    first = server.workers()
    for worker in first:
        worker.kill()
    await until(lambda: len(set(server.workers()) - set(first)) == 2)
    assert (await agent.consume(cards[1]))[0]["intent"] == "poke"
    await reads(server, sockets=0)

    second = server.workers()
    server.process.kill()
    await until(
        lambda: all(not w.is_running() or w.status() == psutil.STATUS_ZOMBIE for w in second)
    )


async def test_sigterm_drains(start_server, database, tabs):
    arguments = ["--workers", "2"] if database.name == "postgresql" else []
    server = await start_server(env={"GGUI_METRICS_TOKEN": TOKEN}, arguments=arguments)
    agent = await server.agent()
    tab = await tabs.open(card := await agent.render(BOARD))
    poll = asyncio.create_task(agent.poll(card, 25))
    await reads(server, parked_polls=1)

    async with tabs.http.get(card.slice["sseUrl"]) as events:
        server.process.terminate()
        assert b"data: " in await events.read()

    assert await poll == {"events": [], "status": "active"}
    assert await tab.close_code() == 1012
    assert await server.process.wait() == 0


@pytest.mark.databases("sqlite")
async def test_sigterm_waits_for_a_reply_that_is_still_being_read(start_server, tabs):
    server = await start_server()
    agent = await server.agent()
    tab = await tabs.open(card := await agent.render(BOARD))
    for _ in range(8):
        await tab.act("say", "y" * 500_000)
    call = {"name": "ggui_consume", "arguments": {"sessionId": card.id}}
    rpc = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call})
    reply, connection = await server.slow_reader("POST /mcp", headers=agent.headers, body=rpc)

    server.process.terminate()
    assert await tab.close_code() == 1012
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(server.process.wait(), 1)

    assert len(json.loads(await reply.read())["result"]["structuredContent"]["events"]) == 8
    assert await server.process.wait() == 0
    connection.close()


@on_postgresql
async def test_while_the_database_is_away_calls_get_503_and_then_all_resumes(
    postgres, start_server, tabs, request
):
    cluster = Postgres(postgres.programs)
    request.addfinalizer(cluster.remove)
    server = await start_server(env={"DATABASE_URL": cluster.new_database()})
    agent = await server.agent()
    tab = await tabs.open(card := await agent.render(BOARD))
    await asyncio.to_thread(cluster.stop)

    assert (await tab.try_act("say", "lost?"))["payload"]["code"] == "UNAVAILABLE"
    assert await tab.close_code() == 1013
    rpc = {"jsonrpc": "2.0", "id": 1, "method": "tools/call"}
    rpc["params"] = {"name": "ggui_consume", "arguments": {"sessionId": card.id}}
    replies = await asyncio.gather(
        server.http.post("/mcp", json=rpc, headers=agent.headers),
        server.http.post("/api/v1/tools/ggui_list_sessions", json={}, headers=agent.headers),
        server.http.get("/api/v1/sessions/", headers=agent.headers),
        tabs.http.get(card.slice["pollingUrl"], params={"sinceSequence": 0}),
        tabs.http.get(card.url),
        server.http.get("/ggui/health"),
    )
    assert [(reply.status, reply.headers["Retry-After"]) for reply in replies] == [(503, "1")] * 6
    assert (await server.http.get("/ggui/live")).status == 200

    await asyncio.to_thread(cluster.start)

    async def accepted():
        tab = await tabs.connect(card)
        subscribed = (await tab.subscribe())["type"] == "ack"
        return subscribed and (await tab.try_act("say", "kept", actionId="once"))["type"] == "ack"

    async def consumed():
        try:
            return await agent.consume(card)
        except RefusedError:
            return None

    await until(accepted)
    assert [event["actionData"] for event in await until(consumed)] == ["kept"]


@on_postgresql
async def test_connections_that_a_failover_left_read_only_are_replaced(postgres, start_server):
    agent = await (await start_server()).agent()
    url = agent.server.env["DATABASE_URL"]
    name = url.rpartition("/")[2]

    async def refusal():
        try:
            await agent.render(BOARD)
        except RefusedError as error:
            return error.status

    async def is_read_only():
        log = postgres.folder / "log"  # The server logs only the first failure of an outage.
        return await refusal() == 503 and "read-only transaction" in log.read_text()

    async def all_render():
        return not any([await refusal() for _ in range(20)])

    with psycopg.connect(postgres.url("postgres"), autocommit=True) as operator:
        operator.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        operator.execute(
            "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE datname = %s",
            [name],
        )
        await until(is_read_only)
        operator.execute(f"ALTER DATABASE {name} RESET ALL")  # Open connections stay read-only.

    await until(all_render)


@on_postgresql
async def test_a_thousand_polls_and_sockets_hold_no_thread_and_no_connection(start_server, tabs):
    resource.setrlimit(resource.RLIMIT_NOFILE, resource.getrlimit(resource.RLIMIT_NOFILE)[1:] * 2)
    server = await start_server(env={"GGUI_METRICS_TOKEN": TOKEN, "GGUI_POOL_SIZE": "5"} | PATIENT)
    agent, cards, readers = await server.agent(), [], []

    async def answer_pings(tab):
        async for _ in tab.socket:
            pass

    for _ in range(20):
        cards += await asyncio.gather(*(agent.render(BOARD) for _ in range(50)))
        opened = await asyncio.gather(*map(tabs.open, cards[-50:]))
        readers += [asyncio.create_task(answer_pings(tab)) for tab in opened]
    process = psutil.Process(server.process.pid)
    threads = process.num_threads()

    polls = [asyncio.create_task(agent.poll(card, 200)) for card in cards]
    await reads(server, parked_polls=1000, sockets=1000)

    await agent.render(BOARD)
    assert not any(poll.done() for poll in polls)
    assert process.num_threads() <= threads + 5  # Reading the metrics takes some.
    async with await psycopg.AsyncConnection.connect(server.env["DATABASE_URL"]) as database:
        open_now = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
        assert (await (await database.execute(open_now)).fetchone())[0] <= 5 + 2  # LISTEN, and ours
    for task in polls + readers:
        task.cancel()
