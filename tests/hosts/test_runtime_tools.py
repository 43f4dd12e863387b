"""The tools through which a card speaks when it has no network."""

import asyncio
import uuid

import pytest

from ggui_sessions.services.cards import operations
from tests.hosts.locators import expire
from tests.support.agent import Card
from tests.support.contracts import BOARD
from tests.support.stored import with_locked_session
from tests.support.tab import refusal
from tests.support.waiting import until


@pytest.fixture
async def card(agent):
    return await agent.render(BOARD, {"count": 0}, ttlSeconds=600)


def submit(agent, session_id, intent="say", data=None, **options):
    gesture = {"intent": intent, "actionData": data, "uiContext": {"tab": "mine"}}
    sent = {"kind": "dispatch", "payload": gesture, "appId": "tests", "firedAt": "2026-01-01"}
    return agent.call("ggui_runtime_submit_action", sessionId=session_id, **sent | options)


def sync(agent, session_id, snapshot, **options):
    return agent.call(
        "ggui_runtime_sync_context", sessionId=session_id, snapshot=snapshot, **options
    )


def pull(agent, card, **options):
    return agent.call("ggui_runtime_pull", sessionId=card.id, **options)


async def test_an_action_is_stored_once_and_says_whether_an_agent_waits(agent, card, tabs):
    tab = await tabs.open(card)
    async with agent.over_mcp() as mcp:
        first = await submit(mcp, card.id, data=[None], actionId="0a1b2c3d")
        assert first == await submit(mcp, card.id, data=[None], actionId="0a1b2c3d")
        [event] = await agent.consume(card)
        listening = asyncio.create_task(agent.consume(card, timeout=20))
        await tab.next("lifecycle")
        second = await submit(mcp, card.id, "poke", kind=" Dispatch ")

    assert (first["ok"], first["consumerPresent"], second["consumerPresent"]) == (True, False, True)
    assert (event["actionData"], event["uiContext"]) == ([None], {"tab": "mine"})
    assert [event["intent"] for event in await listening] == ["poke"]


async def test_they_refuse_what_the_frames_refuse(server, agent, card):
    await agent.update(card, count=1)
    async with agent.over_mcp() as mcp:
        refused = [
            await submit(mcp, card.id, "undeclared"),
            await submit(mcp, card.id, epoch=0),
            await submit(mcp, card.id, data="x" * 600_000),
            await submit(mcp, card.id, payload={"intent": "say"}),
            await sync(mcp, card.id, {"tab": 7}),
            await sync(mcp, card.id, {"tab": "x" * 20_000}),
            await sync(mcp, card.id, {"tab": "x"}, epoch=0),
        ]
        assert (await submit(mcp, card.id, kind="openLink"))["ok"]
        await expire(server, card)
        refused += [await submit(mcp, card.id), await sync(mcp, card.id, {})]

    assert not any(result["ok"] for result in refused)
    assert [result["code"] for result in refused] == [
        "CONTRACT_VIOLATION",
        "EPOCH_SUPERSEDED",
        "LIMIT_EXCEEDED",
        "INVALID_ACTION_KIND",
        "CONTEXT_SCHEMA_VIOLATION",
        "CONTEXT_TOO_LARGE",
        "EPOCH_SUPERSEDED",
        "SESSION_EXPIRED",
        "SESSION_EXPIRED",
    ]
    state = await agent.session(card)
    assert (state["pendingActions"], state["context"]) == (0, {"tab": "all"})


async def test_another_apps_session_is_exactly_a_missing_one(agent, stranger, card):
    gate = {"gateId": await agent.ask(card), "action": "approve"}

    async def answers(session_id):
        results = [
            await submit(stranger, session_id),
            await sync(stranger, session_id, {"tab": "theirs"}, appId="tests"),
            await stranger.call("ggui_runtime_respond_gate", sessionId=session_id, **gate),
            await stranger.call(
                "ggui_runtime_open_card", resourceUri=f"ui://ggui/render/{session_id}"
            ),
        ]
        assert not any(result["ok"] for result in results)
        error = await stranger.refused("ggui_runtime_pull", sessionId=session_id, wait=20)
        return str([results, error.message]).replace(session_id, "ID")

    assert await answers(card.id) == await answers(str(uuid.uuid4()))
    assert (await submit(stranger, "no id"))["code"] == "PIPE_NOT_FOUND"
    renewal = await stranger.call("ggui_runtime_refresh_ws_token", envelope=card.slice["wsToken"])
    assert renewal["code"] == "BOOTSTRAP_INVALID"


