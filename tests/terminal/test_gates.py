"""Answering gates by key."""

import pytest

from ggui_sessions.terminal import app, buttons
from tests.e2e.card.schemas import DATE, TEXT, record
from tests.support.contracts import BOARD
from tests.support.unknown_gates import UNKNOWN_KIND_ENV
from tests.terminal.person import attached

pytestmark = pytest.mark.databases("sqlite")

ARMED = "y Approve"  # in the footer, once a permission has the keys


async def test_three_gates_with_one_prompt_are_answered_in_reverse_order(agent):
    card = await agent.render(BOARD)
    calls = [("main", "call-1"), ("helper", "call-1"), ("main", "call-2")]
    gates = [await agent.ask(card, loopId=loop, toolExecutionId=call) for loop, call in calls]
    async with attached(await agent.link(card, subject="ada")) as person:
        for left, key in (3, "y"), (2, "n"), (1, "y"):
            await person.sees(f"{left} question", ARMED)
            await person.press(*["ctrl+g"] * (left - 1), "tab", *f"no{left}", "enter", key)
        await person.sees(but_not=["question"])

    answers = [await agent.answer_to(gate) for gate in gates]
    assert [(answer["action"], answer["values"]["reason"]) for answer in answers] == [
        ("approve", "no1"),
        ("deny", "no2"),
        ("approve", "no3"),
    ]
    assert answers[0]["actor"]["subject"] == "ada"


async def test_a_gate_takes_no_key_from_someone_who_is_typing(agent, monkeypatch):
    monkeypatch.setattr(app, "QUIET_SECONDS", 0.01)
    card = await agent.render(BOARD)
    async with attached(card) as person:
        await person.fill("Tab", "")
        gate = await agent.ask(card)
        await person.sees("May I?", "Denied in")
        await person.press(*"yyyyy")
        await person.sees("Tab yyyyy")

        assert await agent.answer_to(gate, 0) == {"status": "open"}
        await person.press("ctrl+g", "n")
        assert (await agent.answer_to(gate))["action"] == "deny"


async def test_a_key_that_is_held_down_answers_one_gate(agent, monkeypatch):
    monkeypatch.setattr(app, "QUIET_SECONDS", 3)
    card = await agent.render(BOARD)
    first, second = await agent.ask(card), await agent.ask(card)
    async with attached(card) as person:
        await person.sees("2 questions")
        await person.press("ctrl+g")
        for _ in range(20):
            await person.press("y")
            await person.pilot.pause(0.2)

    assert (await agent.answer_to(first))["action"] == "approve"
    assert await agent.answer_to(second, 0) == {"status": "open"}


async def test_a_question_takes_text_and_a_form_values_or_a_refusal(agent):
    card = await agent.render({})
    schema = record("day", day=DATE, note=TEXT)
    gates = [await agent.ask(card, "ask_user", "Your name?")]
    gates += [await agent.ask(card, "form", "When?", schema=schema) for _ in range(2)]
    async with attached(card) as person:
        await person.sees("^s Send answer")
        await person.press(*"Lyn", "enter")
        await person.sees("2 questions", "^n Decline")
        await person.press(*"30.2.2030", "enter")
        await person.sees("There is no such day")
        await person.fill("Day", "28.2.2030")
        await person.press("enter")
        await person.sees("1 question", "^n Decline")
        await person.press("ctrl+n")

        await person.sees("with the link: Your name?", "Day 28 Feb 2030", "Declined by someone")
    answers = [(await agent.answer_to(gate))["values"] for gate in gates]
    assert answers == [{"answer": "Lyn"}, {"day": "2030-02-28"}, {}]


async def test_a_kind_of_gate_that_only_the_server_knows_is_answered(start_server):
    agent = await (await start_server(env=UNKNOWN_KIND_ENV)).agent()
    card = await agent.render({})
    gates = [await agent.ask(card, "draft", title) for title in ("Draft one", "Draft two")]
    async with attached(card) as person:
        await person.sees("Review", "Ask me later", "y Publish", "n Send [back]")
        await person.press("n")
        await person.sees("Sent back by someone with the link: Draft one", "1 question")
        person.app.query(buttons.GuardedButton).last().press()
        await person.sees("Postponed by someone with the link: Draft two")
    assert [(await agent.answer_to(gate))["action"] for gate in gates] == ["return", "postpone"]


async def test_a_gate_that_closes_elsewhere_goes_and_says_how(agent):
    card = await agent.render(BOARD)
    async with attached(card) as person:
        await agent.ask(card, title="Drop it?", timeoutSeconds=0.5)
        await person.sees("Denied as nobody answered in time: Drop it?", but_not=["Approve (y)"])


async def test_a_gate_for_someone_else_says_so_and_takes_no_key(agent):
    card = await agent.render(BOARD)
    gates = [await agent.ask(card, answeredBy=who) for who in (["ada"], "operator")]
    async with attached(card) as person:
        await person.sees("Only ada can answer", "Only a signed-in operator", but_not=["Approve"])
        await person.press("ctrl+g", "y", "ctrl+g", "y")
        await person.sees(but_not=["Sending", "Not accepted"])
    assert [await agent.answer_to(gate, 0) for gate in gates] == [{"status": "open"}] * 2


async def test_a_long_word_in_a_table_is_shown_to_its_end(agent):
    card = await agent.render(BOARD)
    await agent.ask(card, body=f"| Delete |\n|-|\n| /srv/{'backups/' * 20}{'z' * 20} |")
    async with attached(card) as person:
        await person.sees("/srv/backups", "z" * 10)


async def test_a_key_or_click_for_a_gate_that_has_closed_answers_no_other(agent, monkeypatch):
    monkeypatch.setattr(app, "QUIET_SECONDS", 0.01)
    monkeypatch.setattr(buttons, "IGNORE_CLICKS_SECONDS", 600)
    card = await agent.render(BOARD)
    first, second = await agent.ask(card), await agent.ask(card, title="Drop the database?")
    async with attached(card) as person:
        await person.sees("2 questions", ARMED)
        pointer = person.app.query(buttons.GuardedButton).first().region.offset
        await agent.call("ggui_cancel_gate", gateId=first)
        await person.sees("1 question", "Another question is waiting")

        await person.press("y")
        await person.pilot.click(offset=pointer)
        await person.sees("had just moved")
        assert await agent.answer_to(second, 0) == {"status": "open"}

        monkeypatch.setattr(buttons, "IGNORE_CLICKS_SECONDS", 0)
        await person.pilot.click(offset=pointer)
        assert (await agent.answer_to(second))["action"] == "approve"


async def test_a_gate_takes_the_keys_of_someone_to_whom_it_has_escalated(agent):
    card = await agent.render(BOARD)
    async with attached(await agent.link(card, subject="dee")) as person:
        later = [{"afterSeconds": 5, "to": ["dee"]}]
        gate = await agent.ask(card, answeredBy=["ada"], escalate=later)
        await person.sees("Only ada can answer", but_not=[ARMED])
        await person.sees("Escalated to dee", but_not=["Only ada"])
        await person.press("ctrl+g")
        await person.sees(ARMED)
        await person.press("y")

        answer = await agent.answer_to(gate)
    assert (answer["action"], answer["actor"]["subject"]) == ("approve", "dee")
