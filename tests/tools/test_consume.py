"""Consume: what an agent hears, and when."""

import asyncio

import psutil
import psycopg
import pytest

from ggui_sessions.local import LocalAgent
from ggui_sessions.models import ApiKey
from ggui_sessions.services.access import links
from ggui_sessions.services.delivery import actions
from tests.support.agent import Agent, RefusedError
from tests.support.contracts import BOARD, FEEDBACK
from tests.support.stored import update_rows
from tests.support.tab import refusal
from tests.support.waiting import until


async def park(agent, tab, timeout=25, **options):
    """Start a consume, and return once it is waiting."""
    await tab.received("lifecycle")
    poll = asyncio.create_task(agent.poll(tab.card, timeout, **options))
    await tab.next("lifecycle")
    return poll


async def test_a_click_wakes_a_parked_consume_and_context_does_not(agent, tabs):
    card = await agent.render(FEEDBACK)
    tab = await tabs.open(card)
    poll = await park(agent, tab)

    await tab.sync(category="billing")
    ack = await tab.act("submit", {"rating": 4}, actionId="a1")

    [event] = (await poll)["events"]
    assert event.pop("firedAt").endswith("Z")
    assert event.pop("id")
    assert event == {
        "type": "action",
        "sessionId": card.id,
        "seq": ack["sequence"],
        "epoch": 0,
        "intent": "submit",
        "actionData": {"rating": 4},
        "uiContext": {"category": "billing", "draft": ""},
        "actionId": "a1",
        "actor": {"via": "link"},
    }
    assert (await tab.next("drain_ack"))["eventId"] == "a1"


async def test_a_parked_consume_outlasts_a_refused_click_and_a_resent_one(agent, tabs):
    tab = await tabs.open(card := await agent.render(FEEDBACK))
    await tab.act("submit", {"rating": 1}, actionId="old")
    await agent.consume(card)
    poll = await park(agent, tab)

    assert refusal(await tab.try_act("submit", {"rating": "high"})) == "CONTRACT_VIOLATION"
    await tab.act("submit", {"rating": 1}, actionId="old")
    await tab.act("submit", {"rating": 2}, actionId="new")

    assert [event["actionId"] for event in (await poll)["events"]] == ["new"]
    assert await agent.consume(card, timeout=0) == []


async def test_a_click_for_a_parked_poll_is_journalled_and_leased_like_any_other(agent, tabs):
    tab = await tabs.open(card := await agent.render(BOARD), journal=True)
    poll = await park(agent, tab, leaseSeconds=600)
    await tab.act("say", "first")
    [first] = (await poll)["events"]
    poll = await park(agent, tab)
    await tab.act("say", "second")
    assert not poll.done()

    await agent.poll(card, ack=[first["id"]], limit=0)

    assert [(row["seq"], row["actionData"]) for row in (await poll)["events"]] == [(4, "second")]
    events = [await tab.next("render_event") for _ in range(2)]
    assert [(event["seq"], event["type"]) for event in events] == [
        (first["seq"], "user.submitted"),
        (3, "action.consumed"),
    ]
    assert (await tab.next("drain_ack"))["eventId"] == first["actionId"]


async def test_a_parked_consume_whose_key_is_gone_takes_no_click(server, agent, tabs):
    tab = await tabs.open(card := await agent.render(BOARD))
    key = await server.manage("createkey", "--app", "tests", "--label", card.id)
    poll = await park(Agent(server, key.stdout.strip()), tab)
    # Nothing announces this, so on PostgreSQL the click is the first to find out.
    await server.run(update_rows, ApiKey, {"label": card.id}, revoked_at="2020-01-01T00:00Z")

    await tab.act("poke")

    with pytest.raises(RefusedError, match="revoked"):
        await poll
    assert [event["intent"] for event in await agent.consume(card)] == ["poke"]


async def test_an_action_carries_the_context_of_the_moment_it_fired(agent, tabs):
    card = await agent.render(FEEDBACK)
    tab = await tabs.open(card)
    await tab.sync(category="billing", draft="mirrored")
    await tab.act("submit", {})
    await tab.act("submit", {}, uiContext={"category": "bugs"})
    await tab.sync(category="all")

    assert [event["uiContext"] for event in await agent.consume(card)] == [
        {"category": "billing", "draft": "mirrored"},
        {"category": "bugs", "draft": ""},
    ]


