"""What a person waits for, in Chromium."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from statistics import median
from typing import Any

from aiohttp import test_utils, web
from playwright.async_api import Browser, Frame

from .chromium import launched, load, new_tab, processor_seconds, retaken_if_stalled, slow_line
from .loop import Figures, Suite
from .servers import serving
from .wire import CONTRACT, Agent, Json

BUMP = {"actionSpec": {"bump": {"label": "Bump"}}}
STATIC_PAGE = "<!doctype html><link rel=icon href=data:,><main><button>Bump</button></main>"
FRAMING_PAGE = '<!doctype html><link rel=icon href=data:,><iframe sandbox=allow-scripts src="/">'
PHONE_ROUND_TRIP = 0.15
# So long that the processor's share of a load is less than one of them.
COUNTABLE_ROUND_TRIP = 1.5

FIELDS = {"id": "integer", "customer": "string", "city": "string", "total": "number"}
FIELDS |= {"status": "string", "placedOn": "string"}
ORDER = {"type": "object", "properties": {name: {"type": kind} for name, kind in FIELDS.items()}}
ORDERS = {"propsSpec": {"properties": {"orders": {"schema": {"type": "array", "items": ORDER}}}}}
NAMES = ["Amara", "Björn", "Chen", "Dara", "Élodie", "Farid", "Greta", "Hugo", "Ines", "Jonas"]
CITIES = ["Lisbon", "Oslo", "Kraków", "Nairobi", "Osaka", "Quito", "Perth", "Leeds"]
WATCH_TASKS = """() => {
  globalThis.longest = 0;
  let last = performance.now();
  setInterval(() => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  }, 1);
}"""

ANSWER = {"streamSpec": {"answer": {"schema": {"type": "string"}, "replay": "all"}}}
PIECES_A_SECOND, STREAM_SECONDS, SAMPLE_SECONDS = 100, 300, 2
# The page is handed the pieces as its socket would hand them, so that five minutes can be skipped.
STREAM = r"""
globalThis.WebSocket = class extends WebSocket {
  constructor(url) { globalThis.socket = super(url); }
};
const WORDS = ("## Findings\n\nThe **second** run was slower than the `first`, and we looked " +
  "for the cause in three places before it turned up in the one that nobody had changed.\n\n" +
  "- The cache was cold\n- The disk was [shared](https://example.com)\n\n").split(/(?<= )/);
let seq = 0;
globalThis.stream = async (pieces, atOnce) => {
  for (const started = performance.now(), first = seq; seq < first + pieces;) {
    const text = WORDS[seq++ % WORDS.length];
    const payload = { channel: "answer", mode: "append", payload: text, seq };
    socket.onmessage({ data: JSON.stringify({ type: "data", payload }) });
    const due = started + (seq - first) / atOnce * 10;
    if (seq % atOnce === 0) await new Promise((go) => setTimeout(go, due - performance.now()));
  }
};
"""


async def first_paint(repeats: int) -> Suite:
    """From a link to a usable card in Chromium, against a static page with one button"""

    async def static_page(request: web.BaseRequest) -> web.Response:
        text = STATIC_PAGE if request.path == "/" else FRAMING_PAGE
        return web.Response(text=text, content_type="text/html")

    static = test_utils.RawTestServer(static_page)
    async with serving() as subject, static, launched() as browser:
        card = await _counter(subject.agent)
        urls = {
            "Static page": str(static.make_url("/")),
            "That page in a sandboxed frame": str(static.make_url("/framed")),
            "ggui-sessions": card["cardUrl"],
        }
        await _load_time(browser, card["cardUrl"])  # The server's first page fills its caches.
        for name, url in [*urls.items()] * repeats * 2:
            yield name, {"Link → usable card, cold cache, ms": await _load_time(browser, url)}
        for name, url in [*urls.items()] * repeats:
            async with slow_line(url, PHONE_ROUND_TRIP) as far:
                took = await _load_time(browser, far, slowdown=4)
            yield name, {"The same with 4x CPU and a 150 ms round trip, ms": took}
        for name, url in urls.items():
            async with slow_line(url, COUNTABLE_ROUND_TRIP) as far:
                took = await _load_time(browser, far)
            yield name, {"Round trips in a row": took / 1000 // COUNTABLE_ROUND_TRIP}


async def _counter(agent: Agent) -> Json:
    return await agent.call("render", intent="Counter", contract=CONTRACT | BUMP, props={"n": 0})


async def _load_time(browser: Browser, url: str, *, slowdown: int = 1) -> float:
    async def turn() -> float:
        async with new_tab(browser, slowdown=slowdown) as page:
            return (await load(page, url))[1]

    return await retaken_if_stalled(turn)


async def repaint(repeats: int) -> Suite:
    """From a click to its repaint through an agent, against the same loop with no browser"""
    async with serving() as subject, launched() as browser, new_tab(browser) as page:
        agent, measure = subject.agent, "Click → repaint, ms"
        bare, card = await agent.open(await agent.render()), await _counter(agent)
        frame, _ = await load(page, card["cardUrl"])
        await frame.get_by_role("button", name="Bump").hover()

        async def react(n: int) -> None:
            await agent.call("consume", sessionId=card["sessionId"], timeout=25)
            await agent.call("amend", sessionId=card["sessionId"], patch={"n": n})

        async def click() -> None:
            await asyncio.sleep(0.4)  # Sooner would be a double click, which sends once.
            await page.mouse.down()
            await page.mouse.up()

        for n in range(101, 101 + repeats * 3):
            yield "Bare loop", {measure: (await bare.wake(0.4) + await bare.amend()) * 1000}
            took = await _until_shown(frame, str(n), asyncio.gather(react(n), click()))
            yield "ggui-sessions", {measure: took}


async def _until_shown(frame: Frame, text: str, step: Awaitable[Any]) -> float:
    """The milliseconds from the step's click or input, or else its start, until `text` shows."""
    await frame.evaluate(
        "(text) => { globalThis.done = shown(text); globalThis.acted = undefined }", text
    )
    started = time.time() * 1000
    await step
    return float(await frame.evaluate("async (at) => await done - (acted ?? at)", started))


