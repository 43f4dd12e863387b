"""The ASGI endpoint for `POST /api/v1/sessions/{id}/files/`, whose body may be a large file.

Django's handler would take the whole body before anyone had checked the key.
"""

import io
import os
import tempfile
from contextlib import ExitStack
from typing import IO, Any

import anyio.to_thread
from django.core.exceptions import SuspiciousOperation
from django.core.files.uploadedfile import UploadedFile
from django.core.files.uploadhandler import TemporaryFileUploadHandler
from django.core.handlers.asgi import ASGIRequest
from django.http.multipartparser import MultiPartParser, MultiPartParserError

from ggui_sessions.conf import conf
from ggui_sessions.db.runners import Runner
from ggui_sessions.http.attachments import ATTACH_ROUTE, SPOOLED_KEY, file_too_large, max_body_bytes
from ggui_sessions.http.authentication import authenticate
from ggui_sessions.http.exchange import Exchange, Receive, Scope, Send, refuse_compressed
from ggui_sessions.http.origins import check_host
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.realtime import transfers
from ggui_sessions.services.access import rates
from ggui_sessions.services.access.links import Grant, parse_id
from ggui_sessions.services.files import parts
from ggui_sessions.services.files.records import NewFile

from .tool_endpoint import HEADERS

HOW = 'Send the bytes with ?name=report.csv, or a multipart form with one part named "file".'
_CURLS_DEFAULT_TYPE = "application/x-www-form-urlencoded"  # It says nothing about the file.


async def serve_attach(scope: Scope, receive: Receive, send: Send) -> None:
    try:
        with ExitStack() as files:
            reference = await _attach(scope, receive, files)
    except GguiError as error:
        async with Exchange(receive, send, headers=HEADERS) as exchange:
            return await exchange.refuse(error)
    async with Exchange(receive, send, headers=HEADERS) as exchange:
        await exchange.reply_json(201, reference)


async def _attach(scope: Scope, receive: Receive, files: ExitStack) -> object:
    spooled = scope.get(SPOOLED_KEY) and files.enter_context(scope[SPOOLED_KEY])
    request = ASGIRequest(scope, io.BytesIO())
    check_host(request)
    caller = await authenticate(request.META.get("HTTP_AUTHORIZATION", ""))
    database = Runner(caller.app.pk)
    await database.run(rates.admit, caller)
    refuse_compressed(scope)
    with parts.storage_faults():
        body = spooled or await _spool(receive, files)
        sent = files.enter_context(await anyio.to_thread.run_sync(_file_in, request, body))
    [session_id] = ATTACH_ROUTE.findall(scope["path"])
    grant = Grant(str(parse_id(session_id)), via="key", caller=caller)
    name = request.GET.get("name") or sent.name or ""
    new = NewFile(name, sent.content_type or "", sent.size or 0, conf.base_url(request))
    return (await transfers.attach(database, grant, new, sent)).reference()


async def _spool(receive: Receive, files: ExitStack) -> IO[bytes]:
    """Under our own server, the body is in a file already."""
    body = files.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    while (message := await receive())["type"] == "http.request":
        body.write(message.get("body", b""))
        if body.tell() > max_body_bytes():
            raise file_too_large()
        if not message.get("more_body"):
            return body
    raise GguiError(Code.INVALID_ARGUMENTS, "The connection ended before the whole file had come.")


def _file_in(request: ASGIRequest, body: Any) -> "UploadedFile[Any]":
    size = body.seek(0, os.SEEK_END)
    body.seek(0)
    if request.content_type != "multipart/form-data":
        if not request.GET.get("name"):
            raise GguiError(Code.INVALID_ARGUMENTS, f"The file has no name. {HOW}")
        kind = "" if request.content_type == _CURLS_DEFAULT_TYPE else request.content_type
        return UploadedFile(body, "file", kind, size)
    meta = {**request.META, "CONTENT_LENGTH": size}
    try:
        _, found = MultiPartParser(meta, body, [TemporaryFileUploadHandler()]).parse()
    except (MultiPartParserError, SuspiciousOperation):
        raise GguiError(Code.INVALID_ARGUMENTS, f"The multipart form is broken. {HOW}") from None
    sent: list[UploadedFile[Any]] = [file for _, listed in found.lists() for file in listed]
    if len(sent) != 1:
        raise GguiError(Code.INVALID_ARGUMENTS, f"The form has {len(sent)} files. {HOW}")
    return sent[0]
