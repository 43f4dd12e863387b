"""What one link, card or app may make the server hold is bounded."""

import asyncio
import gzip
import json

import pytest

from ggui_sessions.local import LocalAgent
from ggui_sessions.models import GguiSession
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.services.cards import lifetime, operations
from tests.support.contracts import BOARD
from tests.support.tab import refusal
from tests.support.waiting import until

LARGE = "x" * 200_000


async def test_a_long_replay_of_large_items_arrives_whole_on_every_transport(agent, tabs):
    card = await agent.render(BOARD)
    for number in range(30):
        await agent.emit(card, "log", [number, LARGE])
        await agent.emit(card, "chatter", "It is not replayed.")

    tab = await tabs.open(card, fromSeq=0)
    assert [item["payload"][0] for item in await tab.received("data")] == list(range(30))

    polled, pages = [], []
    query = {"wsToken": card.slice["wsToken"], "sinceSequence": 1, "fromSeq": 0, "replay": "true"}
    while not pages or pages[-1]["hasMore"]:
        pages.append(page := await agent.get(f"/api/sessions/{card.id}/events", **query))
        polled += [item["payload"][0] for item in page["streamItems"]]
        query["fromSeq"] = page["streamSeq"]
    assert polled == list(range(30))
    assert len(pages) == 2


async def test_a_journal_replay_in_pieces_gives_the_props_of_each_moment(agent, tabs):
    rows = [{"id": number, "text": "x" * 1000} for number in range(200)]
    card = await agent.render({}, {})
    await agent.amend(card, rows=rows)
    for number in range(12):
        change = {"prop": "rows", "key": "id", "upsert": [{"id": number, "text": "changed"}]}
        await agent.call("ggui_amend", sessionId=card.id, kind="rows", **change)

    tab = await tabs.open(card, sinceSequence=2)

    replayed = [event["data"]["props"]["rows"] for event in await tab.received("render_event")]
    assert [sum(row["text"] == "changed" for row in rows) for rows in replayed] == [*range(1, 13)]


@pytest.mark.parametrize("path", ["/mcp", "/api/v1/tools/ggui_list_sessions"])
@pytest.mark.databases("sqlite")
async def test_a_compressed_body_is_called_that(agent, path):
    headers = agent.headers | {"Content-Encoding": "gzip"}
    async with agent.server.http.post(path, data=gzip.compress(b"{}"), headers=headers) as reply:
        assert reply.status == 400
        assert "compressed (gzip)" in await reply.text()


async def test_a_cards_unread_bytes_are_limited_and_freed_by_a_consume(start_server, tabs):
    server = await start_server(env={"GGUI_MAX_PENDING_BYTES": "300000"})
    agent = await server.agent()
    tab = await tabs.open(card := await agent.render(BOARD))
    await tab.act("say", LARGE)
    await tab.act("say", LARGE)

    assert refusal(await tab.try_act("say", LARGE)) == "PIPE_FULL"
    await agent.poll(card, limit=1, leaseSeconds=1)
    await tab.act("say", LARGE)
    [again] = (await agent.poll(card, 20, limit=1))["events"]  # The lease runs out first.
    assert again["redelivered"]
    assert refusal(await tab.try_act("say", 1)) == "PIPE_FULL"
    assert len(await agent.consume(card)) == 2
    await tab.act("say", LARGE)


@pytest.mark.databases("sqlite")
async def test_a_links_connections_are_limited_and_other_links_are_not(start_server, tabs):
    server = await start_server(env={"GGUI_MAX_CONNECTIONS_PER_LINK": "2"})
    agent = await server.agent()
    card = await agent.render(BOARD)
    viewer = await agent.link(card, scope="view")
    first, _second = await tabs.open(viewer), await tabs.open(viewer)
    third = await tabs.connect(viewer)

    assert refusal(await third.subscribe()) == "RATE_LIMITED"
    stream = f"/api/sessions/{card.id}/stream?wsToken={viewer.slice['wsToken']}"
    assert (await server.http.get(stream)).status == 429
    await tabs.open(card)

    async def subscribes():
        return (await third.subscribe())["type"] == "ack"

    await first.socket.close()
    await until(subscribes)


@pytest.mark.databases("sqlite")
async def test_readers_that_stall_make_way_for_one_that_reads(start_server, tabs):
    server = await start_server(env={"GGUI_MAX_UNSENT_TOTAL_BYTES": "500000"})
    agent = await server.agent()
    card = await agent.render(BOARD)
    for _ in range(40):
        await agent.emit(card, "log", LARGE)
    path = f"/api/sessions/{card.id}/stream?wsToken={card.slice['wsToken']}&fromSeq=0"
    _, stalled = await server.slow_reader(f"GET {path}")

    def is_disconnected():
        stalled.write(b"\r\n")
        return stalled.is_closing()

    await until(is_disconnected)
    assert len(await (await tabs.open(card, fromSeq=0)).received("data")) == 40


@pytest.mark.django_db
def test_an_app_that_is_full_stores_no_more_until_room_is_made(settings, monkeypatch):
    settings.GGUI = {"MAX_STORED_BYTES_PER_APP": 1_000_000}
    monkeypatch.setattr("ggui_sessions.services.cards.storage.REUSE_FACTOR", 0)
    agent, neighbour = LocalAgent("full"), LocalAgent("neighbour")
    card = agent.render("A board", BOARD).session_id
    for number in range(5):
        agent.amend(card, {"title": f"{number}{LARGE}"})

    for store in (
        lambda: agent.amend(card, {"count": 1}),
        lambda: agent.render("Another", BOARD),
        lambda: agent.call("ggui_emit", session_id=card, channel="log", payload=1),
        lambda: agent.call("ggui_open_gate", session_id=card, kind="permission", title="May I?"),
        lambda: agent.call("ggui_update", session_id=card, patch={"count": 1}),
    ):
        with pytest.raises(GguiError, match="limit of 1,000,000 stored bytes") as refused:
            store()
        assert refused.value.code == Code.LIMIT_EXCEEDED
    assert agent.consume(card) == []
    neighbour.render("A board", BOARD)

    operations.expire_now(GguiSession.objects.get(pk=card), by="test")
    lifetime.sweep_batch(grace_seconds=0, forget=False)
    agent.render("Another", BOARD)


@pytest.mark.django_db
def test_stream_items_that_are_replaced_do_not_count_as_stored():
    agent = LocalAgent("shop")
    contract = {"streamSpec": {"frame": {"schema": {"type": "string"}, "mode": "replace"}}}
    card = agent.render("A picture", contract).session_id
    for _ in range(5):
        agent.call("ggui_emit", session_id=card, channel="frame", payload=LARGE)

    assert len(json.dumps(LARGE)) < GguiSession.objects.get(pk=card).stored_bytes < 210_000


async def test_a_large_call_that_is_refused_or_waits_holds_up_no_other(agent, tabs):
    card, other = await agent.render(BOARD), await agent.render(BOARD)
    tab = await tabs.open(card)
    await agent.refused("ggui_amend", sessionId=card.id, patch={"count": LARGE})

    waiting = asyncio.ensure_future(
        agent.call("ggui_amend", sessionId=card.id, patch={"title": LARGE}, consume={"timeout": 25})
    )

    async def is_amended():
        return (await agent.session(card))["props"].get("title") == LARGE

    await until(is_amended)
    await asyncio.gather(*(agent.amend(other, title=f"{n}{LARGE}") for n in range(4)))
    assert not waiting.done()
    await tab.act("poke")
    assert "poke" in json.dumps(await waiting)
