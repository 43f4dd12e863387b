"""Where sockets are blocked the page uses SSE, then polling, and goes back when it can."""

import pytest
from playwright.async_api import expect

from tests.support.card_page import (
    DESK,
    button,
    card_of,
    expect_connection,
    field,
    open_desk,
    wait_for_context,
)
from tests.support.network import Network
from tests.support.waiting import until

FALLBACKS = pytest.mark.parametrize(
    "blocked", [{"socket"}, {"socket", "stream"}], ids=["sse", "polling"]
)


@FALLBACKS
async def test_the_whole_loop_works_without_a_socket(agent, page, blocked):
    network = await Network.of(page)
    network.blocked = blocked
    card, shown = await open_desk(page, agent)

    await field(shown, "Topic").fill("billing")
    await wait_for_context(agent, card, topic="billing")
    await button(shown, "Approve").click()
    [event] = await agent.consume(card)
    await agent.emit(card, "log", "Working on it")
    await agent.amend(card, title="Second")
    await expect(shown.get_by_text("Second")).to_be_visible()
    await expect(shown.get_by_text("Working on it")).to_have_count(1)
    await agent.update(card, title="Third")

    await expect(card_of(page, 1).get_by_text("Third")).to_be_visible()
    await expect(shown.get_by_text("Superseded")).to_be_visible()
    assert event["intent"] == "approve"
    assert ("events" in network.requests) == ("stream" in blocked)


@FALLBACKS
async def test_expiry_reaches_a_page_without_a_socket(agent, page, blocked):
    (await Network.of(page)).blocked = blocked

    _, shown = await open_desk(page, agent, ttlSeconds=3)

    await expect(shown.get_by_text("This card no longer takes answers.")).to_be_visible()


async def test_polling_carries_on_past_its_tokens_expiry(start_server, page):
    agent = await (await start_server(env={"GGUI_TOKEN_SECONDS": "1"})).agent()
    network = await Network.of(page)
    network.blocked = {"socket", "stream"}
    card, shown = await open_desk(page, agent)
    await until(lambda: network.requests.count("token") > 1)

    await button(shown, "Approve").click()
    [event] = await agent.consume(card)
    await agent.amend(card, title=event["intent"].upper() + "D")

    await expect(shown.get_by_text("APPROVED")).to_be_visible()


async def test_a_socket_that_opens_and_carries_nothing_is_passed_over(agent, page):
    await page.clock.install()
    network = await Network.of(page)
    network.loses = lambda frame: True
    card = await agent.render(DESK, {"title": "First"})
    await page.goto(card.url)
    await until(lambda: network.frames("ping"))

    await page.clock.fast_forward(7000)

    await expect(card_of(page).get_by_text("First")).to_be_visible()
    await expect_connection(page, "online")
    assert "stream" in network.requests


async def test_the_page_returns_to_the_socket_once_it_works(agent, page):
    await page.clock.install()
    network = await Network.of(page)
    network.blocked = {"socket"}
    card, shown = await open_desk(page, agent)

    network.restore()
    await page.clock.fast_forward(5000)
    await until(lambda: network.frames("host_context_observed"))
    await button(shown, "Approve").click()

    assert len(await agent.consume(card)) == len(network.frames("action")) == 1
