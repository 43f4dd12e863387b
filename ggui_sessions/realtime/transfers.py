"""Moves a file's bytes one part at a time, so that memory does not grow with the file's size."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress
from functools import partial
from typing import IO, TypeVar
from weakref import WeakValueDictionary

import anyio.to_thread

from ggui_sessions.conf import conf
from ggui_sessions.db.runners import Runner
from ggui_sessions.models import CardFile
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.protocol.files import MIN_PART_BYTES
from ggui_sessions.services.access.links import Grant
from ggui_sessions.services.files import parts, records

T = TypeVar("T")

MAX_PART_BYTES = 2 * 1024 * 1024
STORAGE_CALLS_PER_APP = 2
# Faster than this, one app's uploads keep the event loop and the disk from other apps' clicks.
BYTES_PER_SECOND_PER_APP = 32_000_000

_turns = WeakValueDictionary[tuple[asyncio.AbstractEventLoop, int | None], asyncio.Semaphore]()


def part_bytes() -> int:
    return min(MAX_PART_BYTES, conf.MAX_BODY_BYTES)


def progress_of(file: CardFile) -> Json:
    """What a sender is told after each step. It sends from `offset` until `file` is there."""
    progress = {"fileId": str(file.id), "offset": file.received, "partBytes": part_bytes()}
    return progress | ({"file": file.reference()} if file.sha256 else {})


async def receive_part(
    database: Runner, grant: Grant, file_id: str, *, offset: int, data: bytes
) -> CardFile:
    """A part for any other place than the next is dropped, so sending one again is harmless."""
    file = await database.run(records.own_file, grant, file_id)
    if data and offset == file.received:
        _check_part(file, len(data))
        name = await _in_storage(database, partial(parts.save_part, file, data), size=len(data))
        try:
            file = await database.run(records.add_part, grant, file, name, len(data))
        except GguiError as error:
            if error.code != Code.UNAVAILABLE:  # In an outage, the row may have been saved.
                await _in_storage(database, partial(parts.delete_part, name))
            raise
        if [name, len(data)] not in file.parts:
            await _in_storage(database, partial(parts.delete_part, name))
    if file.received == file.size and not file.sha256:
        sha256 = await _in_storage(database, partial(parts.sha256_of, file))
        file = await database.run(records.mark_whole, grant, file_id, sha256)
    return file


async def attach(database: Runner, grant: Grant, new: records.NewFile, body: IO[bytes]) -> CardFile:
    file = await database.run(records.begin_attachment, grant, new)
    try:
        while not file.sha256:
            data = await anyio.to_thread.run_sync(body.read, MAX_PART_BYTES)
            file = await receive_part(
                database, grant, str(file.id), offset=file.received, data=data
            )
    except GguiError:
        with suppress(GguiError):
            await database.run(records.cancel_upload, grant, str(file.id))
        raise
    return file


async def read_parts(
    database: Runner, grant: Grant, file: CardFile, *, start: int = 0
) -> AsyncGenerator[bytes, None]:
    """Access is checked again for each part, so revoking a link ends its downloads."""
    for name, size in file.parts:
        if start < size:
            await database.run(records.whole_file, grant, str(file.id))
            yield (await _in_storage(database, partial(parts.read_part, name)))[start:]
        start = max(start - size, 0)


def _check_part(file: CardFile, size: int) -> None:
    left = file.size - file.received
    if not min(left, MIN_PART_BYTES) <= size <= min(left, MAX_PART_BYTES):
        message = (
            f"This part has {size:,} bytes, and {left:,} are missing. A part has "
            f"{MIN_PART_BYTES:,} to {MAX_PART_BYTES:,} bytes, unless it is the last."
        )
        raise GguiError(Code.INVALID_ARGUMENTS, message)


async def _in_storage(database: Runner, work: Callable[[], T], *, size: int = 0) -> T:
    """Each app has only a few threads, and each of those writes only so fast."""
    loop = asyncio.get_running_loop()
    key = loop, database.app_id
    async with _turns.setdefault(key, asyncio.Semaphore(STORAGE_CALLS_PER_APP)):
        free_at = loop.time() + size * STORAGE_CALLS_PER_APP / BYTES_PER_SECOND_PER_APP
        result = await anyio.to_thread.run_sync(work)
        await asyncio.sleep(free_at - loop.time())
        return result
