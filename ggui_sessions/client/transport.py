"""Calls the server's tools over REST, and retries a call that got no answer where that is safe."""

import asyncio
import logging
import random
import time
from collections.abc import Iterator
from typing import Any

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
        delays, deadline = retry_delays(), None
        while True:
            try:
                return await self._post(tool, content)
            except _NoAnswerError as failure:
                problem = f"{tool} got no answer from {self.url} ({failure})."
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

    async def _post(self, tool: str, content: bytes) -> Json:
        try:
            response = await self.http.post(tool, content=content)
        except httpx2.TransportError as error:
            reason = str(error) or type(error).__name__
            raise _NoAnswerError(reason, may_have_run=not isinstance(error, NEVER_SENT)) from error
        status = response.status_code
        if status >= 500 or status == TOO_MANY_REQUESTS:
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
            case dict(output) if status == 200:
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
