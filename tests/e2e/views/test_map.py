"""The map: markers tied to their list, moves and picks, and its tiles."""

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as TileServer
from playwright.async_api import expect

from tests.e2e.views.sample import MARKUP, centre
from tests.support.waiting import until

PLACES = [
    {"id": 1, "title": "North", "at": [13.4, "52.6"], "note": "Open late", "button": "Book"},
    {"id": 2, "title": MARKUP, "at": [13.2, 52.4]},
    {"id": 3, "title": "Nowhere", "at": [13.2, 152], "note": "Still here"},
]
FIELDS = {"lat": "at.1", "lng": "at.0"}
TILE = '<svg xmlns="http://www.w3.org/2000/svg" width="256" height="256"/>'


def pin(drawn, number):
    return drawn.locator(f".ggui-map-pin[data-number='{number}']")


async def test_markers_follow_their_rows_and_can_be_dragged(draw, page):
    drawn = await draw("MapView", PLACES, **FIELDS)
    await expect(drawn.get_by_role("list", name="Not on the map")).to_contain_text("Still here")
    await pin(drawn, 2).click()
    await expect(drawn.button(f"2 {MARKUP}")).to_have_attribute("aria-pressed", "true")
    await drawn.expect_accessible()

    (x, north), (west, south) = await centre(pin(drawn, 1)), await centre(pin(drawn, 2))
    await drawn.drag((x, north), (x, south))
    await page.mouse.up()
    changes = pytest.approx({"at.1": 52.4, "at.0": 13.4}, abs=0.005)
    assert await drawn.report() == {"id": 1, "changes": changes}

    await page.mouse.click(west, north)
    assert await drawn.report() == {"picked": pytest.approx({"lat": 52.6, "lng": 13.2}, abs=0.005)}

    await drawn.repaint([PLACES[0] | {"at": [13.0, 50]}, PLACES[1]])

    async def has_moved_south():
        return (await centre(pin(drawn, 1)))[1] > (await centre(pin(drawn, 2)))[1] + 200

    await until(has_moved_south)
    await expect(pin(drawn, 1)).to_be_in_viewport()


async def test_the_keyboard_picks_and_moves_to_the_middle(draw, page):
    drawn = await draw("MapView", PLACES, **FIELDS)

    await drawn.get_by_role("application").press("Enter")
    assert await drawn.report() == {"picked": pytest.approx({"lat": 52.5, "lng": 13.3}, abs=0.005)}

    await drawn.button("1 North").press("Enter")
    await drawn.button("Move on the map").press("Space")
    await page.keyboard.press("Enter")
    changes = pytest.approx({"at.1": 52.5, "at.0": 13.3}, abs=0.005)
    assert await drawn.report() == {"id": 1, "changes": changes}


async def test_a_finger_drags_a_marker(draw, phone):
    drawn = await draw("MapView", PLACES, on=phone, **FIELDS)

    await drawn.swipe(pin(drawn, 1), drawn.get_by_role("application"))

    changes = pytest.approx({"at.1": 52.5, "at.0": 13.3}, abs=0.005)
    assert await drawn.report() == {"id": 1, "changes": changes}


async def test_thousands_of_places_are_paged(draw):
    rows = [{"title": f"Van {n}", "at": [n % 50, n // 50]} for n in range(3000)]
    drawn = await draw("MapView", rows, **FIELDS)

    await drawn.button("Page 150").click()

    await expect(drawn.button("3000 Van 2999")).to_be_attached()
    await expect(drawn.locator(".ggui-map-pin")).to_have_count(20)
    await expect(pin(drawn, 3000)).to_be_visible()


async def test_tiles_come_from_the_setting(draw, start_server):
    async def tile(request):
        return web.Response(text=TILE, content_type="image/svg+xml")

    app = web.Application()
    app.router.add_get(r"/{z:\d+}/{x:\d+}/{y:\d+}", tile)
    async with TileServer(app) as tiles:
        template = f"http://127.0.0.1:{tiles.port}/{{z}}/{{x}}/{{y}}"
        server = await start_server(
            env={"GGUI_MAP_TILES": template, "GGUI_MAP_ATTRIBUTION": MARKUP}
        )
        drawn = await draw("MapView", PLACES[:1], by=await server.agent(), **FIELDS)

        await expect(drawn.locator(".leaflet-tile-loaded").first).to_be_attached()
        await expect(drawn.locator("small")).to_have_text(MARKUP)
