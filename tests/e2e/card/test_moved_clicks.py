"""A click is sent only if it hits what the person saw when they aimed."""

import asyncio
import itertools

import pytest
from playwright.async_api import expect

from tests.e2e.card.schemas import TEXT, TICKETS, WHOLE, record, tickets
from tests.support.card_page import button, card_of, open_desk, submitted
from tests.support.pointer import STOPPED, aim_at, expect_stopped, stopped_clock
from tests.support.waiting import until

CLOSE = {"close": record("id", id=WHOLE)}
CONTRACT = {
    "propsSpec": {"properties": {"tickets": {"schema": TICKETS}, "clock": {"schema": WHOLE}}},
    "actionSpec": {"close": {"label": "Close", "schema": CLOSE["close"]}},
}
# Its rows are keyed by position, so a button stays where it is and comes to mean another ticket.
BY_POSITION = """import { useAction } from "@ggui-ai/wire";
export default function List({ tickets, clock }) {
  const close = useAction("close");
  const Tile = ({ id }) => <div onClick={() => close({ id })}>Tile {id}</div>;
  return <div>
    {tickets.map(({ id, subject }, index) => <p key={index}>
      <button onClick={() => close({ id })}>Close</button> <b>{subject}</b> <i>{clock} s</i>
    </p>)}
    {tickets.map(({ id }) => <Tile id={id} />)}
  </div>;
}"""


async def desk(show, page):
    props = {"notice": (TEXT, None), "tickets": (TICKETS, tickets(range(6)))}
    return await show(props=props, actions=CLOSE, on=page)


async def test_a_gate_that_slides_under_the_pointer_is_not_approved(agent, page):
    await page.set_viewport_size({"width": 900, "height": 1400})
    card, _ = await open_desk(page, agent)
    first = await agent.ask(card, title="Read a file?")
    second = await agent.ask(card, title="Drop the database?")
    await expect(button(page, "Approve")).to_have_count(2)
    point = await aim_at(button(page, "Approve").first)

    async with stopped_clock(page):
        await agent.call("ggui_cancel_gate", gateId=first)
        await expect(button(page, "Approve")).to_have_count(1)
        await page.mouse.click(*point)
        await expect_stopped(page)

    await button(page, "Deny").click()
    assert (await agent.answer_to(second))["action"] == "deny"


@pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"])
async def test_a_click_on_a_row_that_has_just_moved_is_not_sent(show, chromium, touch):
    async with await chromium.new_context(has_touch=touch) as context:
        page = await context.new_page()
        shown = await desk(show, page)
        press = page.touchscreen.tap if touch else page.mouse.click

        for change, sign in [
            ({"tickets": tickets(range(1, 6))}, expect(shown.row("Ticket 0.")).to_have_count(0)),
            ({"notice": "Closed one."}, expect(shown.get_by_text("Closed one.")).to_be_visible()),
        ]:
            point = await aim_at(shown.button("Close: Ticket 3."))
            if touch:
                await page.mouse.move(0, 0)
            async with stopped_clock(page):
                await shown.amend(**change)
                await sign
                await press(*point)
                await expect_stopped(page)

        await press(*await aim_at(shown.button("Close: Ticket 3.")))
        await shown.expect_sent("close", {"id": 3})


async def test_a_row_that_the_page_holds_in_place_takes_the_click(show, page):
    await page.set_viewport_size({"width": 900, "height": 220})
    shown = await desk(show, page)
    target = shown.button("Close: Ticket 4.")
    point = await aim_at(target)
    top = (await target.bounding_box())["y"]

    async def in_place():
        hit = await target.evaluate("""(button) => {
            const { x, y, width, height } = button.getBoundingClientRect();
            return button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }""")
        return hit and abs((await target.bounding_box())["y"] - top) < 2

    async with stopped_clock(page):
        await shown.amend(tickets=tickets([9, *range(6)]))
        await expect(shown.row("Ticket 9.")).to_be_attached()
        await until(in_place)
        await page.mouse.click(*point)
        await shown.expect_sent("close", {"id": 4})


