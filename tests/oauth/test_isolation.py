"""One user's cards are hidden from another's tokens, at every entry point."""

import asyncio
import re
import uuid

import pytest

from ggui_sessions.services.personal_data.erasing import erase
from ggui_sessions.services.personal_data.finding import Traces
from tests.components.samples import PROPS, code_of, fresh_contract, note
from tests.hosts.locators import read
from tests.oauth.connector import Connector
from tests.support.card_page import DESK
from tests.support.tab import refusal
from tests.support.waiting import until

ABOUT_A_CARD = {
    "ggui_get_session": {},
    "ggui_consume": {},
    "ggui_amend": {"patch": {"title": "Taken"}},
    "ggui_update": {"patch": {"title": "Taken"}},
    "ggui_emit": {"channel": "log", "payload": "Taken"},
    "ggui_create_link": {},
    "ggui_open_gate": {"kind": "permission", "title": "?", "toolExecutionId": "call-1"},
}


@pytest.fixture
async def owner(people, connector):
    return await connector.connect(people["ada"])


@pytest.fixture
async def other(people, connector):
    """Another user of the same app, through the same client."""
    return await connector.connect(people["grace"])


def unique():
    return str(uuid.uuid4())


async def assert_looks_missing(agent, tool, name, real, **arguments):
    missing = unique()
    hidden, absent = [
        await agent.refused(tool, **{name: id}, **arguments) for id in (real, missing)
    ]
    assert (hidden.code, hidden.message.replace(real, missing)) == (absent.code, absent.message)
    assert "not found" in hidden.message


async def test_every_tool_finds_nothing_over_rest_and_mcp(owner, other):
    card = await owner.render(DESK, {"title": "Mine"})
    gate = await owner.ask(card, toolExecutionId="call-1")
    handshake = (await owner.handshake(DESK))["handshakeId"]

    async with other.over_mcp() as over_mcp:
        for agent in (other, over_mcp):
            for tool, arguments in ABOUT_A_CARD.items():
                await assert_looks_missing(agent, tool, "sessionId", card.id, **arguments)
            for tool in ("ggui_await_gate", "ggui_cancel_gate"):
                await assert_looks_missing(agent, tool, "gateId", gate)
            await assert_looks_missing(agent, "ggui_render", "handshakeId", handshake)

    state = await owner.session(card)
    assert (state["props"], len(state["openGates"])) == ({"title": "Mine"}, 1)
    assert await owner.call("ggui_render", handshakeId=handshake)


async def test_resources_and_sockets_find_nothing(server, owner, other, tabs):
    card = await owner.render(DESK)

    for path in (f"/api/v1/sessions/{card.id}/{part}" for part in ("", "epochs/", "events/")):
        assert (await server.http.get(path, headers=owner.headers)).status == 200
        assert (await server.http.get(path, headers=other.headers)).status == 404
    socket = await tabs.connect(card, params={}, headers=other.headers)
    assert refusal(await socket.subscribe(wsToken=None)) == "SESSION_NOT_FOUND"


async def test_listings_hold_ones_own_cards_and_the_apps_key_sees_all(agent, owner, other):
    chat = {"hostName": "chat", "hostSessionId": unique()}
    in_chat = {"_meta": {"ai.ggui/host-session": chat}}
    mine, of_the_app = await owner.render(DESK, **in_chat), await agent.render(DESK, **in_chat)

    for caller, cards in ((owner, [mine]), (other, []), (agent, [mine, of_the_app])):
        listed = (await caller.call("ggui_list_sessions", **chat))["sessions"]
        rows = (await caller.get("/api/v1/sessions/", **chat))["results"]
        chats = (await caller.get("/api/v1/host-sessions/", **chat))["results"]
        assert [row["sessionId"] for row in listed] == [card.id for card in cards]
        assert {row["id"] for row in rows} == {card.id for card in cards}
        assert bool(chats) == bool(cards)


async def test_refs_and_tool_execution_ids_are_each_users_own(owner, other):
    ref = unique()
    gate = {"kind": "permission", "title": "May I?", "toolExecutionId": ref}

    cards = [(await agent.render(DESK, ref=ref)).id for agent in (owner, other, owner)]
    gates = [(await a.call("ggui_open_gate", **gate))["gateId"] for a in (owner, other, owner)]

    assert cards[0] == cards[2] != cards[1]
    assert gates[0] == gates[2] != gates[1]


