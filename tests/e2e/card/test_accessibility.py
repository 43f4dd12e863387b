"""axe-core finds nothing wrong with the gallery's cards, or with forms in use."""

import pytest
from playwright.async_api import expect

from tests.e2e.card.schemas import DATE, FLAG, TEXT, TICKETS, WHOLE, many, record, tickets
from tests.e2e.card.test_pickers import PATCH
from tests.e2e.card.test_rows_in_forms import LINE, SHOP
from tests.support.accessibility import violations
from tests.support.card_page import card_of
from tests.support.gallery import gallery_links
from tests.views.test_grids import LOAD


@pytest.mark.slow
async def test_no_gallery_card_has_a_violation_in_either_theme(start_server, page):
    server = await start_server(demo=True)

    for link in await gallery_links(server):
        for theme, width in (("light", 900), ("dark", 360)):
            await page.set_viewport_size({"width": width, "height": 1600})
            await page.goto(f"{server.url}{link}&theme={theme}")
            title = await card_of(page).get_by_role("heading", level=1).text_content()
            await expect(page.locator("[aria-busy=true]")).to_have_count(0)
            assert await violations(page) == [], f"{title}, {theme}"


async def test_errors_statuses_and_open_forms_have_no_violation_in_either_theme(show, page):
    fields = {
        "rating": WHOLE | {"minimum": 1, "maximum": 5},
        "day": DATE,
        "file": TEXT | {"format": "data-url"},
        "either": {"anyOf": [TEXT, FLAG]},
        "tags": many(TEXT, minItems=1),
        "anything": {},
    }
    await page.set_viewport_size({"width": 900, "height": 1800})
    shown = await show(
        props={"title": (TEXT, "Desk"), "tickets": (TICKETS, tickets(range(3)))},
        actions={
            "send": record(*fields, **fields),
            "close": record(id=WHOLE),
            "remove": {"label": "Remove", "schema": record(id=WHOLE), "confirm": True},
        },
        streamSpec={"log": {"schema": {}, "replay": "all"}},
    )
    await shown.agent.emit(shown.card, "log", {"level": "error", "step": 1, "message": "Failed"})
    for name in ("Close: Ticket 0.", "Remove: Ticket 1.", "Send"):
        await shown.button(name).click()
    await expect(shown.get_by_text("no agent is listening")).to_be_visible()

    for theme in ("light", "dark"):
        await page.emulate_media(color_scheme=theme, reduced_motion="reduce")
        await expect(shown.locator("html")).to_have_attribute("data-theme", theme)
        assert await violations(page) == []

    await shown.button("Send").evaluate("button => button.textContent = ''")
    assert [line.split(":")[0] for line in await violations(page)] == ["button-name"]


async def test_pickers_grids_and_fields_on_rows_have_no_violation_in_either_theme(show, page):
    paint = {
        "signature": TEXT | {"format": "data-url"},
        "colour": TEXT | {"format": "color"},
        "partnerId": TEXT,
        "lines": many(LINE),
    }
    await page.set_viewport_size({"width": 900, "height": 2600})
    shown = await show(
        props=SHOP | {"load": ({}, LOAD), "diff": (TEXT, PATCH)},
        actions={
            "order": record(*paint, **paint),
            "comment": record(line=WHOLE, body=TEXT),
            "rank": record(productIds=many(TEXT, maxItems=3)),
        },
    )
    await expect(shown.get_by_role("row", name="Tue 8 9 10")).to_be_visible()
    for name in ("Order", "Line 11", "Rank…"):
        await shown.button(name).press("Enter")
    await expect(shown.button("Move Thing 1 up")).to_be_visible()

    for theme in ("light", "dark"):
        await page.emulate_media(color_scheme=theme, reduced_motion="reduce")
        await expect(shown.locator("html")).to_have_attribute("data-theme", theme)
        assert await violations(page) == []


async def test_marked_values_stand_out_and_have_no_violation_in_either_theme(show, page):
    rows = [
        {"name": "Cream", "shortBy": 9, "issue": "Sour", "missingDocs": ["Invoice"]},
        {"name": "Rice", "shortBy": 0, "issue": "None", "missingDocs": []},
    ]
    shown = await show(props={"stock": ({"type": "array"}, rows)})

    await expect(shown.locator("[data-mark]")).to_have_text(["9", "Sour", "Invoice"])
    for scheme in ("light", "dark"):
        await page.emulate_media(color_scheme=scheme)
        assert await violations(page) == []
