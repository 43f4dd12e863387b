"""Old cards come back: every step of reading a locator, each after the server was killed."""

import asyncio

import psycopg
import pytest
from django.core.management import call_command
from django.db import connection

from ggui_sessions.services.cards import operations
from tests.hosts.locators import expire, read
from tests.support.agent import Card
from tests.support.contracts import BOARD
from tests.support.stored import with_locked_session
from tests.support.tab import refusal
from tests.support.waiting import until

SAMPLE = {
    "propsSpec": {
        "properties": {
            "title": {"schema": {"type": "string"}, "default": "Hello", "example": "Unused"},
            "count": {"schema": {"type": "integer"}, "example": 3},
            "tags": {"schema": {"type": "array", "items": {"type": "string"}}},
            "note": {"schema": {"type": ["string", "null"]}},
        }
    }
}


def mounted(boot):
    return Card({"sessionId": boot["sessionId"], "_meta": {"ai.ggui/render": boot}})


def context_of(boot):
    return {slot["name"]: slot["default"] for slot in boot["contextSlots"]}


async def lived_in(agent, tabs, **options):
    """A card in its second epoch, with one consumed action and one that waits."""
    card = await agent.render(BOARD, {"count": 0}, **options)
    tab = await tabs.open(card)
    await tab.sync(tab="first")
    await tab.act("say", "heard")
    await agent.consume(card)
    await agent.amend(card, count=1)
    await agent.emit(card, "chatter", "never replayed")
    await agent.update(card, count=2)
    await tab.sync(tab="second")
    await agent.amend(card, title="Last")
    await tab.act("say", "waiting")
    return card


@pytest.mark.parametrize("fate", ["active", "expired", "evicted"])
async def test_each_epoch_comes_back_and_only_the_last_revives(start_server, tabs, fate):
    server = await start_server()
    agent = await server.agent()
    card = await lived_in(agent, tabs, ttlSeconds=600)
    uri, before = card.result["resourceUri"], await agent.session(card)
    if fate != "active":
        await expire(server, card)
    swept = await server.manage("sweepsessions", *(["--grace=0"] if fate == "evicted" else []))
    assert swept.stdout == f"Sessions evicted: {int(fate == 'evicted')}\n"
    await server.restart()

    frozen = await read(agent, f"{uri}#0")
    assert (frozen["state"], frozen["epoch"], frozen["props"]) == ("frozen", 0, {"count": 1})
    assert context_of(frozen) == {"tab": "first"}
    assert [item["payload"] for item in frozen["streamItems"]] == ["never replayed"]
    assert (await read(agent, f"{uri}#2"))["data"] == {"code": "NOT_FOUND"}
    assert (await agent.session(card))["status"] == ("active" if fate == "active" else "expired")

    head = await read(agent, f"{uri}#1")
    after = await agent.session(card)
    assert (head["state"], head["sessionId"], head["epoch"]) == ("live", card.id, 1)
    assert (head["props"], context_of(head)) == ({"count": 2, "title": "Last"}, {"tab": "second"})
    assert (after["expiresAt"] > before["expiresAt"]) is (fate != "active")
    await read(agent, uri)
    assert (await agent.session(card))["expiresAt"] == after["expiresAt"]

    tab = await tabs.open(mounted(head))
    assert refusal(await tab.try_act("poke", epoch=0)) == "EPOCH_SUPERSEDED"
    await tab.act("say", "again", epoch=1)
    events = await agent.consume(card)
    assert [event["actionData"] for event in events] == ["waiting", "again"]
    assert events[1]["seq"] > before["eventSequence"]
    await agent.amend(card, count=3)
    pulled = await agent.call(
        "ggui_runtime_pull", sessionId=card.id, sinceSequence=events[1]["seq"]
    )
    assert pulled["events"][-1]["data"]["props"] == {"count": 3, "title": "Last"}
    from_the_start = await agent.call("ggui_runtime_pull", sessionId=card.id)
    assert (from_the_start.get("reason") == "REPLAY_HORIZON_PASSED") is (fate == "evicted")
    assert (await read(agent, f"{uri}#0"))["propsJson"] == frozen["propsJson"]


async def test_an_operators_expiry_holds_until_it_is_undone(start_server):
    server = await start_server()
    agent = await server.agent()
    card = await agent.render(BOARD, {"count": 1}, ttlSeconds=600)
    await server.run(with_locked_session, card.id, operations.expire_now, by="ops")
    await server.manage("sweepsessions", "--grace=0")
    await server.restart()

    held = await read(agent, card.result["resourceUri"])
    assert (held["state"], held["props"]) == ("expired", {"count": 1})
    assert (await agent.session(card))["status"] == "expired"
    await server.run(with_locked_session, card.id, operations.undo_expiry, by="ops")
    assert (await read(agent, card.result["resourceUri"]))["state"] == "live"


