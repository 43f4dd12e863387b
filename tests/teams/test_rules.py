"""Who may answer a gate, how many must, and to whom it escalates."""

import asyncio
import uuid

import pytest
from django.contrib.auth.models import Permission, User

from ggui_sessions.models import App, OperatorLimit
from tests.support.tab import acked, refusal

pytestmark = pytest.mark.databases("sqlite")
both_databases = pytest.mark.databases("sqlite", "postgresql")

FINANCE = {"groups": ["finance"]}
CALLS = [
    {"id": "pay", "name": "pay", "arguments": {"amount": 900}},
    {"id": "mail", "name": "mail", "arguments": {"to": "all"}},
]


def approving(*ids, **edits):
    decisions = {
        call["id"]: {"type": "approve" if call["id"] in ids else "reject"} for call in CALLS
    }
    return {"decisions": [{"id": name, **each} for name, each in (decisions | edits).items()]}


async def is_open(agent, gate):
    return (await agent.answer_to(gate, 0))["status"] == "open"


def subjects_of(answer):
    return [approval["subject"] for approval in answer["approvals"]]


@both_databases
@pytest.mark.parametrize(
    ("rule", "admitted"),
    [
        (FINANCE, ["ada", "ben"]),
        ({"groups": "finance", "subjects": ["eve"], "except": ["ben"]}, ["ada", "eve"]),
        ({"except": ["ada"]}, ["ben", "eve", "gone", "a\x00"]),
        (FINANCE | {"signedIn": True}, []),
    ],
)
async def test_a_rule_admits_only_those_whom_it_names(agent, card, tab_of, rule, admitted):
    for subject in ("ada", "ben", "eve", "gone", "a\x00", None):
        gate, tab = await agent.ask(card, answeredBy=rule), await tab_of(subject)
        shown = tab.ack["session"]["openGates"][-1]

        reply = await tab.respond(gate, "approve")

        assert (shown["mayAnswer"], reply["type"] == "ack") == (subject in admitted,) * 2, subject


@pytest.mark.parametrize("terms", [{"quorum": 2}, {"answeredBy": {"signedIn": True}}])
async def test_the_agents_key_is_not_a_person(agent, card, terms):
    gate = await agent.ask(card, **terms)
    answer = {"sessionId": card.id, "gateId": gate, "action": "approve"}
    assert (await agent.call("ggui_runtime_respond_gate", **answer))["ok"] is False
    assert await is_open(agent, gate)


@both_databases
async def test_a_quorum_needs_different_people(agent, card, tab_of):
    gate = await agent.ask(card, answeredBy=FINANCE, quorum=2)
    ada, again = await tab_of("ada"), await tab_of("ada")
    acked(await ada.respond(gate, "approve", reason="Within budget"))
    acked(await again.respond(gate, "approve"))

    assert await is_open(agent, gate)
    [for_ada], [for_ben] = [(await tab_of(n)).ack["session"]["openGates"] for n in ("ada", "ben")]
    assert (for_ada["mayAnswer"], for_ben["mayAnswer"]) == (False, True)
    assert subjects_of(for_ben) == ["ada"]

    others = [await tab_of("ben"), await tab_of("cy")]
    replies = await asyncio.gather(*(tab.respond(gate, "approve") for tab in others))

    assert sorted(reply["type"] for reply in replies) == ["ack", "error"]
    answer = await agent.answer_to(gate)
    assert (answer["action"], len(answer["approvals"])) == ("approve", 2)
    assert answer["approvals"][0]["reason"] == "Within budget"
    events = [event["type"] for event in await agent.journal(card)]
    assert events[1:4] == ["gate.opened", "gate.answered", "gate.resolved"]


@pytest.mark.parametrize("denier", ["ada", "ben"])
async def test_one_denial_ends_it(agent, card, tab_of, denier):
    gate = await agent.ask(card, answeredBy=FINANCE, quorum=3)
    acked(await (await tab_of("ada")).respond(gate, "approve"))
    acked(await (await tab_of(denier)).respond(gate, "deny"))
    answer = await agent.answer_to(gate)
    assert (answer["action"], answer["actor"]["subject"]) == ("deny", denier)


async def test_an_edit_voids_earlier_approvals_and_must_be_seen(agent, card, tab_of):
    gate = await agent.ask(card, "review", calls=CALLS, answeredBy=FINANCE, quorum=2)
    ada, ben = await tab_of("ada"), await tab_of("ben")
    less = {"arguments": {"amount": 90}}
    acked(await ada.respond(gate, "decide", **approving("pay", "mail")))
    acked(await ben.respond(gate, "decide", **approving("mail", pay={"type": "edit", **less})))
    assert await is_open(agent, gate)

    unseen = await ada.respond(gate, "decide", **approving("pay", "mail"))
    acked(await ada.respond(gate, "decide", **approving("mail", pay={"type": "approve", **less})))

    assert refusal(unseen) == "CONTRACT_VIOLATION"
    answer = await agent.answer_to(gate)
    assert subjects_of(answer) == ["ben", "ada"]
    assert answer["values"]["decisions"][0] == {"id": "pay", "type": "edit", **less}


