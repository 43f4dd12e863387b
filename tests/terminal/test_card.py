"""What the terminal shows: props, streams, history and the connection."""

import pytest

from ggui_sessions.client.adapter import sequencer, subscription
from ggui_sessions.demo.__main__ import EXAMPLES, slug_of
from ggui_sessions.demo.triage import CONTRACT as TRIAGE
from ggui_sessions.demo.triage import initial_props as inbox
from ggui_sessions.terminal import action_status
from tests.support.contracts import BOARD, FEEDBACK
from tests.support.waiting import until
from tests.terminal.person import attached

pytestmark = pytest.mark.databases("sqlite")


def props_of(model):
    return (
        model.model_dump(mode="json", exclude_none=True) if hasattr(model, "model_dump") else model
    )


@pytest.mark.parametrize("example", EXAMPLES, ids=slug_of)
async def test_each_example_shows_its_title_and_its_actions(agent, example):
    contract, props = example.CONTRACT.document, props_of(example.initial_props())
    async with attached(await agent.render(contract, props), size=(80, 60)) as person:
        labels = [action["label"] for action in contract["actionSpec"].values()]
        # With no reservations, there is nothing to cancel.
        labels = labels[:1] if slug_of(example) == "booking" else labels
        await person.sees(props["title"], *labels, but_not=["JSON", "{"])


async def test_props_and_streams_follow_the_agent(agent):
    card = await agent.render(BOARD, {"title": "Build", "count": 1200})
    await agent.emit(card, "log", "early line")
    async with attached(card) as person:
        await person.sees("Build", "Count 1,200", "early line")

        await agent.amend(card, count=2, notes={"ticketId": 12345, "urgent": True})
        for share in 0.25, 0.75:
            await agent.emit(card, "progress", share)
        await agent.emit(card, "log", {"step": "late"}, complete=True)

        await person.sees("Count 2", "Urgent Yes", "─ 75%", but_not=["25%", "12345"])
        await person.sees("early line", "late", "complete")


async def test_a_board_and_a_chat_are_worked_by_name(agent):
    def action(label, **fields):
        return {"label": label, "schema": {"type": "object", "properties": fields}}

    text = {"type": "string"}
    props = {
        "columns": ["Todo", "Done"],
        "tasks": [
            {"id": f"x{n}", "title": t, "column": "Todo"} for n, t in enumerate(["Oil", "Wax"])
        ],
        "messages": [{"role": "agent", "text": "Ready"}],
    }
    contract = {
        "propsSpec": {"properties": {key: {"schema": {"type": "array"}} for key in props}},
        "actionSpec": {
            "move": action("Move", taskId=text, column=text),
            "send": action("Send", text=text),
        },
        "streamSpec": {"tokens": {"mode": "append", "schema": text}},
        "contextSpec": {"draft": {"schema": text}},
    }
    card = await agent.render(contract, props)
    async with attached(card) as person:
        await person.push("Move")
        await person.sees(
            "Todo (2)", "Choose from Tasks first", but_not=["x1", "Tokens", "Options"]
        )
        await person.choose("Tasks", "Wax")
        await person.sees("Todo ▼")
        await person.choose("Column", "Done")
        await person.push("Move")
        [moved] = await agent.consume(card)
        assert moved["actionData"] == {"taskId": "x1", "column": "Done"}

        await person.fill("Text", "Thanks")
        await person.press("enter")
        [said] = await agent.consume(card)
        assert (said["actionData"], said["uiContext"]) == ({"text": "Thanks"}, {"draft": "Thanks"})
        for piece in "Wel", "come":
            await agent.emit(card, "tokens", piece)
        await person.sees("Welcome", but_not=["Thanks", "Tokens"])


async def test_optional_rows_can_be_left_out(agent):
    ids = {"type": "array", "items": {"type": "string"}}
    schema = {"type": "object", "properties": {"extraIds": ids}}
    contract = {
        "propsSpec": {"properties": {"extras": {"schema": {"type": "array"}}}},
        "actionSpec": {"approve": {"label": "Approve", "schema": schema}},
    }
    card = await agent.render(contract, {"extras": [{"id": n, "name": n} for n in ("Oil", "Wax")]})
    async with attached(card) as person:
        await person.push("Approve")
        [approved] = await agent.consume(card)
        assert approved["actionData"] == {"extraIds": []}


async def test_history_shows_frozen_cards_and_who_did_what(agent, tabs):
    card = await agent.render(BOARD, {"title": "First", "count": 41})
    ada = await tabs.open(await agent.link(card, subject="ada"))
    await ada.act("say", "hello there")
    await ada.respond(await agent.ask(card, title="Ship it?"), "deny", reason="Friday")
    await agent.update(card, title="Second", count=42)

    async with attached(card) as person:
        await person.sees("Second", "Count 42", but_not=["Count 41"])
        await person.press("f2")
        await person.sees("Say by ada", "hello there", "Denied by ada: Ship it?", "Reason Friday")
        await person.sees("First", "Count 41")
        await agent.update(card, count=43)
        await person.sees("Count 42")
        await person.press("escape")
        await person.sees("Count 43", but_not=["Say by ada"])
        assert person.screen.count("Count") == 1


