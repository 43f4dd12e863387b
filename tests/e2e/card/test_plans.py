"""Seating plans, Gantt charts, and points that are picked on a picture."""

import re

import pytest
from playwright.async_api import expect

from tests.e2e.card.schemas import TEXT, many
from tests.support.accessibility import violations
from tests.views.test_guessed_values import form
from tests.views.test_plans import DAMAGE, FLOOR, MARK, SEATS, TABLES, TASK
from tests.views.test_spans import STAYS


async def test_seats_are_checked_on_the_plan_and_a_taken_one_cannot_be(show, page):
    shown = await show(props={"seats": ({}, SEATS)}, actions={"book": form(seatIds=many(TEXT))})

    await expect(shown.field("Select A2", "checkbox")).to_be_disabled()
    await shown.field("Select A3", "checkbox").click()
    await shown.field("Select B1", "checkbox").press("Space")
    assert await violations(page) == []
    await shown.button("Book").press("Enter")

    await shown.expect_sent("book", {"seatIds": ["A3", "B1"]})


async def test_a_chosen_seat_shows_its_button_unless_it_is_taken(show):
    shown = await show(props={"seats": ({}, SEATS)}, actions={"book": form("seatId")})

    await shown.button("A2, taken").press("Enter")
    await expect(shown.button("A2, taken")).to_have_attribute("aria-pressed", "true")
    await expect(shown.button("Book: A2")).to_have_count(0)
    await shown.button("B3").press("Enter")
    await shown.button("Book: B3").press("Enter")

    await shown.expect_sent("book", {"seatId": "B3"})


async def test_a_gantt_charts_bars_share_one_axis(show):
    later = {"id": 2, "name": "Pour", "start": "2031-03-11", "end": "2031-03-20", "progress": 40}
    shown = await show(props={"tasks": ({}, [TASK, later, {"id": 3, "name": "Paint"}])})

    await expect(shown.get_by_role("list", name="No date")).to_contain_text("Paint")
    first, second = [
        await bar.bounding_box() for bar in await shown.locator(".ggui-gantt-track > div").all()
    ]
    assert second["x"] == pytest.approx(first["x"] + first["width"], abs=1)
    assert second["width"] == pytest.approx(first["width"], abs=1)


async def test_a_point_is_picked_on_a_picture_by_pointer_and_moved_by_keyboard(show, page):
    shown = await show(props={key: ({}, one) for key, one in DAMAGE.items()}, actions=MARK)
    picture = shown.get_by_role("button", name="Photo")
    await expect(picture).to_contain_text("Chip")
    await expect(shown.button("Mark")).to_be_disabled()

    await picture.click(position={"x": 140, "y": 140})
    await picture.press("ArrowRight")
    assert await violations(page) == []
    await shown.button("Mark").press("Enter")

    [event] = await shown.agent.consume(shown.card)
    assert event["actionData"] == pytest.approx({"x": 0.27, "y": 0.5}, abs=0.005)


async def test_a_table_shows_its_size_and_its_party_on_the_plan(show, page):
    shown = await show(props={"tables": ({}, TABLES)}, view=FLOOR)

    await expect(shown.button("T1, Seated")).to_have_text("T1SeatedKimSeats: 2")
    await expect(shown.get_by_role("list", name="Status")).to_contain_text("Restricted (1)")
    assert await violations(page) == []


async def test_the_groups_of_a_gantt_chart_share_one_axis(show):
    later = {"id": 2, "name": "Pour", "start": "2031-03-11", "end": "2031-03-20", "crew": "South"}
    view = {"props": {"tasks": {"as": "gantt", "group": "crew"}}}
    shown = await show(props={"tasks": ({}, [TASK | {"crew": "North"}, later])}, view=view)

    await expect(shown.get_by_role("list", name="South")).to_contain_text("Pour")
    bars = shown.locator(".ggui-gantt-track > div")
    await expect(bars).to_have_count(2)
    first, second = [await bar.bounding_box() for bar in await bars.all()]
    assert second["x"] == pytest.approx(first["x"] + first["width"], abs=1)


