"""Gates that are opened, left and found again, and reviews."""

import datetime as dt
from typing import Annotated

import pytest
from pydantic import AfterValidator

from ggui_sessions.client import Client, Decision, GateConflictError, GguiError, blocking

CALLS = [{"id": name, "name": name, "arguments": {"n": 1.0}} for name in "abcd"]


@pytest.fixture
async def ggui(ggui_key):
    async with Client() as client:
        yield client


async def test_a_review_is_left_and_found_again_by_a_blocking_client(ggui, person):
    review = await ggui.review(CALLS, ref="run-1", host_session=("shop", "chat-1"))
    assert await review.decisions(wait=False) is None
    a, b, c, d = person.gate().calls
    person.gate(subject="ada").decide(d.respond("4"), c.reject("No."), b.edit(n=2), a.approve())

    with blocking(Client()) as other:
        found = other.review(CALLS, ref="run-1")
        decisions, answer = found.decisions(), found.answer(wait=False)
        with pytest.raises(GateConflictError):
            other.review(CALLS[:1], ref="run-1")

    assert decisions == [
        Decision("a", "approve", {"n": 1.0}),
        Decision("b", "edit", {"n": 2}),
        Decision("c", "reject", message="No."),
        Decision("d", "respond", message="4"),
    ]
    assert [bool(decision) for decision in decisions] == [True, True, False, False]
    assert (found.id, answer.via, answer.subject, bool(answer)) == (review.id, "link", "ada", False)
    assert (await (await ggui.card(review.card_id)).state()).host_session.host_name == "shop"


@pytest.mark.parametrize("on_a_card", [False, True])
@pytest.mark.parametrize(
    ("kind", "schema", "sent", "value"),
    [
        ("permission", None, None, None),
        ("ask_user", dt.date, "2030-01-31", dt.date(2030, 1, 31)),
        ("form", dict[str, int], {"boxes": 2}, {"boxes": 2}),
    ],
)
async def test_any_gate_is_left_and_found_again(ggui, person, on_a_card, kind, schema, sent, value):
    place = await ggui.render("Ship", {}) if on_a_card else ggui
    gate = await place.open_gate(kind, "Ship?", schema, ref="q")
    assert await gate.answer(wait=False) is None
    person.gate().answer(sent) if sent else person.gate().approve()

    with blocking(Client()) as other:
        place = other.card(gate.card_id) if on_a_card else other
        answer = place.open_gate(kind, "Ship?", schema, ref="q").answer()

    assert (bool(answer), answer.value, answer.ref) == (True, value, "q")


async def test_an_answer_that_a_validator_refuses_is_asked_again_on_its_card(ggui, person):
    def even(number):
        assert number % 2 == 0
        return number

    def socks():
        wanted = Annotated[int, AfterValidator(even)]
        return ggui.open_gate("ask_user", "Socks?", wanted, ref="s", queue="q", loop_id="run")

    first = await socks()
    person.gate().answer(3)
    assert await (await socks()).answer(wait=False) is None
    assert person.gate().card_id == first.card_id
    person.gate().answer(4)

    assert [answer.loop_id async for answer in ggui.answers("q", idle_seconds=0)] == ["run"]
    assert (await first.answer()).value == 4


async def test_a_review_that_nobody_answers_permits_nothing(ggui):
    late, withdrawn = await ggui.review(CALLS, timeout_seconds=0.05), await ggui.review(CALLS)
    await withdrawn.cancel()

    for review, via in (late, "policy"), (withdrawn, "key"):
        answer = await review.answer()
        assert (bool(answer), answer.via, any(await review.decisions())) == (False, via, False)


async def test_a_queue_gives_each_answer_and_a_timeout_too(ggui, person):
    await ggui.review(CALLS, queue="runs", loop_id="one")
    await ggui.open_gate("permission", "Go?", queue="runs", loop_id="two", timeout_seconds=0.3)
    person.gate("Run").approve()

    with blocking(Client()) as worker:
        answers = worker.answers("runs")
        got = {answer.loop_id: bool(answer) for answer in (next(answers), next(answers))}

    assert got == {"one": True, "two": False}


async def test_a_cards_action_on_a_queue_of_answers_is_not_dropped(ggui, person):
    await ggui.render("Stray", {"actionSpec": {"go": {"label": "Go"}}}, queue="runs")
    person.card().act("go")
    with pytest.raises(ValueError, match="queue of their own"):
        await anext(ggui.answers("runs", lease_seconds=0.05))
    assert (await anext(ggui.actions("runs"))).name == "go"


async def test_the_rules_of_a_team_reach_the_server(ggui, person):
    review = await ggui.review(
        CALLS[:1],
        answered_by={"subjects": ["ada", "bo", "cy"], "except": ["cy"]},
        quorum=2,
        escalate=[{"afterSeconds": 3600, "to": ["di"]}],
    )
    for outsider in "cy", "di":
        with pytest.raises(GguiError, match=r"ada|cy"):
            person.gate(subject=outsider).approve()
    person.gate(subject="ada").decide(person.gate().call("a").edit(n=2))
    assert await review.decisions(wait=False) is None
    person.gate(subject="bo").approve()

    answer = await review.answer()
    assert answer.value == [Decision("a", "edit", {"n": 2})]
    assert [approval["subject"] for approval in answer.approvals] == ["ada", "bo"]


@pytest.mark.parametrize("terms", [{"quorom": 2}, {"ref": "a", "tool_execution_id": "b"}])
async def test_a_mistaken_option_is_refused(ggui, terms):
    with pytest.raises(TypeError):
        await ggui.review(CALLS, **terms)
