"""What the terminal sends, and what it shows of the agent's answers."""

import pytest

from ggui_sessions.terminal import action_status
from tests.e2e.card.schemas import TEXT, record
from tests.support.contracts import BOARD
from tests.terminal.person import attached

pytestmark = pytest.mark.databases("sqlite")

GUEST = {
    "propsSpec": {"properties": {"title": {"schema": TEXT}}},
    "actionSpec": {"book": {"label": "Book", "schema": record(name=TEXT)}},
}


async def test_an_answer_shows_only_to_its_sender_who_keeps_what_was_refused(agent, tabs):
    card = await agent.render(GUEST)

    async def answer(tool="ggui_amend", patch=None, **said):
        [event] = await agent.consume(card)
        await agent.call(tool, sessionId=card.id, patch=patch, answers={"id": event["id"], **said})

    async with attached(card) as person:
        await person.fill("Name", "Ada")
        await person.press("enter")
        fields = {"name": "[b]Taken.", "table": "None is free."}
        await answer("ggui_update", {"title": "Second"}, outcome="refused", fields=fields)
        await person.sees("Second", "Name Ada", "[b]Taken.", "Refused.", "table: None is free.")

        await person.press("x", "enter")
        await answer(outcome="done", message="Booked.")
        await person.sees("Booked.", but_not=["Taken."])

        await (await tabs.open(card)).act("book", {})
        await answer(patch={"title": "Third"}, outcome="refused", message="Not for you.")
        await person.sees("Third", "Booked.", but_not=["Not for you."])

        await person.press("enter")
        await agent.consume(card)
        await person.sees("picked it up")
        await agent.amend(card)
        await person.sees("The agent has answered.")


async def test_offline_every_press_is_sent_in_order(start_server, monkeypatch):
    monkeypatch.setattr(action_status, "DOUBLE_PRESS_SECONDS", 600)
    server = await start_server()
    agent = await server.agent()
    actions = {"pause": {"label": "Pause"}, "resume": {"label": "Resume"}}
    card = await agent.render({"actionSpec": actions, "contextSpec": BOARD["contextSpec"]})
    async with attached(card) as person:
        await server.kill()
        await person.sees("Reconnecting")
        for label in "Pause", "Resume", "Pause", "Pause":
            await person.push(label)
        await person.fill("Tab", "other")
        await person.push("Pause")
        await server.start()
        await person.sees("Live", but_not=["Sending"])

    sent = [(row["intent"], row["uiContext"]["tab"]) for row in await agent.consume(card)]
    assert sent == [("pause", "all"), ("resume", "all"), ("pause", "all"), ("pause", "other")]


async def test_a_shared_error_gives_a_message_back_where_it_can_be_about_no_other(agent, tabs):
    said = {"type": "array", "items": record(role=TEXT, text=TEXT)}
    props = {"messages": {"schema": said}, "error": {"schema": TEXT}, "notice": {"schema": TEXT}}
    actions = {"send": {"label": "Send", "schema": record("text", text=TEXT)}}
    contract = {"propsSpec": {"properties": props}, "actionSpec": actions}
    card = await agent.render(contract, {"messages": [{"role": "assistant", "text": "Hi"}]})
    async with attached(card) as person:
        await person.fill("Text", "first words")
        await person.press("enter")
        await agent.consume(card)
        await agent.amend(card, notice="Checking")
        await person.sees("The agent has answered.", but_not=["first words"])
        await agent.amend(card, error="Too long.")
        await person.sees("Refused. Too long.", "Text* first words")

        await person.press("enter")
        await person.sees("Waiting for the agent")
        await (await tabs.open(card)).act("send", {"text": "other"})
        assert len(await agent.consume(card)) == 2
        await agent.amend(card, error="Too short.")
        await person.sees("did not say", "You sent: first words", but_not=["Text* first words"])
