"""Review gates on the server: a person approves, edits, rejects or responds to tool calls."""

import json
import uuid

import pytest

from tests.support.contracts import BOARD
from tests.support.tab import acked, refusal

pytestmark = pytest.mark.databases("sqlite")

REFUND_SCHEMA = {
    "properties": {"order": {}, "amount": {"type": "number", "maximum": 500}},
    "required": ["order", "amount"],
}
REFUND = {"order": 9007199254740993, "amount": 40.0, "rate": 1.0, "note": "a\r\nb \x00", "to": None}
CALLS = [
    {"id": "a", "name": "refund", "arguments": REFUND, "schema": REFUND_SCHEMA},
    {"id": "b", "name": "run_sql", "arguments": {"sql": "DELETE FROM users"}},
    {"id": "c", "name": "ask", "arguments": {}, "allowed": ["reject", "respond"]},
]
REST = [{"id": "b", "type": "reject"}, {"id": "c", "type": "reject"}]


@pytest.fixture
async def card(agent):
    return await agent.render(BOARD)


@pytest.fixture
async def tab(card, tabs):
    return await tabs.open(card, journal=True)


@pytest.mark.databases("sqlite", "postgresql")
async def test_the_result_carries_the_exact_arguments_to_run(agent, card, tab):
    gate = await agent.ask(card, "review", title=None, calls=CALLS)
    as_a_browser_sends_it = dict(reversed((REFUND | {"rate": 1, "amount": 25}).items()))
    decisions = [
        {"id": "c", "type": "respond", "message": "It is blue."},
        {"id": "b", "type": "approve"},
        {"id": "a", "type": "edit", "arguments": as_a_browser_sends_it},
    ]
    acked(await tab.respond(gate, "decide", decisions=decisions))

    answer = await agent.answer_to(gate)

    assert json.dumps(answer["values"]["decisions"]) == json.dumps(
        [
            {"id": "a", "type": "edit", "arguments": REFUND | {"amount": 25}},
            {"id": "b", "type": "approve", "arguments": {"sql": "DELETE FROM users"}},
            {"id": "c", "type": "respond", "message": "It is blue."},
        ]
    )
    [record] = [e["data"] for e in await agent.journal(card) if e["type"] == "gate.resolved"]
    assert record["calls"][0]["arguments"] == REFUND
    assert record["title"] == "Run 3 tool calls: refund, run_sql, ask?"


@pytest.mark.parametrize(
    ("decisions", "field"),
    [
        (REST, "decisions"),
        ([{"id": "a", "type": "approve"}] * 2 + REST, "decisions"),
        (
            [{"id": "a", "type": "approve"}, *REST, {"id": "z", "type": "approve"}],
            "decisions[3].id",
        ),
        ([{"id": "a", "type": "edit"}, *REST], "decisions[0].arguments"),
        ([{"id": "a", "type": "respond", "message": " "}, *REST], "decisions[0].message"),
        ([{"id": "a", "type": "approve", "arguments": {}}, *REST], "decisions[0].arguments"),
        ([{"id": name, "type": "approve"} for name in "abc"], "decisions[2].type"),
        (
            [{"id": "a", "type": "edit", "arguments": REFUND | {"amount": 501}}, *REST],
            "decisions[0].arguments.amount",
        ),
    ],
)
async def test_wrong_decisions_are_refused_whole(agent, card, tab, decisions, field):
    gate = await agent.ask(card, "review", calls=CALLS)

    reply = await tab.respond(gate, "decide", decisions=decisions)

    assert refusal(reply) == "CONTRACT_VIOLATION"
    assert [fault["field"] for fault in reply["payload"]["details"]["violations"]] == [field]
    assert (await agent.answer_to(gate, 0))["status"] == "open"


@pytest.mark.parametrize(
    "schema",
    [
        {"type": "object"},
        {"$ref": "#"},
        {"$ref": "#/nowhere"},
        {"properties": {"n": {"type": "whatever", "pattern": "("}}},
        {"properties": [1], "required": "n"},
        {"properties": {"old": {"type": "string"}}, "required": ["absent"]},
        {"description": "x" * 300_000},
        "not a schema",
        True,
    ],
    ids=lambda schema: str(schema)[:30],
)
async def test_no_schema_stops_an_edit_that_breaks_nothing(agent, card, tab, schema):
    call = {"id": 1, "name": "tool", "arguments": '{"n": 1, "old": 2}', "schema": schema}
    gate = await agent.ask(card, "review", calls=call)
    edit = {"id": "1", "type": "edit", "arguments": {"n": 2, "old": 2, "new": True}}

    acked(await tab.respond(gate, "decide", decisions=[edit]))

    assert (await agent.answer_to(gate))["values"] == {"decisions": [edit]}


