"""Everyday schemas are accepted, and costly validation is stopped without holding anyone up."""

import asyncio
import signal
import sys
from contextlib import contextmanager

import psutil
import pytest

from tests.support.tab import refusal
from tests.support.waiting import until

LIMIT = "MAX_VALIDATION_SECONDS"
NAME = {"type": "string", "pattern": r"^[\p{L} ]{1,255}$"}
BACKTRACKING = {"type": "string", "pattern": r"^(\p{L}{1,50} ?)+$"}
NEAR_MISS = "a" * 60 + "!"
OBJECTS = [{"n": n} for n in range(5000)]


def everywhere(schema):
    return {
        "propsSpec": {"properties": {"p": {"schema": schema}}},
        "actionSpec": {"go": {"label": "Go", "schema": schema}},
        "contextSpec": {"slot": {"schema": schema}},
        "streamSpec": {"log": {"schema": schema, "replay": "all"}},
    }


def validators(server):
    """Each validation process, and its fork."""
    children = psutil.Process(server.process.pid).children(recursive=True)
    running = [child for child in children if child.status() != psutil.STATUS_ZOMBIE]
    return [child for child in running if "contracts.child" in " ".join(child.cmdline())]


@contextmanager
def stopped(processes):
    for process in processes:
        process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        for process in processes:
            process.send_signal(signal.SIGCONT)


async def test_what_a_child_process_checks_happens_once(agent, tabs):
    handshake = await agent.handshake(everywhere(NAME))
    await agent.call("ggui_render", handshakeId=handshake["handshakeId"], props={"p": "José"})
    card = await agent.render(everywhere(NAME), {"p": "José"}, ref="once")
    tab = await tabs.open(card)

    await tab.act("go", "Zoë", uiContext={"slot": "Åsa"})
    await agent.emit(card, "log", "李雷")
    result = await agent.call(
        "ggui_update", sessionId=card.id, patch={"p": "Łukasz"}, consume={"timeout": 5}
    )

    [event] = result["events"]
    assert (event["actionData"], event["uiContext"]) == ("Zoë", {"slot": "Åsa"})
    assert [epoch["streams"]["log"][0]["seq"] for epoch in await agent.epochs(card)] == [1]
    assert (await agent.session(card))["props"] == {"p": "Łukasz"}
    assert await agent.consume(card, timeout=0) == []


async def test_a_hundred_letter_patterns_are_accepted_and_enforced(agent):
    props = {
        f"p{n}": {"schema": NAME | {"pattern": rf"^\p{{L}}{{1,{n}}}$"}} for n in range(50, 150)
    }
    card = await agent.render({"propsSpec": {"properties": props}}, dict.fromkeys(props, "José"))

    error = await agent.refused("ggui_amend", sessionId=card.id, patch={"p50": "é" * 51})

    assert error.fields == ["p50"]


async def test_amends_that_arrive_together_are_each_checked_against_the_others(agent):
    card = await agent.render(
        everywhere({"type": "object", "additionalProperties": NAME, "maxProperties": 12})
    )

    amends = (agent.amend(card, p={f"n{n}": "José"}) for n in range(16))
    results = await asyncio.gather(*amends, return_exceptions=True)
    refused = [result for result in results if isinstance(result, Exception)]

    assert [error.fields for error in refused] == [["p"]] * 4
    assert len((await agent.session(card))["props"]["p"]) == 12


@pytest.mark.databases("sqlite")
@pytest.mark.parametrize(
    ("schema", "good", "costly"),
    [
        (BACKTRACKING, "José", NEAR_MISS),
        ({"type": "array", "items": {"enum": OBJECTS}}, OBJECTS[:2], OBJECTS),
        ({"type": "array", "uniqueItems": True}, [2**70], [2**70 + n for n in range(5000)]),
    ],
    ids=["pattern", "enum", "uniqueItems"],
)
async def test_a_costly_click_is_refused_and_the_next_one_is_taken(
    agent, tabs, schema, good, costly
):
    card = await agent.render({"actionSpec": everywhere(schema)["actionSpec"]})
    tab = await tabs.open(card)

    frame = await tab.try_act("go", costly)
    await tab.act("go", good)

    assert refusal(frame) == "CONTRACT_VIOLATION"
    assert LIMIT in str(frame)
    assert [event["actionData"] for event in await agent.consume(card)] == [good]


