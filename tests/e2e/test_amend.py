"""An amend repaints the card and leaves the person where they were."""

from playwright.async_api import expect

from tests.support.card_page import LIST, card_of, field, open_desk, rows
from tests.support.network import Network
from tests.support.waiting import until


async def fitted(page):
    """The frame's height, once it is that of its card."""

    async def height():
        content = await card_of(page).locator("#card").evaluate("card => card.offsetHeight")
        frame = (await page.locator("iframe").bounding_box())["height"]
        return abs(frame - content) <= 1 and frame

    return await until(height)


async def top_of(page, element):
    await fitted(page)
    return (await element.bounding_box())["y"]


async def test_a_page_that_misses_a_change_notices_at_the_next_and_catches_up(agent, page):
    network, received = await Network.of(page), []
    card = await agent.render(LIST, {"rows": rows([1, 2])})
    await page.goto(card.url)
    await page.wait_for_selector("[data-connection=online]")

    def loses(frame):
        received.append(frame)
        return frame["type"] == "render_event" and "Lost" in str(frame)

    network.loses = loses

    for row in ({"id": 1, "name": "Lost"}, {"id": 3, "name": "Next"}):
        await agent.call("ggui_amend", sessionId=card.id, prop="rows", upsert=[row])
    await expect(card_of(page).get_by_text("Lost")).to_be_visible()
    await agent.call("ggui_amend", sessionId=card.id, prop="rows", remove=[2])

    await expect(card_of(page).locator("tbody tr")).to_have_text(["Lost", "Next"])
    assert len(network.frames("subscribe")) == 2
    assert "props" not in received[-1]["payload"]["data"]


async def test_typing_carries_on_in_the_same_place_when_the_card_grows_and_shrinks(agent, page):
    card, shown = await open_desk(page, agent)
    subject = field(shown, "Subject")
    await subject.press_sequentially("hxllo")
    for key in ["Home", "ArrowRight", "Shift+ArrowRight"]:
        await page.keyboard.press(key)
    height, top = await fitted(page), await top_of(page, subject)

    await agent.amend(card, body="\n\n".join(["A paragraph."] * 40))
    await expect(shown.get_by_text("A paragraph.")).to_have_count(40)
    assert await fitted(page) > height + 400
    await expect(subject).to_be_in_viewport()
    await page.keyboard.type("e")
    await expect(subject).to_have_value("hello")

    await agent.amend(card, body=None)
    await expect(shown.get_by_text("A paragraph.")).to_have_count(0)
    assert (await fitted(page), await top_of(page, subject)) == (height, top)


async def test_the_row_being_read_stays_put_when_rows_are_inserted_above(agent, page):
    await page.set_viewport_size({"width": 900, "height": 200})
    card = await agent.render(LIST, {"title": "Rows", "rows": rows(range(3, 10))})
    await page.goto(card.url)
    row = card_of(page).get_by_text("Row 7.")
    await row.select_text()
    await page.evaluate("top => scrollBy(0, top - 100)", await top_of(page, row))
    top = await top_of(page, row)

    await agent.amend(card, rows=rows(range(1, 10)))

    await expect(card_of(page).get_by_text("Row 1.")).to_be_attached()
    assert abs(await top_of(page, row) - top) <= 1
    assert await row.evaluate("() => String(getSelection())") == "Row 7."


async def test_the_pages_title_follows_the_card(agent, page):
    card, _ = await open_desk(page, agent)

    await agent.amend(card, title="Second")

    await expect(page).to_have_title("Second")
