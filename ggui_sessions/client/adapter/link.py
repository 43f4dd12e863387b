"""Parses a card's link as people paste it, exchanges it for a token, and calls its HTTP routes."""

import re
from contextlib import suppress
from urllib.parse import parse_qs, urlsplit

import httpx2

from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.errors import Code, GguiError

from ..errors import AuthenticationError, CardNotFoundError, UnavailableError

CARD_PATH = re.compile(r"(?P<prefix>.*)/cards/(?P<id>[0-9a-fA-F-]{32,36})/?")
EXAMPLE = "http://127.0.0.1:6781/cards/ID?k=KEY"


class CardLink:
    """The link is a credential, so no error message may quote it."""

    def __init__(self, card_url: str) -> None:
        # Mail and terminals wrap long links, and shells escape a pasted `?` and `=`.
        text = re.sub(r"[\s\\]", "", card_url).strip("<>\"'`().,")
        try:
            url = urlsplit(text)
            httpx2.URL(text)
            path = CARD_PATH.fullmatch(url.path) if url.hostname and url.port != 0 else None
        except (ValueError, httpx2.InvalidURL):
            path = None
        if not path or url.scheme not in ("http", "https"):
            message = f"This is not a card's link. One looks like {EXAMPLE}."
            raise GguiError(Code.INVALID_ARGUMENTS, message)
        self._key = parse_qs(url.query).get("k", [""])[0]
        if not self._key:
            message = "This link lacks its `?k=…` part. Copy all of it, and put it in quotes."
            raise AuthenticationError(Code.BOOTSTRAP_INVALID, message)
        self.server = f"{url.scheme}://{url.netloc}{path['prefix']}"
        self.session_id = path["id"]

    def http(self) -> httpx2.AsyncClient:
        return httpx2.AsyncClient(timeout=httpx2.Timeout(30, connect=5))

    async def token(self, http: httpx2.AsyncClient) -> Json:
        route = f"{self.session_id}/token"
        return await self.call(http, "POST", route, {"k": self._key}, expect="wsToken")

    async def call(
        self, http: httpx2.AsyncClient, method: str, route: str, query: Json, *, expect: str
    ) -> Json:
        """Call a session's route, and return its JSON, which must have the key `expect`."""
        try:
            reply = await http.request(method, f"{self.server}/api/sessions/{route}", params=query)
        except httpx2.RequestError as error:
            raise self.unreachable(str(error) or type(error).__name__) from error
        body = None
        with suppress(ValueError):
            body = reply.json()
        match reply.status_code, body:
            case 200, dict() if expect in body:
                return body
            case 410, {"reason": "REPLAY_HORIZON_PASSED"}:
                message = "That part of the card's history was swept."
                raise GguiError(Code.REPLAY_HORIZON_PASSED, message)
        # Only our own errors, which are plain text, condemn the link. A proxy's page does not.
        if reply.headers.get("Content-Type", "").startswith("text/plain"):
            if reply.status_code == 404 and self.session_id in reply.text:
                raise CardNotFoundError(Code.SESSION_NOT_FOUND, "This card no longer exists.")
            if reply.status_code in (401, 410):
                code = (
                    Code.BOOTSTRAP_INVALID if reply.status_code == 401 else Code.BOOTSTRAP_EXPIRED
                )
                raise AuthenticationError(code, reply.text[:300])
        raise self.unreachable(f"HTTP {reply.status_code}")

    def unreachable(self, reason: str) -> UnavailableError:
        message = f"No ggui-sessions server answers at {self.server} ({reason})."
        return UnavailableError(Code.UNAVAILABLE, message)