@pytest.mark.databases("sqlite")
async def test_every_other_way_in_has_the_same_limit(agent, tabs):
    card = await agent.render(everywhere(BACKTRACKING))
    tab = await tabs.open(card)
    gate = await agent.ask(card, "ask_user", schema=BACKTRACKING)
    render = {"intent": "A test", "contract": everywhere(BACKTRACKING), "props": {"p": NEAR_MISS}}
    example = {"propsSpec": {"properties": {"p": {"schema": BACKTRACKING, "example": NEAR_MISS}}}}

    errors = [
        await agent.refused("ggui_render", **render),
        await agent.refused("ggui_render", **render, component="export default () => <p />;"),
        await agent.refused("ggui_amend", sessionId=card.id, patch={"p": NEAR_MISS}),
        await agent.refused("ggui_emit", sessionId=card.id, channel="log", payload=NEAR_MISS),
        await agent.refused("ggui_render", intent="A test", contract=example),
    ]
    frames = [
        await tab.ask("context_sync", snapshot={"slot": NEAR_MISS}),
        await tab.respond(gate, "answer", answer=NEAR_MISS),
    ]

    said = [f"{error.message} {error.violations}" for error in errors] + list(map(str, frames))
    assert [text for text in said if LIMIT not in text] == []


@pytest.mark.databases("sqlite")
async def test_a_short_contract_with_a_costly_example_is_declined(agent):
    schema = {"type": "array", "items": {"enum": [float(f"{n}e-300") for n in range(1, 400)]}}
    prop = {"schema": schema, "example": schema["items"]["enum"][-1:] * 400}

    handshake = await agent.handshake({"propsSpec": {"properties": {"p": prop}}})

    assert handshake["action"] == "declined"
    assert LIMIT in str(handshake)


@pytest.mark.databases("sqlite")
async def test_checks_that_never_end_hold_neither_the_database_nor_another_app(start_server, tabs):
    server = await start_server()
    agent, neighbour = await server.agent(), await server.agent("neighbours")
    cards = [await agent.render(everywhere(NAME)) for _ in range(4)]

    with stopped(validators(server)):
        amends = asyncio.gather(*(agent.amend(card, p="José") for card in cards))
        await agent.session(cards[0])
        theirs = await neighbour.render(everywhere(NAME), {"p": "Zoë"})
        await (await tabs.open(theirs)).act("go", "Zoë")
        assert len(await neighbour.consume(theirs)) == 1
        assert not amends.done()

    await amends


@pytest.mark.databases("sqlite")
async def test_a_contract_that_the_worker_has_not_seen_holds_nobody_up(start_server):
    server = await start_server()
    agent = await server.agent()
    plain, card = await agent.render({}), await agent.render(everywhere(NAME))
    handshake = await agent.handshake({"contextSpec": {"other": {"schema": NAME}}})
    await server.restart()
    await agent.render(everywhere(BACKTRACKING))

    with stopped(validators(server)):
        waiting = asyncio.gather(
            agent.session(card), agent.call("ggui_render", handshakeId=handshake["handshakeId"])
        )
        for _ in range(5):
            await asyncio.wait_for(agent.session(plain), 10)
        assert not waiting.done()

    await waiting


@pytest.mark.databases("sqlite")
async def test_amends_that_wait_for_a_check_hold_no_copy_of_their_card(start_server):
    server = await start_server()
    agent, worker = await server.agent(), psutil.Process(server.process.pid)
    props = {"long": {"schema": {"type": "string"}}, "p": {"schema": NAME}}
    card = await agent.render({"propsSpec": {"properties": props}}, {"long": "a" * 1_900_000})
    before = worker.memory_info().rss

    with stopped(validators(server)):
        amends = asyncio.gather(*(agent.amend(card, p="a" * n) for n in range(1, 41)))
        for _ in range(5):  # An app's jobs run in order.
            await agent.session(card)
        growth = worker.memory_info().rss - before

    await amends
    assert growth < 60 * 1024 * 1024


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the limit.")
@pytest.mark.databases("sqlite")
async def test_a_check_is_stopped_when_it_takes_too_much_memory(start_server):
    server = await start_server(env={"GGUI_MAX_VALIDATION_SECONDS": "60"})
    agent = await server.agent()
    hungry = {"type": "string", "pattern": "^(?:(?:[^]?){1000}){5000}$"}
    card = await agent.render({"propsSpec": everywhere(hungry)["propsSpec"]})

    error = await agent.refused("ggui_amend", sessionId=card.id, patch={"p": "a"})

    assert "memory" in error.message
    await agent.render(everywhere(NAME), {"p": "José"})


@pytest.mark.slow
@pytest.mark.databases("sqlite")
async def test_a_killed_process_is_replaced_and_none_outlives_the_server(start_server):
    server = await start_server(env={"GGUI_CONTRACT_CACHE_BYTES": "1"})
    agent = await server.agent()
    card = await agent.render(everywhere(NAME))

    for first in 1, 0:  # The fork alone, and then its parent too.
        for process in validators(server)[first:]:
            process.kill()
        await agent.amend(card, p="José")

    left = validators(server)
    await server.kill()
    await until(lambda: not any(p.is_running() and p.status() != "zombie" for p in left))