async def test_an_action_without_data_has_null_and_its_next_step(agent, tabs):
    card = await agent.render({"actionSpec": {"pay": {"label": "Pay", "nextStep": "charge"}}})
    await (await tabs.open(card)).act("pay")
    [event] = await agent.consume(card)
    assert (event["actionData"], event["nextStep"]) == (None, "charge")


async def test_an_empty_wait_is_no_error(agent):
    card = await agent.render(BOARD)
    assert await agent.poll(card, 0.05) == {"events": [], "status": "active"}


@pytest.mark.databases("sqlite")
async def test_a_timeout_over_the_cap_is_clamped(start_server):
    agent = await (await start_server(env={"GGUI_MAX_CONSUME_SECONDS": "1"})).agent()
    assert (await agent.poll(await agent.render(BOARD), 86_400))["events"] == []


async def test_a_backlog_comes_in_order_a_hundred_at_a_time(agent, tabs):
    card = await agent.render(BOARD)
    tab = await tabs.open(card)
    for number in range(130):
        await tab.act("say", number)

    batches = [await agent.consume(card, 0) for _ in range(3)]

    assert [len(batch) for batch in batches] == [100, 30, 0]
    assert [event["actionData"] for batch in batches for event in batch] == list(range(130))


async def test_a_reply_stays_under_four_mebibytes(agent, tabs):
    card = await agent.render(BOARD)
    tab = await tabs.open(card)
    for _ in range(10):
        await tab.act("say", "x" * 500_000)
    assert [len(await agent.consume(card, 0)) for _ in range(2)] == [8, 2]


async def test_racing_consumers_never_share_a_row(agent, tabs):
    card = await agent.render(BOARD)
    tab, heard = await tabs.open(card), []

    async def consumer():
        while len(heard) < 60:
            events = await agent.consume(card, 0.05)
            heard.extend(event["actionData"] for event in events)

    async def person():
        for number in range(60):
            await tab.act("say", number)

    await asyncio.gather(person(), *(consumer() for _ in range(8)))

    assert sorted(heard) == list(range(60))
    assert (await agent.session(card))["pendingActions"] == 0


async def test_the_newest_parked_poll_is_served_first(agent, tabs):
    tab = await tabs.open(await agent.render(BOARD))
    older, newer = await park(agent, tab), await park(agent, tab)

    await tab.act("say", "first")
    assert (await newer)["events"][0]["actionData"] == "first"
    await tab.act("say", "second")
    assert (await older)["events"][0]["actionData"] == "second"


@pytest.mark.parametrize("entry_point", ["/api/v1/tools/ggui_consume", "/mcp"])
async def test_a_caller_that_left_takes_nothing_with_it(agent, tabs, entry_point):
    tab = await tabs.open(card := await agent.render(BOARD))
    body = {"sessionId": card.id, "timeout": 25}
    if entry_point == "/mcp":
        params = {"name": "ggui_consume", "arguments": body}
        body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
    poll = asyncio.ensure_future(
        agent.server.http.post(entry_point, json=body, headers=agent.headers)
    )
    await tab.next("lifecycle")

    poll.cancel()
    await asyncio.wait([poll])
    await agent.session(card)
    await tab.act("say", "kept")

    assert [event["actionData"] for event in await agent.consume(card)] == ["kept"]


@pytest.mark.databases("postgresql")
async def test_rows_taken_for_a_caller_that_has_just_left_go_back(agent, tabs):
    tab = await tabs.open(card := await agent.render(BOARD), journal=True)
    await tab.act("say", "kept")
    url = agent.server.env["DATABASE_URL"]
    async with await psycopg.AsyncConnection.connect(url) as holder:
        await holder.execute(
            "SELECT FROM ggui_sessions_gguisession WHERE id = %s FOR UPDATE", [card.id]
        )
        poll = asyncio.create_task(agent.poll(card))

        async def blocked():
            return await (
                await holder.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
            ).fetchone()

        await until(blocked)
        poll.cancel()
        await asyncio.wait([poll])
        await agent.call("ggui_list_sessions")  # By now the server has seen the caller leave.

    await tab.first(lambda frame: frame["payload"].get("type") == "action.requeued")
    result = await agent.poll(card)
    assert [event["actionData"] for event in result["events"]] == ["kept"]
    assert "hint" not in result