@pytest.mark.parametrize("order", [1, -1])
async def test_a_call_runs_only_if_everyone_counted_approved_it(agent, card, tab_of, order):
    gate = await agent.ask(card, "review", calls=CALLS, answeredBy=FINANCE, quorum=2)
    for name, ids in [("ada", ["pay"]), ("ben", ["pay", "mail"])][::order]:
        assert await is_open(agent, gate)
        acked(await (await tab_of(name)).respond(gate, "decide", **approving(*ids)))
    decisions = (await agent.answer_to(gate))["values"]["decisions"]
    assert [decision["type"] for decision in decisions] == ["approve", "reject"]


async def test_a_review_short_of_its_quorum_is_rejected_at_its_end(agent, card, tab_of):
    gate = await agent.ask(card, "review", calls=CALLS, answeredBy=FINANCE, quorum=2)
    acked(await (await tab_of("ada")).respond(gate, "decide", **approving("pay", "mail")))
    decisions = (await agent.call("ggui_cancel_gate", gateId=gate))["values"]["decisions"]
    assert [decision["type"] for decision in decisions] == ["reject", "reject"]


async def test_under_a_quorum_people_must_give_the_same_answer(agent, card, tab_of):
    gate = await agent.ask(card, "ask_user", answeredBy=FINANCE, quorum=2)
    for name, answer in ("ada", "Oslo"), ("ben", "Lima"), ("cy", "Lima"):
        acked(await (await tab_of(name)).respond(gate, "answer", answer=answer))
    answer = await agent.answer_to(gate)
    assert (answer["values"], subjects_of(answer)) == ({"answer": "Lima"}, ["ben", "cy"])


@both_databases
async def test_escalation_widens_the_audience_but_keeps_its_exceptions(agent, card, tab_of):
    dee, eve = await tab_of("dee"), await tab_of("eve")
    steps = [{"afterSeconds": 9000, "to": "anyone"}, {"afterSeconds": 0.2, "to": ["dee", "eve"]}]
    rule = FINANCE | {"except": ["eve"]}
    terms = {"answeredBy": rule, "escalate": steps, "toolExecutionId": uuid.uuid4().hex}
    gate = await agent.ask(card, **terms)

    event = await dee.first(lambda frame: frame["payload"].get("type") == "gate.escalated")

    assert event["payload"]["data"]["mayAnswer"]
    assert ["at" in step for step in event["payload"]["data"]["escalate"]] == [True, False]
    assert await agent.ask(card, **terms) == gate
    assert refusal(await eve.respond(gate, "approve")) == "FORBIDDEN"
    acked(await dee.respond(gate, "approve"))


async def test_nobody_answers_ahead_of_their_step(agent, card, tab_of):
    gate = await agent.ask(card, answeredBy=FINANCE, escalate={"afterSeconds": 900, "to": ["dee"]})
    assert refusal(await (await tab_of("dee")).respond(gate, "approve")) == "FORBIDDEN"


@pytest.mark.parametrize(
    ("terms", "told"),
    [
        ({"answeredBy": {"groups": ["Finance"]}}, 'no group "Finance"'),
        ({"escalate": [{"afterSeconds": 5, "to": {"groups": ["x"]}}]}, 'no group "x"'),
        ({"answeredBy": {"groups": ["empty"]}}, "admit nobody"),
        ({"answeredBy": FINANCE, "quorum": 4}, "admit 3"),
        ({"answeredBy": FINANCE | {"except": ["cy"], "subjects": ["ada"]}, "quorum": 3}, "admit 2"),
        ({"answeredBy": ["ada", "ada"], "quorum": 2}, "admit 1"),
        ({"answeredBy": "operator", "quorum": 2}, "admit 1"),
        ({"answeredBy": {"subjects": ["no user"], "signedIn": True}}, "admit nobody"),
        ({"answeredBy": {"subjects": [], "except": ["ada"]}}, "name someone"),
        ({"answeredBy": {}}, "name someone"),
        ({"answeredBy": {"group": ["finance"]}}, "not a known key"),
        ({"timeoutSeconds": 5, "escalate": {"afterSeconds": 5, "to": "operator"}}, "before it"),
    ],
)
async def test_rules_that_cannot_be_met_are_refused(agent, terms, told):
    error = await agent.refused("ggui_open_gate", kind="permission", title="May I?", **terms)
    assert told in error.message


@pytest.mark.parametrize(
    "change",
    [{"quorum": 2}, {"answeredBy": ["ada"]}, {"escalate": [{"afterSeconds": 9, "to": "anyone"}]}],
)
async def test_reopening_under_other_rules_is_a_conflict(agent, change):
    gate = {"kind": "ask_user", "title": "?", "toolExecutionId": uuid.uuid4().hex}
    await agent.call("ggui_open_gate", **gate, answeredBy=FINANCE)
    error = await agent.refused("ggui_open_gate", **{**gate, "answeredBy": FINANCE, **change})
    assert error.code == "gate_conflict"


def add_operator_of(app_name):
    user = User.objects.create_user(app_name)
    user.user_permissions.set(Permission.objects.filter(codename="answer_gate"))
    OperatorLimit.objects.create(user=user).apps.set(App.objects.filter(name=app_name))


@both_databases
async def test_a_quorum_counts_no_operator_who_is_limited_to_other_apps(server, agent):
    theirs = await server.agent("has-an-operator")
    await server.run(add_operator_of, "has-an-operator")
    gate = {"kind": "permission", "title": "May I?", "answeredBy": "operator", "quorum": 2}

    await theirs.call("ggui_open_gate", **gate)

    assert "rules admit 1" in (await agent.refused("ggui_open_gate", **gate)).message
