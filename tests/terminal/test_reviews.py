"""Deciding a review's tool calls in the terminal, alone and in a team."""

import pytest

from ggui_sessions.protocol.documents import dump_json
from ggui_sessions.terminal.review_calls import Entry
from tests.support.contracts import BOARD
from tests.support.reviews import MAIL, REFUND, SQL, decisions_of
from tests.terminal.person import attached

pytestmark = pytest.mark.databases("sqlite")


async def retype(person, name, text):
    [entry] = [one for one in person.app.query(Entry) if one.control["name"] == name]
    entry.box.focus()
    await person.press("end", "ctrl+u", *text)


async def test_each_call_gets_its_own_decision_and_the_history_shows_the_edit(agent):
    opened = await agent.call("ggui_open_gate", kind="review", calls=[REFUND, SQL, MAIL])
    async with attached(await agent.follow(opened["cardUrl"]), size=(100, 60)) as person:
        await person.sees("9223372036854775807", "2 1.0", "users -- ⟨U+202E⟩<b>", "y Approve all")
        await person.push("Reject", nth=1)
        await person.sees("Why not?")
        await person.press(*"any", "enter")
        await person.push("Edit")
        await person.sees("Use JSON", "Approve the other 1 and send")
        await retype(person, "amount", "600")
        await person.press("ctrl+s")
        await person.sees("This must be", "Correct what is marked")
        await retype(person, "amount", "40")
        await person.press("ctrl+s")
        await person.sees("1 approved, 1 edited, 1 rejected", "Before: 400", "After: 40")

    assert dump_json(await decisions_of(agent, opened["gateId"])) == dump_json(
        [
            {"id": "refund", "type": "edit", "arguments": REFUND["arguments"] | {"amount": 40}},
            {"id": "sql", "type": "reject", "message": "any"},
            {"id": "mail", "type": "approve", "arguments": MAIL["arguments"]},
        ]
    )


async def test_an_agent_s_text_stays_text_and_json_edits_anything(agent):
    offered = {"flag": {"type": "boolean"}, "body": {"type": "string"}, "n": {"type": "number"}}
    schema = {"properties": {key: one | {"default": "[/x]"} for key, one in offered.items()}}
    arguments = {"path": "a.unknown", "content": f"{'y' * 90}END", "[/k]": []}
    call = {"id": "1", "name": "[/b]\x1b", "arguments": arguments, "schema": schema}
    opened = await agent.call("ggui_open_gate", kind="review", calls=[call | {"allowed": ["edit"]}])
    async with attached(await agent.follow(opened["cardUrl"]), size=(56, 60)) as person:
        await person.sees("[/b]⟨U+001B⟩", "END", but_not=["y Approve"])
        await person.push("Approve all (y)")
        await person.sees("The decision is missing.")
        await person.push("Edit")
        await person.sees("Not given (default:")
        await person.push("Use JSON")
        await person.sees("Arguments as JSON")
        await person.press("right", *'"n":1.0,', "ctrl+s")

        [decision] = await decisions_of(agent, opened["gateId"])
    assert dump_json(decision["arguments"]) == dump_json(arguments | {"n": 1.0})


async def test_another_person_s_edit_is_shown_and_must_be_approved_again(agent, tabs):
    card = await agent.render(BOARD)
    gate = await agent.ask(card, "review", calls=[REFUND], quorum=2, answeredBy=["ada", "bo"])
    bo = await tabs.open(await agent.link(card, subject="bo"))
    async with attached(await agent.link(card, subject="ada")) as ada:
        await ada.sees("2 different people must agree.", "y Approve all")
        await ada.press("y")
        await ada.sees("Reviewed by ada", "You have answered.")
        edit = {"id": "refund", "type": "edit", "typed": {"amount": "40"}}
        await bo.respond(gate, "decide", decisions=[edit])
        await ada.sees("Edited by bo", "edit must now be approved", "After: 40")
        await ada.press("ctrl+g", "y")

        [decision] = await decisions_of(agent, gate)
    assert decision["arguments"] == REFUND["arguments"] | {"amount": 40}


async def test_a_second_person_agrees_to_an_answer_or_rejects_every_call(agent, tabs):
    card = await agent.render(BOARD)
    question = await agent.ask(card, "ask_user", quorum=2, answeredBy=["ada", "bo"])
    bo = await tabs.open(await agent.link(card, subject="bo"))
    await bo.respond(question, "answer", answer="Porto")
    async with attached(await agent.link(card, subject="ada")) as ada:
        await ada.sees("Answered by bo", "Porto")
        await ada.push("Agree")
        assert (await agent.answer_to(question))["values"] == {"answer": "Porto"}

        review = await agent.ask(card, "review", calls=[SQL, MAIL])
        await ada.sees("send_email")
        await ada.press("ctrl+g", "n")
        await ada.sees("Why not?")
        await ada.press(*"nay", "ctrl+s")
        first, second = await decisions_of(agent, review)
        assert (first["message"], second["type"]) == ("nay", "reject")

        review = await agent.ask(card, "review", calls=[REFUND], toolExecutionId="step")
        await ada.sees("9223372036854775807")
        await ada.app.agent.deny(None, "step", reason="No")
    assert (await decisions_of(agent, review))[0]["message"] == "No"
