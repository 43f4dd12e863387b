"""The WebSocket: who may subscribe, and what each frame does."""

import asyncio

import aiohttp
import pytest
from autobahn.exception import Disconnected
from django.utils.module_loading import import_string

from tests.support.contracts import BOARD, FEEDBACK
from tests.support.tab import acked, refusal
from tests.support.waiting import until

VERSION = "draft-2026-08-19"
pytestmark = pytest.mark.databases("sqlite")


async def test_the_ack_brings_the_snapshot_but_not_the_prompt(agent, tabs):
    card = await agent.render(BOARD, {"count": 1}, intent="a private prompt", themeId="zen")

    ack = (await tabs.open(card, supportedVersions=[VERSION], appId="tests")).ack

    session = ack["session"]
    assert (ack["sequence"], ack["streamSeq"], ack["serverVersion"]) == (1, 0, VERSION)
    assert (session["id"], session["appId"], session["props"]) == (card.id, "tests", {"count": 1})
    assert (session["actionSpec"], session["themeId"]) == (BOARD["actionSpec"], "zen")
    assert "a private prompt" not in str(ack)


async def test_frames_are_handled_in_order_without_awaiting_the_ack(agent, tabs):
    tab = await tabs.connect(card := await agent.render(BOARD))
    assert refusal(await tab.try_act("poke")) == "NOT_SUBSCRIBED"

    await tab.send("subscribe", wsToken=card.slice["wsToken"])
    await tab.send("context_sync", snapshot={"tab": "mine"})
    await tab.send("action", payload={"action": "poke"})

    assert (await agent.consume(card))[0]["uiContext"] == {"tab": "mine"}


async def test_a_refused_subscribe_can_be_tried_again(agent, tabs):
    card, other = await agent.render(BOARD), await agent.render(BOARD)
    tab = await tabs.connect(card, headers={"Origin": "null"})
    link = card.url.partition("?k=")[2]

    assert refusal(await tab.subscribe(wsToken=None)) == "UNAUTHENTICATED"
    assert refusal(await tab.subscribe(wsToken="forged")) == "BOOTSTRAP_INVALID"
    assert refusal(await tab.subscribe(wsToken=link)) == "BOOTSTRAP_INVALID"
    assert refusal(await tab.subscribe(sessionId=other.id)) == "BOOTSTRAP_SESSION_MISMATCH"
    assert refusal(await tab.subscribe(appId="strangers")) == "BOOTSTRAP_APP_MISMATCH"
    acked(await tab.subscribe())
    assert refusal(await tab.subscribe()) == "UNAUTHENTICATED"
    assert refusal(await tab.try_act("poke", sessionId=other.id)) == "SESSION_MISMATCH"


async def test_a_key_subscribes_to_its_own_app_only(agent, stranger, tabs):
    card = await agent.render(BOARD)
    own = await tabs.connect(card, params={"token": agent.key})
    foreign = await tabs.connect(card, params={}, headers=stranger.headers)

    assert refusal(await foreign.ask("subscribe")) == "SESSION_NOT_FOUND"
    assert refusal(await foreign.ask("subscribe", appId="tests")) == "APP_MISMATCH"
    assert refusal(await own.ask("subscribe", sessionId="no-such")) == "SESSION_NOT_FOUND"
    acked(await own.ask("subscribe"))
    await own.act("poke")
    assert (await agent.consume(card))[0]["actor"] == {"via": "key"}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Authorization": ""}, 401),
        ({"Authorization": "Bearer wrong"}, 401),
        ({"Origin": "https://elsewhere.example"}, 403),
        ({"Host": "elsewhere.example"}, 403),
    ],
)
async def test_an_upgrade_is_refused_with_its_status(agent, tabs, headers, status):
    with pytest.raises(aiohttp.WSServerHandshakeError) as caught:
        await tabs.connect(await agent.render({}), params={}, headers=agent.headers | headers)
    assert caught.value.status == status


async def test_an_unknown_version_is_told_to_upgrade_and_closed(agent, tabs):
    tab = await tabs.connect(await agent.render({}))
    reply = await tab.subscribe(supportedVersions=["draft-1999-01-01"])
    assert refusal(reply) == "UPGRADE_REQUIRED"
    assert reply["payload"]["details"]["serverVersion"] == VERSION
    assert await tab.close_code() == 1000