async def test_pull_waits_for_events_stream_items_and_the_expiry(server, agent):
    card = await agent.render(BOARD)
    waiting = asyncio.create_task(pull(agent, card, sinceSequence=1, wait=3600))
    await agent.amend(card, count=1)
    assert [event["data"]["props"] for event in (await waiting)["events"]] == [{"count": 1}]

    waiting = asyncio.create_task(pull(agent, card, sinceSequence=2, fromSeq=0, wait=20))
    await agent.emit(card, "chatter", "hello")
    assert [item["payload"] for item in (await waiting)["streamItems"]] == ["hello"]

    first = await pull(agent, card, limit=1)
    assert (len(first["events"]), first["hasMore"], first["lastSequence"]) == (1, True, 2)
    beyond = await pull(agent, card, sinceSequence=9, wait=20)
    assert beyond == {"reason": "REPLAY_HORIZON_PASSED", "currentSequence": 2}
    await expire(server, card, seconds=2)
    last = await pull(agent, card, sinceSequence=2, status="active", wait=20)
    assert (last["events"], last["status"]) == ([], "expired")


async def test_a_gate_takes_one_answer_and_none_that_is_for_someone_else(agent, card):
    anyones, operators = await agent.ask(card), await agent.ask(card, answeredBy="operator")

    def respond(gate, action):
        answer = {"sessionId": card.id, "gateId": gate, "action": action}
        return agent.call("ggui_runtime_respond_gate", **answer)

    assert (await respond(anyones, "maybe"))["code"] == "CONTRACT_VIOLATION"
    assert (await respond(anyones, "approve"))["ok"]
    assert (await respond(anyones, "deny"))["code"] == "GATE_NOT_OPEN"
    assert (await respond(operators, "approve"))["code"] == "FORBIDDEN"
    answer = await agent.answer_to(anyones)
    assert (answer["action"], answer["source"], answer["actor"]) == (
        "approve",
        "agent",
        {"via": "key"},
    )


@pytest.mark.databases("sqlite")
async def test_an_old_token_is_renewed_but_never_widened_or_unrevoked(start_server, tabs):
    server = await start_server(env={"GGUI_TOKEN_SECONDS": "2"})
    agent = await server.agent()
    card = await agent.render(BOARD)
    brief = (await agent.link(card, ttlSeconds=1)).slice
    viewing = (await agent.link(card, scope="view")).slice

    def renew(token):
        return agent.call("ggui_runtime_refresh_ws_token", envelope=token)

    async def has_expired():
        route = f"/api/sessions/{card.id}/state"
        async with server.http.get(route, params={"wsToken": viewing["wsToken"]}) as response:
            return response.status == 410

    await until(has_expired)
    renewed = viewing | {"wsToken": (await renew(viewing["wsToken"]))["envelope"]}
    tab = await tabs.open(Card({"sessionId": card.id, "_meta": {"ai.ggui/render": renewed}}))
    assert refusal(await tab.try_act("poke")) == "FORBIDDEN"
    assert (await renew(brief["wsToken"]))["code"] == "REFRESH_WINDOW_CLOSED"
    assert (await renew("nonsense"))["code"] == "BOOTSTRAP_INVALID"
    await server.run(with_locked_session, card.id, operations.revoke_links, by="ops")
    assert (await renew(renewed["wsToken"]))["code"] == "BOOTSTRAP_INVALID"


@pytest.mark.databases("sqlite")
async def test_telemetry_and_a_tool_catalog_are_accepted(agent, card):
    events, catalog = [{"at": 12, "kind": "boot"}], {"search": {"name": "library"}}
    told = await agent.call("ggui_runtime_telemetry", sessionId=card.id, events=events)
    declared = await agent.call("ggui_runtime_declare_tool_catalog", toolCatalog=catalog)

    assert (told, declared) == ({"ok": True}, {"saved": False, "appId": "tests"})
