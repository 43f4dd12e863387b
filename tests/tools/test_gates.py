"""Gates on the server: opening, answering, timing out and cancelling."""

import asyncio
import uuid
from datetime import UTC, datetime

import pytest

from tests.support.contracts import BOARD
from tests.support.tab import acked, refusal
from tests.support.waiting import until

ADDRESS = {
    "type": "object",
    "properties": {"city": {"$ref": "#/$defs/city"}},
    "required": ["city"],
    "$defs": {"city": {"enum": ["Oslo", "Lima"]}},
}


@pytest.fixture
async def card(agent):
    return await agent.render(BOARD)


@pytest.fixture
async def tab(card, tabs):
    return await tabs.open(card, journal=True)


async def resolutions(agent, card):
    return [
        event["data"] for event in await agent.journal(card) if event["type"] == "gate.resolved"
    ]


async def test_each_waiting_call_gets_its_own_answer(agent, card, tab):
    calls = [("main", "call-1"), ("helper", "call-1"), ("main", "call-2")]
    gates = [await agent.ask(card, "ask_user", loopId=lp, toolExecutionId=c) for lp, c in calls]
    waiting = [asyncio.create_task(agent.answer_to(gate)) for gate in gates]

    for number in (2, 1, 0):
        acked(await tab.respond(gates[number], "answer", answer=f"for {number}"))
    await tab.act("poke")
    answers = await asyncio.gather(*waiting)

    assert [answer["values"]["answer"] for answer in answers] == ["for 0", "for 1", "for 2"]
    assert [(answer["loopId"], answer["toolExecutionId"]) for answer in answers] == calls
    result = await agent.poll(card)
    assert ([event["intent"] for event in result["events"]], result.get("hint")) == (["poke"], None)
    assert await agent.answer_to(gates[0]) == answers[0]


async def test_an_answer_is_also_a_row_on_the_pipe(agent, card, tab):
    gate = await agent.ask(card)
    acked(await tab.respond(gate, " Deny", reason="Too costly"))

    [row] = await agent.consume(card)

    assert (row["intent"], row["actor"]) == ("_ggui:gate", {"via": "link"})
    assert row["actionData"] == {
        "gateId": gate,
        "loopId": None,
        "toolExecutionId": None,
        "kind": "permission",
        "action": "deny",
        "values": {"reason": "Too costly"},
        "source": "user",
    }
    assert (await agent.answer_to(gate))["action"] == "deny"
    assert "hint" not in await agent.poll(card)


async def test_a_repeat_returns_the_same_gate_answered_or_not(agent, card, tab):
    same = {"loopId": "main", "toolExecutionId": "call"}
    [gate] = set(await asyncio.gather(*(agent.ask(card, **same) for _ in range(6))))
    acked(await tab.respond(gate, "approve"))

    assert await agent.ask(card, **same) == gate
    assert await agent.ask(await agent.render(BOARD), **same) != gate
    assert await agent.ask(card) != await agent.ask(card)


async def test_a_gate_without_a_session_gets_one_card_of_its_own(agent, tabs):
    question = {"kind": "form", "title": "Where?", "schema": ADDRESS}
    question["toolExecutionId"] = uuid.uuid4().hex
    opened = await asyncio.gather(*(agent.call("ggui_open_gate", **question) for _ in range(4)))
    assert opened == [opened[0]] * 4

    tab = await tabs.open(await agent.follow(opened[0]["cardUrl"]))

    [shown] = tab.ack["session"]["openGates"]
    assert (shown["gateId"], shown["schema"]) == (opened[0]["gateId"], ADDRESS)


@pytest.mark.parametrize(
    ("kind", "schema", "wrong", "right"),
    [
        ("permission", None, ("accept", {}), ("approve", {})),
        ("ask_user", None, ("answer", {}), ("answer", {"answer": "a\x00b"})),
        ("ask_user", ADDRESS, ("answer", {"answer": {}}), ("answer", {"answer": {"city": "Lima"}})),
        ("form", ADDRESS, ("accept", {"city": "Rome"}), ("accept", {"city": "Oslo"})),
        ("form", ADDRESS, ("cancelled", {}), ("decline", {})),
    ],
)
async def test_a_wrong_answer_leaves_the_gate_open(agent, card, tab, kind, schema, wrong, right):
    gate = await agent.ask(card, kind, schema=schema)

    assert refusal(await tab.respond(gate, wrong[0], **wrong[1])) == "CONTRACT_VIOLATION"
    assert await agent.answer_to(gate, 0) == {"status": "open"}

    acked(await tab.respond(gate, right[0], **right[1]))
    answer = await agent.answer_to(gate)
    assert (answer["action"], answer["values"]) == right


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"kind": "form"}, "needs a `schema`"),
        ({"kind": "form", "schema": {"type": "string"}}, 'use "ask_user"'),
        ({"kind": "form", "schema": {"$ref": "other.json"}}, "$ref"),
        ({"kind": "permission", "answeredBy": "operators"}, "answeredBy"),
    ],
)
async def test_a_wrong_question_names_its_cause(agent, options, cause):
    assert cause in (await agent.refused("ggui_open_gate", title="?", **options)).message


