"""Moves, ticks and picks on the built-in card: what they show at once, and what they send."""

import pytest
from playwright.async_api import expect

from tests.e2e.card.schemas import DATE, FLAG, NUMBER, TEXT, WHOLE, many, record

MOMENT = TEXT | {"format": "date-time"}


async def test_a_move_shows_at_once_is_marked_and_goes_back_if_it_is_refused(show):
    columns = [
        {"id": "todo", "title": "To do", "cards": [{"id": 1, "title": "Plan"}]},
        {"id": "done", "title": "Done", "cards": []},
    ]
    move = record("cardId", "to", cardId=TEXT, fromColumn=TEXT, to=TEXT)
    shown = await show(props={"columns": ({}, columns)}, actions={"move": move})
    done = shown.get_by_role("group", name="Done", exact=True)

    await shown.button("Move Plan").press("Enter")
    await shown.get_by_role("menuitem", name="Move to Done").press("Enter")

    await expect(done.locator("[data-pending]")).to_contain_text("Plan")
    event = await shown.expect_sent("move", {"cardId": "1", "fromColumn": "todo", "to": "done"})
    await shown.refuse(event, "Done is full.")
    await expect(shown.get_by_role("group", name="To do")).to_contain_text("Done is full.")
    await expect(done.get_by_text("Plan")).to_have_count(0)


async def test_a_tick_and_a_rows_button_each_send_their_verb(show):
    todos = [{"id": "t1", "text": "Milk", "done": False}, {"id": "t2", "text": "Tea", "done": True}]
    entry = {
        "label": "Change",
        "description": "action is one of add, toggle, delete",
        "example": {"action": "toggle", "payload": {"id": "x", "text": "Bread"}},
    }
    shown = await show(props={"todos": ({}, todos)}, actions={"change": entry})
    milk = shown.field("Milk", "checkbox")

    await milk.press("Space")
    await expect(shown.locator("li[data-pending]")).to_contain_text("Milk")
    await shown.expect_sent("change", {"action": "toggle", "payload": {"id": "t1"}})
    await shown.amend(todos=[todos[0] | {"done": True}, todos[1]])
    await expect(shown.locator("li[data-pending]")).to_have_count(0)
    await expect(milk).to_be_checked()

    await shown.button("Delete: Tea").press("Enter")
    await shown.expect_sent("change", {"action": "delete", "payload": {"id": "t2"}})
    await shown.field("Text").press_sequentially("Jam\n")
    await shown.expect_sent("change", {"action": "add", "payload": {"text": "Jam"}})


async def test_a_tick_that_needs_more_opens_a_form_and_goes_back_if_that_is_cancelled(show):
    checks = (
        many(record(id=WHOLE, name=TEXT, done=FLAG)),
        [{"id": 1, "name": "Brakes", "done": False}],
    )
    shown = await show(
        props={"checks": checks},
        actions={"complete": record("id", "initials", id=WHOLE, initials=TEXT)},
    )
    brakes = shown.field("Brakes", "checkbox")

    await brakes.press("Space")
    await shown.button("Cancel").press("Enter")
    await expect(brakes).not_to_be_checked()
    await brakes.press("Space")
    await shown.field("Initials").press_sequentially("AB\n")

    await shown.expect_sent("complete", {"id": 1, "initials": "AB"})
    await expect(brakes).to_be_checked()
    await expect(brakes).to_be_disabled()


async def test_a_calendar_moves_an_event_and_fills_a_form_from_a_slot(show, berlin):
    shifts = [{"id": 1, "title": "Early", "date": "2131-03-06", "start": "09:00", "end": "10:30"}]
    actions = {
        "book": record("title", "start", title=TEXT, start=MOMENT),
        "reschedule": record("shiftId", shiftId=WHOLE, date=DATE, startTime=TEXT, endTime=TEXT),
    }
    shown = await show(on=berlin, props={"shifts": ({}, shifts)}, actions=actions)

    await shown.get_by_role("button", name="Early,").press("Enter")
    await shown.button("Move Early").press("Enter")
    await shown.get_by_label("New start").fill("2131-03-07T14:00")
    await berlin.keyboard.press("Enter")
    moved = {"shiftId": 1, "date": "2131-03-07", "startTime": "14:00", "endTime": "15:30"}
    await shown.expect_sent("reschedule", moved)

    await shown.button("Pick a time").press("Enter")
    await shown.get_by_label("From", exact=True).fill("2131-03-08T08:00")
    await shown.get_by_label("Until").fill("2131-03-08T09:00")
    await berlin.keyboard.press("Enter")
    await shown.field("Title").press_sequentially("Late\n")
    await shown.expect_sent("book", {"title": "Late", "start": "2131-03-08T08:00:00+01:00"})


