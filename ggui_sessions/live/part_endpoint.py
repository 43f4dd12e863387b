"""The ASGI endpoint for `PUT /api/sessions/{id}/files/{fileId}`, which is most of an upload.

Django's handler would copy each part several times, and keep it until a garbage collection.
"""

import io
import re

from django.core.handlers.asgi import ASGIRequest

from ggui_sessions.db.runners import Runner
from ggui_sessions.http.exchange import Exchange, Receive, Scope, Send, read_body
from ggui_sessions.http.origins import check_host
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.errors import GguiError
from ggui_sessions.realtime import transfers
from ggui_sessions.services.access import links
from ggui_sessions.services.cards import sessions

from .files import offset_of
from .routes import HEADERS
from .viewer import Viewer

PART_ROUTE = re.compile(r"/api/sessions/([^/]+)/files/([^/]+)/?$")

_HEADERS = [(name.lower().encode(), value.encode()) for name, value in HEADERS.items()]


async def serve_part(scope: Scope, receive: Receive, send: Send) -> None:
    try:
        progress = await _store(scope, receive)
    except GguiError as error:
        async with Exchange(receive, send, headers=_HEADERS) as exchange:
            return await exchange.refuse(error)
    async with Exchange(receive, send, headers=_HEADERS) as exchange:
        await exchange.reply_json(200, progress)


async def _store(scope: Scope, receive: Receive) -> Json:
    check_host(request := ASGIRequest(scope, io.BytesIO()))
    [(session_id, file_id)] = PART_ROUTE.findall(scope["path"])
    grant = links.read_token(request.GET.get("wsToken", ""), session_id=session_id)
    viewer = Viewer(grant, await Runner().run(sessions.check_access, grant))
    offset, data = offset_of(request), await read_body(scope, receive)
    file = await transfers.receive_part(viewer.database, grant, file_id, offset=offset, data=data)
    return transfers.progress_of(file)
