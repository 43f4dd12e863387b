"""Leases, acknowledgements and queues."""

import asyncio
import uuid

from ggui_sessions.models import App
from ggui_sessions.services.access import keys
from ggui_sessions.services.delivery import consumers, pipe
from tests.support.contracts import BOARD

LONG, SHORT = 600, 0.05


def said(result):
    return [event["actionData"] for event in result["events"]]


def ids(result):
    return [event["id"] for event in result["events"]]


async def card_with(agent, tabs, *words, **options):
    card = await agent.render(BOARD, **options)
    tab = await tabs.open(card)
    for word in words:
        await tab.act("say", word)
    return card, tab


def from_queue(agent, queue, timeout=0, **options):
    return agent.call("ggui_consume", queue=queue, timeout=timeout, **options)


async def test_a_row_that_is_not_acknowledged_comes_back_with_its_id(agent, tabs):
    card, _ = await card_with(agent, tabs, "one", "two")
    first = await agent.poll(card, leaseSeconds=SHORT)

    again = await agent.poll(card, 20, leaseSeconds=LONG)

    assert (said(again), ids(again)) == (["one", "two"], ids(first))
    assert [event.get("redelivered") for event in first["events"]] == [None, None]
    assert [event["redelivered"] for event in again["events"]] == [True, True]
    assert "hint" not in again


async def test_later_rows_wait_until_every_leased_one_is_acknowledged(agent, tabs):
    card, tab = await card_with(agent, tabs, "one", "two")
    one, two = ids(await agent.poll(card, leaseSeconds=LONG))
    await tab.act("say", "three")
    assert said(await agent.poll(card, ack=[one])) == []

    parked = asyncio.create_task(agent.poll(card, 20))
    await tab.next("lifecycle")
    await agent.poll(card, ack=two, limit=0)

    assert said(await parked) == ["three"]


async def test_a_late_or_repeated_ack_is_harmless(agent, tabs):
    card, tab = await card_with(agent, tabs, "one", "two")
    one, two = ids(await agent.poll(card, leaseSeconds=SHORT))
    assert ids(await agent.poll(card, 20, leaseSeconds=LONG, limit=1)) == [one]
    await tab.act("say", "three")

    assert said(await agent.poll(card, ack=[one, two, one])) == ["three"]
    assert said(await agent.poll(card, ack=[one, two])) == []
    assert (await agent.session(card))["pendingActions"] == 0


async def test_an_unknown_or_foreign_ack_changes_nothing(agent, stranger, tabs):
    card, tab = await card_with(agent, tabs, "one")
    [leased] = ids(await agent.poll(card, leaseSeconds=LONG))
    undelivered = f"{card.id}.{(await tab.act('say', 'two'))['sequence']}"
    before = await agent.journal(card)

    await from_queue(stranger, "any", ack=[leased])
    junk = ["", "x", f"{card.id}.", f"{card.id}.{'9' * 40}", f"{uuid.uuid4()}.2", undelivered]
    await agent.poll(card, ack=junk)

    assert await agent.journal(card) == before
    assert said(await agent.poll(card, ack=[leased])) == ["two"]


async def test_an_ack_commits_with_the_repaint_or_not_at_all(agent, tabs):
    card, tab = await card_with(agent, tabs, "one")
    leased = ids(await agent.poll(card, leaseSeconds=LONG))
    await tab.act("say", "two")

    await agent.refused("ggui_amend", sessionId=card.id, patch={"count": "x"}, ack=leased)
    assert said(await agent.poll(card)) == []

    no_op = await agent.call("ggui_amend", sessionId=card.id, patch={}, ack=leased, consume={})
    assert (no_op["updated"], said(no_op)) == (False, ["two"])


