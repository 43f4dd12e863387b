"""The page outlives restarts, dead lines and its tokens, and sends each click exactly once."""

from playwright.async_api import expect

from tests.support.card_page import (
    button,
    card_of,
    expect_connection,
    field,
    open_desk,
    submitted,
    wait_for_context,
)
from tests.support.network import Network
from tests.support.waiting import until


async def test_clicks_made_while_the_server_is_down_arrive_in_order(start_server, page):
    server = await start_server(env={"GGUI_TOKEN_SECONDS": "1"})
    agent = await server.agent()
    card, shown = await open_desk(page, agent)
    await server.kill()
    await expect(page.get_by_text("Offline.")).to_be_visible()

    await button(shown, "Approve").click()
    await field(shown, "Topic").fill("billing")
    await button(shown, "Reject").click()
    await server.start()
    # Cuts the backoff short, however long the server took.
    await page.evaluate("dispatchEvent(new Event('online'))")

    await wait_for_context(agent, card, topic="billing")
    await agent.amend(card, title="Back again")
    await expect(shown.get_by_text("Back again")).to_be_visible()
    events = await agent.consume(card) + await agent.consume(card, timeout=1)
    assert [(event["intent"], event["uiContext"]["topic"]) for event in events] == [
        ("approve", "all"),
        ("reject", "billing"),
    ]
    await expect(page.get_by_text("Offline.")).to_be_hidden()


async def test_what_was_missed_while_offline_is_shown_once(agent, page):
    network = await Network.of(page)
    card, shown = await open_desk(page, agent)
    await agent.emit(card, "log", "Seen live")
    await expect(shown.get_by_text("Seen live")).to_be_visible()
    await network.cut()
    await expect_connection(page, "offline")
    await agent.emit(card, "log", "Missed")
    await agent.amend(card, title="Second")

    network.restore()

    await expect(shown.get_by_text("Missed")).to_have_count(1)
    await expect(shown.get_by_text("Seen live")).to_have_count(1)
    await expect(shown.get_by_text("Second")).to_be_visible()


async def test_an_offline_click_survives_a_reload(agent, page):
    network = await Network.of(page)
    card, shown = await open_desk(page, agent)
    await network.cut()
    await expect_connection(page, "offline")
    await button(shown, "Approve").click()
    await until(lambda: page.evaluate("localStorage.length"))

    await page.reload()
    network.restore()

    assert [event["intent"] for event in await agent.consume(card, timeout=20)] == ["approve"]
    await page.reload()
    await button(card_of(page), "Reject").click()
    await agent.consume(card)
    assert await submitted(agent, card) == ["approve", "reject"]


async def test_a_click_whose_ack_was_lost_is_stored_once(agent, page):
    network = await Network.of(page)
    card, shown = await open_desk(page, agent)
    network.loses = lambda frame: True
    await button(shown, "Approve").click()
    await until(lambda: submitted(agent, card))

    await network.cut()
    network.restore()
    await button(shown, "Reject").click()

    await until(lambda: len(network.frames("action")) == 3)
    await until(lambda: page.evaluate("localStorage.length === 0"))
    assert await submitted(agent, card) == ["approve", "reject"]


async def test_a_click_into_a_half_dead_socket_still_arrives(agent, page):
    await page.clock.install()
    network = await Network.of(page)
    card, shown = await open_desk(page, agent)
    network.go_silent()

    await button(shown, "Approve").click()
    await until(lambda: page.evaluate("localStorage.length"))
    await page.clock.fast_forward(7000)

    assert [event["intent"] for event in await agent.consume(card, timeout=25)] == ["approve"]


async def test_an_idle_page_notices_a_half_dead_socket(agent, page):
    await page.clock.install()
    network = await Network.of(page)
    card, shown = await open_desk(page, agent)
    network.go_silent()
    await agent.amend(card, title="Second")

    async def reconnected():
        await page.clock.fast_forward(3000)
        return len(network.sockets) > 1

    await until(reconnected)
    await expect(shown.get_by_text("Second")).to_be_visible()
