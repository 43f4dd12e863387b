"""A card whose component draws one view, and what tests do with it."""

from dataclasses import dataclass
from pathlib import Path

from tests.support.accessibility import violations

SOURCE = Path(__file__).with_name("sample.tsx").read_text()
CONTRACT = {
    "propsSpec": {"properties": {name: {"schema": {}} for name in ("view", "rows", "options")}},
    "actionSpec": {
        "report": {"label": "Report", "schema": {"type": "object", "additionalProperties": True}}
    },
}
MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"


def props(view, rows, **options):
    return {"view": view, "rows": rows, "options": options}


@dataclass
class Drawn:
    """An open card. It finds things as its frame does."""

    agent: object
    card: object
    page: object
    frame: object

    def __getattr__(self, name):
        return getattr(self.frame, name)

    def button(self, name):
        return self.frame.get_by_role("button", name=name, exact=True)

    async def repaint(self, rows):
        await self.agent.amend(self.card, rows=rows)

    async def report(self):
        [event] = await self.agent.consume(self.card, timeout=15)
        return event["actionData"]

    async def wait_until_still(self):
        """A place that a control has just left takes no press."""
        await self.frame.locator("html").evaluate("() => new Promise(requestAnimationFrame)")
        for document in (self.page, self.frame):
            await document.locator(".ggui-cover").wait_for(state="hidden")

    async def tap(self, target):
        await self.wait_until_still()
        await self.page.touchscreen.tap(*await centre(target))

    async def drag(self, source, target):
        """From one locator or point to another."""
        await self.wait_until_still()
        await self.page.mouse.move(*await centre(source))
        await self.page.mouse.down()
        await self.page.mouse.move(*await centre(target), steps=12)

    async def swipe(self, source, target, *, held=None, arrived=None):
        """A finger's drag. It waits for `held` before it moves, and `arrived` before it lifts."""
        await self.wait_until_still()
        screen = await self.page.context.new_cdp_session(self.page)
        (x, y), (to_x, to_y) = await centre(source), await centre(target)

        async def touch(kind, *parts):
            points = [{"x": x + (to_x - x) * part, "y": y + (to_y - y) * part} for part in parts]
            await screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

        await touch("touchStart", 0)
        if held:
            await held.first.wait_for(state="attached")
        for step in range(1, 11):
            await touch("touchMove", step / 10)
        if arrived:
            await arrived.wait_for()
        await touch("touchEnd")

    async def expect_accessible(self):
        for theme, width in [("dark", 360), ("light", 900)]:
            await self.page.set_viewport_size({"width": width, "height": 1400})
            await self.page.emulate_media(color_scheme=theme, reduced_motion="reduce")
            await self.frame.locator("html").evaluate(SETTLED, theme)
            faults = await violations(self.page)
            assert not faults, faults
            assert await self.frame.locator("html").evaluate("e => e.scrollWidth <= innerWidth")


SETTLED = """async (html, theme) => {
    do await new Promise(requestAnimationFrame);
    while ((html.dataset.theme || theme) !== theme || document.getAnimations().length);
    await new Promise(requestAnimationFrame);
}"""


async def centre(what):
    if isinstance(what, tuple):
        return what
    box = await what.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