async def test_a_queue_gives_and_acknowledges_only_ones_own_actions(owner, other, tabs):
    card = await owner.render(DESK, queue=(queue := unique()))
    await (await tabs.open(card)).act("approve")

    assert (await other.call("ggui_consume", queue=queue))["events"] == []
    [event] = (await owner.call("ggui_consume", queue=queue, leaseSeconds=0.1))["events"]
    await other.call("ggui_consume", queue=queue, ack=[event["id"]])

    [again] = (await owner.call("ggui_consume", queue=queue, timeout=20))["events"]
    assert again["id"] == event["id"]


async def test_anothers_newer_poll_on_the_same_queue_does_not_hold_up_mine(
    server, people, owner, other, tabs
):
    async def parked():
        metrics = await (await people["root"].visit("/metrics")).text()
        return float(re.search(r"^\w*parked_polls\S* (\S+)", metrics, re.MULTILINE)[1])

    async def park(agent):
        async def counted():
            return await parked() > before

        before = await parked()
        poll = asyncio.create_task(agent.call("ggui_consume", queue=queue, timeout=25))
        await until(counted)
        return poll

    tab = await tabs.open(await owner.render(DESK, queue=(queue := unique())))
    mine, theirs = await park(owner), await park(other)

    await tab.act("approve")

    assert [event["intent"] for event in (await mine)["events"]] == ["approve"]
    assert not theirs.done()
    theirs.cancel()


async def test_a_users_cards_follow_them_to_another_client(server, ada, owner):
    card = await owner.render(DESK, {"title": "Mine"})

    elsewhere = await (await Connector(server).register()).connect(ada)

    assert (await elsewhere.session(card))["props"] == {"title": "Mine"}


async def test_a_users_component_never_draws_anothers_card(agent, owner, other):
    contract = fresh_contract()
    await agent.render(contract, PROPS, component=note("Shared"))

    await owner.render(contract, PROPS, component=note("Private"))

    assert "Private" in code_of(await owner.render(contract, PROPS))
    for caller in (other, agent):
        assert "Shared" in code_of(await caller.render(contract, PROPS))


async def test_locators_and_a_cards_own_tools_find_nothing(owner, other):
    card = await owner.render(fresh_contract(), PROPS)
    uri, gate = card.result["resourceUri"], await owner.ask(card)
    gesture = {"intent": "save", "actionData": {"text": "Taken"}, "uiContext": {}}
    about, token = {"sessionId": card.id}, card.slice["wsToken"]
    calls = {
        "submit_action": ({**about, "kind": "dispatch", "payload": gesture}, "PIPE_NOT_FOUND"),
        "sync_context": ({**about, "snapshot": {"tab": "mine"}}, "SESSION_NOT_FOUND"),
        "respond_gate": ({**about, "gateId": gate, "action": "approve"}, "SESSION_NOT_FOUND"),
        "open_card": ({"resourceUri": uri}, "NOT_FOUND"),
        "refresh_ws_token": ({"envelope": token}, "BOOTSTRAP_INVALID"),
    }

    for tool, (arguments, code) in calls.items():
        assert (await other.call(f"ggui_runtime_{tool}", **arguments))["code"] == code
        assert (await owner.call(f"ggui_runtime_{tool}", **arguments))["ok"]
    await assert_looks_missing(other, "ggui_runtime_pull", "sessionId", card.id)
    assert (await read(other, uri))["data"] == {"code": "NOT_FOUND"}
    assert (await read(owner, uri))["props"] == PROPS


async def test_a_username_finds_the_cards_that_its_tokens_rendered(server, people, connector):
    card = await (await connector.connect(people["root"])).render(DESK)

    assert card.id in await server.run(erased_cards_of, "root@oauth")


def erased_cards_of(subject):
    traces = Traces(subject, None)
    found = [str(session.id) for session in traces.owned_sessions()]
    erase(traces, by="operator")
    assert not traces.owned_sessions()
    return found
