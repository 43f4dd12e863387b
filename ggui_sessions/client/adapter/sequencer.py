"""Turns a controller's live events, which may have gaps and repeats, into a gap-free sequence.

It drops repeats, fetches missed events from the replay store, and passes each to all subscriptions.
"""

from collections import deque
from dataclasses import replace

from .catch_up import fetch_missed
from .events import Event, EventFilter, StreamItem
from .protocols import ReplayOpener, SessionController, Update
from .state import SessionState, apply_event
from .subscription import BUFFER, MOST_PIECES, Subscription


class EventSequencer:
    """It applies each event to `state` before any reader can see that event."""

    def __init__(self, state: SessionState, store: ReplayOpener | None) -> None:
        self.state, self._store = state, store
        self._readers: set[Subscription] = set()
        self._recent_items: deque[StreamItem] = deque(maxlen=BUFFER)
        self._older_pieces: deque[StreamItem] = deque(maxlen=MOST_PIECES)
        self._ended = self._closed = False
        self._failure: Exception | None = None

    def subscribe(self, filter: EventFilter, *, after: int) -> Subscription:
        reader = Subscription(
            filter,
            store=self._store,
            after=self.state.sequence if self._store is None else after,
            state=lambda: self.state,
            on_close=self._readers.discard,
        )
        self._readers.add(reader)
        for item in (None, *self._older_pieces, *self._recent_items):
            reader.push(item, after=self.state.sequence)
        if self._closed:
            reader.close()
        elif self._ended:
            reader.end(self._failure)
        return reader

    async def follow(self, controller: SessionController) -> None:
        try:
            async for update in controller.live_events():
                await self._handle(update)
        except Exception as error:  # Each reader will raise this error.
            self._failure = error
        finally:
            self._end()

    async def close(self) -> None:
        self._closed = True
        self._end()
        for reader in list(self._readers):
            await reader.aclose()

    def _end(self) -> None:
        self._ended, self.state = True, replace(self.state, connection="closed")
        for reader in self._readers:
            reader.end(self._failure)

    async def _handle(self, update: Update) -> None:
        if isinstance(update, SessionState):
            await self._handle_state(update)
        elif isinstance(update, StreamItem):
            if not self._recent_items or update.seq > self._recent_items[-1].seq:
                self._remember(update)
                self._push(update, after=self.state.sequence)
        elif update.seq > self.state.sequence:
            await self._catch_up(update.seq - 1)
            self._publish(update)

    def _remember(self, item: StreamItem) -> None:
        if len(self._recent_items) == BUFFER and self.state.draws_as_text(self._recent_items[0]):
            self._older_pieces.append(self._recent_items[0])
        self._recent_items.append(item)

    async def _handle_state(self, snapshot: SessionState) -> None:
        if snapshot.connection == "live":
            await self._catch_up(snapshot.sequence)
        if snapshot.connection == "live" and snapshot.sequence == self.state.sequence:
            # Keep the local context: it is what this screen shows, whatever others have saved.
            self.state = replace(snapshot, context=self.state.context)
        else:
            self.state = replace(self.state, connection=snapshot.connection, status=snapshot.status)
        for reader in self._readers:
            reader.announce_state()

    async def _catch_up(self, until: int) -> None:
        while (after := self.state.sequence) < until:
            events, reached = await fetch_missed(
                self._store, self.state.session_id, after=after, until=until
            )
            for event in events or ():
                self._publish(event)
            self.state = replace(self.state, sequence=reached)

    def _publish(self, event: Event) -> None:
        after, self.state = self.state.sequence, apply_event(self.state, event)
        self._push(event, after=after)

    def _push(self, event: Event | StreamItem, *, after: int) -> None:
        for reader in self._readers:
            reader.push(event, after=after)
