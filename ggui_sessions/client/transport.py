"""Calls the server's tools over REST, and retries a call that got no answer where that is safe."""

import asyncio
import logging
import random
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any, TypeVar

import httpx2
from pydantic_core import to_json

from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.errors import Code, GguiError

from .errors import UnavailableError, error_from_wire

logger = logging.getLogger("ggui_sessions.client")

POLL_SECONDS = 86_400  # The server shortens it to the longest wait that it allows.
SILENCE_SECONDS = 40  # A server that waits for longer than this sends spaces meanwhile.
FIRST_PAUSE_SECONDS = 0.1
LONGEST_PAUSE_SECONDS = 5.0
NEVER_SENT = (httpx2.ConnectError, httpx2.ConnectTimeout)
TOO_MANY_REQUESTS = 429
NO_ROOM = 507

T = TypeVar("T")


def retry_delays() -> Iterator[float]:
    """Yield growing delays. Their jitter keeps many clients from all returning at once."""
    pause = FIRST_PAUSE_SECONDS
    while True:
        yield pause * random.uniform(0.5, 1)
        pause = min(pause * 2, LONGEST_PAUSE_SECONDS)


class _NoAnswerError(Exception):
    def __init__(self, reason: str, *, may_have_run: bool, retry_after: float = 0) -> None:
        super().__init__(reason)
        self.may_have_run, self.retry_after = may_have_run, retry_after


class Transport:
    def __init__(self, url: str, key: str, retry_seconds: float) -> None:
        self.url, self.key, self.retry_seconds = url, key, retry_seconds
        self.http = httpx2.AsyncClient(
            base_url=f"{url}/api/v1/tools/",
            headers={
                "Authorization": f"Bearer {key}",
                "Content-Type": "application/json",
                "Prefer": "long-wait",
            },
            timeout=httpx2.Timeout(SILENCE_SECONDS, connect=5),
            # Each long poll holds a connection, so with a cap they could block other calls.
            limits=httpx2.Limits(max_connections=None, max_keepalive_connections=20),
        )

    async def call(
        self, tool: str, arguments: Json, *, repeatable: bool = True, forever: bool = False
    ) -> Json:
        """A call that is not `repeatable` is sent again only if it is known not to have run."""
        content = to_json(arguments, by_alias=True)

        async def post() -> Json:
            return _output_of(await self.http.post(tool, content=content))

        return await self._retrying(tool, post, repeatable=repeatable, forever=forever)

    async def upload(
        self, route: str, pieces: Callable[[], AsyncIterator[bytes]], *, name: str, size: int
    ) -> Json:
        """After a lost reply, the card may hold the file twice."""
        headers = {"Content-Type": "application/octet-stream", "Content-Length": str(size)}

        async def post() -> Json:
            url, query = self.url + route, {"name": name}
            return _output_of(
                await self.http.post(url, params=query, headers=headers, content=pieces())
            )

        return await self._retrying("An attachment", post)

    async def download(
        self, route: str, read: Callable[[httpx2.Response], Awaitable[None]]
    ) -> None:
        async def get() -> None:
            async with self.http.stream("GET", self.url + route) as response:
                if not response.is_success:
                    await response.aread()
                    _output_of(response)
                await read(response)

        await self._retrying("A download", get)

    @asynccontextmanager
    async def reopened(self) -> AsyncIterator["Transport"]:
        """The same server and key, with connections of its own."""
        transport = Transport(self.url, self.key, self.retry_seconds)
        async with transport.http:
            yield transport

    async def _retrying(
        self,
        what: str,
        attempt: Callable[[], Awaitable[T]],
        *,
        repeatable: bool = True,
        forever: bool = False,
    ) -> T:
        delays, deadline = retry_delays(), None
        while True:
            try:
                with _network_faults():
                    return await attempt()
            except _NoAnswerError as failure:
                problem = f"{what} got no answer from {self.url} ({failure})."
                if failure.may_have_run and not repeatable:
                    message = f"{problem} It may have run, so it was not sent again."
                    raise UnavailableError(Code.UNAVAILABLE, message) from failure
                # A long wait may fail late, so the time for retries starts at the first failure.
                is_first_try = deadline is None
                deadline = deadline or time.monotonic() + self.retry_seconds
                wait = max(next(delays), failure.retry_after)
                if not forever and time.monotonic() + wait > deadline:
                    message = f"{problem} Check that the server runs at that address."
                    raise UnavailableError(Code.UNAVAILABLE, message) from failure
                if is_first_try:
                    logger.warning("%s Trying again.", problem)
            await asyncio.sleep(wait)


@contextmanager
def _network_faults() -> Iterator[None]:
    try:
        yield
    except httpx2.TransportError as error:
        reason = str(error) or type(error).__name__
        raise _NoAnswerError(reason, may_have_run=not isinstance(error, NEVER_SENT)) from error


def _output_of(response: httpx2.Response) -> Json:
    status = response.status_code
    if (status >= 500 and status != NO_ROOM) or status == TOO_MANY_REQUESTS:
        seconds = response.headers.get("Retry-After", "")
        raise _NoAnswerError(
            f"HTTP {status}",
            may_have_run=status >= 500,  # Even a 503 can follow a commit.
            retry_after=int(seconds) if seconds.isdecimal() else 0,
        )
    match _json_of(response):
        # A long wait has sent its status before it can fail, so an error may come with a 200.
        case {"error": {"code": Code.UNAVAILABLE}} if status == 200:
            raise _NoAnswerError("the database is unavailable", may_have_run=True)
        case {"error": {"code": str(), "message": str()} as refusal}:
            raise error_from_wire(refusal)
        case dict(output) if response.is_success:
            return output
    message = (
        f"{response.url} answered HTTP {status}, and not as a ggui-sessions server does. "
        "Give the address of the server's own page, such as http://127.0.0.1:6781."
    )
    raise GguiError(Code.TOOL_NOT_FOUND, message)


def _json_of(response: httpx2.Response) -> Any:
    try:
        return response.json()
    except ValueError:
        return None
