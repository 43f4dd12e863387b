"""Themes as a person sees them."""

import pytest
from playwright.async_api import expect

from ggui_sessions.protocol.themes import PRESETS
from tests.support.accessibility import violations
from tests.support.card_page import DESK, button, card_of
from tests.support.themes import RED, RED_IN_CSS, delete_theme, save_theme

FORM = {"reason": {"type": "string"}, "method": {"enum": ["Card", "Voucher"], "default": "Card"}}
CONTRACT = {
    "propsSpec": DESK["propsSpec"],
    "actionSpec": {"refund": {"label": "Refund", "schema": {"type": "object", "properties": FORM}}},
}
PROPS = {"title": "Order 12", "body": "See the [policy](https://example.com/) and `code`."}
LOGO = '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="30"/>'
COMPONENT = """
import { Button } from "@ggui-ai/design";
export default function Card() { return <Button>Own</Button>; }
"""


@pytest.mark.slow
async def test_presets_and_extreme_colours_have_no_violation(server, agent, page):
    await server.run(save_theme, "tests", "pale", color="#fffde7")
    await server.run(save_theme, "tests", "deep", color="#05051a")
    # The built-in look has tests of its own.
    for name in [*list(PRESETS)[1:], "pale", "deep"]:
        card = await agent.render(CONTRACT, PROPS, themeId=name)
        await agent.ask(card)
        await page.goto(card.url)
        await expect(button(card_of(page), "Refund")).to_be_visible()
        await expect(button(page, "Approve")).to_be_visible()
        for scheme in ("light", "dark"):
            await page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
            await expect(card_of(page).locator("html")).to_have_attribute("data-theme", scheme)
            assert await violations(page) == [], f"{name}, {scheme}"


async def test_a_page_and_a_component_have_the_theme_and_history_keeps_its_own(server, page):
    agent = await server.agent("themed")  # Its component would serve every later desk of its app.
    files = {"logo": "https://brand.example/a.svg", "font_url": "https://brand.example/a.woff2"}
    await server.run(save_theme, "themed", "shop", color=RED, radius=0, density="compact", **files)
    card = await agent.render(DESK, {"title": "One"}, themeId="shop", component=COMPONENT)
    gate = await agent.ask(card)
    asked = []

    async def brand_site(route):
        asked.append(route.request.url)
        await route.fulfill(body=LOGO, content_type="image/svg+xml")

    await page.route("https://brand.example/*", brand_site)
    await page.goto(card.url)
    token = "html => getComputedStyle(html).getPropertyValue('--ggui-color-brand')"
    assert RED in await page.locator("html").evaluate(token)
    await expect(page.locator(".logo")).to_have_js_property("naturalWidth", 90)

    for main in (button(card_of(page), "Own"), button(page, "Approve")):
        await expect(main).to_have_css("background-color", RED_IN_CSS)
        await expect(main).to_have_css("border-radius", "0px")
        await expect(main).to_have_css("min-block-size", "34px")
    assert files["font_url"] in asked

    await button(page, "Approve").click()
    await agent.answer_to(gate)
    await agent.update(card, title="Two")
    await server.run(delete_theme, "themed", "shop")
    await page.reload()
    await expect(button(card_of(page, 0), "Own")).to_have_css("background-color", RED_IN_CSS)
    await expect(page.locator("[data-epoch='0'] .gate")).to_have_css("border-radius", "0px")
    await expect(button(card_of(page, 1), "Own")).to_have_css("border-radius", "8px")
