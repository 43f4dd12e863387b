"""A person who aims at something, and clicks there whatever has happened since."""

import contextlib

from playwright.async_api import expect

from .waiting import until

STOPPED = "This had just moved or changed"
STOP_CLOCK = "() => { const now = performance.now(); performance.now = () => now; }"


async def aim_at(control):
    """The middle of a control, once it has come to rest."""
    await control.hover()
    box = await control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@contextlib.asynccontextmanager
async def stopped_clock(page):
    """No time passes for the page, however slow the machine is."""
    frames = page.frames
    for frame in frames:
        await frame.evaluate(STOP_CLOCK)
    yield
    for frame in frames:
        await frame.evaluate("() => { delete performance.now; }")


async def expect_stopped(page):
    async def note():
        for frame in page.frames:
            if await frame.get_by_text(STOPPED).count():
                return frame.get_by_text(STOPPED)
        return None

    await expect(await until(note)).to_be_in_viewport(ratio=0.9)