async def test_an_amend_can_wait_for_the_next_action(agent, tabs):
    card, tab = await card_with(agent, tabs)
    async with agent.over_mcp() as mcp:
        amending = asyncio.create_task(
            mcp.call("ggui_update", sessionId=card.id, patch={"count": 1}, consume={"timeout": 20})
        )
        assert (await tab.next("props_update"))["props"] == {"count": 1}
        await tab.act("say", "seen")
        result = await amending

    assert (result["epoch"], result["status"], said(result)) == (1, "active", ["seen"])


async def test_one_poll_serves_every_card_of_its_queue_and_no_other(agent, stranger, tabs):
    queue = f"q\x00 {uuid.uuid4()}"
    await card_with(agent, tabs, "another queue", queue="other")
    await card_with(stranger, tabs, "another app", queue=queue)
    first, _ = await card_with(agent, tabs, "a1", "a2", queue=queue, ref=f"{queue}-a")
    _, tab = await card_with(agent, tabs, "b1", queue=queue)

    result = await from_queue(agent, queue)
    assert (said(result), result["status"]) == (["a1", "a2", "b1"], "active")
    assert (result["events"][0]["sessionId"], result["events"][0]["ref"]) == (
        first.id,
        f"{queue}-a",
    )

    parked = asyncio.create_task(from_queue(agent, queue, 20))
    await agent.session(first)
    await tab.act("say", "b2")
    assert said(await parked) == ["b2"]


async def test_a_parked_queue_poll_gets_the_rows_of_a_worker_that_died(agent, tabs):
    queue = str(uuid.uuid4())
    await card_with(agent, tabs, "one", queue=queue)
    await from_queue(agent, queue, leaseSeconds=0.3)

    assert said(await from_queue(agent, queue, 20)) == ["one"]


async def test_workers_share_a_queue_in_each_cards_order(agent, tabs):
    queue, handled, total = str(uuid.uuid4()), [], 60
    cards = [await card_with(agent, tabs, queue=queue) for _ in range(6)]

    async def work():
        done = []
        while len(handled) < total:
            result = await from_queue(agent, queue, 0.2, leaseSeconds=LONG, ack=done, limit=3)
            handled.extend(result["events"])
            done = ids(result)

    async def click(tab):
        for number in range(10):
            await tab.act("say", number)

    async with asyncio.timeout(60):
        await asyncio.gather(work(), work(), work(), *(click(tab) for _, tab in cards))

    for card, _ in cards:
        assert [e["actionData"] for e in handled if e["sessionId"] == card.id] == list(range(10))


async def test_a_consume_names_one_source(agent):
    for arguments in ({}, {"sessionId": "a", "queue": "b"}):
        refusal = await agent.refused("ggui_consume", **arguments)
        assert "exactly one of `sessionId` and `queue`" in refusal.message


async def test_a_card_with_a_backlog_takes_turns_with_the_rest_of_its_queue(agent, tabs):
    queue = str(uuid.uuid4())
    _, busy = await card_with(agent, tabs, "a1", "a2", queue=queue)
    await card_with(agent, tabs, "b1", "b2", queue=queue)
    await busy.act("say", "a3")

    turns = [said(await from_queue(agent, queue, limit=1)) for _ in range(5)]

    assert turns == [["a1"], ["b1"], ["a2"], ["b2"], ["a3"]]


def acknowledge_then_put_back(session_id, action_id):
    """It calls the services, as no entry point can hold a call between its commit and its reply."""
    caller = keys.Caller(App.objects.get(name="tests"))

    def consume(limit, ack):
        return consumers.Consumer(caller, limit, LONG, ack).poll_card(session_id, True).value[0]

    unanswered = consume(2, [])
    assert len(unanswered.actions) == 2
    consume(0, [action_id])
    pipe.put_back(unanswered)


async def test_a_row_acknowledged_late_is_not_put_back_by_a_caller_who_left(server, agent, tabs):
    card, _ = await card_with(agent, tabs, "one", "two")
    one, _ = ids(await agent.poll(card, leaseSeconds=SHORT))

    await server.run(acknowledge_then_put_back, card.id, one)

    assert said(await agent.poll(card)) == ["two"]
