"""`/api/sessions/{id}/files/…`: uploads and downloads, for the holder of a token."""

from collections.abc import Awaitable, Callable

from django.http import HttpRequest, HttpResponse
from django.urls import re_path

from ggui_sessions.conf import conf
from ggui_sessions.http.downloads import send_file
from ggui_sessions.http.exchange import Exchange
from ggui_sessions.http.handoff import hand_off
from ggui_sessions.models import Gate
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.protocol.file_arguments import BeginUpload, PartPlace
from ggui_sessions.realtime import transfers
from ggui_sessions.services.files import records

from .routes import route, viewer_of
from .viewer import Viewer


def begin(request: HttpRequest, viewer: Viewer, gate: Gate | None = None) -> HttpResponse:
    asked = BeginUpload.parse(
        request.read(conf.MAX_FRAME_BYTES).decode(errors="replace"),
        code=Code.INVALID_ARGUMENTS,
        heading="",
        max_depth=2,
    )
    if gate:
        asked = asked.model_copy(update={"action": None, "gate_id": str(gate.pk)})
    base_url = conf.base_url(request)

    async def respond(exchange: Exchange) -> None:
        file = await viewer.database.run(
            records.begin_upload, viewer.grant, asked, base_url=base_url
        )
        await exchange.reply_json(201, transfers.progress_of(file))

    return _handed_off(request, respond)


def transfer(request: HttpRequest, viewer: Viewer, file_id: str) -> HttpResponse:
    """GET downloads the file, PUT adds a part to it, and DELETE cancels its upload."""
    database, grant = viewer.database, viewer.grant

    async def download(exchange: Exchange) -> None:
        await send_file(exchange, database, grant, file_id)

    async def cancel(exchange: Exchange) -> None:
        await database.run(records.cancel_upload, grant, file_id)
        await exchange.reply_json(200, {"cancelled": True})

    if request.method != "PUT":
        return _handed_off(request, cancel if request.method == "DELETE" else download)
    offset, data = offset_of(request), request.read()

    async def add_part(exchange: Exchange) -> None:
        file = await transfers.receive_part(database, grant, file_id, offset=offset, data=data)
        await exchange.reply_json(200, transfers.progress_of(file))

    return _handed_off(request, add_part)


def offset_of(request: HttpRequest) -> int:
    return PartPlace.from_query({"offset": request.GET.get("offset")}).offset


def for_gate(request: HttpRequest, viewer: Viewer, gate: Gate) -> HttpResponse:
    """Both routes in one, for the inbox and the admin, which reach a gate and not its card."""
    if request.method == "POST":
        return begin(request, viewer, gate)
    file_id = request.GET.get("file", "")
    if request.method not in ("PUT", "DELETE"):
        records.check_shown_by(gate, file_id)
    return transfer(request, viewer, file_id)


def _handed_off(
    request: HttpRequest, respond: Callable[[Exchange], Awaitable[None]]
) -> HttpResponse:
    async def respond_or_refuse(exchange: Exchange) -> None:
        try:
            await respond(exchange)
        except GguiError as error:
            await exchange.refuse(error)

    return hand_off(request, respond_or_refuse)


@route("POST")
def files(request: HttpRequest, session_id: str) -> HttpResponse:
    return begin(request, viewer_of(request, session_id))


@route("GET", "PUT", "DELETE")
def file(request: HttpRequest, session_id: str, file_id: str) -> HttpResponse:
    """A PUT is answered earlier, by `part_endpoint.py`."""
    return transfer(request, viewer_of(request, session_id), file_id)


urlpatterns = [
    re_path(r"^files/?$", files, name="files"),
    re_path(r"^files/(?P<file_id>[^/]+)/?$", file, name="file"),
]
