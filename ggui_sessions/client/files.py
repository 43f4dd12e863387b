"""`File`, a stored file in a contract, and how an agent downloads and attaches one."""

import os
import re
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import anyio
from anyio.from_thread import start_blocking_portal
from pydantic import BaseModel, ConfigDict, GetJsonSchemaHandler, PrivateAttr
from pydantic.alias_generators import to_camel

from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.errors import Code, GguiError

from .saving import save_reply
from .transport import Transport

READ_BYTES = 256 * 1024

FilePath = str | os.PathLike[str]

_ROUTE = re.compile(r"/api/v1/sessions/[\da-f-]{36}/files/[\da-f-]{36}/$")
_reading_through = ContextVar[Transport | None]("transport", default=None)


@contextmanager
def files_through(transport: Transport | None) -> Iterator[None]:
    """Each `File` that is parsed in the block is saved through this transport."""
    token = _reading_through.set(transport)
    try:
        yield
    finally:
        _reading_through.reset(token)


class File(BaseModel):
    """In an action or a gate, it asks a person for a file. In props, it offers a download.

    `name` and `media_type` are as the sender gave them, so never use `name` as a path.
    """

    model_config = ConfigDict(
        frozen=True, alias_generator=to_camel, validate_by_name=True, serialize_by_alias=True
    )

    file_id: str
    name: str
    media_type: str
    size: int
    sha256: str
    url: str
    # It is behind a function so that a copy of the file shares it.
    _transport: Callable[[], Transport] | None = PrivateAttr(None)

    def model_post_init(self, context: Any, /) -> None:
        if transport := _reading_through.get():
            self._transport = lambda: transport

    def __eq__(self, other: object) -> bool:
        return isinstance(other, File) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.file_id)

    def __getstate__(self) -> dict[Any, Any]:
        """A pickle, such as a framework's checkpoint, must not hold the agent's key."""
        return super().__getstate__() | {"__pydantic_private__": {"_transport": None}}

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, handler: GetJsonSchemaHandler) -> Json:
        return {"format": "file"}

    @classmethod
    def _through(cls, transport: Transport, reference: "File | Mapping[str, Any]") -> Self:
        with files_through(transport):
            return cls.model_validate(dict(reference))

    async def save(self, path: FilePath) -> Path:
        """Stream it to `path`, which appears only once its bytes have matched `sha256`."""
        if not self._transport:
            raise RuntimeError("This File has no client. Get one that has with `client.file(it)`.")
        # The key goes to the client's own server, whatever host the reference names.
        if not (route := _ROUTE.search(self.url)):
            raise GguiError(Code.FILE_NOT_FOUND, "This reference has no file's address.")
        # A client of its own lets `save_blocking` run on another event loop.
        async with self._transport().reopened() as transport:
            await transport.download(
                route[0], lambda reply: save_reply(reply, Path(path), self.sha256)
            )
        return Path(path)

    def save_blocking(self, path: FilePath) -> Path:
        """`save`, for code that is not async."""
        with start_blocking_portal() as portal:
            return portal.call(self.save, path)


@dataclass(frozen=True)
class FileLimits:
    """Limits a file field, as in `Annotated[File, FileLimits(".csv", max_bytes=20_000_000)]`."""

    accept: str | Sequence[str] = ()
    max_bytes: int | None = None

    def __get_pydantic_json_schema__(self, schema: Any, handler: GetJsonSchemaHandler) -> Json:
        accept = self.accept if isinstance(self.accept, str) else ",".join(self.accept)
        limits = {"accept": accept or None, "maxBytes": self.max_bytes}

        def limited(node: Json) -> Json:
            if "anyOf" in node:
                return node | {"anyOf": [limited(branch) for branch in node["anyOf"]]}
            if "items" in node:
                return node | {"items": limited(node["items"])}
            if handler.resolve_ref_schema(node).get("format") != "file":
                return node
            own = {word: value for word, value in node.items() if word != "$ref"}
            return own | {"format": "file"} | {k: v for k, v in limits.items() if v is not None}

        return limited(handler(schema))


def name_for(content: FilePath | bytes, name: str | None) -> str:
    if name:
        return name
    if isinstance(content, bytes):
        raise TypeError("Bytes need a `name`, such as name='result.csv'.")
    return Path(content).name


async def attach(
    transport: Transport, card_id: str, content: FilePath | bytes, name: str | None
) -> File:
    name = name_for(content, name)
    size = (
        len(content) if isinstance(content, bytes) else (await anyio.Path(content).stat()).st_size
    )

    async def pieces() -> AsyncIterator[bytes]:
        if isinstance(content, bytes):
            yield content
            return
        async with await anyio.open_file(content, "rb") as file:
            while piece := await file.read(READ_BYTES):
                yield piece

    route = f"/api/v1/sessions/{card_id}/files/"
    return File._through(transport, await transport.upload(route, pieces, name=name, size=size))