async def test_small_seats_have_a_key_to_their_other_fields(show):
    seats = [seat | {"wheelchair": seat["id"] == "B3"} for seat in SEATS]

    shown = await show(props={"seats": ({}, seats)})

    await expect(shown.locator(".ggui-seats-key")).to_have_text("WheelchairB3 Yes")


async def test_stays_that_meet_on_a_day_share_their_rooms_lane(show, page):
    shown = await show(props={"bookings": ({}, STAYS)})

    lane = shown.locator(".ggui-gantt-lanes .ggui-gantt-track").first
    await expect(lane).to_have_text("AnnBo")
    await expect(shown.get_by_role("list", name="Attic")).to_contain_text("Arrival Mar 4, 2031")
    assert await violations(page) == []


async def test_two_gantt_charts_of_one_time_share_a_scale(show):
    props = {"work": ({}, [TASK]), "leave": ({}, [TASK | {"start": "2031-03-06"}])}
    shown = await show(props=props, view={"props": dict.fromkeys(props, "gantt")})

    bars = shown.locator(".ggui-gantt-track > div")
    await expect(bars.nth(1)).to_have_attribute("style", re.compile("inline-size: 50%"))


@pytest.mark.parametrize("view", ["calendar", "gantt"])
async def test_every_shift_is_written_out_whenever_it_is(show, view):
    shifts = [
        {"name": "Amy", "date": "2131-03-06", "start": "22:00", "end": "06:15"},
        {"name": "Raj", "date": "2131-07-06", "start": "09:00", "end": "until relieved"},
    ]

    shown = await show(props={"shifts": ({}, shifts)}, view={"props": {"shifts": view}})

    rows = shown.locator("li")
    await expect(rows.filter(has_text="Amy")).to_contain_text(re.compile("Mar 7.*6:15"))
    await expect(rows.filter(has_text="Raj")).to_contain_text("until relieved")


LESSONS = [
    {"title": title, "start": f"2131-03-06T{hour}:00", "end": f"2131-03-06T{hour}:50"} | more
    for title, hour, more in (
        ("Yin", 10, {"room": "East", "status": "confirmed"}),
        ("Flow", 10, {"room": "West", "status": "confirmed"}),
        ("Barre", 12, {"room": "West", "status": "at risk"}),
    )
]


async def test_an_event_says_what_is_amiss_and_borrows_no_colour(show):
    lessons = [*LESSONS, LESSONS[0] | {"title": "Gong", "room": None}]

    shown = await show(props={"classes": ({}, lessons)})

    await expect(shown.get_by_role("button", name=re.compile("Barre.*At risk"))).to_be_visible()
    await expect(shown.get_by_role("list", name="Room")).to_have_text("EastWestRoom: none")
    await expect(shown.get_by_role("button", name="Gong,")).to_have_css("outline-style", "dashed")


async def test_a_slot_that_is_picked_in_a_rooms_column_fills_in_the_room(show, page):
    await page.set_viewport_size({"width": 900, "height": 1400})
    shown = await show(props={"classes": ({}, LESSONS)}, actions={"book": form("room", "start")})
    barre = shown.get_by_role("button", name="Barre,")

    await barre.hover()
    box = await barre.bounding_box()
    await page.mouse.click(box["x"] + box["width"] / 2, box["y"] + 2 * box["height"])
    await expect(shown.get_by_text("Picked:")).to_be_visible()
    await shown.button("Book").press("Enter")

    [event] = await shown.agent.consume(shown.card)
    assert event["actionData"]["room"] == "West"


async def test_a_checklist_writes_a_status_that_its_box_cannot_show(show):
    checks = [{"item": "Brakes", "status": "done"}, {"item": "Lights", "status": "failed"}]
    view = {"props": {"checks": {"as": "checklist", "done": "status"}}}

    shown = await show(props={"checks": ({}, checks)}, view=view)

    await expect(shown.get_by_role("listitem").last).to_contain_text("Failed")
