"""Records a refused click in a transaction of its own, since the click's own is rolled back."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from ggui_sessions.db.runners import Runner
from ggui_sessions.protocol.errors import FOR_THE_TRANSPORT, GguiError
from ggui_sessions.services.access.links import Grant
from ggui_sessions.services.delivery.refusals import record_refusal


@asynccontextmanager
async def recording_refusal(
    database: Runner, grant: Grant, sent: Any, *path_to_name: str
) -> AsyncIterator[None]:
    """The sender hears of a refusal only after it is stored, so a flood cannot build a backlog."""
    try:
        yield
    except GguiError as error:
        if error.code not in FOR_THE_TRANSPORT:  # The card sends those clicks again.
            name = _text_at(sent, path_to_name)
            with suppress(GguiError):
                await database.run(record_refusal, grant=grant, name=name, error=error)
        raise


def _text_at(sent: Any, path: tuple[str, ...]) -> str:
    """What was sent may have any shape."""
    for key in path:
        sent = sent.get(key) if isinstance(sent, dict) else None
    return sent if isinstance(sent, str) else ""