async def test_of_an_approve_a_deny_and_the_timeout_one_wins(agent, card, tab, tabs):
    other = await tabs.open(card)
    for milliseconds in (1, 10, 20, 40, 80, 5000):
        gate = await agent.ask(card, timeoutSeconds=milliseconds / 1000)
        replies = await asyncio.gather(tab.respond(gate, "approve"), other.respond(gate, "deny"))
        answer = await agent.answer_to(gate)

        won = [
            a
            for a, reply in zip(("approve", "deny"), replies, strict=True)
            if reply["type"] == "ack"
        ]
        assert won == ([] if answer["source"] == "policy" else [answer["action"]])
        assert {refusal(reply) for reply in replies if reply["type"] != "ack"} == {"GATE_NOT_OPEN"}
    assert len(await resolutions(agent, card)) == 6


async def test_a_timeout_reaches_whoever_waits(agent, card, tab):
    await agent.ask(card, "ask_user", timeoutSeconds=0.2)
    assert (await tab.next("render_event"))["type"] == "gate.opened"
    assert (await tab.next("render_event"))["data"]["action"] == "timeout"

    queued = await agent.render(BOARD, queue=(queue := uuid.uuid4().hex))
    await agent.ask(queued, timeoutSeconds=0.2)
    [row] = (await agent.call("ggui_consume", queue=queue, timeout=20))["events"]
    assert (row["actionData"]["action"], row["actionData"]["source"]) == ("deny", "policy")


async def test_only_a_permission_has_a_timeout_by_default(agent, card):
    await agent.ask(card)
    await agent.ask(card, timeoutSeconds=0)
    await agent.ask(card, "ask_user")

    timed, *untimed = (await agent.session(card))["openGates"]

    allowed = datetime.fromisoformat(timed["expiresAt"]) - datetime.fromisoformat(timed["openedAt"])
    assert (allowed.total_seconds(), ["expiresAt" in gate for gate in untimed]) == (
        300,
        [False] * 2,
    )


async def test_a_timeout_that_falls_while_the_server_is_down_denies(start_server, tabs):
    server = await start_server()
    agent = await server.agent()
    card = await agent.render(BOARD)
    gate = await agent.ask(card, timeoutSeconds=2)
    deadline = datetime.fromisoformat((await agent.session(card))["openGates"][0]["expiresAt"])
    await server.kill()
    await until(lambda: datetime.now(UTC) > deadline)
    await server.start()

    tab = await tabs.open(card)

    assert tab.ack["session"]["openGates"] == []
    assert refusal(await tab.respond(gate, "approve")) == "GATE_NOT_OPEN"
    assert (await agent.answer_to(gate))["action"] == "deny"


async def test_expiry_closes_the_gates_and_opens_no_more(agent):
    card = await agent.render(BOARD, ttlSeconds=2)
    gate = await agent.ask(card, "ask_user")

    assert (await agent.answer_to(gate))["action"] == "timeout"
    late = await agent.refused("ggui_open_gate", sessionId=card.id, kind="ask_user", title="?")
    assert late.code == "session_expired"


async def test_a_cancel_closes_an_open_gate_and_keeps_an_answer(agent, stranger, card, tab):
    unanswered, answered = await agent.ask(card), await agent.ask(card)
    acked(await tab.respond(answered, "approve"))
    for tool in ("ggui_cancel_gate", "ggui_await_gate"):
        assert (await stranger.refused(tool, gateId=unanswered)).code == "gate_not_found"

    results = [await agent.call("ggui_cancel_gate", gateId=g) for g in (unanswered, answered)]

    outcomes = [(result["action"], result["source"]) for result in results]
    assert outcomes == [("cancelled", "agent"), ("approve", "user")]


async def test_a_gate_takes_answers_only_from_those_it_names(agent, card, tab, tabs):
    for_ada = await agent.ask(card, answeredBy=["ada"])
    for_operator = await agent.ask(card, answeredBy="operator")
    ada = await tabs.open(await agent.link(card, subject="ada"))
    viewing = await tabs.open(await agent.link(card, subject="ada", scope="view"))
    elsewhere = await tabs.open(await agent.link(await agent.render(BOARD), subject="ada"))

    assert refusal(await tab.respond(for_ada, "approve")) == "FORBIDDEN"
    assert refusal(await viewing.respond(for_ada, "approve")) == "FORBIDDEN"
    assert refusal(await elsewhere.respond(for_ada, "approve")) == "GATE_NOT_OPEN"
    assert refusal(await ada.respond(for_operator, "approve")) == "FORBIDDEN"
    odd = await tabs.open(await agent.link(card, subject="a\0b"))
    assert refusal(await odd.respond(for_operator, "approve")) == "FORBIDDEN"
    acked(await ada.respond(for_ada, "approve"))
    assert (await agent.answer_to(for_ada))["actor"] == {"via": "link", "subject": "ada"}


