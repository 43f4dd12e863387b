"""A card as the test's person has it open. It uses the routes of a browser with no WebSocket."""

import uuid
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal
from urllib.parse import urlsplit

import httpx2
from pydantic_core import to_json

from ggui_sessions.client.adapter import CardFiles
from ggui_sessions.client.blocking import run_blocking
from ggui_sessions.client.errors import error_from_wire
from ggui_sessions.client.files import FilePath
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.frames import frame

from .gates import OpenGate
from .waiting import wait_for


@dataclass(frozen=True)
class Reply:
    """What the agent told the sender of an action. After a plain amend, `outcome` is None."""

    outcome: Literal["done", "refused"] | None
    message: str | None
    fields: Json


class OpenCard:
    """Each property asks the server. What the server refuses raises the client's errors."""

    def __init__(
        self, http: httpx2.Client, url: str, intent: str, timeout: Callable[[], float]
    ) -> None:
        link = urlsplit(url)
        self.url, self.intent, self.id = url, intent, link.path.rpartition("/")[2]
        self._http, self._timeout, self._link_query = http, timeout, link.query
        self._route = f"/api/sessions/{self.id}"
        self._files = CardFiles(url, retry_seconds=5)
        self._last_action: int | None = None
        self._token = self._new_token()

    def __repr__(self) -> str:
        return f"<OpenCard {self.intent!r}>"

    @property
    def props(self) -> Json:
        return dict(self._session()["props"])

    @property
    def context(self) -> Json:
        return dict(self._session()["contextSnapshot"])

    @property
    def gates(self) -> list[OpenGate]:
        """Its open gates, oldest first."""
        gates = self._session()["openGates"]
        return [OpenGate(wire, self.id, self._send, self._files) for wire in gates]

    def stream(self, channel: str) -> list[Any]:
        """The items of a stream that someone who opened the card now would be shown."""
        page = self._call("GET", "events", sinceSequence=0, limit=1, fromSeq=0, replay=1, patches=1)
        return [one["payload"] for one in page["streamItems"] if one["channel"] == channel]

    def set_context(self, **slots: Any) -> None:
        """Change these slots, and keep the others."""
        self._send("context_sync", {"snapshot": self.context | slots})

    def upload(self, action: str, path: FilePath) -> Json:
        """Upload a file that the action asks for, and return the reference to put in its data."""
        return run_blocking(lambda: self._files.upload(Path(path), action=action))

    def download(self, reference: Json) -> bytes:
        """The bytes of a file that the card shows."""
        with TemporaryDirectory() as folder:
            path = Path(folder, "file")
            run_blocking(lambda: self._files.download(reference, path))
            return path.read_bytes()

    def act(self, name: str, data: Any = None) -> None:
        """Press an action's button, with its form's data."""
        session = self._session()
        action = {
            "type": "data:submit",
            "payload": {"action": name, "data": data},
            "actionId": str(uuid.uuid4()),
            "uiContext": session["contextSnapshot"],
            "epoch": session["epoch"],
        }
        self._last_action = self._send("action", action)["sequence"]

    def reply(self) -> Reply:
        """Wait for the agent's `done` or `refuse` to the latest action."""
        __tracebackhide__ = True
        if not (seq := self._last_action):
            raise AssertionError("There is no action to be answered. Call `act` first.")
        since = seq

        def find() -> Reply | None:
            nonlocal since
            for event in self._call("GET", "events", sinceSequence=since)["events"]:
                since = event["seq"]
                for row in event["data"]["actions"] if event["type"] == "action.answered" else ():
                    if row["seq"] == seq:
                        return Reply(row.get("outcome"), row.get("message"), row.get("fields", {}))
            return None

        return wait_for(find, self._timeout(), lambda: "The agent did not answer the action")

    def wait_for(self, condition: Callable[[Json], object] | None = None, /, **props: Any) -> Json:
        """Wait until the props have these values and meet the condition, and return them."""
        __tracebackhide__ = True

        def find() -> Json | None:
            now = self.props
            has_values = all(now.get(name) == value for name, value in props.items())
            return now if has_values and (condition is None or condition(now)) else None

        return wait_for(find, self._timeout(), lambda: f"The card still shows {self.props}")

    def _session(self) -> Json:
        return dict(self._call("GET", "snapshot")["session"])

    def _send(self, kind: str, payload: Json) -> Json:
        sent = frame(kind, {"sessionId": self.id, **payload}, uuid.uuid4().hex)
        reply = self._call("POST", "frames", to_json(sent, by_alias=True))
        body: Json = reply["payload"]
        if reply["type"] == "error":
            violations = body.get("details", {}).get("violations", [])
            raise error_from_wire(body | {"code": body["code"].lower(), "violations": violations})
        return body

    def _new_token(self) -> str:
        reply = self._http.post(f"{self._route}/token?{self._link_query}")
        return str(reply.raise_for_status().json()["wsToken"])

    def _call(self, method: str, route: str, content: bytes | None = None, **query: Any) -> Json:
        def request() -> httpx2.Response:
            params = query | {"wsToken": self._token}
            return self._http.request(
                method, f"{self._route}/{route}", params=params, content=content
            )

        if (reply := request()).status_code == httpx2.codes.GONE:
            self._token = self._new_token()
            reply = request()
        return dict(reply.raise_for_status().json())
