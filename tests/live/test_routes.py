"""Links, tokens, and the live channel over plain HTTP."""

import json

import pytest

from tests.support.contracts import BOARD
from tests.support.stored import update_session, view_link
from tests.support.tab import acked, refusal

pytestmark = pytest.mark.databases("sqlite")

POKE = {"type": "action", "requestId": "r", "payload": {"payload": {"action": "poke"}}}


@pytest.fixture
async def card(agent):
    return await agent.render(BOARD, {"count": 0})


@pytest.fixture
def fetch(server, card):
    async def fetch(route, body=None, **query):
        query = query if "k" in query else {"wsToken": card.slice["wsToken"], **query}
        method = "POST" if route in ("token", "frames") else "GET"
        path, headers = f"/api/sessions/{card.id}/{route}", {"Origin": "null"}
        async with server.http.request(
            method, path, params=query, json=body, headers=headers
        ) as reply:
            assert reply.headers["Access-Control-Allow-Origin"] == "*"
            assert reply.headers["Cache-Control"] == "no-store"
            is_json = reply.content_type == "application/json"
            return reply.status, await (reply.json() if is_json else reply.text())

    return fetch


async def test_a_link_buys_a_token_that_can_act(agent, card, fetch):
    _, bought = await fetch("token", k=card.url.partition("?k=")[2])

    status, reply = await fetch("frames", POKE, wsToken=bought["wsToken"])

    assert (status, reply["requestId"], acked(reply)["sequence"]) == (200, "r", 2)
    assert (await agent.consume(card))[0]["intent"] == "poke"


async def test_renewal_never_widens_a_view_link(server, card, fetch):
    url = await server.run(view_link, card.id, server.url)
    _, bought = await fetch("token", k=url.partition("?k=")[2])
    _, state = await fetch("state", wsToken=bought["wsToken"])
    renewed = state["ai.ggui/render"]["wsToken"]

    assert bought["scope"] == "view"
    for frame in (POKE, {"type": "context_sync", "payload": {"snapshot": {}}}):
        assert refusal((await fetch("frames", frame, wsToken=renewed))[1]) == "FORBIDDEN"


async def test_an_older_link_generation_is_refused_everywhere(server, card, fetch, tabs):
    tab = await tabs.open(card)
    await server.run(update_session, card.id, link_generation=1)

    assert (await fetch("token", k=card.url.partition("?k=")[2]))[0] == 401
    assert (await fetch("state"))[0] == 401
    assert refusal(await tab.try_act("poke")) == "BOOTSTRAP_INVALID"


@pytest.mark.parametrize("route", ["state", "snapshot", "events", "epochs", "stream", "frames"])
async def test_every_route_needs_this_cards_token(agent, fetch, route):
    other = await agent.render(BOARD)
    for token in ("", "junk.junk", "é\0", other.slice["wsToken"]):
        assert (await fetch(route, wsToken=token, sinceSequence=0))[0] == 401


async def test_polling_pages_through_events_and_carries_stream_items(agent, card, fetch):
    await agent.amend(card, count=1)
    await agent.amend(card, count=2)
    await agent.emit(card, "chatter", "hello")

    _, page = await fetch("events", sinceSequence=1, limit=1, fromSeq=0)

    assert [event["data"]["props"] for event in page["events"]] == [{"count": 1}]
    assert (page["lastSequence"], page["hasMore"]) == (3, True)
    assert [item["payload"] for item in page["streamItems"]] == ["hello"]
    assert await fetch("events", sinceSequence=4) == (
        410,
        {"reason": "REPLAY_HORIZON_PASSED", "currentSequence": 3},
    )
    assert (
        (await fetch("events"))[0] == (await fetch("events", sinceSequence=0, limit=501))[0] == 400
    )


async def test_frozen_epochs_come_newest_first(agent, card, fetch):
    for count in (1, 2, 3):
        await agent.update(card, count=count)

    _, newest = await fetch("epochs", limit=2)
    _, oldest = await fetch("epochs", before=1)

    assert ([e["props"]["count"] for e in newest["epochs"]], newest["hasMore"]) == ([2, 1], True)
    assert ([e["props"]["count"] for e in oldest["epochs"]], oldest["hasMore"]) == ([0], False)


async def test_server_sent_events_resume_from_the_last_event_id(agent, card, tabs):
    await agent.amend(card, count=1)

    async with tabs.http.get(card.slice["sseUrl"], headers={"Last-Event-ID": "1"}) as stream:

        async def block():
            lines = (await stream.content.readuntil(b"\n\n")).decode().strip().split("\n")
            return dict(line.split(": ", 1) for line in lines)

        retry, ack, replayed = await block(), await block(), await block()
        await agent.amend(card, count=2)
        live = await block()

    assert (stream.content_type, retry) == ("text/event-stream", {"retry": "3000"})
    assert json.loads(ack["data"])["payload"]["session"]["props"] == {"count": 1}
    assert (replayed["id"], json.loads(replayed["data"])["type"]) == ("2", "render_event")
    assert json.loads(live["data"])["payload"]["props"] == {"count": 2}


async def test_large_epochs_and_stream_items_come_in_pages(agent, card, fetch):
    await agent.amend(card, title="x" * 1_500_000)
    for count in range(1, 5):
        await agent.update(card, count=count)
    for _ in range(20):
        await agent.emit(card, "log", "y" * 250_000)

    pages = [(await fetch("epochs", before=before))[1] for before in (4, 1)]
    assert [([e["epoch"] for e in p["epochs"]], p["hasMore"]) for p in pages] == [
        ([3, 2, 1], True),
        ([0], False),
    ]
    since = (await fetch("snapshot"))[1]["sequence"]
    pages = [(await fetch("events", sinceSequence=since, fromSeq=seq))[1] for seq in (0, 17)]
    assert [(len(p["streamItems"]), p["streamSeq"], p["hasMore"]) for p in pages] == [
        (17, 17, True),
        (3, 20, False),
    ]


async def test_a_trailing_slash_makes_no_difference(server, card):
    query = f"?wsToken={card.slice['wsToken']}&sinceSequence=0&k={card.url.partition('?k=')[2]}"
    live = ("token", "state", "snapshot", "events", "epochs", "stream", "frames")
    others = ("/ggui/health", "/ggui/live", "/ggui/auth-check", "/metrics", f"/cards/{card.id}")
    for path in (*others, *(f"/api/sessions/{card.id}/{name}" for name in live)):
        async with (
            server.http.get(path + query) as plain,
            server.http.get(f"{path}/{query}") as slashed,
        ):
            assert slashed.status == plain.status != 404, path
