"""The page at the root, with and without the gallery."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.support.accessibility import violations
from tests.support.agent import Agent
from tests.support.card_page import card_of
from tests.support.gallery import gallery_links, listed_links

pytestmark = pytest.mark.databases("sqlite")


async def read(server, path="/"):
    async with server.http.get(path) as response:
        assert response.status == 200, path
        return await response.text()


async def test_the_page_says_how_to_connect_and_its_links_work(server):
    html = await read(server)

    assert f"--transport http ggui {server.url}/mcp" in html
    assert f"curl {server.url}/api/v1/tools/ggui_render" in html
    paths = set(re.findall(r'href="(/[^"]*)"', html))
    assert {"/admin/", "/api/v1/docs/"} <= paths
    await asyncio.gather(*(read(server, path) for path in paths))


async def test_only_a_demo_lists_cards_and_only_those_of_its_examples(start_server):
    server = await start_server(demo=True)
    examples = await gallery_links(server)
    same_app = Agent(server, re.search(r"Agent key: +(\S+)", server.output)[1])
    same_host_session = {"ai.ggui/host-session": {"hostName": "demo", "hostSessionId": "feedback"}}

    await same_app.render({}, _meta=same_host_session)
    assert await listed_links(server) == examples

    server.arguments = []
    await server.restart()
    assert await listed_links(server) == []


@pytest.mark.databases("postgresql")
async def test_every_worker_shows_the_gallery(start_server):
    server = await start_server(demo=True, arguments=["--workers", "2"])
    examples = await gallery_links(server)

    assert await asyncio.gather(*(listed_links(server) for _ in range(20))) == [examples] * 20


async def test_the_gallery_fits_a_phone_and_opens_a_live_card(start_server, page):
    server = await start_server(demo=True)
    await gallery_links(server)
    await page.set_viewport_size({"width": 320, "height": 640})

    await page.goto(server.url)
    assert await page.evaluate("document.documentElement.scrollWidth") == 320
    for theme in ("light", "dark"):
        await page.emulate_media(color_scheme=theme, reduced_motion="reduce")
        assert await violations(page) == []
    await page.get_by_role("link", name="Expense approval").click()

    await expect(card_of(page).get_by_text("Priya Raman")).to_be_visible()