@pytest.mark.parametrize("timeout", [0, 0.0001, 0.05])
async def test_the_first_consume_after_a_skipped_amend_carries_a_hint(agent, tabs, timeout):
    card = await agent.render(BOARD)
    await (await tabs.open(card)).act("say", {"word": "marzipan"})

    results = [await agent.poll(card, timeout) for _ in range(3)]

    assert ["hint" in result for result in results] == [False, True, False]
    assert "marzipan" in results[1]["hint"]
    assert "ggui_amend" in results[1]["hint"]


@pytest.mark.parametrize("count", [1, 2])
async def test_an_amend_leaves_no_hint_even_if_it_changes_nothing(agent, tabs, count):
    card = await agent.render(BOARD, {"count": 1})
    await (await tabs.open(card)).act("poke")
    await agent.consume(card)
    await agent.amend(card, count=count)
    assert "hint" not in await agent.poll(card)


async def test_expiry_ends_a_parked_poll_and_makes_the_card_read_only(agent, tabs):
    card = await agent.render(BOARD, ttlSeconds=2)
    tab = await tabs.open(card)

    assert await agent.poll(card, 25) == {"events": [], "status": "expired"}

    assert (await tab.next("render"))["session"]["status"] == "expired"
    assert refusal(await tab.try_act("poke")) == "SESSION_EXPIRED"
    for write in (
        agent.amend(card, count=1),
        agent.update(card, count=1),
        agent.emit(card, "log", 1),
    ):
        with pytest.raises(RefusedError, match="has expired"):
            await write


async def test_actions_queued_before_expiry_still_drain(agent, tabs):
    card = await agent.render(BOARD, ttlSeconds=2)
    tab = await tabs.open(card)
    await tab.act("poke")
    await tab.next("render")

    result = await agent.poll(card)

    assert (len(result["events"]), result["status"]) == (1, "expired")


def amend_and_poke(session_id):
    LocalAgent("tests").amend(session_id, {"count": 7})
    actions.submit_action(grant=links.Grant(session_id), name="poke", data=None)


async def test_a_write_from_another_process_wakes_polls_and_sockets(agent, tabs):
    tab = await tabs.open(card := await agent.render(BOARD))
    poll = await park(agent, tab)

    await agent.server.run(amend_and_poke, card.id)

    assert (await tab.next("props_update"))["props"] == {"count": 7}
    assert (await poll)["events"][0]["intent"] == "poke"


@pytest.mark.parametrize("entry_point", ["rest", "mcp"])
async def test_a_thousand_parked_polls_hold_no_threads_or_connections(
    start_server, tabs, entry_point
):
    server = await start_server(env={"GGUI_MAX_CONSUME_SECONDS": "300"})
    agent, process = await server.agent(), psutil.Process(server.process.pid)
    tab = await tabs.open(card := await agent.render(BOARD))
    path, body = "/api/v1/tools/ggui_consume", {"sessionId": card.id, "timeout": 300}
    if entry_point == "mcp":
        params = {"name": "ggui_consume", "arguments": body}
        path, body = "/mcp", {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}

    polls = [
        asyncio.ensure_future(server.http.post(path, json=body, headers=agent.headers))
        for _ in range(1000)
    ]

    def parked_cheaply():
        files = process.num_fds()
        return 1000 < files < 1050 and process.num_threads() < 20

    await until(parked_cheaply)
    await agent.session(card)  # It queues behind them all.
    await until(parked_cheaply)
    await tab.act("poke")
    done, waiting = await asyncio.wait(polls, return_when=asyncio.FIRST_COMPLETED)
    assert len(waiting) == 999
    assert "poke" in await done.pop().result().text()
    for poll in waiting:
        poll.cancel()
