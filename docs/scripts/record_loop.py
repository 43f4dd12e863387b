"""Records docs/images/loop.gif: the tutorial's agent, a real server, and a person in Chromium."""

import asyncio
import io
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from PIL import Image, ImageDraw, ImageFont
from playwright.async_api import Locator, Page, async_playwright

from ggui_sessions.client import Client
from tests.client.participants import next_line, program
from tests.support.card_page import button, card_of
from tests.support.programs import BROWSERS
from tests.support.server import Server

DOCS = Path(__file__).parents[1]
WIDTH, HEIGHT, OUTPUT_HEIGHT = 820, 470, 112
POINTER = ((0, 0), (0, 18), (5, 14), (8, 21), (11, 20), (8, 13), (14, 13))
STEPS = 10


class Recording:
    """Screenshots of the page, above what the agent has printed so far."""

    def __init__(self, page: Page, agent: asyncio.subprocess.Process) -> None:
        self.page, self.agent = page, agent
        self.x, self.y = WIDTH / 2, HEIGHT / 2
        self.printed: list[str] = []
        self.frames: list[Image.Image] = []
        self.durations: list[int] = []

    async def shoot(self, milliseconds: int) -> None:
        frame = Image.new("RGB", (WIDTH, HEIGHT + OUTPUT_HEIGHT), "#1e2230")
        frame.paste(Image.open(io.BytesIO(await self.page.screenshot())))
        draw, font = ImageDraw.Draw(frame), ImageFont.load_default(16)
        draw.polygon([(self.x + x, self.y + y) for x, y in POINTER], "black", "white")
        draw.text((24, HEIGHT + 10), "The agent prints:", "#9aa4bd", font)
        draw.text((24, HEIGHT + 36), "\n".join(self.printed), "white", font, spacing=7)
        self.frames.append(frame)
        self.durations.append(milliseconds)

    async def glide_to(self, target: Locator) -> None:
        box = await target.bounding_box()
        assert box
        for left in range(STEPS, 0, -1):
            self.x += (box["x"] + box["width"] / 2 - self.x) / left
            self.y += (box["y"] + box["height"] / 2 - self.y) / left
            await self.page.mouse.move(self.x, self.y)
            await self.shoot(50)

    async def drag(self, title: str, column: str) -> None:
        await self.glide_to(card_of(self.page).get_by_text(title, exact=True))
        await self.page.mouse.down()
        await self.glide_to(card_of(self.page).get_by_role("group", name=column))
        await self.page.mouse.up()
        await self.hear_agent()

    async def hear_agent(self) -> None:
        self.printed.append(await next_line(self.agent))
        await asyncio.sleep(2)  # The page's own animations end.
        await self.shoot(1600)

    def save(self, path: Path) -> None:
        first, *rest = self.frames
        first.save(path, save_all=True, append_images=rest, duration=self.durations, loop=0)


async def record(server: Server, page: Page) -> None:
    agent = await server.agent("releases")
    async with program(agent, "-u", DOCS / "examples/tutorial/asking_agent.py") as process:
        card_id = urlsplit(await next_line(process)).path.rpartition("/")[2]
        async with Client(server.url, agent.key) as ggui:  # One person plays both parts.
            card = await ggui.card(card_id)
            await page.goto(await card.link("colleague@example.com"))
        await button(card_of(page), "Move Dark mode").wait_for()
        recording = Recording(page, process)
        await recording.shoot(1000)
        await recording.drag("Export to CSV", "Doing")
        await recording.drag("Faster search", "Released")
        await recording.glide_to(button(page, "Approve"))
        await button(page, "Approve").click()
        await recording.hear_agent()
        await recording.shoot(1500)
    recording.save(DOCS / "images" / "loop.gif")


async def main(folder: Path) -> None:
    server = await Server(folder).start()
    try:
        async with async_playwright() as playwright:
            path = next(filter(None, map(shutil.which, BROWSERS)), None)
            browser = await playwright.chromium.launch(executable_path=path)
            page = await browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
            await record(server, page)
    finally:
        await server.close()


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
