"""Streams: items that an agent sends down a card's channels."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from ggui_sessions.conf import conf
from ggui_sessions.models import GguiSession, StreamItem
from ggui_sessions.protocol import VERSION
from ggui_sessions.protocol.contracts import Channel, Contract
from ggui_sessions.protocol.documents import Json, check_json, check_size, json_size, load_json
from ggui_sessions.protocol.errors import Code, GguiError, refuse_violations
from ggui_sessions.services.access.keys import Caller
from ggui_sessions.services.paging import one_page

from . import journal, storage
from .sessions import lock_live_session

RING = 256


@dataclass(frozen=True)
class Replay:
    seqs: list[int]
    truncated: bool = False


@transaction.atomic
def emit(
    *, caller: Caller, session_id: str, channel: str, payload: Any, complete: bool, loop_id: str
) -> None:
    session = lock_live_session(caller=caller, session_id=session_id)
    spec = _declared(session.contract, channel)
    payload = _checked_payload(session.contract, channel, payload)
    if complete and not spec.completable:
        message = f"Channel '{channel}' was not declared with complete: true. Leave `complete` out."
        raise GguiError(Code.CHANNEL_NOT_COMPLETABLE, message)
    items = session.stream_items.filter(channel=channel)
    last = items.only("session", "position", "complete").order_by("seq").last()
    if last and last.complete:
        message = f"Channel '{channel}' is complete and takes no more. Render a new card."
        raise GguiError(Code.CHANNEL_COMPLETE, message)
    storage.refuse_if_full(session.app_id)
    session.stream_seq += 1
    item = StreamItem.objects.create(
        session=session,
        seq=session.stream_seq,
        position=last.position + 1 if last else 1,
        complete=complete,
        channel=channel,
        loop_id=loop_id,
        payload=payload,
    )
    # One item past the ring stays, as the proof that a replay is truncated.
    kept = RING + 1 if spec.mode == "append" or spec.replay == "all" else 1
    session.stored_bytes += json_size(payload)
    if item.position > kept:
        dropped = items.filter(position__lte=item.position - kept)
        session.stored_bytes = max(session.stored_bytes - storage.size_of(dropped), 0)
        dropped.delete()
    journal.record(session, changed=["stream_seq"], envelopes=_envelopes(session, [item]))


def seqs_since(session: GguiSession, *, after: int) -> list[int]:
    """The items that a connected viewer has not seen yet, whatever the replay policies say."""
    return list(_newest_first(session, after))[::-1] if after < session.stream_seq else []


def replay(session: GguiSession, *, after: int) -> Replay:
    """The items on which a viewer who was away may catch up, by each channel's policy."""
    if after >= session.stream_seq:
        return Replay([])
    channels, newest = session.contract.channels.items(), _newest_first(session, after)
    ringed = [name for name, spec in channels if spec.replay == "all"]
    ring = list(newest.filter(channel__in=ringed)[: RING + 1])
    seqs = ring[:RING]
    for name, spec in channels:
        if spec.replay == "latest":
            seqs += newest.filter(channel=name)[:1]
    return Replay(sorted(seqs), truncated=len(ring) > RING)


def read_items(session: GguiSession, seqs: list[int]) -> Iterator[Json]:
    """Their envelopes, in the order given. Each may be large, so few are fetched at a time."""
    for start in range(0, len(seqs), journal.LARGE_ROWS_AT_ONCE):
        few = seqs[start : start + journal.LARGE_ROWS_AT_ONCE]
        items = {item.seq: item for item in session.stream_items.filter(seq__in=few)}
        yield from _envelopes(session, [items[seq] for seq in few if seq in items])


def as_shown(session: GguiSession) -> dict[str, list[Json]]:
    """Each channel as someone who watched all along now sees it, up to a page of the newest."""
    shown: dict[str, list[Json]] = {}
    for envelope in reversed(one_page(read_items(session, seqs_since(session, after=0)[::-1]))):
        shown.setdefault(envelope["channel"], []).append(envelope)
    return {
        channel: envelopes[-RING if envelopes[0]["mode"] == "append" else -1 :]
        for channel, envelopes in shown.items()
    }


def _newest_first(session: GguiSession, after: int) -> QuerySet[StreamItem, int]:
    items = session.stream_items.filter(seq__gt=after, seq__lte=session.stream_seq)
    return items.order_by("-seq").values_list("seq", flat=True)


def _declared(contract: Contract, channel: str) -> Channel:
    if channel not in contract.channels:
        known = ", ".join(contract.channels) or "none"
        message = f"Channel '{channel}' is not declared in this card's streamSpec. It has: {known}."
        raise GguiError(Code.CHANNEL_NOT_DECLARED, message)
    return contract.channels[channel]


def _checked_payload(contract: Contract, channel: str, payload: Any) -> Any:
    check_size(payload, name="payload", max_bytes=conf.MAX_STREAM_ITEM_BYTES)
    violations = contract.stream_violations(channel, payload)
    # A payload has no type of its own in the tool's schema, so models often quote it. Only a
    # string that the channel cannot take as a string is read as JSON.
    if violations and isinstance(payload, str):
        try:
            unquoted = load_json(payload)
            check_json(unquoted, name="payload", max_depth=conf.MAX_JSON_DEPTH)
        except GguiError:
            pass
        else:
            remaining = contract.stream_violations(channel, unquoted)
            if not remaining or isinstance(unquoted, dict | list):
                payload, violations = unquoted, remaining
    refuse_violations(violations, advice="Send a payload that fits the channel's schema.")
    return payload


def _envelopes(session: GguiSession, items: Iterable[StreamItem]) -> list[Json]:
    return [
        {
            "sessionId": str(session.id),
            "channel": item.channel,
            "mode": session.contract.channels[item.channel].mode,
            "payload": item.payload,
            "seq": item.seq,
            "schemaVersion": VERSION,
        }
        | ({"complete": True} if item.complete else {})
        | ({"loopId": item.loop_id} if item.loop_id else {})
        for item in items
    ]
