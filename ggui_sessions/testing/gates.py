"""A gate as the test's person sees it, and the ways to answer it. The server checks each answer."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from ggui_sessions.client.adapter import CardFiles
from ggui_sessions.client.blocking import run_blocking
from ggui_sessions.client.files import FilePath
from ggui_sessions.protocol.documents import Json


class Call:
    """One tool call of a review. Its methods only make a decision, for `OpenGate.decide`."""

    def __init__(self, wire: Json, arguments: Json) -> None:
        self.id: str = wire["id"]
        self.name: str = wire["name"]
        self.arguments = arguments
        self.description: str = wire.get("description", "")
        self.schema: Json | None = wire.get("schema")
        self.allowed: list[str] = wire["allowed"]

    def __repr__(self) -> str:
        return f"<Call {self.name} {self.arguments}>"

    def approve(self) -> Json:
        return {"id": self.id, "type": "approve", "arguments": self.arguments}

    def edit(self, **changes: Any) -> Json:
        """Change these arguments, and keep the others."""
        return {"id": self.id, "type": "edit", "arguments": self.arguments | changes}

    def reject(self, message: str = "") -> Json:
        return {"id": self.id, "type": "reject", "message": message}

    def respond(self, message: str) -> Json:
        return {"id": self.id, "type": "respond", "message": message}


class OpenGate:
    def __init__(
        self, wire: Json, card_id: str, send: Callable[[str, Json], Json], files: CardFiles
    ) -> None:
        self.card_id, self._send, self._files = card_id, send, files
        self.id: str = wire["gateId"]
        self.kind: str = wire["kind"]
        self.title: str = wire["title"]
        self.body: str = wire.get("body", "")
        self.schema: Json | None = wire.get("schema")
        # Under a quorum, a person sees the calls as earlier people have edited them.
        proposed = (
            {one["id"]: one for one in wire.get("proposal", {}).get("decisions", ())}
            if self.kind == "review"
            else {}
        )
        self.calls = [
            Call(call, (call | proposed.get(call["id"], {}))["arguments"])
            for call in wire.get("calls", ())
        ]

    def __repr__(self) -> str:
        return f"<{self.kind} {self.title!r}>"

    def call(self, name: str) -> Call:
        """The review's one call of this tool."""
        __tracebackhide__ = True
        if len(found := [call for call in self.calls if call.name == name]) != 1:
            raise AssertionError(f"{len(found)} calls are named {name!r} among {self.calls}.")
        return found[0]

    def approve(self) -> None:
        """Give a permission, or approve every call of a review."""
        if self.calls:
            self.decide(*(call.approve() for call in self.calls))
        else:
            self._respond("approve", {})

    def reject(self, reason: str = "") -> None:
        """Deny a permission, decline a form, or reject every call of a review."""
        if self.calls:
            self.decide(*(call.reject(reason) for call in self.calls))
        else:
            action = "decline" if self.kind == "form" else "deny"
            self._respond(action, {"reason": reason} if reason else {})

    def upload(self, path: FilePath) -> Json:
        """Upload a file that the gate asks for, and return the reference to answer with."""
        return run_blocking(lambda: self._files.upload(Path(path), gate_id=self.id))

    def answer(self, value: Any) -> None:
        """Answer a question, or send a form's values."""
        if self.kind == "form":
            self._respond("accept", value)
        else:
            self._respond("answer", {"answer": value})

    def decide(self, *decisions: Json) -> None:
        """Answer a review with a decision on each call, as in `gate.call("pay").edit(amount=5)`."""
        self._respond("decide", {"decisions": decisions})

    def _respond(self, action: str, values: Any) -> None:
        self._send("gate_response", {"gateId": self.id, "action": action, "values": values})
