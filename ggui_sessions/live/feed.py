"""The frames that the server sends to one viewer of a card, in order, over a socket or SSE."""

from bisect import bisect_right
from collections.abc import AsyncIterator, Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import islice
from typing import Any

from django.utils import timezone

from ggui_sessions.db.notifications import Change
from ggui_sessions.models import EventType, GguiSession
from ggui_sessions.protocol import VERSION
from ggui_sessions.protocol.documents import Json, dump_json
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.protocol.frames import error_frame, frame
from ggui_sessions.protocol.times import earliest
from ggui_sessions.realtime.hub import Watch, hub
from ggui_sessions.services.access import viewers
from ggui_sessions.services.cards import journal, snapshots, streams

from .viewer import Viewer

PIECE_ITEMS = 100
PIECE_CHARACTERS = 512 * 1024


@dataclass(frozen=True)
class Outgoing:
    text: str
    cursor: int | None = None  # An SSE client resumes from this position in the journal.


Numbered = Iterator[tuple[int, list[Outgoing]]]  # Each event's or item's `seq`, with its frames.


class Feed:
    """Call `opening` and then `following`, with a watch that was opened before either."""

    def __init__(self, viewer: Viewer, watch: Watch, *, with_journal: bool, patches: bool) -> None:
        self._grant, self._database, self._app = viewer.grant, viewer.database, viewer.app
        self._watch, self._with_journal, self._patches = watch, with_journal, patches
        self.session_id = viewer.grant.session_id
        self._sequence = self._stream_seq = 0
        self._lifetime: tuple[str, datetime | None] = ("active", None)
        self._reread_at: datetime | None = None

    async def opening(
        self,
        *,
        since: float | None,
        from_seq: int | None,
        request_id: Any = None,
        texts: bool = False,
    ) -> AsyncIterator[Outgoing]:
        """The ack, then the journal's replay, then the streams'."""
        session, ack, replay = await self._database.run(self._open, from_seq, request_id, texts)
        self._sequence = session.sequence
        self._caught_up_with(session)
        yield ack
        if since is not None:
            async for outgoing in self._replay_journal(session, since):
                yield outgoing
        async for outgoing in self._stream_items(session, replay.seqs):
            yield outgoing

    async def following(self) -> AsyncIterator[Outgoing]:
        """Runs until the server drains, or raises when the grant no longer holds."""
        while not hub.draining:
            await self._watch.wait(self._seconds_to_reread())
            changes = self._watch.take_changes()
            if changes is None or self._seconds_to_reread() == 0:
                async for outgoing in self._catch_up():
                    yield outgoing
            else:
                for change in changes:
                    for outgoing in self._frames_for_change(change):
                        yield outgoing
            if self._watch.agent_began_waiting:
                self._watch.agent_began_waiting = False
                yield _out(self._consume_polling())

    def _open(
        self, from_seq: int | None, request_id: Any, texts: bool
    ) -> tuple[GguiSession, Outgoing, streams.Replay]:
        session = snapshots.current(self._grant)
        after = session.stream_seq if from_seq is None else from_seq
        replay = streams.replay(session, after=after, every_text=texts or self._patches)
        ack = viewers.ack_for(self._grant, snapshots.subscribe_ack(session))
        ack |= {"replayTruncated": True} if replay.truncated else {}
        del session.props  # They may be megabytes, and a slow viewer keeps the session for long.
        return session, _out(frame("ack", ack, request_id)), replay

    async def _replay_journal(self, session: GguiSession, since: float) -> AsyncIterator[Outgoing]:
        if since < 0 or since % 1:
            message = "sinceSequence must be a whole number, 0 or more."
            yield _out(error_frame(GguiError(Code.INVALID_SINCE_SEQUENCE, message)))
            return
        try:
            async for outgoing in self._events(session, int(since), _as_render_event):
                yield outgoing
        except GguiError as error:
            if error.code != Code.REPLAY_HORIZON_PASSED:
                raise
            yield _out(error_frame(error), session.sequence)

    def _frames_for_change(self, change: Change) -> list[Outgoing]:
        events = change.events_as_patches if self._patches else change.events or []
        self._sequence += len(events)
        self._stream_seq += len(change.envelopes)
        if (kind := (self._with_journal, self._patches)) not in change.frames:
            frames = [outgoing for event in events for outgoing in self._frames_for(event)]
            frames += [_out(frame("data", envelope)) for envelope in change.envelopes]
            change.frames[kind] = frames
        return list(change.frames[kind])

    async def _catch_up(self) -> AsyncIterator[Outgoing]:
        session, seqs = await self._database.run(self._read)
        since = max(self._sequence, session.horizon)
        async for outgoing in self._events(session, since, self._frames_for):
            yield outgoing
        async for outgoing in self._stream_items(session, seqs):
            yield outgoing
        if (session.status, session.expires_at) != self._lifetime:
            yield await self._database.run(self._render_frame)
        self._sequence = session.sequence
        self._caught_up_with(session)

    def _render_frame(self) -> Outgoing:
        snapshot = snapshots.snapshot(snapshots.current(self._grant))
        return _out(frame("render", {"session": viewers.snapshot_for(self._grant, snapshot)}))

    def _read(self) -> tuple[GguiSession, list[int]]:
        session = snapshots.current(self._grant, props=False)
        return session, streams.seqs_since(session, after=self._stream_seq)

    def _caught_up_with(self, session: GguiSession) -> None:
        self._stream_seq = session.stream_seq
        self._lifetime = (session.status, session.expires_at)
        self._watch.revision = session.revision
        link_ends = self._grant.until and datetime.fromtimestamp(self._grant.until, UTC)
        expiry = session.expires_at if session.status == "active" else None
        self._reread_at = earliest(expiry, session.gates_close_at, link_ends or None)

    def _seconds_to_reread(self) -> float | None:
        if not self._reread_at:
            return None
        return max((self._reread_at - timezone.now()).total_seconds(), 0)

    def _frames_for(self, event: Json) -> list[Outgoing]:
        frames = []
        if event["type"] == EventType.UPDATED:
            frames += self._repaint_frames(event)
        elif event["type"] == EventType.CONSUMED:
            drained = {"sessionId": self.session_id, "appId": self._app.name}
            drained["drainedAt"] = event["timestamp"]
            for action in event["data"]["actions"]:
                frames.append(_out(frame("drain_ack", {**drained, "eventId": action["actionId"]})))
        if self._with_journal:
            frames += _as_render_event(event)
        return frames

    def _repaint_frames(self, event: Json) -> list[Outgoing]:
        data = event["data"]
        if not self._patches:
            return [_out(frame("props_update", data))]
        kind = "props_patch" if "change" in data else "props_update"
        # The journal's own event says the same.
        return [] if self._with_journal else [_out(frame(kind, data | {"seq": event["seq"]}))]

    def _consume_polling(self) -> Json:
        """The frame that says that an agent is listening. It is not stored, so never replayed."""
        session = {"sessionId": self.session_id}
        payload = {"kind": "consume_polling", **session, "state": "open"}
        envelope = {"channel": "_ggui:lifecycle", "mode": "append", "payload": payload}
        return frame("data", {**session, **envelope, "schemaVersion": VERSION})

    def _events(
        self, session: GguiSession, since: int, frames_for: Callable[[Json], list[Outgoing]]
    ) -> AsyncIterator[Outgoing]:
        def read(after: int) -> Numbered:
            for event in journal.events_since(session, after, patches=self._patches):
                yield event["seq"], frames_for(viewers.events_for(self._grant, [event])[0])

        return self._in_pieces(read, after=since, until=session.sequence)

    def _stream_items(self, session: GguiSession, seqs: list[int]) -> AsyncIterator[Outgoing]:
        def read(after: int) -> Numbered:
            for envelope in streams.read_items(session, seqs[bisect_right(seqs, after) :]):
                yield envelope["seq"], [_out(frame("data", envelope))]

        return self._in_pieces(read, after=0, until=max(seqs, default=0))

    async def _in_pieces(
        self, read: Callable[[int], Numbered], *, after: int, until: int
    ) -> AsyncIterator[Outgoing]:
        """Read each piece of history only once the viewer has taken the one before."""
        while after != until:
            reached, piece = await self._database.run(_one_piece, read, after)
            if reached == after:  # The rest was deleted meanwhile.
                return
            for outgoing in piece:
                yield outgoing
            after = reached


def _one_piece(read: Callable[[int], Numbered], after: int) -> tuple[int, list[Outgoing]]:
    piece, size, reached = [], 0, after
    for reached, frames in islice(read(after), PIECE_ITEMS):  # noqa: B007
        piece += frames
        if (size := size + sum(len(outgoing.text) for outgoing in frames)) >= PIECE_CHARACTERS:
            break
    return reached, piece


def _as_render_event(event: Json) -> list[Outgoing]:
    return [_out(frame("render_event", event), event["seq"])]


def _out(document: Json, cursor: int | None = None) -> Outgoing:
    return Outgoing(dump_json(document), cursor)
