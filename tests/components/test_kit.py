"""The rest of the design kit, used by a component in a card's frame."""

import re
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.support.accessibility import violations
from tests.support.card_page import button, card_of, field

SAMPLE = Path(__file__).with_name("extras_sample.tsx").read_text()
SHORT = """import { Modal } from "@ggui-ai/design";
export default () => <Modal open title="Tall"><p style={{ height: 400 }} />The end</Modal>"""


@pytest.fixture
async def show(server, page):
    async def show(source):
        card = await (await server.agent("kit")).render({}, component=source)
        await page.set_viewport_size({"width": 320, "height": 900})
        await page.goto(card.url)
        return card_of(page)

    return show


@pytest.mark.parametrize("theme", ["light", "dark"])
async def test_it_is_accessible_and_fits_a_phone(show, page, theme):
    await page.emulate_media(color_scheme=theme, reduced_motion="reduce")
    shown = await show(SAMPLE)
    await expect(shown.get_by_role("img", name="Basket").locator("path").first).to_be_attached()

    assert await violations(page) == []
    assert await shown.locator("html").evaluate("html => html.scrollWidth <= innerWidth")


async def test_controls_and_traits_work_by_keyboard_and_pointer(show, page):
    shown = await show(SAMPLE)
    said = shown.get_by_role("heading", level=1)

    await shown.get_by_role("searchbox").fill("boots")
    await shown.get_by_role("searchbox").press("Enter")
    await expect(said).to_have_text("Searched boots")
    for name, outcome in [
        ("Remove urgent", "Removed"),
        ("Clickable", "Clicked"),
        ("Pressable", "Pressed"),
    ]:
        await button(shown, name).press("Space")
        await expect(said).to_have_text(outcome)
    await shown.get_by_text("Hoverable").hover()
    await expect(shown.get_by_text("Hoverable").locator("..")).to_have_css("opacity", "0.9")
    await button(shown, "Pressable").hover()
    await page.mouse.down()
    await expect(said).to_have_text("Held")
    await page.mouse.up()
    await shown.get_by_role("button", name="Pay").click()
    await expect(shown.locator("[aria-current=step]")).to_contain_text("Pay")
    await button(shown, "Shipping").click()
    await button(shown, "Returns").click()
    await expect(shown.get_by_text("About").locator("visible=true")).to_have_text(["About Returns"])
    await expect(said).not_to_have_text("Pressed")


async def test_what_floats_stays_in_the_frame_and_goes_away(show, page):
    shown = await show(SAMPLE)

    await button(shown, "Edit").focus()
    await expect(shown.get_by_role("tooltip")).to_be_in_viewport(ratio=0.99)
    await expect(button(shown, "Edit")).to_have_accessible_description("Changes the address")
    await page.keyboard.press("Enter")
    await expect(shown.get_by_role("dialog", name="Address")).to_be_in_viewport(ratio=0.99)
    await field(shown, "Street").press("Escape")
    await expect(button(shown, "Edit")).to_be_focused()
    for _ in range(2):
        await button(shown, "Notify").press("Enter")
        await expect(shown.get_by_text("Order saved")).to_be_visible()
        await expect(shown.get_by_text("Order saved")).to_be_hidden()


async def test_a_dropdown_works_by_keyboard_and_pointer_and_its_card_grows_to_hold_it(show, page):
    shown = await show(SAMPLE)
    await page.set_viewport_size({"width": 700, "height": 1200})
    trigger, menu = shown.get_by_role("button", name="Order:"), shown.get_by_role("menu")

    await trigger.press("Enter")
    await expect(menu).to_be_in_viewport(ratio=0.99)
    await expect(menu.get_by_role("menuitemradio", checked=True)).to_be_focused()
    assert await violations(page) == []
    await page.keyboard.press("ArrowDown")
    await page.keyboard.press("Space")
    await expect(trigger).to_have_text("Order: cheap")
    await expect(trigger).to_be_focused()
    for dismiss in (trigger.click, shown.get_by_text("Boots").click, lambda: menu.press("Escape")):
        await trigger.click()
        await expect(trigger).to_have_attribute("aria-expanded", "true")
        await dismiss()
        await expect(menu).to_have_count(0)


async def test_a_card_grid_shows_fewer_columns_in_a_narrow_frame(show, page):
    shown = await show(SAMPLE)
    grid = shown.get_by_text("Boots").locator("..")

    for width, columns in [(320, 1), (560, 2), (900, 3)]:
        await page.set_viewport_size({"width": width, "height": 900})
        tracks = re.compile(rf"^([\d.]+px ?){{{columns}}}$")
        await expect(grid).to_have_css("grid-template-columns", tracks)


async def test_a_short_card_grows_to_hold_its_dialog(show):
    shown = await show(SHORT)

    await expect(shown.get_by_role("dialog")).to_be_in_viewport(ratio=0.99)


async def test_an_unknown_icon_is_a_warning_that_lists_the_known_ones(agent, contract):
    source = 'import { Icon } from "@ggui-ai/design"; export default () => <Icon name="yak" />'

    card = await agent.render(contract, {"title": ""}, component=source)

    [found] = [each for each in card.result["validationFindings"] if each["code"] == "ICON_UNKNOWN"]
    assert (found["severity"], found["path"]) == ("warn", "component:1:63")
    assert found["message"].endswith("XCircle, Zap.")
