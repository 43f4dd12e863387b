"""Updates freeze a card, and the page shows the epochs in order with the live one last."""

from playwright.async_api import expect

from tests.support.card_page import (
    DESK,
    LIST,
    button,
    card_of,
    expect_connection,
    field,
    open_desk,
    rows,
    wait_for_context,
)
from tests.support.network import Network
from tests.support.waiting import until

# Delays the first card's edits on their way to the page, as a busy machine does.
HOLD_EDITS = """
    const held = [];
    window.releaseEdits = () =>
      held.forEach((init) => dispatchEvent(new MessageEvent("message", init)));
    addEventListener("message", (event) => {
      const { source, data, isTrusted } = event;
      const isEdit = ["context", "draft", "frozen"].includes(data.type);
      if (!isTrusted || source !== frames[0] || !isEdit) return;
      event.stopImmediatePropagation();
      held.push({ source, data });
    });
"""


async def epochs_on(page):
    return await page.locator("#transcript > li").evaluate_all(
        "items => items.map(item => Number(item.dataset.epoch))"
    )


async def show_earlier(page, missing):
    # By keyboard: Chromium can lose a click that comes at once after scrolling past frames.
    await button(page, f"Show earlier cards ({missing})").press("Enter")
    # A card takes the focus once it has loaded, which could otherwise be in the next key press.
    await until(lambda: page.evaluate("document.activeElement.matches('iframe')"))


async def test_an_update_freezes_the_card_and_opens_a_live_one_below(agent, page):
    card, old = await open_desk(page, agent)
    new = card_of(page, 1)

    await agent.update(card, title="Second")
    await expect(new.get_by_text("Second")).to_be_visible()
    await agent.amend(card, title="Third")
    await expect(new.get_by_text("Third")).to_be_visible()
    await button(new, "Approve").click()

    await expect(old.get_by_text("Superseded")).to_be_visible()
    await expect(old.get_by_role("heading", name="First")).to_be_visible()
    await expect(button(old, "Approve")).to_be_disabled()
    assert await epochs_on(page) == [0, 1]
    assert [event["intent"] for event in await agent.consume(card)] == ["approve"]


async def test_context_inside_its_debounce_moves_on_to_the_next_epoch(agent, page):
    card, old = await open_desk(page, agent)
    await field(old, "Search").fill("refund")

    await agent.update(card, title="Second")

    await expect(field(card_of(page, 1), "Search")).to_have_value("refund")
    await wait_for_context(agent, card, search="refund")
    await expect(field(old, "Search")).to_have_value("")
    await expect(page.get_by_title("Card 2")).to_be_focused()


async def test_edits_that_an_update_overtakes_still_reach_the_next_epoch(agent, page):
    await page.add_init_script(HOLD_EDITS)
    card, old = await open_desk(page, agent)
    new = card_of(page, 1)
    await field(old, "Search").fill("refund")
    await field(old, "Topic").fill("older")
    await field(old, "Subject").fill("Hello")
    await agent.update(card, title="Second")
    await field(new, "Topic").fill("newer")
    await wait_for_context(agent, card, topic="newer")

    await page.evaluate("releaseEdits()")

    await expect(field(new, "Search")).to_have_value("refund")
    await expect(field(new, "Subject")).to_have_value("Hello")
    await wait_for_context(agent, card, search="refund", topic="newer")


async def test_a_frozen_card_keeps_its_own_props_context_and_streams_on_reload(agent, page):
    card, old = await open_desk(page, agent)
    await field(old, "Topic").fill("billing")
    await wait_for_context(agent, card, topic="billing")
    await agent.emit(card, "log", "Before the update")
    await agent.update(card, title="Second")
    await agent.emit(card, "log", "After the update")
    await field(card_of(page, 1), "Topic").fill("shipping")
    await wait_for_context(agent, card, topic="shipping")

    await page.reload()

    await expect(card_of(page, 1).get_by_text("After the update")).to_be_visible()
    await expect(old.get_by_text("First")).to_be_visible()
    await expect(field(old, "Topic")).to_have_value("billing")
    await expect(old.get_by_text("Before the update")).to_be_visible()
    await expect(old.get_by_text("After the update")).to_have_count(0)


async def test_a_frozen_table_can_still_be_paged(agent, page):
    card = await agent.render(LIST, {"rows": rows(range(100))})
    await agent.update(card, rows=[])
    await page.goto(card.url)
    await page.locator("#transcript > li").first.scroll_into_view_if_needed()
    old = card_of(page)
    await expect(old.get_by_text("Superseded")).to_be_visible()

    await button(old, "Next page").press("Enter")

    await expect(button(old, "Page 2")).to_have_attribute("aria-current", "page")
    await expect(old.get_by_text("Row 0.")).to_have_count(0)


async def test_a_frame_that_could_not_load_is_tried_again(agent, page):
    card, _ = await open_desk(page, agent)
    await page.route("**/card-frame?*", lambda route: route.abort(), times=1)

    async with page.expect_event("requestfailed"):
        await agent.update(card, title="Second")

    await expect(card_of(page, 1).get_by_text("Second")).to_be_visible()


async def test_a_long_transcript_opens_on_the_live_card_and_pages_backwards(agent, page):
    card = await agent.render(DESK, {"title": "Step 0"})
    for step in range(1, 41):
        await agent.update(card, title=f"Step {step}")

    await page.goto(card.url)
    await expect(card_of(page, 39).get_by_text("Step 39")).to_be_visible()
    await expect(card_of(page, 40).get_by_text("Step 40")).to_be_in_viewport()
    assert await epochs_on(page) == [37, 38, 39, 40]

    for missing in (37, 27, 17):
        await show_earlier(page, missing)
    await expect(card_of(page, 16).get_by_text("Step 16")).to_be_visible()
    assert await epochs_on(page) == list(range(7, 41))
    assert await page.locator("iframe").count() < 20


async def test_updates_missed_while_offline_take_their_place_in_order(agent, page):
    network = await Network.of(page)
    card, old = await open_desk(page, agent)
    await network.cut()
    await expect_connection(page, "offline")
    await agent.amend(card, title="Last words")
    for step in range(1, 9):
        await agent.update(card, title=f"Step {step}")

    network.restore()
    await expect(card_of(page, 8).get_by_text("Step 8")).to_be_visible()
    await show_earlier(page, 4)
    await expect(page.locator("#transcript > li")).to_have_count(9)
    await page.locator("#transcript > li").first.scroll_into_view_if_needed()

    assert await epochs_on(page) == list(range(9))
    await expect(old.get_by_text("Last words")).to_be_visible()
