"""Oversized, slow and flooding clients, while a neighbour's loop goes on; and what is logged."""

import asyncio
import json
import resource

import aiohttp
import psutil
import pytest

from tests.support.contracts import BOARD
from tests.support.waiting import until

pytestmark = pytest.mark.databases("sqlite")
MIB = 2**20


@pytest.fixture
async def capped(start_server, tabs):
    """An agent of a server that may grow by little, on which a neighbour never stops looping."""
    server = await start_server()
    agent, neighbour = await server.agent(), await server.agent("neighbour")
    tab = await tabs.open(card := await neighbour.render(BOARD))
    loops = []

    async def loop():
        while True:
            await tab.act("poke")
            await neighbour.consume(card)
            loops.append(await neighbour.amend(card, count=len(loops)))
            await tab.next("props_update")

    looping = asyncio.create_task(loop())
    await until(lambda: len(loops) > 5)
    process = psutil.Process(server.process.pid)
    if hasattr(process, "rlimit"):
        process.rlimit(resource.RLIMIT_DATA, (process.memory_info().data + 150 * MIB,) * 2)
    yield agent
    so_far = len(loops)
    await until(lambda: len(loops) > so_far or looping.done())
    assert not looping.done(), looping.exception()
    looping.cancel()


async def test_huge_deep_and_explosive_documents_are_refused(capped):
    async def two_hundred_megabytes():
        for _ in range(200):
            yield b" " * MIB

    for path in ("/mcp", "/api/v1/tools/ggui_render", "/admin/login/"):
        for length in ({}, {"Content-Length": str(200 * MIB)}):
            sent = {"data": two_hundred_megabytes(), "headers": capped.headers | length}
            async with capped.server.http.post(path, **sent) as response:
                assert (response.status, "12,582,912" in await response.text()) == (413, True)
    for path in ("/mcp", "/api/v1/tools/ggui_render"):
        sent = {"data": "[" * 100_000 + "]" * 100_000, "headers": capped.headers}
        async with capped.server.http.post(path, **sent) as response:
            assert (response.status, "nest" in await response.text()) == (413, True)

    def contract(schema):
        return {"propsSpec": {"properties": {"p": {"schema": schema}}}}

    twice = {f"d{n}": {"allOf": [{"$ref": f"#/$defs/d{n + 1}"}] * 2} for n in range(60)}
    own_file, own_url = capped.server.log.as_uri(), f"{capped.server.url}/ggui/live"
    for schema, value, code in [
        ({"type": "string", "pattern": "^(a+)+$"}, "a" * 100_000 + "!", "contract_violation"),
        ({"$ref": own_file}, 1, "contract_invalid"),
        ({"$ref": own_url}, 1, "contract_invalid"),
        ({"$ref": "#/$defs/d0", "$defs": twice | {"d60": {}}}, 1, "contract_invalid"),
        ({"type": "array", "items": {"type": "string"}}, [0] * 500_000, "contract_violation"),
    ]:
        arguments = {"intent": "x", "contract": contract(schema), "props": {"p": value}}
        refusal = await capped.refused("ggui_render", **arguments)
        assert (refusal.code, len(refusal.message) < 10_000) == (code, True)


async def test_a_reader_that_stalls_is_dropped_and_catches_up(capped, tabs):
    stalled = await tabs.open(card := await capped.render(BOARD))
    stalled.socket._conn.transport.pause_reading()

    for count in range(1000):
        await capped.amend(card, count=count, title="x" * 20_000)

    stalled.socket._conn.transport.resume_reading()
    assert await stalled.close_code() == aiohttp.WSCloseCode.ABNORMAL_CLOSURE
    returning = await tabs.open(await capped.follow(card.url), sinceSequence=0)
    await returning.first(lambda frame: frame["payload"].get("seq") == 1001)
    assert returning.ack["session"]["props"]["count"] == 999


