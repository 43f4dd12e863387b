"""What a person waits for, in Chromium."""

import asyncio
import shutil
from statistics import median

from playwright.async_api import async_playwright

from .loop import Figures
from .servers import Subject
from .wire import CONTRACT

BUTTON = CONTRACT | {"actionSpec": {"bump": {"label": "Bump"}}}
# In every frame: `shown(text)` gives the clock at the first paint that holds the text.
CLOCKS = """
globalThis.clock = () => performance.timeOrigin + performance.now();
globalThis.shown = (text) => new Promise((resolve) => {
  const look = () => document.body?.innerText.includes(text)
    ? resolve(clock()) : requestAnimationFrame(look);
  look();
});
if (parent !== self) globalThis.usable = shown("Bump");
addEventListener("click", () => globalThis.clicked = clock(), true);
"""


async def in_chromium(subject: Subject) -> Figures:
    agent, loads, repaints = subject.agent, [], []
    async with async_playwright() as playwright:
        path = shutil.which("chromium") or shutil.which("chromium-headless-shell")
        browser = await playwright.chromium.launch(executable_path=path)
        for _ in range(7):
            card = await agent.call("render", intent="Counter", contract=BUTTON, props={"n": 0})
            page = await browser.new_page()  # with an empty cache
            await page.add_init_script(CLOCKS)
            await page.goto(card["cardUrl"])
            button = page.frame_locator("iframe").get_by_role("button", name="Bump")
            usable = await button.evaluate("() => usable")
            loads.append(usable - await page.evaluate("performance.timeOrigin"))
            for n in range(101, 106):

                async def react(n: int = n, session: str = card["sessionId"]) -> None:
                    await agent.call("consume", sessionId=session, timeout=25)
                    await agent.call("amend", sessionId=session, patch={"n": n})

                await button.evaluate("(_, n) => { globalThis.repainted = shown(`${n}`) }", n)
                await asyncio.gather(react(), button.click())
                repaints.append(await button.evaluate("async () => await repainted - clicked"))
                await asyncio.sleep(0.6)  # Sooner would be a double click, which sends once.
            await page.close()
        await browser.close()
    return {
        "Link → usable card, cold cache, ms": median(loads),
        "Click → repaint, ms": median(repaints),
    }
