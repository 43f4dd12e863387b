"""A card takes on its host's look, and leaves links and the display mode to it."""

from playwright.async_api import expect

from tests.support.card_page import DESK
from tests.support.themes import RED, RED_IN_CSS, save_theme

FONTS = "@font-face { font-family: Hostly; src: local('DejaVu Serif'); }"


async def test_the_card_follows_the_hosts_theme_and_fonts(chat):
    variables = {"--font-sans": "Hostly, serif", "--color-text-primary": "rgb(1, 2, 3)"}
    styles = {"variables": variables, "css": {"fonts": FONTS}}
    _, frame = await chat.show(DESK, {"title": "First"}, context={"styles": styles})
    heading, page = frame.shown.get_by_role("heading", level=1), frame.shown.locator("html")

    await expect(heading).to_have_css("color", "rgb(1, 2, 3)")
    await expect(heading).to_have_css("font-family", "Hostly, serif")
    assert await page.evaluate("() => [...document.fonts].map(font => font.family)") == ["Hostly"]

    await frame.bridge("setHostContext", {"theme": "dark", "styles": {}})
    await expect(page).to_have_css("color-scheme", "dark")
    await expect(heading).to_have_css("color", "rgb(237, 237, 242)")


async def test_the_hosts_theme_wins_and_the_cards_own_fills_the_gaps(chat, server):
    await server.run(save_theme, "tests", "hosted", color=RED, font="serif")
    context = {"styles": {"variables": {"--font-sans": "monospace"}}}
    _, result = await chat.render(DESK, {"title": "First"}, themeId="hosted")
    frame = await chat.mount(result, context=context)

    await expect(frame.button("Reply")).to_have_css("background-color", RED_IN_CSS)
    await expect(frame.button("Approve")).to_have_css("font-family", "monospace")
    await frame.bridge("setHostContext", {"styles": {}})
    await expect(frame.button("Approve")).to_have_css("font-family", "serif")


async def test_links_open_through_the_host(chat):
    _, frame = await chat.show(DESK, {"body": "Read **the** [terms](https://example.com/terms)."})
    await frame.shown.get_by_role("link", name="terms").click()

    assert await frame.awaited("links") == [{"url": "https://example.com/terms"}]


async def test_full_screen_is_offered_only_where_the_host_has_it(chat):
    _, plain = await chat.show(DESK)
    _, frame = await chat.show(DESK, context={"availableDisplayModes": ["inline", "fullscreen"]})

    await frame.button("Full screen").click()
    assert await frame.awaited("mode") == "fullscreen"
    await frame.button("Back to the chat").click()
    await expect(frame.button("Full screen")).to_be_visible()
    await expect(plain.button("Full screen")).to_have_count(0)


async def test_a_card_taller_than_its_room_gets_a_scrollbar(chat):
    _, frame = await chat.show(DESK, context={"containerDimensions": {"maxHeight": 100}})

    await expect(frame.shown.locator("html")).to_have_css("scrollbar-width", "thin")