async def test_a_schema_with_another_vendors_type_names_is_enforced(agent, card, tab):
    schema = {"type": "OBJECT", "properties": {"n": {"type": "INTEGER"}}}
    call = {"id": "a", "name": "tool", "arguments": {"n": 1}, "schema": schema}
    gate = await agent.ask(card, "review", calls=[call])
    edit = {"id": "a", "type": "edit", "arguments": {"n": "one"}}
    assert refusal(await tab.respond(gate, "decide", decisions=[edit])) == "CONTRACT_VIOLATION"


async def test_a_review_waits_and_a_timeout_or_cancel_rejects_every_call(agent, card):
    waiting = await agent.ask(card, "review", calls=CALLS)
    timed = await agent.ask(card, "review", calls=CALLS, timeoutSeconds=0.1)

    answers = [await agent.answer_to(timed)]
    assert ["expiresAt" in gate for gate in (await agent.session(card))["openGates"]] == [False]
    answers.append(await agent.call("ggui_cancel_gate", gateId=waiting))

    assert [answer["source"] for answer in answers] == ["policy", "agent"]
    for answer in answers:
        decisions = answer["values"]["decisions"]
        assert [(each["type"], "arguments" in each) for each in decisions] == [
            ("reject", False)
        ] * 3


async def test_reopening_with_other_calls_is_a_conflict(agent):
    review = {"kind": "review", "toolExecutionId": uuid.uuid4().hex}
    first = await agent.call("ggui_open_gate", **review, calls=CALLS)
    changed = [CALLS[0] | {"arguments": REFUND | {"amount": 41}}, *CALLS[1:]]

    assert await agent.call("ggui_open_gate", **review, calls=CALLS) == first
    assert (await agent.refused("ggui_open_gate", **review, calls=changed)).code == "gate_conflict"


async def test_one_worker_hears_the_answers_of_a_queues_gates(agent, tabs):
    queue = uuid.uuid4().hex
    for run in "xy":
        review = {"kind": "review", "calls": CALLS[1], "toolExecutionId": queue + run}
        opened = await agent.call("ggui_open_gate", **review, queue=queue)
        tab = await tabs.open(await agent.follow(opened["cardUrl"]))
        acked(await tab.respond(opened["gateId"], "decide", decisions=REST[:1]))

    events = (await agent.call("ggui_consume", queue=queue))["events"]

    assert [event["actionData"]["toolExecutionId"][-1] for event in events] == ["x", "y"]


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ({"kind": "review"}, "needs `calls`"),
        ({"kind": "permission", "title": "x", "calls": CALLS}, "no other kind"),
        ({"kind": "permission"}, "`title` is required"),
        ({"kind": "review", "calls": CALLS * 2}, "`id` of its own"),
        ({"kind": "review", "calls": [{"id": "a", "name": "x", "args": {}}]}, "calls.0.args"),
        ({"kind": "review", "calls": [CALLS[1] | {"arguments": {"x": "x" * 300_000}}]}, "limit"),
        ({"kind": "review", "calls": CALLS, "queue": "q", "sessionId": "s"}, "its own card"),
    ],
)
async def test_a_wrong_review_is_refused_with_its_cause(agent, arguments, told):
    assert told in (await agent.refused("ggui_open_gate", **arguments)).message


async def test_a_quoted_schema_checks_an_edit_and_an_unreadable_one_does_not(agent, card, tab):
    edit = [{"id": "a", "type": "edit", "arguments": REFUND | {"amount": 501}}]
    quoted, cut_off = json.dumps(REFUND_SCHEMA), json.dumps(REFUND_SCHEMA)[:-9]
    for schema, reply in (quoted, "error"), (cut_off, "ack"):
        gate = await agent.ask(card, "review", calls=[CALLS[0] | {"schema": schema}])
        assert (await tab.respond(gate, "decide", decisions=edit))["type"] == reply