async def test_the_next_card_does_not_take_a_click_that_was_meant_for_the_last(agent, page):
    await page.set_viewport_size({"width": 900, "height": 800})
    card, old = await open_desk(page, agent)
    await aim_at(button(old, "Approve"))

    async with stopped_clock(page):
        await agent.update(card, title="Second")
        approve = button(card_of(page, 1), "Approve")
        await expect(approve).to_be_visible()
        await expect(page.locator("#transcript [aria-busy]")).to_have_count(0)
        await expect(approve).to_be_in_viewport()
        box = await approve.bounding_box()
        await page.mouse.click(box["x"] + 10, box["y"] + 10)
        await expect_stopped(page)

    await button(card_of(page, 1), "Reject").click()
    assert await until(lambda: submitted(agent, card)) == ["reject"]


async def test_a_component_whose_button_comes_to_mean_another_row(agent, page):
    props = {"tickets": tickets(range(4)), "clock": 0}
    card = await agent.render(CONTRACT, props, component=BY_POSITION)
    await page.goto(card.url)
    shown = card_of(page)
    second = button(shown, "Close").nth(1)

    # A clock in the row, and elements that are made anew, change nothing that matters.
    for clock, (control, ticket) in enumerate([(second, 1), (shown.get_by_text("Tile 2"), 2)], 1):
        point = await aim_at(control)
        async with stopped_clock(page):
            await agent.amend(card, clock=clock)
            await expect(shown.get_by_text(f"{clock} s")).to_have_count(4)
            await page.mouse.click(*point)
            assert [e["actionData"] for e in await agent.consume(card)] == [{"id": ticket}]

    tile = await aim_at(shown.get_by_text("Tile 1"))
    point = await aim_at(second)
    await second.focus()
    async with stopped_clock(page):
        await agent.amend(card, tickets=tickets(range(1, 5)), clock=9)
        await expect(shown.get_by_text("Ticket 4.")).to_be_visible()
        await page.keyboard.press("Enter")
        await expect_stopped(page)
        await page.mouse.click(*point)
        await page.mouse.click(*tile)
        await expect_stopped(page)

    await button(shown, "Close").last.click()
    assert [e["actionData"] for e in await agent.consume(card)] == [{"id": 4}]


async def test_a_card_that_repaints_all_the_time_stays_usable(show, page):
    shown = await desk(show, page)
    await shown.amend(notice="Tick")
    await expect(shown.get_by_text("Tick", exact=True)).to_be_visible()
    point = await aim_at(shown.button("Close: Ticket 3."))
    async with stopped_clock(page):
        for tick in range(3):
            await shown.amend(notice=f"Tick {tick}")
        await expect(shown.get_by_text("Tick 2")).to_be_visible()
        await page.mouse.click(*point)
        await shown.expect_sent("close", {"id": 3})
    await expect(shown.get_by_text(STOPPED)).to_have_count(0)

    async def feed():
        for newest in itertools.count(10):
            await shown.amend(tickets=tickets(range(newest, newest - 6, -1)))
            await asyncio.sleep(0.1)

    # Here no row keeps its place, so the first click is stopped, and the card holds still.
    feeding = asyncio.create_task(feed())
    try:
        await expect(shown.row("Ticket 0.")).to_have_count(0)
        async with stopped_clock(page):
            await expect(shown.locator(".ggui-cover")).to_be_visible()
            await page.mouse.click(*point)
            await expect_stopped(page)
        row = shown.get_by_role("button", name="Close: Ticket").nth(3)
        seen = await row.get_attribute("aria-label")
        await shown.button(seen).click()
        [event] = await shown.agent.consume(shown.card)
        assert seen == f"Close: Ticket {event['actionData']['id']}."
    finally:
        feeding.cancel()
