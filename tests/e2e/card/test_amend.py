"""An amend leaves the person exactly where they were."""

from playwright.async_api import expect

from tests.e2e.card.schemas import TEXT, TICKETS, WHOLE, many, record, tickets
from tests.support.waiting import until

# Timers of one length fire in the order in which they were set. See `FRAME_GROWTH_MS`.
AFTER_THE_PANELS_TIMER = "() => new Promise((done) => setTimeout(done, 120))"
NOTE = {"note": record("id", id=WHOLE, remark=TEXT)}


async def test_a_rows_form_keeps_its_place_text_and_selection_as_rows_arrive_above(show, page):
    await page.set_viewport_size({"width": 900, "height": 400})
    props = {"notice": (TEXT, None), "tickets": (TICKETS, tickets(range(5)))}
    shown = await show(props=props | {"footer": (TEXT, "More.\n\n" * 20)}, actions=NOTE)
    await shown.button("Note: Ticket 4.").click()
    remark = shown.field("Remark")
    await page.keyboard.type("half tyPPed")
    for key in ("ArrowLeft", "ArrowLeft", "Shift+ArrowLeft", "Shift+ArrowLeft"):
        await page.keyboard.press(key)
    # The form is scrolled into view by a timer, although typing may have brought it there already.
    await remark.evaluate(AFTER_THE_PANELS_TIMER)
    await expect(shown.locator(".card-panel")).to_be_in_viewport(ratio=0.99)
    top = (await remark.bounding_box())["y"]

    async def in_place():
        return abs((await remark.bounding_box())["y"] - top) < 2

    await shown.amend(notice="Three more", tickets=tickets([20, 21, 22, *range(5)]))
    await expect(shown.row("Ticket 20.")).to_be_visible()
    await until(in_place)
    # Enough to push the row on to the next page.
    await shown.amend(tickets=tickets([*range(20, 32), *range(5)]))
    await expect(shown.row("Ticket 31.")).to_be_visible()
    await page.keyboard.type("p")
    await page.keyboard.press("Enter")

    await shown.expect_sent("note", {"id": 4, "remark": "half typed"})


async def test_a_rows_form_keeps_the_focus_when_the_rows_are_reordered(show, page):
    shown = await show(props={"tickets": (TICKETS, tickets(range(5)))}, actions=NOTE)
    await shown.button("Note: Ticket 0.").click()
    await page.keyboard.type("ac")
    await page.keyboard.press("ArrowLeft")

    await shown.amend(tickets=tickets([1, 2, 3, 4, 0]))
    await expect(shown.get_by_role("row").nth(1)).to_contain_text("Ticket 1.")
    await page.keyboard.type("b")

    await expect(shown.field("Remark")).to_have_value("abc")


async def test_sorting_page_checks_and_focus_survive(show):
    shown = await show(
        props={"title": (TEXT, None), "tickets": (TICKETS, tickets(range(30)))},
        actions={"archive": record(ids=many(WHOLE))},
    )
    await shown.button("Subject").click()
    await shown.button("Subject").click()
    await shown.button("Page 2").click()
    check = shown.field("Select Ticket 10.", "checkbox")
    await check.check()

    await shown.amend(title="One more", tickets=tickets(range(31)))

    await expect(shown.get_by_text("21\u201330 of 31")).to_be_visible()
    await expect(check).to_be_checked()
    await expect(check).to_be_focused()


async def test_an_open_form_holds_no_page_and_outlasts_its_row(show, page):
    shown = await show(props={"tickets": (TICKETS, tickets(range(25)))}, actions=NOTE)
    await shown.button("Note: Ticket 1.").click()
    await page.keyboard.type("half a thought")

    await shown.button("Page 2").press("Enter")
    await shown.amend(tickets=tickets(range(26)))
    await expect(shown.get_by_text("11\u201320 of 26")).to_be_visible()
    await shown.amend(tickets=tickets(range(2, 26)))

    await expect(shown.get_by_role("alert")).to_contain_text("Ticket 1. is no longer in this list")
    await expect(shown.field("Remark")).to_have_value("half a thought")
