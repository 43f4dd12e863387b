"""Whole numbers that a double cannot hold keep their digits, whichever way they travel."""

import pytest
from playwright.async_api import expect

from tests.support.card_page import button, card_of, expect_connection
from tests.support.long_numbers import COMPONENT, CONTRACT, FIRST, PROPS, SECOND, pick_the_second
from tests.support.network import Network


@pytest.mark.parametrize(
    "blocked", [set(), {"socket"}, {"socket", "stream"}], ids=["socket", "sse", "polling"]
)
async def test_props_streams_context_and_actions_are_exact(agent, page, blocked):
    (await Network.of(page)).blocked = blocked
    card = await agent.render(CONTRACT, PROPS, component=COMPONENT)
    await page.goto(card.url)

    await pick_the_second(agent, card, card_of(page))


async def test_an_action_that_waits_in_storage_and_a_frozen_card_are_exact(agent, page):
    network = await Network.of(page)
    card = await agent.render(CONTRACT, PROPS, component=COMPONENT)
    await page.goto(card.url)
    await expect_connection(page, "online")
    await network.cut()
    await button(card_of(page), f"Pick {SECOND}").click()
    await expect(card_of(page).get_by_text("Offline")).to_be_visible()
    await page.goto("about:blank")
    network.restore()

    await page.goto(card.url)

    [event] = await agent.consume(card, timeout=20)
    assert (event["actionData"], event["uiContext"]) == ({"id": SECOND}, {"chosen": SECOND})
    await agent.update(card, rows=[])
    await page.reload()
    await expect(button(card_of(page), f"Pick {FIRST}")).to_be_disabled()
