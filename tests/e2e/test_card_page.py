"""The live card on its page: context, size, theme and the states that lock it."""

from playwright.async_api import expect

from tests.support.card_page import (
    DESK,
    NEVER_MS,
    button,
    card_of,
    expect_connection,
    field,
    open_desk,
    submitted,
    wait_for_context,
)
from tests.support.network import Network
from tests.support.stored import update_session, view_link
from tests.support.waiting import until


async def test_context_is_mirrored_once_typing_pauses_and_wakes_nobody(agent, page):
    await page.clock.install()
    network = await Network.of(page)
    card, shown = await open_desk(page, agent)
    await field(shown, "Search").press_sequentially("refund")
    await expect(field(shown, "Search")).to_have_value("refund")
    await agent.amend(card, title="Second")
    await expect(shown.get_by_text("Second")).to_be_visible()
    assert network.frames("context_sync") == []

    await page.clock.fast_forward(NEVER_MS)

    await wait_for_context(agent, card, search="refund")
    assert {sync["snapshot"]["search"] for sync in network.frames("context_sync")} == {"refund"}
    assert await agent.consume(card, timeout=0) == []


async def test_an_action_carries_the_newest_context_even_inside_the_debounce(agent, page):
    network = await Network.of(page)
    card, shown = await open_desk(page, agent)

    await field(shown, "Search").fill("refund")
    await button(shown, "Approve").click()

    [event] = await agent.consume(card)
    assert event["uiContext"] == {"topic": "all", "search": "refund"}
    assert network.frames("context_sync") == []


async def test_an_invalid_context_value_stays_on_screen_and_holds_nothing_up(agent, page):
    card, shown = await open_desk(page, agent)
    await field(shown, "Search").fill("refund")

    await field(shown, "Search").fill("refund!")
    await button(shown, "Approve").click()

    [event] = await agent.consume(card)
    assert event["uiContext"]["search"] == "refund"
    await expect(field(shown, "Search")).to_have_value("refund!")


async def test_a_context_value_that_only_the_server_refuses_holds_nothing_up(agent, page):
    card, shown = await open_desk(page, agent)

    await field(shown, "Search").fill("x" * 20_000)
    await button(shown, "Approve").click()
    [event] = await agent.consume(card)
    await field(shown, "Topic").fill("billing")

    assert event["uiContext"] == {"topic": "all", "search": ""}
    await wait_for_context(agent, card, topic="billing", search="")


async def test_opening_a_page_shows_the_mirror_and_leaves_it_alone(agent, page):
    network = await Network.of(page)
    card, shown = await open_desk(page, agent)
    await field(shown, "Topic").fill("billing")
    await wait_for_context(agent, card, topic="billing")
    network.sent.clear()

    await page.reload()
    await expect(field(shown, "Topic")).to_have_value("billing")
    await button(shown, "Approve").click()

    [event] = await agent.consume(card)
    assert event["uiContext"]["topic"] == "billing"
    assert network.frames("context_sync") == []


async def test_a_slot_that_refuses_its_empty_value_starts_unset_and_holds_nothing_up(agent, page):
    slots = DESK["contextSpec"] | {"seats": {"schema": {"type": "integer", "minimum": 1}}}
    card = await agent.render(DESK | {"contextSpec": slots})
    await page.goto(card.url)
    await expect(card_of(page).get_by_label("Seats")).to_have_value("")

    await button(card_of(page), "Approve").click()

    [event] = await agent.consume(card)
    assert event["uiContext"] == {"topic": "all", "search": ""}


async def test_the_page_reports_its_surroundings(agent, page):
    card, _ = await open_desk(page, agent)

    async def reported():
        return (await agent.poll(card)).get("client")

    surroundings = (await until(reported))["hostContext"]

    assert (surroundings["locale"], surroundings["timeZone"]) == ("en-US", "UTC")


async def test_the_card_follows_the_systems_theme_unless_the_link_names_one(agent, page):
    card, shown = await open_desk(page, agent)
    await expect(shown.locator("html")).to_have_attribute("data-theme", "light")

    await page.emulate_media(color_scheme="dark")
    await expect(shown.locator("html")).to_have_attribute("data-theme", "dark")

    await page.goto(f"{card.url}&theme=light")
    await expect(shown.locator("html")).to_have_attribute("data-theme", "light")


async def test_a_card_that_expires_stays_readable_and_takes_no_input(agent, page):
    _, shown = await open_desk(page, agent, ttlSeconds=3)

    await expect(shown.get_by_text("This card no longer takes answers.")).to_be_visible()

    await expect(button(shown, "Approve")).to_be_disabled()
    await expect(field(shown, "Topic")).to_be_disabled()
    await expect(shown.get_by_role("heading", name="First")).to_be_visible()


async def test_a_view_link_follows_the_card_and_sends_nothing(server, agent, page):
    network = await Network.of(page)
    card = await agent.render(DESK, {"title": "First"})
    await page.goto(await server.run(view_link, card.id, server.url))
    shown = card_of(page)
    await expect(shown.get_by_text("View only")).to_be_visible()

    await agent.amend(card, title="Second")

    await expect(shown.get_by_text("Second")).to_be_visible()
    await expect(button(shown, "Approve")).to_be_disabled()
    assert {frame["type"] for frame in network.sent} == {"ping", "subscribe"}


async def test_a_link_that_is_revoked_while_open_says_so(server, agent, page):
    card, shown = await open_desk(page, agent)
    await agent.ask(card, kind="ask_user")
    await expect(page.get_by_text("Anyone with this link can answer.")).to_be_visible()
    await server.run(update_session, card.id, link_generation=1)

    await button(shown, "Approve").click()

    await expect_connection(page, "revoked")
    await expect(page.get_by_text("This link was withdrawn.")).to_be_visible()
    await expect(shown.locator(".ggui-shell-label")).to_contain_text("Revoked")
    await expect(page.get_by_text("withdrawn, so it can no longer answer.")).to_be_visible()
    await expect(button(shown, "Reject")).to_be_disabled()
    assert await submitted(agent, card) == []


async def test_a_crash_shows_a_notice_until_the_next_repaint(agent, page):
    await page.add_init_script("""
        const create = document.createTextNode.bind(document);
        document.createTextNode = (text) => {
          if (text === "Boom") throw new Error("A fault while drawing");
          return create(text);
        };
    """)
    card = await agent.render(DESK, {"title": "Boom"})
    await page.goto(card.url)
    shown = card_of(page)
    await expect(shown.get_by_role("alert")).to_contain_text("This card could not be drawn.")

    await agent.amend(card, title="Mended")

    await expect(shown.get_by_text("Mended")).to_be_visible()
