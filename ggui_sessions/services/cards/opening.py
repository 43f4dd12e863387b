"""What a card's page carries in its first reply, so that it can draw before it has connected."""

from ggui_sessions.models import GguiSession
from ggui_sessions.models.large_props import props_size
from ggui_sessions.protocol.documents import Json, json_size
from ggui_sessions.services.access import viewers
from ggui_sessions.services.access.links import Grant

from . import snapshots, streams

# The subscription brings the props again, and a page does not wait for its app's turn.
MAX_BYTES = 128 * 1024


def opening(session: GguiSession, grant: Grant) -> Json | None:
    """A subscription's `ack` and the stream items after it, or None if they are too large."""
    room = MAX_BYTES - props_size(session.props)
    if room < 0:
        return None
    seqs = streams.replay(session, after=0, every_text=True).seqs
    if len(seqs) > streams.RING:
        return None
    items = []
    for item in streams.read_items(session, seqs):
        if (room := room - json_size(item)) < 0:
            return None
        items.append(item)
    return {"ack": viewers.ack_for(grant, snapshots.subscribe_ack(session)), "streamItems": items}