@pytest.mark.slow
async def test_only_a_socket_that_answers_its_pings_stays_open(agent, tabs):
    card = await agent.render(BOARD)
    answering, silent = [await tabs.connect(card, autoping=False) for _ in range(2)]
    await asyncio.gather(answering.subscribe(), silent.subscribe())

    async def ping_of(tab):
        return await anext(m async for m in tab.socket if m.type == aiohttp.WSMsgType.PING)

    async with asyncio.timeout(180):
        await answering.socket.pong((await ping_of(answering)).data)
        await ping_of(silent)
        assert [message async for message in silent.socket] == []

    await answering.act("poke")


async def test_a_flood_of_frames_is_told_the_limit_and_closed(capped, tabs):
    tab = await tabs.open(await capped.render(BOARD))
    flood = b"".join([b"\x81\x8f\0\0\0\0" + b'{"type":"ping"}'] * 1_000_000)

    tab.socket._conn.transport.write(flood)

    while (frame := await tab.socket.receive_json())["type"] == "pong":
        pass
    assert (frame["payload"]["code"], "200 a second" in frame["payload"]["message"]) == (
        "RATE_LIMITED",
        True,
    )


async def test_a_burst_of_frames_in_one_packet_is_answered_whole_and_in_order(agent, tabs):
    tab = await tabs.open(await agent.render(BOARD))
    pings = [json.dumps({"type": "ping", "requestId": n}).encode() for n in range(300)]

    tab.socket._conn.transport.write(
        b"".join(b"\x81%c\0\0\0\0%b" % (128 + len(p), p) for p in pings)
    )

    assert [(await tab.first(bool))["requestId"] for _ in pings] == list(range(300))


async def test_logs_name_the_session_and_hold_no_credential(start_server, tabs):
    server = await start_server(env={"GGUI_LOG_LEVEL": "debug"})
    agent = await server.agent()
    tab = await tabs.open(card := await agent.render(BOARD))
    await tab.act("poke")
    await agent.refused("ggui_amend", sessionId=card.id, patch={"count": "x"})
    await tab.try_act("undeclared")
    quoted = f"{card.url} {card.slice['sseUrl']} {agent.key}"
    shell = await server.manage("shell", "-c", f"import logging; logging.error({quoted!r})")

    lines = [json.loads(line) for line in server.output.splitlines() if line.startswith("{")]
    about_the_card = [(x["message"], x.get("outcome")) for x in lines if x["session_id"] == card.id]
    assert about_the_card == [
        ("ggui_render", "ok"),
        ("Action", None),
        ("ggui_amend", "contract_violation"),
        ("Refused frame", "contract_violation"),
    ]
    assert card.id in shell.stderr
    for secret in (agent.key, card.url.partition("k=")[2], card.slice["wsToken"]):
        assert secret[-20:] not in server.output + shell.stderr


async def test_defaults_are_safe_behind_an_https_proxy(server):
    env = {"GGUI_PUBLIC_URL": "https://cards.example.com"}
    await server.manage("check", "--deploy", "--fail-level=WARNING", env=env)
    assert (server.folder / "data" / "secret").stat().st_mode & 0o077 == 0


async def test_guessing_at_a_login_is_throttled(server):
    token = "t" * 32
    form = {"username": "guessed", "password": "wrong", "csrfmiddlewaretoken": token}
    statuses = []
    for _ in range(10):
        async with server.http.post(
            "/admin/login/", data=form, cookies={"csrftoken": token}
        ) as reply:
            statuses.append(reply.status)
            page = await reply.text()
    assert statuses == [200] * 9 + [429]
    assert ("5 minutes" in page, reply.headers["Retry-After"]) == (True, "300")


@pytest.mark.databases("sqlite", "postgresql")
async def test_a_rate_is_one_allowance_over_every_entry_point(start_server, tabs):
    server = await start_server(env={"GGUI_MAX_CALLS_PER_KEY": "3/hour"})
    agent, other = await server.agent(), await server.agent("other")
    async with agent.over_mcp() as over_mcp:
        card = await over_mcp.render(BOARD)
    await agent.amend(card, count=1)
    await agent.get("/api/v1/sessions/")

    call = {"name": "ggui_amend", "arguments": {"sessionId": card.id, "patch": {"count": 2}}}
    rpc = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}
    read = rpc | {"method": "resources/read", "params": {"uri": card.result["resourceUri"]}}
    with pytest.raises(aiohttp.WSServerHandshakeError, match="429"):
        await tabs.connect(card, params={}, headers=agent.headers)
    for request in (
        server.http.post("/mcp", json=rpc, headers=agent.headers),
        server.http.post("/mcp", json=read, headers=agent.headers),
        server.http.post("/api/v1/tools/ggui_amend", json=call["arguments"], headers=agent.headers),
        server.http.get("/api/v1/sessions/", headers=agent.headers),
    ):
        async with request as response:
            assert (response.status, "3/hour" in await response.text()) == (429, True)
            assert 3000 < int(response.headers["Retry-After"]) <= 3600
    await other.render(BOARD)


