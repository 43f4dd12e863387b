"""Seating plans, Gantt charts, and points that are picked on a picture."""

import pytest
from playwright.async_api import expect

from tests.e2e.card.schemas import TEXT, many
from tests.support.accessibility import violations
from tests.views.test_guessed_values import form
from tests.views.test_plans import DAMAGE, FLOOR, MARK, SEATS, TABLES, TASK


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

    await expect(shown.button("T1, taken")).to_have_text("T1Seats 2Kim")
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