async def test_a_wide_calendar_lists_the_facts_that_its_grid_has_no_room_for(show, berlin):
    shift = {"id": 1, "title": "Early", "start": "2131-03-06T09:00", "end": "2131-03-06T10:00"}
    actions = {"reschedule": record("shiftId", shiftId=WHOLE, start=MOMENT, end=MOMENT)}
    props = {"shifts": ({}, [shift | {"warning": "Nobody has a key"}])}

    shown = await show(on=berlin, props=props, actions=actions)

    await expect(shown.get_by_role("list", name="Agenda")).to_contain_text("Nobody has a key")


@pytest.mark.parametrize(("down", "start"), [(0, "09:00"), (1, "10:00")])
async def test_an_event_dropped_in_another_room_asks_before_it_is_sent(show, page, down, start):
    await page.set_viewport_size({"width": 900, "height": 1200})
    times = {"start": "2131-03-06T09:00", "end": "2131-03-06T10:00"}
    talks = [{"id": n, "title": f"Talk {n}", "room": room} | times for n, room in enumerate("AB")]
    room = TEXT | {"enum": ["A", "B"]}
    shown = await show(
        props={"talks": ({}, talks)},
        actions={"move": record("talkId", "room", "start", talkId=WHOLE, room=room, start=TEXT)},
        view={"props": {"talks": {"as": "calendar", "category": "room"}}},
    )
    talk = shown.get_by_role("button", name="Talk 0,")

    await talk.hover()
    box = await talk.bounding_box()
    await page.mouse.down()
    x, y = box["x"] + 1.5 * box["width"], box["y"] + (0.5 + down) * box["height"]
    await page.mouse.move(x, y, steps=8)
    await page.mouse.up()

    details = shown.get_by_role("group", name="Talk 0")
    await expect(details.get_by_role("radio", name="B")).to_be_checked()
    await details.get_by_role("button", name="Move", exact=True).press("Enter")
    await shown.expect_sent("move", {"talkId": 0, "room": "B", "start": f"2131-03-06T{start}"})


async def test_a_months_agenda_lists_all_the_days_that_its_grid_shows(show):
    days = ["2131-02-28", "2131-03-05", "2131-03-06", "2131-03-07"]
    deadlines = [{"id": n, "title": f"Filing {n}", "due": day} for n, day in enumerate(days)]
    shown = await show(
        props={"deadlines": ({}, deadlines)},
        actions={"file": record("deadlineId", deadlineId=WHOLE)},
        view={"props": {"deadlines": "calendar"}},
    )

    await expect(shown.get_by_text("March 2131")).to_be_visible()
    await expect(shown.get_by_role("list", name="Agenda")).to_contain_text("Filing 0")


async def test_a_point_is_picked_on_the_map_and_never_typed(show):
    stops = [
        {"name": "North", "lat": 52.6, "lng": 13.4},
        {"name": "South", "lat": 52.4, "lng": 13.2},
    ]
    add = record("at", "label", label=TEXT, at=record("lat", "lng", lat=NUMBER, lng=NUMBER))
    shown = await show(props={"stops": ({}, stops)}, actions={"add": add})
    await expect(shown.button("Add…")).to_be_disabled()

    await shown.get_by_role("application").press("Enter")
    await expect(shown.get_by_role("textbox")).to_have_count(1)
    await shown.field("Label").press_sequentially("Middle\n")

    [event] = await shown.agent.consume(shown.card)
    assert event["actionData"]["at"] == pytest.approx({"lat": 52.5, "lng": 13.3}, abs=0.01)
    await expect(shown.button("Add…")).to_be_disabled()
