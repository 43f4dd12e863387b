"""`draw` opens a card that shows one view."""

import pytest

from tests.e2e.views.sample import CONTRACT, SOURCE, Drawn, props
from tests.support.card_page import card_of


@pytest.fixture
async def draw(agent, chromium, page):
    faults = []

    async def draw(view, rows, *, on=page, by=agent, **options):
        on.on("pageerror", lambda error: faults.append(error))
        await on.set_viewport_size({"width": 900, "height": 1400})
        card = await by.render(CONTRACT, props(view, rows, **options), component=SOURCE)
        await on.goto(card.url)
        await card_of(on).locator(".ggui-view > :not(.ggui-view-loading), pre").first.wait_for()
        return Drawn(by, card, on, card_of(on))

    yield draw
    assert faults == []


@pytest.fixture
async def phone(chromium):
    """A touch screen in Berlin."""
    context = await chromium.new_context(
        locale="en-GB", timezone_id="Europe/Berlin", has_touch=True
    )
    yield await context.new_page()
    await context.close()