async def test_a_frozen_epoch_keeps_who_answered_and_open_gates_go_on(agent, card, tabs):
    answered, still_open = await agent.ask(card), await agent.ask(card)
    ada = await tabs.open(await agent.link(card, subject="ada"))
    acked(await ada.respond(answered, "approve"))

    await agent.update(card, count=1)

    [[frozen]] = [epoch["gates"] for epoch in await agent.epochs(card)]
    assert (frozen["action"], frozen["actor"]["subject"]) == ("approve", "ada")
    snapshot = (await tabs.open(card)).ack["session"]
    assert ([g["gateId"] for g in snapshot["openGates"]], snapshot["resolvedGates"]) == (
        [still_open],
        [],
    )


async def test_events_name_their_loop(agent, card, tab):
    await agent.call("ggui_amend", sessionId=card.id, patch={"count": 1}, loopId="helper")
    await agent.call("ggui_emit", sessionId=card.id, channel="log", payload=1, loopId="helper")

    assert (await tab.next("render_event"))["data"]["loopId"] == "helper"
    assert (await tab.next("data"))["loopId"] == "helper"


async def test_an_approval_is_never_returned_for_another_question(agent, card, tab):
    first = {"kind": "permission", "title": "Refund 10 EUR?", "answeredBy": "anyone"}
    call = {"sessionId": card.id, "toolExecutionId": "call_1"}
    gate = await agent.call("ggui_open_gate", **first, **call)
    acked(await tab.respond(gate["gateId"], "approve"))
    others = {"title": "Refund 10,000 EUR?", "body": "Twice.", "kind": "ask_user"}

    for name, value in (others | {"answeredBy": "operator"}).items():
        refused = await agent.refused("ggui_open_gate", **first | {name: value}, **call)
        assert (refused.code, refused.status) == ("gate_conflict", 409)
        assert f"differs in: {name}." in refused.message
    again = await agent.call("ggui_open_gate", **first, **call, timeoutSeconds=5)
    assert again["gateId"] == gate["gateId"]

    form = {"kind": "form", "title": "Where?", "toolExecutionId": uuid.uuid4().hex}
    gate = await agent.call("ggui_open_gate", **form, schema=ADDRESS, answeredBy=["a", "b"])
    again = await agent.call("ggui_open_gate", **form, schema=ADDRESS, answeredBy=["b", "a"])
    form |= {"schema": ADDRESS | {"required": []}, "answeredBy": ["a", "b"]}
    assert again["gateId"] == gate["gateId"]
    assert "differs in: schema." in (await agent.refused("ggui_open_gate", **form)).message


async def test_a_gate_closes_no_later_than_its_card(agent, tabs):
    card = await agent.render(BOARD, ttlSeconds=120)
    for options in {}, {"kind": "ask_user"}, {"timeoutSeconds": 60}:
        await agent.ask(card, **options)

    session = (await tabs.open(card)).ack["session"]

    ends = [datetime.fromisoformat(gate["expiresAt"]).timestamp() for gate in session["openGates"]]
    assert ends[0] == ends[1] == pytest.approx(session["expiresAt"] / 1000, abs=0.002)
    assert ends[2] < ends[0]


async def test_each_viewer_is_told_which_gates_they_may_answer(agent, card, tabs):
    audiences = ["anyone", ["ada"], "operator"]
    links = [{"subject": "ada"}, {"subject": "bob"}, {"subject": "ada", "scope": "view"}]
    viewers = [await tabs.open(await agent.link(card, **link), journal=True) for link in links]
    for audience in audiences:
        await agent.ask(card, answeredBy=audience)
    rights = [[True, True, False], [True, False, False], [False, False, False]]

    def told(gates):
        return [gate["mayAnswer"] for gate in gates]

    for tab, expected in zip(viewers, rights, strict=True):
        route, token = f"/api/sessions/{card.id}", tab.card.slice["wsToken"]
        snapshot = await agent.get(f"{route}/snapshot", wsToken=token)
        page = await agent.get(f"{route}/events", wsToken=token, sinceSequence=1)
        assert told([(await tab.next("render_event"))["data"] for _ in audiences]) == expected
        assert told((await tabs.open(tab.card)).ack["session"]["openGates"]) == expected
        assert told(snapshot["session"]["openGates"]) == expected
        assert told(event["data"] for event in page["events"]) == expected
    pulled = await agent.call("ggui_runtime_pull", sessionId=card.id, sinceSequence=1)
    assert told(event["data"] for event in pulled["events"]) == [True, False, False]
