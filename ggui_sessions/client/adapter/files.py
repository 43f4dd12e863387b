"""`CardFiles` uploads and downloads a card's files as the holder of its link."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

import anyio
import httpx2

from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.protocol.files import accepted_patterns

from ..errors import UnavailableError, error_from_wire
from ..saving import save_reply
from ..transport import retry_delays
from .link import CardLink

CANCEL_SECONDS = 2
PASSING_CODES = (Code.UNAVAILABLE, Code.RATE_LIMITED)


class CardFiles:
    """A transfer goes on through an outage of up to `retry_seconds`. A refusal is a `GguiError`."""

    def __init__(self, card_url: str, *, retry_seconds: float = 60) -> None:
        self._link, self._retry_seconds = CardLink(card_url), retry_seconds
        self._token = ""

    async def upload(
        self,
        path: Path,
        *,
        action: str | None = None,
        gate_id: str | None = None,
        field: Json | None = None,
        on_progress: Callable[[int, int], object] = lambda sent, size: None,
    ) -> Json:
        """Return the reference to send. `field` is the schema whose limits the file must meet."""
        size, field = (await anyio.Path(path).stat()).st_size, field or {}
        asked = {"name": path.name, "size": size, "action": action, "gateId": gate_id}
        asked |= {"accept": ",".join(accepted_patterns(field)), "maxBytes": field.get("maxBytes")}
        async with self._link.http() as http, await anyio.open_file(path, "rb") as file:
            progress = await self._request(http, "POST", "", json=asked)
            file_id = progress["fileId"]
            try:
                while "file" not in progress:
                    on_progress(offset := progress["offset"], size)
                    await file.seek(offset)
                    part = await file.read(min(progress["partBytes"], size - offset))
                    if offset < size and not part:
                        raise OSError(f"{path.name} became shorter while it was being sent.")
                    place = {"offset": offset}
                    progress = await self._request(http, "PUT", file_id, place, content=part)
            except BaseException:
                with suppress(GguiError), anyio.move_on_after(CANCEL_SECONDS):
                    await self._request(http, "DELETE", file_id)
                raise
        return dict(progress["file"])

    async def download(self, reference: Mapping[str, Any], path: Path) -> None:
        """`path` appears only once its bytes have matched the reference's `sha256`."""

        async def save(reply: httpx2.Response) -> None:
            await save_reply(reply, path, reference["sha256"])

        async with self._link.http() as http:
            await self._request(http, "GET", reference["fileId"], read=save)

    async def _request(
        self,
        http: httpx2.AsyncClient,
        method: str,
        file_id: str,
        query: Json | None = None,
        read: Callable[[httpx2.Response], Awaitable[None]] | None = None,
        **body: Any,
    ) -> Json:
        link, delays = self._link, retry_delays()
        url = f"{link.server}/api/sessions/{link.session_id}/files/{quote(file_id, safe='')}"
        deadline = None
        while True:
            try:
                self._token = self._token or (await link.token(http))["wsToken"]
                params = {**(query or {}), "wsToken": self._token}
                async with http.stream(method, url, params=params, **body) as reply:
                    if reply.is_success and read:
                        await read(reply)
                        return {}
                    await reply.aread()
                return self._output_of(reply)
            except httpx2.RequestError as error:
                failure: GguiError = link.unreachable(str(error) or type(error).__name__)
            except GguiError as error:
                if error.code not in PASSING_CODES:
                    raise
                failure = error
            deadline = deadline or time.monotonic() + self._retry_seconds
            if time.monotonic() > deadline:
                raise UnavailableError(Code.UNAVAILABLE, failure.message)
            await asyncio.sleep(next(delays))

    def _output_of(self, reply: httpx2.Response) -> Json:
        if "json" in reply.headers.get("Content-Type", ""):
            if reply.is_success:
                return dict(reply.json())
            if (error := error_from_wire(reply.json()["error"])).code != Code.BOOTSTRAP_EXPIRED:
                raise error
        self._token = ""  # Asking for a new one shows whether the link itself has ended.
        raise self._link.unreachable(f"HTTP {reply.status_code}")
