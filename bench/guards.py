"""What one app's abuse costs a neighbour: a second app that clicks, consumes and amends."""

import asyncio
import multiprocessing
from collections.abc import Awaitable, Callable
from concurrent.futures import ProcessPoolExecutor
from statistics import median
from time import perf_counter as now
from typing import Any

from .abuses import ABUSES, NEIGHBOUR_RENDERS_COMPONENTS, POSTGRESQL_ONLY, Abuse, Noisy
from .loop import Figures, Suite
from .servers import Subject, serving
from .wire import agent_of

QUIET_LOOPS = 60
MEDIAN, SLOWEST, MEMORY = "Median ÷ quiet", "Slowest ÷ quiet", "Memory growth, MiB"
LIMITS = {MEDIAN: 5, SLOWEST: 50, MEMORY: 150}
OWN_LIMITS = {"uploads": {MEDIAN: 3, MEMORY: 100}}


async def neighbours(repeats: int, *, postgres: Any, only: str) -> Suite:
    """Each abuse meets a fresh server, so that memory which an earlier one freed hides nothing."""
    chosen = [a for a in ABUSES if only in a.__name__ and (postgres or a not in POSTGRESQL_ONLY)]
    for abuse in chosen * repeats:
        async with serving(postgres=postgres) as subject:
            figures = await _measure(subject, abuse)
        limits = LIMITS | OWN_LIMITS.get(abuse.__name__, {})
        if over := [measure for measure, limit in limits.items() if figures[measure] > limit]:
            print(f"Over its limit in `{abuse.__name__}`: {', '.join(over)}\n", flush=True)
        for measure, value in figures.items():
            yield measure, {str(abuse.__doc__): value}


async def _measure(subject: Subject, abuse: Abuse) -> Figures:
    server = subject.server
    noisy = Noisy(server.url, await server.key("noisy"), dict(server.env))
    # The abuser has a process of its own, or its work as a client would count as the server's.
    context = multiprocessing.get_context("spawn")
    with context.Manager() as manager, ProcessPoolExecutor(1, context) as process:
        prepared, begin = manager.Event(), manager.Event()
        work = process.submit(_abuse, abuse, noisy, prepared.set, begin.wait)
        work.add_done_callback(lambda _: prepared.set())
        await asyncio.to_thread(prepared.wait)
        [card] = await subject.agent.open_cards(1)
        step = card.render_component if abuse in NEIGHBOUR_RENDERS_COMPONENTS else card.loop
        quiet = median([await _seconds(step) for _ in range(QUIET_LOOPS)])
        before = peak = subject.usage()[1]
        loops, began, abusing = [], now(), asyncio.wrap_future(work)
        begin.set()
        while not abusing.done():
            loops.append(await _seconds(step))
            peak = max(peak, subject.usage()[1])
        await abusing
    return {
        MEDIAN: median(loops) / quiet,
        SLOWEST: max(loops) / quiet,
        MEMORY: peak - before,
        "Seconds": now() - began,
    }


def _abuse(
    abuse: Abuse, noisy: Noisy, prepared: Callable[[], None], begin: Callable[[], bool]
) -> None:
    async def run() -> None:
        async with agent_of(noisy.url, noisy.key) as agent:
            async for _ in abuse(agent, noisy):
                prepared()
                await asyncio.to_thread(begin)

    asyncio.run(run())


async def _seconds(step: Callable[[], Awaitable[None]]) -> float:
    started = now()
    await step()
    return now() - started
