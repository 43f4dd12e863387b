"""Whether the admin's pages slow as the database grows tenfold."""

from contextlib import suppress
from time import perf_counter as now
from typing import Any

import psutil

from tests.admin.site import ROOT

from .loop import Figures
from .servers import Subject, serving

TRIES = 8


def _fill(scale: int) -> Any:
    from tests.admin import growth  # Django is set up only in the process that runs this.

    growth.grow(entries=scale * 1000, epochs=scale * 50, sessions=scale * 10_000)
    return growth.cookies_and_pages()


async def page_times(*, scale: int, postgres: Any = None) -> Figures:
    figures = {}
    async with serving(postgres=postgres) as subject:
        cookies, pages = await subject.server.run(_fill, scale)
        for name, path in pages.items():
            await _timed(subject, path, cookies)
            before = _cpu(subject, postgres)
            times = [await _timed(subject, path, cookies) for _ in range(TRIES)]
            figures[f"{name}, ms"] = min(times)
            figures[f"{name}, CPU ms"] = (_cpu(subject, postgres) - before) * 1000 / TRIES
    return figures


async def _timed(subject: Subject, path: str, cookies: dict[str, str]) -> float:
    started = now()
    async with subject.server.http.get(ROOT + path, cookies=cookies, allow_redirects=False) as page:
        assert page.status == 200, path
        await page.read()
    return (now() - started) * 1000


def _cpu(subject: Subject, postgres: Any) -> float:
    """Seconds so far, of the server and of PostgreSQL."""
    seconds = subject.usage()[0]
    if postgres:
        pid = (postgres.folder / "data" / "postmaster.pid").read_text().split()[0]
        cluster = psutil.Process(int(pid))
        seconds += sum(cluster.cpu_times()[2:4])  # of those that have ended
        for process in cluster.children():
            with suppress(psutil.NoSuchProcess):
                seconds += sum(process.cpu_times()[:2])
    return seconds
