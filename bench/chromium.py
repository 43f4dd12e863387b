"""Tabs of Chromium with clocks in every frame, and a slow line to put in front of a server."""

import asyncio
import shutil
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import TypeVar
from urllib.parse import urlsplit

from playwright.async_api import Browser, Frame, Page, async_playwright
from playwright.async_api import TimeoutError as ActionTimeoutError

Result = TypeVar("Result")
LONGEST_TURN = 60

# In every frame: `shown(text)` gives the clock at the first paint that holds the text. It looks
# only after a change, as looking at every frame would keep the browser drawing.
CLOCKS = """
globalThis.clock = () => performance.timeOrigin + performance.now();
globalThis.shown = (text) => new Promise((resolve) => {
  let frame;
  const look = () => {
    frame = undefined;
    if (!document.querySelector("#card, main")?.innerText.includes(text)) return;
    resolve(clock());
    changes.disconnect();
  };
  const lookAtNextPaint = () => frame ??= requestAnimationFrame(look);
  const changes = new MutationObserver(lookAtNextPaint);
  const everything = { subtree: true, childList: true, attributes: true, characterData: true };
  changes.observe(document, everything);
  lookAtNextPaint();
});
globalThis.usable = shown("Bump");
for (const type of ["click", "input"]) {
  addEventListener(type, () => globalThis.acted = clock(), true);
}
"""


@asynccontextmanager
async def launched() -> AsyncIterator[Browser]:
    async with async_playwright() as playwright:
        path = shutil.which("chromium") or shutil.which("chromium-headless-shell")
        async with await playwright.chromium.launch(executable_path=path) as browser:
            yield browser


@asynccontextmanager
async def new_tab(browser: Browser, *, slowdown: int = 1) -> AsyncIterator[Page]:
    """It has an empty cache."""
    async with await browser.new_page() as page:
        await page.add_init_script(CLOCKS)
        if slowdown > 1:
            devtools = await page.context.new_cdp_session(page)
            await devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        yield page


async def load(page: Page, url: str) -> tuple[Frame, float]:
    """The frame that has the button "Bump", and the milliseconds until it showed it.

    Only a server's root page has it in no frame.
    """
    frame = page.main_frame
    if urlsplit(url).path != "/":
        async with page.expect_event("framenavigated", lambda one: one.parent_frame) as navigated:
            await page.goto(url, wait_until="commit")
        frame = await navigated.value
    else:
        await page.goto(url, wait_until="commit")
    return frame, await frame.evaluate("usable") - await page.evaluate("performance.timeOrigin")


async def retaken_if_stalled(turn: Callable[..., Awaitable[Result]], *arguments: object) -> Result:
    """Every clock here waits for a paint, and a tab gets none while the GPU process is held up."""
    try:
        return await asyncio.wait_for(turn(*arguments), LONGEST_TURN)
    except (TimeoutError, ActionTimeoutError) as error:
        print(f"A turn stalled, and is taken once more: {error!r}\n", flush=True)
        return await asyncio.wait_for(turn(*arguments), LONGEST_TURN)


async def processor_seconds(browser: Browser) -> float:
    """What all of the browser's processes have used so far."""
    devtools = await browser.new_browser_cdp_session()
    processes = (await devtools.send("SystemInfo.getProcessInfo"))["processInfo"]
    await devtools.detach()
    return float(sum(process["cpuTime"] for process in processes))


@asynccontextmanager
async def slow_line(url: str, round_trip: float) -> AsyncIterator[str]:
    """The same URL, through a relay on loopback that delays all bytes by half a round trip."""
    target, loop = urlsplit(url), asyncio.get_running_loop()

    async def carry(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(ConnectionError):
            while data := await reader.read(2**20):
                loop.call_later(round_trip / 2, deliver, writer, data)
        loop.call_later(round_trip / 2, writer.close)

    def deliver(writer: asyncio.StreamWriter, data: bytes) -> None:
        if not writer.is_closing():
            writer.write(data)

    async def relay(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        replies, requests = await asyncio.open_connection(target.hostname, target.port)
        await asyncio.gather(carry(reader, requests), carry(replies, writer))

    server = await asyncio.start_server(relay, "127.0.0.1")
    try:
        yield target._replace(netloc=f"127.0.0.1:{server.sockets[0].getsockname()[1]}").geturl()
    finally:
        server.close()