async def test_a_row_goes_into_the_forms_and_a_filter_narrows_the_table(agent):
    card = await agent.render(TRIAGE.document, props_of(inbox()))
    async with attached(card) as person:
        await person.press("tab", "down", "down")
        await agent.call("ggui_amend", sessionId=card.id, prop="tickets", remove=["T-101"])
        await person.sees("Tickets 29", but_not=["T-101"])
        await person.press("enter", "down", "enter")
        await person.push("Close selected")
        await person.choose("Priority", "urgent")

        [row] = await agent.consume(card)
        assert row["actionData"] == {"ticket_ids": ["T-103", "T-104"]}
        await person.sees("2 of 29", "SSO sign-in loops", but_not=["Normal"])


async def test_a_reply_that_is_scrolled_out_of_sight_is_repeated(agent):
    card = await agent.render(TRIAGE.document, props_of(inbox()))
    async with attached(card, size=(80, 24)) as person:
        await person.go_to("Tickets", nth=2)
        await person.sees("Close selected", but_not=["T-101"])
        await agent.amend(card, error="That one is locked.")
        await person.sees("That one is locked.", "Close selected")


async def test_a_huge_value_is_cut_short_with_a_note(agent):
    notes = {"body": "word " * 100_000, **{f"k{n}": n for n in range(20_000)}}
    async with attached(await agent.render(BOARD, {"notes": notes})) as person:
        await person.sees("word word")
        await person.press("end")
        await person.sees("too long for a terminal", "Poke")


async def test_a_view_link_and_an_expired_card_say_why_nothing_can_be_sent(agent):
    card = await agent.render(FEEDBACK)
    async with attached(await agent.link(card, scope="view")) as person:
        await person.sees("for viewing only")
        await person.press("tab", "tab", "tab", "enter")
        assert person.app.focused is person.app.card
    async with attached(await agent.render(FEEDBACK, ttlSeconds=2)) as person:
        await person.sees("has expired")


async def test_it_outlasts_a_restart_and_sends_what_was_pressed_meanwhile(
    start_server, monkeypatch
):
    monkeypatch.setattr(action_status, "DOUBLE_PRESS_SECONDS", 600)
    server = await start_server()
    agent = await server.agent()
    card = await agent.render(BOARD, {"count": 1})
    async with attached(card) as person:
        await server.kill()
        await person.sees("Reconnecting")
        await person.push("Poke")
        await person.push("Poke")
        await person.sees("Sending…")
        await server.start()
        await agent.amend(card, count=2)

        await person.sees("Live", "Count 2", "Waiting for the agent")
        assert [row["intent"] for row in await agent.consume(card)] == ["poke"]
        await person.sees("The agent has picked it up")


async def test_a_burst_of_amends_and_items_ends_on_the_last(agent):
    card = await agent.render(BOARD)
    async with attached(card, size=(140, 40)) as person:
        for number in range(100):
            await agent.amend(card, count=number)
            await agent.emit(card, "log", f"line {number}")
        await until(lambda: person.app.agent.state.props == {"count": 99})
        await person.sees("Count 99", "line 99")
        assert person.screen.count("The agent changed the card") == 1


async def test_a_log_follows_its_end_except_while_it_is_scrolled_back(agent):
    card = await agent.render(BOARD)
    async with attached(card, size=(140, 40)) as person:

        async def emit(numbers):
            await agent.emit(card, "log", "\n".join(f"line {number}." for number in numbers))

        await emit(range(30))
        await person.sees("line 29.")
        log = person.app.query_one("StreamView")
        log.scroll_home(animate=False)
        await person.sees("line 0.")
        await emit(range(30, 60))
        await until(lambda: log.virtual_size.height == 60)
        await person.sees("line 0.", but_not=["line 59."])

        log.scroll_end(animate=False)
        await person.sees("line 59.")
        await emit(range(60, 90))
        await person.sees("line 89.")


async def test_interleaved_texts_are_whole_for_someone_who_attaches_late(agent, monkeypatch):
    for module in sequencer, subscription:
        monkeypatch.setattr(module, "BUFFER", 4)
    texts = {name: {"schema": {"type": "string"}} for name in ("answer", "draft")}
    card = await agent.render({"streamSpec": texts})
    for letter in "abcdefgh":
        await agent.emit(card, "answer", letter)
        await agent.emit(card, "draft", letter.upper())

    async with attached(card) as person:
        await person.sees("abcdefgh", "ABCDEFGH")
