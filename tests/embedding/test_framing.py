"""Cards in the pages of other origins."""

from playwright.async_api import expect

from tests.support.card_page import DESK, button, card_of
from tests.support.pointer import aim_at, expect_stopped, stopped_clock
from tests.support.server import free_port


async def test_only_listed_origins_may_frame_a_card(start_server, page, serve_page):
    listed, other = free_port(), free_port()
    server = await start_server(env={"GGUI_FRAME_ANCESTORS": f"http://localhost:{listed}/"})
    agent = await server.agent()
    card = await agent.render(DESK, {"title": "First"})
    html = (
        f'<body style="color: white; background: black"><ggui-card src="{card.url}"></ggui-card>'
        f'<script src="{server.url}/static/ggui_sessions/built/embed.js"></script>'
    )

    await page.goto(await serve_page(html, listed))
    shown = card_of(page.get_by_title("Card", exact=True).content_frame)
    await expect(shown.locator("html")).to_have_attribute("data-theme", "dark")
    await button(shown, "Approve").click()
    assert [event["intent"] for event in await agent.consume(card)] == ["approve"]

    async with page.expect_console_message(lambda message: "frame-ancestors" in message.text):
        await page.goto(await serve_page(html, other))


async def test_a_click_is_stopped_when_the_card_above_has_just_grown(
    start_server, page, serve_page
):
    port = free_port()
    server = await start_server(env={"GGUI_FRAME_ANCESTORS": f"http://localhost:{port}/"})
    agent = await server.agent()
    upper, lower = [await agent.render(DESK, {"title": "A desk"}) for _ in range(2)]
    html = (
        f'<ggui-card src="{upper.url}"></ggui-card>'
        f'<ggui-card src="{lower.url}" label="Lower"></ggui-card>'
        f'<script src="{server.url}/static/ggui_sessions/built/embed.js"></script>'
    )
    await page.set_viewport_size({"width": 900, "height": 1600})
    await page.goto(await serve_page(html, port))
    await button(card_of(page.get_by_title("Card", exact=True).content_frame), "Reject").hover()
    shown = card_of(page.get_by_title("Lower").content_frame)
    await button(shown, "Reject").hover()
    cover = shown.locator(".ggui-cover")
    await expect(cover).to_be_hidden()  # The upper card has also moved this one by loading.
    point = await aim_at(button(shown, "Approve"))

    async with stopped_clock(page):
        await agent.amend(upper, body="One more line.")
        await expect(cover).to_be_visible()
        await page.mouse.click(*point)
        await expect_stopped(page)

    await button(shown, "Reject").click()
    assert [event["intent"] for event in await agent.consume(lower)] == ["reject"]