async def long_table(repeats: int) -> Suite:
    """A table of 50,000 rows in Chromium, against one of 51, which is the least with a filter"""
    async with serving() as subject, launched() as browser:
        tables = {"51 rows": orders(51), "50,000 rows": orders(50_000)}
        for name, rows in [*tables.items()] * repeats:
            yield name, await retaken_if_stalled(_use_table, subject.agent, browser, rows)


def orders(count: int) -> list[Json]:
    """The last row has the first name and the only "Zagreb", so a sort or a filter reveals it."""
    pick = random.Random(count)
    rows = [
        {
            "id": number,
            "customer": f"{pick.choice(NAMES)} {pick.choice(CITIES)}son {pick.randrange(1000)}",
            "city": pick.choice(CITIES),
            "total": pick.randrange(100_000) / 100,
            "status": pick.choice(["open", "paid", "shipped"]),
            "placedOn": f"2031-{pick.randint(1, 12):02}-{pick.randint(1, 28):02}",
        }
        for number in range(1, count + 1)
    ]
    rows[-1] |= {"customer": "Aaron"}
    rows[-2] |= {"customer": "Zoe", "city": "Zagreb"}
    return rows


async def _use_table(agent: Agent, browser: Browser, rows: list[Json]) -> Figures:
    shown = {"contract": ORDERS | BUMP, "view": {"props": {"orders": {"as": "table"}}}}
    card = await agent.call("render", intent="Orders", props={"orders": rows}, **shown)

    async def upsert(customer: str) -> None:
        row = {"id": rows[-2]["id"], "customer": customer}
        await agent.call("amend", sessionId=card["sessionId"], prop="orders", upsert=[row])

    async with new_tab(browser) as page:
        frame, first_rows = await load(page, card["cardUrl"])
        await asyncio.sleep(2)  # While a person reads, the card formats its rows for the filter.
        sort = frame.get_by_role("button", name="Customer").click()
        figures = {"First rows, ms": first_rows}
        figures["Sort by a text, ms"] = await _until_shown(frame, "Aaron", sort)
        search = frame.get_by_role("searchbox").fill("zagreb")
        figures["Filter, ms"] = await _until_shown(frame, "Zoe", search)
        upserts = [await _until_shown(frame, f"Zoe {n}", upsert(f"Zoe {n}")) for n in range(3)]
        figures["Upsert of one row → repaint, ms"] = median(upserts)

        await frame.get_by_role("searchbox").fill("")
        await page.set_viewport_size({"width": 900, "height": 400})
        await page.mouse.move(400, 300)
        await frame.evaluate(WATCH_TASKS)
        for turn in range(4):
            await page.mouse.wheel(0, 300 * (-1) ** turn)
            await upsert(f"Zora {turn}")
            await frame.get_by_role("button", name="Next").click()
        figures["Longest task while scrolling, paging and upserting, ms"] = await frame.evaluate(
            "longest"
        )
    return figures


async def streamed_text(repeats: int) -> Suite:
    """Markdown streamed to Chromium at 100 pieces a second"""
    async with serving() as subject, launched() as browser:
        for _ in range(repeats):
            shown = {"contract": ANSWER | BUMP, "view": {"streams": {"answer": {"as": "document"}}}}
            card = await subject.agent.call("render", intent="Answer", **shown)
            async with new_tab(browser) as page:
                await page.add_init_script(STREAM)
                await load(page, card["cardUrl"])
                await page.wait_for_selector("[data-connection=online]")
                sample = PIECES_A_SECOND * SAMPLE_SECONDS
                skips = {
                    "At the start": 500,
                    "After five minutes": PIECES_A_SECOND * STREAM_SECONDS,
                }
                for name, skipped in skips.items():
                    await page.evaluate("(pieces) => stream(pieces, 500)", skipped)
                    await page.frames[1].evaluate("new Promise(requestIdleCallback)")
                    await asyncio.sleep(0.5)
                    before = await processor_seconds(browser)
                    await page.evaluate("(pieces) => stream(pieces, 1)", sample)
                    await page.frames[1].evaluate("new Promise(requestIdleCallback)")
                    used = await processor_seconds(browser) - before
                    yield name, {"The browser's processor time a piece, ms": used * 1000 / sample}


SUITES: list[Callable[[int], Suite]] = [first_paint, repaint, long_table, streamed_text]
