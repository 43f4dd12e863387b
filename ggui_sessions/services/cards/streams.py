"""Streams: items that an agent sends down a card's channels."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.db.models.functions import Length

from ggui_sessions.conf import conf
from ggui_sessions.db.statements import Select, insert
from ggui_sessions.db.transactions import quick_atomic
from ggui_sessions.models import GguiSession, StreamItem
from ggui_sessions.protocol import VERSION
from ggui_sessions.protocol.contracts import Channel, Contract
from ggui_sessions.protocol.documents import Json, check_json, check_size, json_size, load_json
from ggui_sessions.protocol.errors import Code, GguiError, refuse_violations
from ggui_sessions.protocol.stream_texts import join_pieces, text_streams
from ggui_sessions.protocol.views.repaints import forgotten_until
from ggui_sessions.services.access.keys import Caller
from ggui_sessions.services.paging import one_page

from . import journal, storage
from .sessions import lock_live_session

RING = 256
# A channel that is drawn as one text keeps this many pieces, and so at most about 4 MB.
TEXT_PIECES, TEXT_PIECE_BYTES = 100_000, 40
BATCH_ITEMS, BATCH_CHARACTERS = 2000, 512 * 1024

_SENT = ("seq", "channel", "payload", "complete", "loop_id")
_ITEMS = Select(StreamItem, defer=["payload"])


@dataclass(frozen=True)
class Replay:
    seqs: list[int]
    truncated: bool = False


@quick_atomic()
def emit(
    *, caller: Caller, session_id: str, channel: str, payload: Any, complete: bool, loop_id: str
) -> None:
    session = lock_live_session(caller=caller, session_id=session_id)
    spec = _declared(session.contract, channel)
    payload = _checked_payload(session.contract, channel, payload)
    if complete and not spec.completable:
        message = f"Channel '{channel}' was not declared with complete: true. Leave `complete` out."
        raise GguiError(Code.CHANNEL_NOT_COMPLETABLE, message)
    last = _ITEMS.first(session=session, channel=channel, then=("ORDER BY seq DESC LIMIT 1", ()))
    if last and last.complete:
        message = f"Channel '{channel}' is complete and takes no more. Render a new card."
        raise GguiError(Code.CHANNEL_COMPLETE, message)
    storage.refuse_if_full(session.app_id)
    size, previous = json_size(payload), last.position if last else 0
    # One item past the ring stays, as the proof that a replay is truncated.
    kept, counts_as = RING + 1 if spec.mode == "append" or spec.replay == "all" else 1, 1
    if channel in _texts(session):
        kept, counts_as = TEXT_PIECES, 1 + size // TEXT_PIECE_BYTES
    session.stream_seq += 1
    item = StreamItem(
        session=session,
        seq=session.stream_seq,
        position=previous + counts_as,
        complete=complete,
        channel=channel,
        loop_id=loop_id,
        payload=payload,
    )
    session.stored_bytes += size
    if item.position > kept:
        items = session.stream_items.filter(channel=channel)
        dropped = items.filter(position__gt=previous - kept, position__lte=item.position - kept)
        session.stored_bytes = max(session.stored_bytes - storage.size_of(dropped), 0)
        dropped.delete()
    envelopes = _envelopes(session, [item])
    journal.record(session, changed=["stream_seq"], envelopes=envelopes, also=[insert(item)])


def seqs_since(session: GguiSession, *, after: int) -> list[int]:
    """The items that a connected viewer has not seen yet, whatever the replay policies say."""
    return list(_newest_first(session, after))[::-1] if after < session.stream_seq else []


def replay(session: GguiSession, *, after: int, every_text: bool) -> Replay:
    """The items on which a viewer who was away may catch up, by each channel's policy.

    With `every_text`, a text whose channel declares no policy is replayed too.
    """
    if after >= session.stream_seq:
        return Replay([])
    contract, newest = session.contract, _newest_first(session, after)
    policies = {name: spec.replay for name, spec in contract.channels.items()}
    texts = {
        name: stream
        for name, stream in _texts(session).items()
        if policies[name] == "all" or (every_text and "replay" not in contract.streams[name])
    }
    ringed = [name for name, policy in policies.items() if policy == "all" and name not in texts]
    ring = list(newest.filter(channel__in=ringed)[: RING + 1])
    seqs = ring[:RING]
    for name, stream in texts.items():
        seqs += newest.filter(channel=name, seq__gt=forgotten_until(stream))
    for name, policy in policies.items():
        if policy == "latest":
            seqs += newest.filter(channel=name)[:1]
    return Replay(sorted(seqs), truncated=len(ring) > RING or _lost_text(session, texts, after))


def read_items(session: GguiSession, seqs: list[int]) -> Iterator[Json]:
    """Their envelopes, in the order given. In a long, rising run, pieces of text are joined."""
    texts = _texts(session) if len(seqs) > RING else {}
    for batch in _batches(session, seqs):
        rows = session.stream_items.filter(seq__in=batch).values_list(*_SENT, named=True)
        items = {item.seq: item for item in rows}  # Models would take longer than all the rest.
        envelopes = _envelopes(session, [items[seq] for seq in batch if seq in items])
        yield from join_pieces(envelopes, texts)


def as_shown(session: GguiSession) -> dict[str, list[Json]]:
    """Each channel as someone who watched all along now sees it.

    Texts are whole. Of the other channels, this has up to a page of the newest items.
    """
    texts, newest = _texts(session), _newest_first(session, 0)
    shown: dict[str, list[Json]] = {}
    for envelope in one_page(read_items(session, list(newest.exclude(channel__in=texts)))):
        envelopes = shown.setdefault(envelope["channel"], [])
        if len(envelopes) < (RING if envelope["mode"] == "append" else 1):
            envelopes.insert(0, envelope)
    for name in texts:
        if pieces := list(read_items(session, list(newest.filter(channel=name))[::-1])):
            shown[name] = pieces
    return dict(sorted(shown.items(), key=lambda channel: channel[1][0]["seq"]))


def _texts(session: GguiSession) -> dict[str, Json]:
    return text_streams(session.contract, session.view) if session.contract.streams else {}


def _lost_text(session: GguiSession, channels: Iterable[str], after: int) -> bool:
    """Whether a text has outgrown what is kept, since the viewer's cursor."""
    items = session.stream_items.filter(channel__in=channels)
    long = items.filter(position__gt=TEXT_PIECES).values_list("channel", flat=True).distinct()
    return any(not items.filter(channel=name, seq__lte=after).exists() for name in long)


def _batches(session: GguiSession, seqs: list[int]) -> Iterator[list[int]]:
    """An item may be large, so no more are fetched at a time than hold `BATCH_CHARACTERS`."""
    for start in range(0, len(seqs), BATCH_ITEMS):
        some = seqs[start : start + BATCH_ITEMS]
        sizes = dict(
            session.stream_items.filter(seq__in=some).values_list("seq", Length("payload"))
        )
        batch, size = [], 0
        for seq in some:
            batch.append(seq)
            if (size := size + (sizes.get(seq) or 0)) >= BATCH_CHARACTERS:
                yield batch
                batch, size = [], 0
        yield batch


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


def _envelopes(session: GguiSession, items: Iterable[Any]) -> list[Json]:
    session_id, channels = str(session.id), session.contract.channels
    return [
        {
            "sessionId": session_id,
            "channel": item.channel,
            "mode": channels[item.channel].mode,
            "payload": item.payload,
            "seq": item.seq,
            "schemaVersion": VERSION,
        }
        | ({"complete": True} if item.complete else {})
        | ({"loopId": item.loop_id} if item.loop_id else {})
        for item in items
    ]