async def test_calls_that_share_a_commit_succeed_and_fail_alone(agent):
    cards = await asyncio.gather(*(agent.render(BOARD) for _ in range(40)))
    counts = [index if index % 2 else "wrong" for index in range(40)]

    amends = (agent.amend(card, count=count) for card, count in zip(cards, counts, strict=True))
    outcomes = await asyncio.gather(*amends, return_exceptions=True)

    assert [isinstance(outcome, dict) for outcome in outcomes] == [False, True] * 20
    stored = [(await agent.session(card))["props"].get("count", "wrong") for card in cards]
    assert stored == counts


async def test_stalled_readers_of_large_pages_keep_nobody_out(start_server):
    server = await start_server(env={"GGUI_MAX_UNSENT_BYTES": "65536"})
    agent = await server.agent()
    card = await agent.render(BOARD, {"title": "x" * 1_900_000})
    for count in range(3):
        await agent.update(card, count=count)
    request = f"GET /api/sessions/{card.id}/epochs?wsToken={card.slice['wsToken']}"

    async with asyncio.timeout(20):  # less than it takes for a stalled reader to be dropped
        stalled = [await server.slow_reader(request) for _ in range(9)]
        assert (await agent.get("/ggui/health"))["status"] == "ok"

    for _, connection in stalled:
        connection.close()


async def test_a_viewer_cannot_use_up_the_frames_of_those_who_act(start_server):
    limits = {"GGUI_MAX_FRAME_BURST": "3", "GGUI_MAX_FRAMES_PER_SECOND": "1"}
    server = await start_server(env=limits)
    agent = await server.agent()
    viewer = await agent.link(card := await agent.render(BOARD), scope="view")

    async def ping(holder):
        path = f"/api/sessions/{card.id}/frames?wsToken={holder.slice['wsToken']}"
        async with server.http.post(path, json={"type": "ping"}) as reply:
            return reply.status

    assert 429 in [await ping(viewer) for _ in range(10)]
    assert [await ping(card) for _ in range(3)] == [200] * 3


async def test_odd_requests_are_no_faults(server, agent):
    card = await agent.render(BOARD)
    headers = agent.headers | {"Content-Type": "application/json; charset*=bogus''%41"}
    rpc = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "\ud800"}}
    async with server.http.post("/mcp", data=json.dumps(rpc), headers=headers) as reply:
        assert (reply.status, (await reply.json())["error"]["code"]) == (400, -32700)
    for path, body, said in [
        ("/mcp", rpc | {"params": {"name": "nothing"}}, "Tool nothing not found"),
        ("/api/v1/tools/ggui_get_session", {"sessionId": card.id}, card.id),
        (
            f"/api/sessions/{card.id}/frames?wsToken={card.slice['wsToken']}",
            {"type": "ping"},
            "pong",
        ),
    ]:
        async with server.http.post(path, data=json.dumps(body), headers=headers) as reply:
            assert (reply.status, said in await reply.text()) == (200, True)
    for path, status in [("/nothing", 403), ("/ws?" + "a=1&" * 1100, 400)]:
        with pytest.raises(aiohttp.WSServerHandshakeError) as refused:
            await server.http.ws_connect(path)
        assert refused.value.status == status


async def test_allowed_hosts_may_have_spaces_between(server):
    code = "from django.conf import settings; print(settings.ALLOWED_HOSTS[-2:])"
    shown = await server.manage("shell", "-c", code, env={"GGUI_ALLOWED_HOSTS": "a.test, b.test,"})
    assert "['a.test', 'b.test']" in shown.stdout
