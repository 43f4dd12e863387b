"""Gives a model a resource link for each file in a result, and lets it read a small one."""

from base64 import b64encode
from collections.abc import Iterator
from itertools import islice
from typing import Any

import mcp_types as types

from ggui_sessions.protocol.contracts.file_fields import REFERENCE_SCHEMA
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.protocol.files import PICTURE_TYPES, describe_size
from ggui_sessions.realtime import transfers
from ggui_sessions.services.files import records, references
from ggui_sessions.tools import Call

FILES = "ggui://files/"
MAX_LINKS = 50
MAX_TEXT_BYTES, MAX_PICTURE_BYTES = 256_000, 3_000_000
_TEXT_ENDINGS = ("json", "xml", "yaml", "sql", "toml", "javascript")


def resource_links(output: Json) -> list[Json]:
    """For the files that people sent, in a consume's events or in a gate's answer.

    A field that takes any JSON may hold a look-alike, so each is looked up among its card's files.
    """
    return [
        {
            "type": "resource_link",
            "uri": FILES + file["fileId"],
            "name": file["name"],
            "mimeType": file["mediaType"],
            "size": file["size"],
        }
        for file in islice(_sent_files(output), MAX_LINKS)
    ]


async def read_file(
    call: Call, uri: str
) -> types.TextResourceContents | types.BlobResourceContents:
    file_id, database = uri.removeprefix(FILES), call.database
    grant = await database.run(records.grant_for_file, call.caller, file_id)
    file = await database.run(records.whole_file, grant, file_id)
    kind = file.media_type
    is_text = kind.startswith("text/") or kind.endswith(_TEXT_ENDINGS)
    if file.size > (MAX_TEXT_BYTES if is_text else MAX_PICTURE_BYTES * (kind in PICTURE_TYPES)):
        message = (
            f"Only text up to {describe_size(MAX_TEXT_BYTES)} and pictures up to "
            f"{describe_size(MAX_PICTURE_BYTES)} can be read here. This is {kind}, of "
            f"{describe_size(file.size)}. Download {file.url} with the app's key."
        )
        raise GguiError(Code.LIMIT_EXCEEDED, message)
    await call.expect_large_reply()
    data = b"".join([part async for part in transfers.read_parts(database, grant, file)])
    if is_text:
        text = data.decode("utf-8-sig", errors="replace")
        return types.TextResourceContents(uri=uri, mime_type=kind, text=text)
    return types.BlobResourceContents(uri=uri, mime_type=kind, blob=b64encode(data).decode())


def _sent_files(output: Json) -> Iterator[Json]:
    if named := list(_references(output.get("values"))):
        yield from references.held(named, session__gates=output["gateId"])
    for event in output.get("events", ()):
        if named := list(_references(event.get("actionData"))):
            yield from references.held(named, session=event["sessionId"])


def _references(value: Any) -> Iterator[Json]:
    if isinstance(value, dict) and value.keys() == REFERENCE_SCHEMA["properties"].keys():
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _references(part)