async def test_a_forgotten_session_leaves_its_blueprint_and_then_nothing(start_server):
    server = await start_server()
    agent = await server.agent()
    lasting = await agent.render(BOARD)
    card = await agent.render(SAMPLE, {"title": "Private"}, ttlSeconds=600)
    await expire(server, card)
    assert "deleted: 1" in (await server.manage("sweepsessions", "--grace=0", "--forget")).stdout
    await server.restart()

    static = await read(agent, card.result["resourceUri"])
    assert static["state"] == "static"
    assert static["props"] == {"title": "Hello", "count": 3, "tags": [], "note": ""}
    assert not {"wsToken", "wsUrl", "pollingUrl", "sseUrl"} & static.keys()
    listed = (await agent.call("ggui_list_sessions"))["sessions"]
    assert [row["sessionId"] for row in listed] == [lasting.id]
    for uri in (f"ui://ggui/render/{card.id}", f"ui://ggui/render/{card.id}/{'0' * 16}"):
        assert (await read(agent, uri))["data"] == {"code": "NOT_FOUND"}


@pytest.mark.parametrize("keep", [True, False])
async def test_the_server_sweeps_by_itself_under_a_deployments_ttl(start_server, keep):
    seconds = {
        "DEFAULT_TTL_SECONDS": "1",
        "SWEEP_GRACE_SECONDS": "0",
        "SWEEP_INTERVAL_SECONDS": "1",
    }
    env = {f"GGUI_{name}": value for name, value in seconds.items()}
    agent = await (await start_server(env=env | {"GGUI_KEEP_IDENTITY_RECORDS": str(keep)})).agent()
    lasting, card = await agent.render(BOARD, ttlSeconds=600), await agent.render(BOARD)

    async def swept():
        if keep:
            return "reason" in await agent.call("ggui_runtime_pull", sessionId=card.id)
        return len((await agent.call("ggui_list_sessions"))["sessions"]) == 1

    await until(swept)
    assert (await read(agent, card.result["resourceUri"]))["state"] == (
        "live" if keep else "static"
    )
    assert (await agent.session(lasting))["status"] == "active"


async def test_revival_does_not_reopen_a_gate(server, agent):
    card = await agent.render(BOARD, ttlSeconds=600)
    gate = await agent.ask(card, timeoutSeconds=0)
    await expire(server, card)
    await read(agent, card.result["resourceUri"])

    assert (await agent.answer_to(gate))["action"] == "deny"


@pytest.mark.databases("postgresql")
async def test_the_sweep_outlives_a_fault(start_server):
    timers = {"GGUI_SWEEP_GRACE_SECONDS": "0", "GGUI_SWEEP_INTERVAL_SECONDS": "1"}
    server = await start_server(env=timers)
    with psycopg.connect(server.env["DATABASE_URL"], autocommit=True) as database:
        database.execute("ALTER TABLE ggui_sessions_handshake RENAME TO mislaid")
        await until(lambda: server.output.count("The sweep failed") > 1)
    await server.kill()
    server.log.unlink()  # Its tracebacks were expected.


def sweep_once_unlocked():
    connection.cursor().execute("SELECT pg_advisory_lock(2)")
    call_command("sweepsessions", "--grace=0", "--forget")


@pytest.mark.databases("postgresql")
async def test_the_sweep_keeps_a_chat_to_which_a_card_is_being_added(start_server):
    server, chat = await start_server(), {"openai/session": "chat"}
    pause_renders = """
        CREATE FUNCTION pause() RETURNS trigger LANGUAGE plpgsql
            AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NEW; END';
        CREATE TRIGGER pause BEFORE INSERT ON ggui_sessions_gguisession
            FOR EACH ROW EXECUTE FUNCTION pause();
        SELECT pg_advisory_lock(1), pg_advisory_lock(2)"""
    async with (await server.agent()).over_mcp() as agent:
        await expire(server, await agent.render(BOARD, ttlSeconds=600, _meta=chat))
        with psycopg.connect(server.env["DATABASE_URL"], autocommit=True) as database:

            def waiting():
                return database.execute("SELECT FROM pg_locks WHERE NOT granted").rowcount

            database.execute(pause_renders)
            # The sweep's process starts first, as the server gives up on a long paused render.
            sweep = asyncio.create_task(server.run(sweep_once_unlocked))
            await until(waiting)
            render = asyncio.create_task(agent.render(BOARD, _meta=chat))
            await until(lambda: waiting() == 2)
            database.execute("SELECT pg_advisory_unlock(2)")
            await until(lambda: waiting() == 2 or sweep.done())
        card, _ = await asyncio.gather(render, sweep)
        listed = await agent.call("ggui_list_sessions", hostSessionId="chat")

    assert [row["sessionId"] for row in listed["sessions"]] == [card.id]
