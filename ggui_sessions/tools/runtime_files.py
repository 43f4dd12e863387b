"""The tools with which a card in a chat host moves files, where it cannot reach the server."""

from base64 import b64encode
from contextlib import aclosing

from ggui_sessions.models import CardFile
from ggui_sessions.protocol import file_arguments as wire
from ggui_sessions.protocol.runtime import CardResult
from ggui_sessions.realtime import transfers
from ggui_sessions.services.files import records

from .definition import Call, Reply
from .runtime import card_tool, grant_of, refusing_in_results

PART_BYTES = 512 * 1024  # Hosts relay these as JSON, and some limit a message's size.


@card_tool("Begin an upload", wire.BeginUploadArguments, wire.UploadResult)
@refusing_in_results()
async def begin_upload(call: Call, arguments: wire.BeginUploadArguments) -> Reply:
    """Asks whether a field takes a file, before any of its bytes are sent."""
    grant, run = grant_of(call, arguments), call.database.run
    return _progress(await run(records.begin_upload, grant, arguments, base_url=call.base_url))


@card_tool("Send part of a file", wire.PartArguments, wire.UploadResult, idempotent=True)
@refusing_in_results()
async def upload_part(call: Call, arguments: wire.PartArguments) -> Reply:
    """Stores `data`, which is base64. Send from the result's `offset` until it has `file`."""
    grant, file_id = grant_of(call, arguments), arguments.file_id
    return _progress(
        await transfers.receive_part(
            call.database, grant, file_id, offset=arguments.offset, data=arguments.data
        )
    )


@card_tool("Cancel an upload", wire.FileArguments, CardResult)
@refusing_in_results()
async def cancel_upload(call: Call, arguments: wire.FileArguments) -> Reply:
    """Deletes a file that no action has named."""
    await call.database.run(records.cancel_upload, grant_of(call, arguments), arguments.file_id)
    return Reply(CardResult(ok=True))


@card_tool("Read part of a file", wire.ReadArguments, wire.ReadResult, read_only=True)
@refusing_in_results()
async def read_file(call: Call, arguments: wire.ReadArguments) -> Reply:
    """Returns some bytes from `offset` on, as base64, and the file's whole `size`."""
    grant, database = grant_of(call, arguments), call.database
    file = await database.run(records.whole_file, grant, arguments.file_id)
    await call.expect_large_reply()
    async with aclosing(
        transfers.read_parts(database, grant, file, start=arguments.offset)
    ) as rest:
        data = (await anext(rest, b""))[:PART_BYTES]
    return Reply(wire.ReadResult(ok=True, data=b64encode(data).decode(), size=file.size))


def _progress(file: CardFile) -> Reply:
    progress = transfers.progress_of(file) | {"partBytes": PART_BYTES}
    return Reply(wire.UploadResult.model_validate({"ok": True, **progress}))


FILE_TOOLS = (begin_upload, upload_part, cancel_upload, read_file)
