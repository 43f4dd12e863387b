"""Long polls: calls that wait for a result, while holding no thread and no connection."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from cachetools import FIFOCache
from django.utils import timezone

from ggui_sessions.conf import conf
from ggui_sessions.db.notifications import Change
from ggui_sessions.db.runners import Runner
from ggui_sessions.models import Action
from ggui_sessions.services import metrics
from ggui_sessions.services.access import keys
from ggui_sessions.services.access.keys import Caller
from ggui_sessions.services.delivery.consumers import Consumer
from ggui_sessions.services.delivery.pipe import WaitingConsume
from ggui_sessions.services.polling import PollResult

from .hub import Watch, hub
from .undelivered import put_back

T = TypeVar("T")
Check = Callable[[bool], PollResult[T]]  # Its argument says whether this check is the last.


@dataclass
class _Handover:
    """Lets a parked consume take a new action in the same transaction that stores the action."""

    consume: WaitingConsume
    storing: asyncio.Task[Action] | None = None

    async def result(self, database: Runner) -> PollResult[Any] | None:
        if not self.storing:
            return None
        await asyncio.wait([self.storing])
        if not (delivery := self.consume.delivery):
            return None
        if self.storing.exception():  # Its commit failed, but may have been stored all the same.
            put_back(database, [delivery])
            return None
        return PollResult([delivery], ready=True)


_handovers: dict[Watch, _Handover] = {}
_clicked = FIFOCache[str, bool](1000)  # The latest cards whose action found no consume parked.


async def store_action(database: Runner, session_id: str, submit: Callable[..., Action]) -> Action:
    """Run `submit`. If a consume is parked in this process, one commit serves both."""
    watch = hub.newest_consume(session_id)
    if not (watch and (handover := _handovers.pop(watch, None))):
        _clicked[session_id] = True
        return await database.run(submit)
    handover.storing = asyncio.create_task(database.run(submit, waiting=handover.consume))
    watch.wake()
    return await asyncio.shield(handover.storing)


def expects_action(session_id: str) -> bool:
    """Whether a consume is likely to find something. It is a guess, which saves a read if right."""
    return _clicked.pop(session_id, False)


def longest_wait() -> float:
    """For a task, and for a call that is kept alive."""
    return max(conf.MAX_WAIT_SECONDS, conf.MAX_CONSUME_SECONDS)


async def long_poll(
    check: Check[T],
    *,
    database: Runner,
    topic: str,
    caller: Caller,
    timeout: float | None,
    gone: asyncio.Future[None],
    first_check: Check[T] | None = None,
    consumer: Consumer | None = None,
    keep_alive: Callable[[], None] | None = None,
) -> T:
    """Run `check` until its result is ready, time is up, the caller has `gone` or the server stops.

    It outlasts MAX_CONSUME_SECONDS only if it can call `keep_alive`.

    Do not cancel it. If it is taking actions, it must return them, so that they can be put back.
    """
    if not timeout:
        return (await database.run(first_check or check, True)).value
    seconds = min(timeout, longest_wait() if keep_alive else conf.MAX_CONSUME_SECONDS)
    deadline = time.monotonic() + seconds
    if keep_alive and seconds > conf.MAX_CONSUME_SECONDS:
        keep_alive()

    def check_again() -> PollResult[T]:
        keys.check_still_valid(caller)
        return check(time.monotonic() >= deadline)

    try:
        with (
            hub.watch(
                topic, key_id=caller.key_id, consumes=bool(consumer), user=caller.user
            ) as watch,
            metrics.PARKED_POLLS.track_inprogress(),
        ):
            gone.add_done_callback(watch.wake)
            result = await database.run(first_check or check, False)
            if consumer and not result.ready:
                hub.report_waiting_agent(topic)
            while not result.ready:
                if result.check_at_timeout:
                    deadline = min(deadline, time.monotonic() + conf.MAX_CONSUME_SECONDS)
                handover = (
                    _Handover(WaitingConsume(caller, consumer.lease_seconds)) if consumer else None
                )
                if not await _park(watch, topic, result, handover, deadline=deadline, gone=gone):
                    break
                handed = cast("PollResult[T] | None", handover and await handover.result(database))
                result = handed or await database.run(check_again)
            return result.value
    finally:
        # Only the newest consume receives actions. Wake the next one, in case some remain.
        if consumer and (successor := hub.newest_consume(topic, caller.user)):
            successor.deliver(Change(topic))


async def _park(
    watch: Watch,
    topic: str,
    last: PollResult[T],
    handover: _Handover | None,
    *,
    deadline: float,
    gone: asyncio.Future[None],
) -> bool:
    """Wait for a reason to check again. False means that the poll is over."""
    watch.revision = last.revision

    def may_check() -> bool:
        # An older consume has usually been abandoned by its client, so what it took would be lost.
        return not watch.consumes or hub.newest_consume(topic, watch.user) is watch

    while not (gone.done() or hub.draining) and (seconds := deadline - time.monotonic()) > 0:
        if last.check_again_at and may_check():
            seconds = min(seconds, (last.check_again_at - timezone.now()).total_seconds())
        if handover:
            _handovers[watch] = handover
        try:
            await watch.wait(seconds)
        finally:
            _handovers.pop(watch, None)
        if handover and handover.storing:
            return True
        if may_check() and not (gone.done() or hub.draining):
            changes = watch.take_changes()
            if (
                changes is None
                or any(map(last.is_relevant, changes))
                or (last.check_again_at and last.check_again_at <= timezone.now())
            ):
                return True
    return last.check_at_timeout and may_check() and not (gone.done() or hub.draining)