async def test_an_expired_token_opens_no_socket_but_keeps_an_open_one(start_server, tabs):
    agent = await (await start_server(env={"GGUI_TOKEN_SECONDS": "2"})).agent()
    early = await tabs.open(card := await agent.render(BOARD))

    async def refused():
        return (await (await tabs.connect(card)).subscribe())["payload"].get("code")

    assert await until(refused) == "BOOTSTRAP_EXPIRED"
    await early.act("poke")


@pytest.mark.parametrize(
    ("name", "data", "options", "field"),
    [
        ("dance", {}, {}, "action"),
        ("submit", {"rating": "five"}, {}, "submit.data.rating"),
        ("submit", {"extra": 1}, {}, "submit.data.extra"),
        ("submit", {}, {"uiContext": {"category": 3}}, "category.value"),
        ("submit", {}, {"uiContext": {"mood": "x"}}, "contextSpec"),
    ],
)
async def test_a_wrong_action_names_its_field_and_is_not_stored(
    agent, tabs, name, data, options, field
):
    tab = await tabs.open(card := await agent.render(FEEDBACK))

    reply = await tab.try_act(name, data, **options)

    assert refusal(reply) == "CONTRACT_VIOLATION"
    assert reply["payload"]["details"]["violations"][0]["field"] == field
    assert (await agent.session(card))["eventSequence"] == 1


async def test_wrong_context_leaves_the_mirror_alone(agent, tabs):
    tab = await tabs.open(card := await agent.render(FEEDBACK))
    await tab.sync(category="bugs")

    assert refusal(await tab.ask("context_sync", snapshot={"draft": 1})) == "CONTRACT_VIOLATION"
    assert (
        refusal(await tab.ask("context_sync", snapshot={"draft": "é" * 8200}))
        == "CONTEXT_TOO_LARGE"
    )

    session = await agent.session(card)
    assert (session["context"], session["eventSequence"]) == ({"category": "bugs", "draft": ""}, 1)


async def test_a_resend_is_acknowledged_again_even_after_a_freeze(agent, tabs):
    tab = await tabs.open(card := await agent.render(BOARD))
    first = await tab.act("say", 1, actionId="same", epoch=0)
    await tab.act("say", True, actionId="same")
    await agent.update(card, count=1)

    again = await tab.act("say", 1, actionId="same", epoch=0)

    assert again["sequence"] == first["sequence"]
    assert [repr(event["actionData"]) for event in await agent.consume(card)] == ["1", "True"]


async def test_a_full_pipe_refuses_until_it_is_read(start_server, tabs):
    agent = await (await start_server(env={"GGUI_MAX_PENDING_ACTIONS": "1"})).agent()
    tab = await tabs.open(card := await agent.render(BOARD))
    await tab.act("poke")
    assert refusal(await tab.try_act("poke")) == "PIPE_FULL"
    await agent.consume(card)
    await tab.act("poke")


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("{oops", "INVALID_JSON"),
        ("[]", "INVALID_MESSAGE"),
        ('{"type": "props_update"}', "UNSUPPORTED_MESSAGE"),
        ('{"type": "action"}', "INVALID_MESSAGE"),
        ('{"type": "ping", "requestId": "\\ud800"}', "INVALID_JSON"),
        (
            '{"type": "action", "payload": {"payload": {"action": "say", "data": NaN}}}',
            "INVALID_JSON",
        ),
        (
            '{"type": "action", "payload": {"payload": {"action": "poke"}, "epoch": 9}}',
            "INVALID_MESSAGE",
        ),
    ],
)
async def test_a_malformed_frame_gets_an_error_and_the_socket_lives(agent, tabs, text, code):
    tab = await tabs.open(await agent.render(BOARD))
    await tab.socket.send_str(text)
    assert (await tab.next("error"))["code"] == code
    await tab.act("poke")


