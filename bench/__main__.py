"""`make bench`: measure each suite's servers in turn, repeat, and print Markdown tables."""

import argparse
import asyncio
import os
import platform
import resource
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, contextmanager
from dataclasses import replace
from statistics import median
from typing import Any

from tests.support.postgres import Postgres, find_programs

from . import browser, growth
from .admin import page_times
from .changes import changes, texts
from .crowd import crowd
from .guards import neighbours
from .inbox import load_times
from .loop import Suite, Way, latencies, throughput, waiting
from .round_trips import round_trips
from .servers import serving
from .wire import Agent, Card


async def loop(repeats: int) -> Suite:
    """One process on SQLite over MCP, against the floor"""
    async with serving(floor=True) as floor, serving() as ours:
        subjects = {"Floor": floor, "ggui-sessions": ours}
        for name in [*subjects] * repeats:
            yield name, await latencies(subjects[name].agent)
        ways: dict[str, Way] = {name: (one.agent, Card.loop) for name, one in subjects.items()}
        async for column in throughput(ways, repeats):
            yield column
        for name, subject in subjects.items():
            cards = [await subject.agent.render() for _ in range(1000)]
            yield name, await waiting(subject, cards)


async def ways(repeats: int) -> Suite:
    """Other ways to call and to serve, against one Daphne process on SQLite over MCP"""
    async with AsyncExitStack() as running:

        async def agent_on(**server: Any) -> Agent:
            return (await running.enter_async_context(serving(**server))).agent

        mcp = await agent_on()
        servers: dict[str, Way] = {
            "MCP": (mcp, Card.loop),
            "Amend with consume": (mcp, Card.loop_in_one_call),
            "REST": (replace(mcp, rest=True, cards=[]), Card.loop),
            "Uvicorn": (await agent_on(uvicorn=True), Card.loop),
        }
        if programs := find_programs():
            running.callback((postgres := Postgres(programs)).remove)
            for name, workers in (("PostgreSQL", 1), ("PostgreSQL, 2 workers", 2)):
                servers[name] = (await agent_on(postgres=postgres, workers=workers), Card.loop)
        else:
            print("PostgreSQL is not installed, so it is left out.")
        async for column in throughput(servers, repeats):
            yield column


async def grow(repeats: int) -> Suite:
    """Growth, on SQLite"""
    for measure in (growth.stored_sessions, growth.long_journal):
        async with serving() as small, serving() as large:
            async for column in measure(small, large, repeats):
                yield column


async def large(repeats: int) -> Suite:
    """Large props, and a large audience"""
    async with serving() as subject:
        for measure in [growth.audience, growth.storage] * repeats:
            yield "ggui-sessions", await measure(subject)


async def trips(repeats: int) -> Suite:
    """Round trips to PostgreSQL for one loop"""
    with _postgres() as postgres:
        for _ in range(repeats):
            yield "ggui-sessions", await round_trips(postgres)


async def guards_sqlite(repeats: int, postgres: Any = None) -> Suite:
    """A neighbour's loop during abuse, on SQLite"""
    async for column in neighbours(repeats, postgres=postgres, only=os.environ.get("ABUSE", "")):
        yield column


async def guards_postgres(repeats: int) -> Suite:
    """The same on PostgreSQL"""
    with _postgres() as postgres:
        async for column in guards_sqlite(repeats, postgres):
            yield column


async def admin(repeats: int, postgres: Any = None) -> Suite:
    """The admin on SQLite, with 100,000 sessions of which one has 10,000 entries and 500 epochs"""
    for name, scale in [("A tenth of that", 1), ("Full size", 10)] * repeats:
        yield name, await page_times(scale=scale, postgres=postgres)


async def admin_postgres(repeats: int) -> Suite:
    """The same pages on PostgreSQL"""
    with _postgres() as postgres:
        async for column in admin(repeats, postgres):
            yield column


async def inbox(repeats: int, postgres: Any = None) -> Suite:
    """One person's inbox on SQLite, among 100,000 gates"""
    async for column in load_times(repeats, postgres):
        yield column


async def inbox_postgres(repeats: int) -> Suite:
    """The same inbox on PostgreSQL"""
    with _postgres() as postgres:
        async for column in inbox(repeats, postgres):
            yield column


@contextmanager
def _postgres() -> Iterator[Any]:
    postgres = Postgres(find_programs() or sys.exit("PostgreSQL is not installed."))
    try:
        yield postgres
    finally:
        postgres.remove()


SUITES: dict[str, list[Callable[[int], Suite]]] = {
    "loop": [loop],
    "ways": [ways],
    "doors": [ways],  # An earlier name, which scripts may still use.
    "grow": [grow],
    "large": [large],
    "changes": [changes],
    "texts": [texts],
    "trips": [trips],
    "crowd": [crowd],
    "guards": [guards_sqlite, guards_postgres],
    "guards_sqlite": [guards_sqlite],
    "guards_postgres": [guards_postgres],
    "chromium": browser.SUITES,
    **{suite.__name__: [suite] for suite in browser.SUITES},
    "admin": [admin],
    "admin_postgres": [admin_postgres],
    "inbox": [inbox, inbox_postgres],
}


async def report(suite: Callable[[int], Suite], repeats: int) -> None:
    print(f"\n{suite.__doc__}: the median of {repeats}, with the range.\n", flush=True)
    rows: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    async for column, figures in suite(repeats):
        for measure, value in figures.items():
            rows[measure][column].append(value)
    columns = list(next(iter(rows.values())))
    print("| Measure |", " | ".join(columns), "|\n|---|" + "---|" * len(columns))
    for measure, runs in rows.items():
        first, *others = runs.values()
        alike = suite not in (guards_sqlite, guards_postgres)  # Their columns are measures.
        ratios = [_ratio(values, first) if alike else "" for values in others]
        cells = [_cell(first), *(_cell(v) + ratio for v, ratio in zip(others, ratios, strict=True))]
        print(f"| {measure} |", " | ".join(cells), "|", flush=True)


def _cell(values: list[float]) -> str:
    figures = (median(values), min(values), max(values))
    shape = "{} ({} to {})" if len(values) > 1 else "{}"
    return shape.format(*(f"{x:,.0f}" if x >= 100 else f"{x:.3g}" for x in figures))


def _ratio(values: list[float], base: list[float]) -> str:
    """Each run is compared with the one beside it, since the machine's speed drifts."""
    if not all(base):
        return ""
    return f" **{median(a / b for a, b in zip(values, base, strict=True)):.2f}x**"


async def main() -> None:
    parser = argparse.ArgumentParser(prog="make bench ARGS=", description=__doc__)
    parser.add_argument("suites", nargs="*", help=f"of {', '.join(SUITES)}; loop, if none is named")
    parser.add_argument("--repeats", type=int, default=5)
    arguments = parser.parse_args()
    if unknown := set(arguments.suites) - SUITES.keys():
        parser.error(f"no such suite: {', '.join(unknown)}")
    resource.setrlimit(resource.RLIMIT_NOFILE, resource.getrlimit(resource.RLIMIT_NOFILE)[1:] * 2)
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    for name in arguments.suites or ["loop"]:
        for suite in SUITES[name]:
            await report(suite, arguments.repeats)


if __name__ == "__main__":
    asyncio.run(main())
