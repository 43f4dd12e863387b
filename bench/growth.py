"""Whether the loop slows, or the database swells, as history and audiences grow."""

import asyncio
import sqlite3
import uuid
from contextlib import closing
from time import perf_counter as now
from typing import Any

from django.db import transaction

from .loop import Figures, Suite, timed
from .servers import Subject
from .wire import CONTRACT, Card, Json

SIZES = ("A tenth of that", "Full size")


def copy_sessions(count: int) -> None:
    """Copy the newest session, with its journal and its actions. Rendering them takes minutes."""
    # Django is set up only in the process that runs this.
    from ggui_sessions.models import Action, GguiSession, JournalEntry

    newest: Any = GguiSession.objects.values().latest("created_at")
    kinds: list[Any] = [JournalEntry, Action]
    children = {kind: list(kind.objects.filter(session=newest["id"]).values()) for kind in kinds}
    while (missing := count - GguiSession.objects.count()) > 0:
        ids = [uuid.uuid4() for _ in range(min(missing, 5000))]
        with transaction.atomic():
            GguiSession.objects.bulk_create(GguiSession(**newest | {"id": pk}) for pk in ids)
            for kind, rows in children.items():
                copies = (row | {"id": None, "session_id": pk} for pk in ids for row in rows)
                kind.objects.bulk_create(kind(**copy) for copy in copies)


async def stored_sessions(small: Subject, large: Subject, repeats: int) -> Suite:
    for subject, count in ((small, 10_000), (large, 100_000)):
        await (await subject.agent.open(await subject.agent.render())).loop()
        await subject.server.run(copy_sessions, count)
    cards = [await one.agent.open(await one.agent.render()) for one in (small, large)]
    for column, card in [*zip(SIZES, cards, strict=True)] * repeats:
        yield column, {"Loop at 100,000 stored sessions, ms": await timed(card.loop, times=100)}


async def long_journal(small: Subject, large: Subject, repeats: int) -> Suite:
    async def card_with(entries: int, subject: Subject) -> Card:
        card = await subject.agent.open(await subject.agent.render())
        while card.n * 3 < entries:  # A loop is three entries.
            await card.loop()
            await asyncio.sleep(0.002)  # keeps one socket under its limit of frames a second
        return card

    long = await card_with(10_000, large)
    for column, card in [*zip(SIZES, (await card_with(1000, small), long), strict=True)] * repeats:
        yield column, {"Loop at 10,000 journal entries, ms": await timed(card.loop, times=40)}


async def audience(subject: Subject) -> Figures:
    """With large props, serialising once for each socket would show."""
    agent, figures = subject.agent, {}
    rendered = await _large_card(subject, rows=200)
    tabs: list[Card] = []
    for count in (1, 100):
        while len(tabs) < count:
            tabs.append(await agent.open(rendered))
        before, started = subject.usage()[0], now()
        for n in range(count * 1000, count * 1000 + 200):
            for tab in tabs:
                tab.n = n
            await asyncio.gather(tabs[0].send_amend(), *(tab.socket.receive() for tab in tabs))
        about = f"20 KB amend to {count} socket{'s' * (count > 1)}"
        figures[f"{about}, ms"] = (now() - started) * 5
        figures[f"{about}, server CPU ms"] = (subject.usage()[0] - before) * 5
    return figures


async def storage(subject: Subject) -> Figures:
    card = await subject.agent.open(await _large_card(subject, rows=2000))

    def stored() -> int:
        with closing(sqlite3.connect(subject.server.folder / "data" / "db.sqlite3")) as database:
            size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            return int(database.execute(size).fetchone()[0])

    before = stored()
    took = await timed(card.amend, times=800)
    return {
        "Small merge into 200 KB of props, ms": took,
        "Small merge into 200 KB of props, bytes stored": (stored() - before) / card.n,
    }


async def _large_card(subject: Subject, *, rows: int) -> Json:
    spec = {"n": {"schema": {"type": "integer"}}, "rows": {"schema": {"type": "array"}}}
    props = {"n": 0, "rows": [{"id": n, "text": "x" * 80} for n in range(rows)]}
    contract = CONTRACT | {"propsSpec": {"properties": spec}}
    return await subject.agent.call("render", intent="Table", contract=contract, props=props)
