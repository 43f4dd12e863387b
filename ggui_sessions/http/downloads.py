"""Sends a stored file in such a way that no browser runs it or draws it as a page of ours."""

from contextlib import aclosing

from django.utils.http import content_disposition_header

from ggui_sessions.db.runners import Runner
from ggui_sessions.models import CardFile
from ggui_sessions.protocol.errors import GguiError
from ggui_sessions.protocol.files import PICTURE_TYPES, UNKNOWN_TYPE
from ggui_sessions.realtime import transfers
from ggui_sessions.services.access.links import Grant
from ggui_sessions.services.files import records

from .exchange import Exchange

# A page of ours could load any other type as a script or a style sheet.
_HARMLESS_TYPES = {*PICTURE_TYPES, "application/json", "application/pdf", "text/csv", "text/plain"}


def download_headers(file: CardFile) -> dict[str, str]:
    return {
        "Content-Type": file.media_type if file.media_type in _HARMLESS_TYPES else UNKNOWN_TYPE,
        "Content-Length": str(file.size),
        "Content-Disposition": str(content_disposition_header(True, file.name)),
        "Content-Security-Policy": "sandbox; default-src 'none'",
        "X-Content-Type-Options": "nosniff",
    }


async def send_file(exchange: Exchange, database: Runner, grant: Grant, file_id: str) -> None:
    """It raises a refusal only while the reply has not begun."""
    file = await database.run(records.whole_file, grant, file_id)
    async with aclosing(transfers.read_parts(database, grant, file)) as parts:
        part = await anext(parts, b"")
        await exchange.start(200, exchange.unsent_headers(download_headers(file)))
        try:
            while part and not exchange.gone.done():
                await exchange.write(part, more=True)
                part = await anext(parts, b"")
        except GguiError:
            # The reply is shorter than its Content-Length, and ends with the connection.
            raise ConnectionAbortedError from None
    await exchange.write(b"")
