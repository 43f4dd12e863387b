"""Long polls: waiting for something to find, while holding no thread and no connection."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any, Generic, TypeVar

from django.utils import timezone

from ggui_sessions.conf import conf
from ggui_sessions.db import database
from ggui_sessions.models import Action, JournalEntry
from ggui_sessions.protocol.errors import GguiError
from ggui_sessions.services import metrics
from ggui_sessions.services.access import keys
from ggui_sessions.services.access.keys import Caller

from .wakeups import Change, Watch, hub

T = TypeVar("T")


@dataclass(frozen=True)
class Look(Generic[T]):
    """What a poll saw in the database, and what would be a reason to look again."""

    found: T
    final: bool
    revision: int = 0
    again_at: datetime | None = None
    wakes_on: Callable[[Change], bool] = lambda change: False
    look_at_the_end: bool = False


@dataclass
class _Offer(Generic[T]):
    """A parked poll's offer to take an action in the very transaction that stores it."""

    caller: Caller
    take: Callable[[Action, JournalEntry], Look[T]]
    job: asyncio.Future[Any] | None = None
    seen: Look[T] | None = None

    def accept(self, action: Action, submitted: JournalEntry) -> bool:
        try:
            keys.check_still_valid(self.caller)
        except GguiError:
            return False  # The action stands, and the poll will find this out for itself.
        self.seen = self.take(action, submitted)
        return True

    async def outcome(self) -> Look[T] | None:
        with suppress(Exception):  # A refusal is for the action's sender, and undid the take.
            return self.seen if self.job and await self.job else None
        return None


_offers: dict[Watch, _Offer[Any]] = {}


async def store_for_poll(topic: str, store: Callable[..., Action]) -> Action:
    """Run `store`. If a poll is parked here, one commit serves both, and its reply leaves first."""
    if not ((watch := hub.newest_poll(topic)) and (offer := _offers.pop(watch, None))):
        return await database.run(store)
    offer.job = job = database.start(partial(store, offer=offer.accept), urgent=True)
    watch.stir()
    return await asyncio.shield(job)


async def long_poll(
    look: Callable[[bool], Look[T]],
    *,
    topic: str,
    caller: Caller,
    timeout: float | None,
    gone: asyncio.Future[None],
    consumes: bool,
    first_look: Callable[[bool], Look[T]] | None = None,
    take: Callable[[Action, JournalEntry], Look[T]] | None = None,
) -> T:
    """Call `look(is_last)` until it is final, time is up, the caller has `gone` or we drain.

    `take` stores a new action as taken by this poll.
    Nothing here is cancelled from outside: a take that is under way must come back to be undone.
    """
    if not timeout:
        return (await database.run(first_look or look, True)).found
    deadline = time.monotonic() + min(timeout, conf.MAX_CONSUME_SECONDS)

    def look_again() -> Look[T]:
        keys.check_still_valid(caller)
        return look(time.monotonic() >= deadline)

    try:
        with (
            hub.watch(topic, key_id=caller.key_id, poll=consumes, user=caller.user) as watch,
            metrics.PARKED_POLLS.track_inprogress(),
        ):
            gone.add_done_callback(watch.stir)
            seen = await database.run(first_look or look, False)
            if consumes and not seen.final:
                hub.report_parked_poll(topic)
            while not seen.final:
                offer = _Offer(caller, take) if take else None
                if not await _park(watch, topic, seen, offer, deadline=deadline, gone=gone):
                    break
                seen = (offer and await offer.outcome()) or await database.run(look_again)
            return seen.found
    finally:
        if consumes and (successor := hub.newest_poll(topic, caller.user)):
            successor.deliver(Change(topic))  # It stood back, and actions may be left.


async def _park(
    watch: Watch,
    topic: str,
    seen: Look[T],
    offer: _Offer[T] | None,
    *,
    deadline: float,
    gone: asyncio.Future[None],
) -> bool:
    """Wait for a reason to look again. False means that the poll is over."""
    watch.revision = seen.revision

    def has_turn() -> bool:
        # Older polls are usually abandoned, and what they take is lost.
        return not watch.poll or hub.newest_poll(topic, watch.user) is watch

    while not (gone.done() or hub.draining) and (seconds := deadline - time.monotonic()) > 0:
        if seen.again_at and has_turn():
            seconds = min(seconds, (seen.again_at - timezone.now()).total_seconds())
        if offer:
            _offers[watch] = offer
        try:
            await watch.wait(seconds)
        finally:
            _offers.pop(watch, None)
        if offer and offer.job:
            return True
        if has_turn() and not (gone.done() or hub.draining):
            changes = watch.take_changes()
            if (
                changes is None
                or any(map(seen.wakes_on, changes))
                or (seen.again_at and seen.again_at <= timezone.now())
                or (seen.look_at_the_end and time.monotonic() >= deadline)
            ):
                return True
    return False
