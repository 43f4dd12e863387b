"""The measures of the loop: latency, throughput, and the cost of waiting."""

import asyncio
import random
from collections.abc import AsyncIterator, Awaitable, Callable
from statistics import median
from time import perf_counter as now
from time import process_time

from .servers import Subject
from .wire import Agent, Card, Json

Figures = dict[str, float]
Suite = AsyncIterator[tuple[str, Figures]]  # a column's name, and one run's figures for it
Way = tuple[Agent, Callable[[Card], Awaitable[None]]]
LOOP_SECONDS = 1.5
BATCH = 500


async def timed(work: Callable[[], Awaitable[object]], *, times: int) -> float:
    """The median in milliseconds, after a quarter as many to warm up."""
    samples = []
    for _ in range(times + times // 4):
        started = now()
        await work()
        samples.append(now() - started)
    return median(samples[-times:]) * 1000


async def latencies(agent: Agent) -> Figures:
    render = await timed(agent.render, times=40)
    await agent.close_cards()
    cards = await agent.open_cards(100)
    amends = [await cards[0].amend() for _ in range(120)][20:]
    delays = random.Random(0)

    async def click(index: int, card: Card, delay: float) -> float:
        await asyncio.sleep(index * 0.02)  # so that the server is never saturated
        return await card.wake(delay)

    clicks = [click(index, card, delays.uniform(0, 0.3)) for index, card in enumerate(cards)]
    return {
        "Click → agent, ms": median(await asyncio.gather(*clicks)) * 1000,
        "Amend → browser, ms": median(amends) * 1000,
        "Handshake + render, ms": render,
    }


async def loops_per_second(cards: list[Card], loop: Callable[[Card], Awaitable[None]]) -> float:
    """Loops that are under way at the end finish, and their time counts."""
    started = now()

    async def run(card: Card) -> int:
        loops = 0
        while now() - started < LOOP_SECONDS:
            await loop(card)
            loops += 1
        return loops

    return sum(await asyncio.gather(*map(run, cards))) / (now() - started)


async def throughput(ways: dict[str, Way], repeats: int) -> Suite:
    for count in (1, 50, 200):
        for agent, _ in ways.values():
            await agent.close_cards()
        for name in [*ways] * repeats:
            agent, loop = ways[name]
            rate = await loops_per_second(await agent.open_cards(count), loop)
            yield name, {f"Loops/s, {count} card{'s' * (count > 1)}": rate}


async def _settle(subject: Subject) -> None:
    """Wait until neither the server nor this client is still busy with the set-up."""
    for _ in range(30):
        before = subject.usage()[0] + process_time()
        await asyncio.sleep(1)
        if subject.usage()[0] + process_time() < before + 0.2:
            return


async def waiting(subject: Subject, rendered: list[Json], seconds: float = 3) -> Figures:
    """What a socket and a long wait on each of these cards cost while nothing happens."""
    agent, count, unopened = subject.agent, len(rendered), iter(rendered)
    await agent.close_cards()
    tasks: list[asyncio.Task[object]] = []

    async def open_sockets() -> None:
        for one in unopened:
            agent.cards.append(card := await agent.open(one))
            tasks.append(asyncio.create_task(card.frame("props_update")))  # It answers pings.

    await asyncio.gather(*(open_sockets() for _ in range(32)))
    for index, card in enumerate(agent.cards, 1):
        tasks.append(asyncio.create_task(card.wait_long()))
        if index % BATCH == 0:  # This call queues behind them.
            await agent.call("get_session", sessionId=card.session)
    await _settle(subject)
    (before, _), started = subject.usage(), now()
    await asyncio.sleep(seconds)
    after, memory = subject.usage()
    if ended := [task for task in tasks if task.done()]:
        raise RuntimeError(f"{len(ended)} polls or sockets ended, such as {ended[0]}")
    for task in tasks:
        task.cancel()
    return {
        f"Memory, {count:,} polls + {count:,} sockets, MiB": memory,
        "Idle CPU in that state, %": 100 * (after - before) / (now() - started),
    }
