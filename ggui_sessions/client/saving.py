"""Writes a download to disk, for agents and for people alike."""

import hashlib
import secrets
from pathlib import Path

import anyio
import httpx2

from ggui_sessions.protocol.errors import Code, GguiError


async def save_reply(reply: httpx2.Response, path: Path, sha256: str) -> None:
    """Whatever goes wrong, `path` never holds part of a file, or another file than was named."""
    partial, digest = path.parent / f".{secrets.token_hex(8)}.part", hashlib.sha256()
    try:
        async with await anyio.open_file(partial, "xb") as file:
            async for piece in reply.aiter_bytes():
                digest.update(piece)
                await file.write(piece)
        if digest.hexdigest() != sha256:
            message = "The file that arrived does not match its reference's sha256."
            raise GguiError(Code.FILE_NOT_FOUND, message)
        await anyio.Path(partial).replace(path)
    finally:
        partial.unlink(missing_ok=True)
