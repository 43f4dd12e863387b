"""A card is first seen whole, and loads only the scripts that it needs."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.e2e.card.schemas import TEXT
from tests.support.card_page import DESK, button, card_of, expect_connection
from tests.support.network import Network
from tests.support.pointer import STOP_CLOCK, aim_at

SALES = [{"month": "Jan", "sold": 4}, {"month": "Feb", "sold": 7}]
CONTRACT = {
    "propsSpec": {"properties": {"sales": {"schema": {"type": "array"}}}},
    "actionSpec": {"export": {"label": "Export"}},
}


async def test_the_first_click_below_a_view_that_loads_late_is_sent(agent, page):
    # With no time passing, a click would be stopped for ever if a control had been seen to move.
    await page.add_init_script(f"({STOP_CLOCK})()")
    asked = asyncio.get_running_loop().create_future()
    await page.route("**/view-chart.js", lambda route: asked.set_result(route))
    card = await agent.render(CONTRACT, {"sales": SALES}, view={"props": {"sales": "chart"}})
    await page.goto(card.url, wait_until="commit")

    script = await asked
    await expect(card_of(page).locator(".card")).to_be_hidden()
    await script.continue_()
    await page.mouse.click(*await aim_at(button(card_of(page), "Export")))

    [event] = await agent.consume(card)
    assert event["intent"] == "export"


async def test_a_card_takes_a_click_before_it_has_connected(agent, page):
    await page.add_init_script(f"({STOP_CLOCK})()")
    await (network := await Network.of(page)).cut()
    card = await agent.render(DESK, {"title": "First"})
    await agent.emit(card, "log", "Started")
    await page.goto(card.url)

    await expect(card_of(page).get_by_text("Started")).to_be_visible()
    await page.mouse.click(*await aim_at(button(card_of(page), "Approve")))
    await agent.amend(card, title="Second")
    network.restore()

    [event] = await agent.consume(card, timeout=20)
    assert event["intent"] == "approve"
    await expect(card_of(page).get_by_text("Second")).to_be_visible()
    await expect(card_of(page).get_by_text("Started")).to_have_count(1)


@pytest.mark.parametrize("late", ["an earlier card", "a gate"])
async def test_no_click_is_stopped_because_part_of_the_page_came_late(agent, page, late):
    await page.add_init_script(f"({STOP_CLOCK})()")
    await page.set_viewport_size({"width": 900, "height": 1200})
    card = await agent.render(DESK, {"title": "First"})
    await (agent.ask(card) if late == "a gate" else agent.update(card, title="Second"))
    await (network := await Network.of(page)).cut()
    network.blocked.remove("epochs")
    await page.goto(card.url)

    await expect(page.locator("iframe")).to_have_count(1 if late == "a gate" else 2)
    await page.wait_for_selector("body:not([data-loading], :has([aria-busy]))")
    network.restore()
    await expect_connection(page, "online")
    for frame in page.frames:
        await expect(frame.locator(".ggui-cover")).to_be_hidden()
    await button(page if late == "a gate" else card_of(page, 1), "Approve").click()

    assert len(await agent.consume(card)) == 1


async def test_the_markdown_parser_is_loaded_only_for_markdown(show, page):
    asked = []
    page.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    card = await show(props={"body": (TEXT, "Plain words.")}, view={"props": {"body": "prose"}})
    assert [name for name in asked if name.startswith("view-")] == []

    await card.amend(body="## Plan\n\nShip **today**.")

    await expect(card.get_by_role("heading", name="Plan")).to_be_visible()
    assert "view-markdown.js" in asked


async def test_markdown_is_shown_as_written_while_its_parser_cannot_load(show, page):
    await page.route("**/view-markdown.js", lambda route: route.abort())

    card = await show(props={"body": (TEXT, "## Plan\n\nShip **today**.")})

    await expect(card.get_by_text("Ship **today**.")).to_be_visible()