async def test_an_oversized_frame_closes_the_socket(agent, tabs):
    card = await agent.render(BOARD)
    anonymous, subscribed = await tabs.connect(card), await tabs.open(card)
    assert refusal(await subscribed.try_act("say", "x" * 600_000)) == "LIMIT_EXCEEDED"

    await anonymous.send("ping", padding="x" * 70_000)
    await subscribed.send("ping", padding="x" * 1_100_000)

    assert (await anonymous.close_code(), await subscribed.close_code()) == (1009, 1009)


async def test_a_peer_on_a_slow_line_still_closes_cleanly(agent, tabs):
    tab = await tabs.connect(await agent.render(BOARD))
    assert refusal(await tab.subscribe(supportedVersions=["1999"])) == "UPGRADE_REQUIRED"

    await asyncio.sleep(1.2)  # The delay is the subject: Autobahn's default resets within 1 s.

    assert await tab.close_code() == tab.socket.close_code == 1000


def send_to_a_peer_that_has_left(error):
    """Runs one socket on an ASGI server whose sends fail. Returns the types of what was sent."""
    events = [
        {"type": "websocket.connect"},
        {"type": "websocket.receive", "text": "not JSON"},
        {"type": "websocket.disconnect", "code": 1001},
    ]
    scope = {"type": "websocket", "path": "/ws", "query_string": b"wsToken=x"}
    sent = []

    async def receive():
        return events.pop(0)

    async def send(message):
        sent.append(message["type"])
        if message["type"] == "websocket.send":
            raise error

    application = import_string("ggui_project.asgi.application")
    asyncio.run(application(scope | {"headers": [(b"host", b"localhost")]}, receive, send))
    return sent, events


@pytest.mark.parametrize("error", [Disconnected("Closed"), ConnectionResetError()])
async def test_a_peer_that_leaves_before_its_reply_is_no_fault(server, error):
    sent, unread = await server.run(send_to_a_peer_that_has_left, error)

    assert (sent, unread) == (["websocket.accept", "websocket.send"], [])


async def test_props_may_be_larger_than_a_clients_frame(agent, tabs):
    card = await agent.render(BOARD, {"title": "x" * 2_000_000})
    tab = await tabs.open(card, journal=True)

    await agent.amend(card, count=1)

    assert len((await tab.next("props_update"))["props"]["title"]) == 2_000_000
    assert (await tab.next("render_event"))["data"]["props"]["count"] == 1


async def test_the_host_context_reaches_the_agent(agent, tabs):
    tab = await tabs.open(card := await agent.render(BOARD))
    await tab.send("host_context_observed", hostContext={"locale": "de-CH", "odd": None})
    await tab.act("poke")
    assert (await agent.poll(card))["client"] == {"hostContext": {"locale": "de-CH", "odd": None}}


async def test_tool_fed_channels_are_not_local(agent, tabs):
    tab = await tabs.open(await agent.render(BOARD))
    reply = await tab.ask("channel_subscribe", channelName="log")
    assert (reply["type"], reply["payload"]["code"]) == ("channel_error", "CHANNEL_NOT_LOCAL")


async def test_the_journal_replays_and_then_runs_live_on_request(agent, tabs):
    plain = await tabs.open(card := await agent.render(BOARD))
    await plain.act("poke")
    follower = await tabs.open(card, sinceSequence=0, journal=True)

    await agent.consume(card)
    await agent.update(card, count=1)

    events = [await follower.next("render_event") for _ in range(5)]
    assert [(event["seq"], event["type"]) for event in events] == [
        (1, "ui.created"),
        (2, "user.submitted"),
        (3, "action.consumed"),
        (4, "ui.updated"),
        (5, "ui.reminted"),
    ]
    assert events == await agent.journal(card)
    assert await plain.received("render_event") == []


@pytest.mark.parametrize(
    ("since", "code"),
    [(2, "REPLAY_HORIZON_PASSED"), (-1, "INVALID_SINCE_SEQUENCE"), (0.5, "INVALID_SINCE_SEQUENCE")],
)
async def test_a_wrong_cursor_is_reported_and_the_subscription_stays(agent, tabs, since, code):
    tab = await tabs.open(card := await agent.render(BOARD), sinceSequence=since)
    await agent.amend(card, count=1)
    assert (await tab.next("error"))["code"] == code
    assert (await tab.next("props_update"))["props"] == {"count": 1}
