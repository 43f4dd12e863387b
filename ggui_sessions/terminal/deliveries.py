"""How far the actions that were sent from this terminal have come."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ggui_sessions.client.adapter import Agent, Event
from ggui_sessions.protocol.documents import Json, same_json
from ggui_sessions.protocol.errors import Code, GguiError

DOUBLE_PRESS_SECONDS = 0.5
KEPT = 100
WAITING = "Sent. Waiting for the agent."
PICKED_UP = "Sent. The agent has picked it up."


@dataclass(frozen=True)
class Status:
    text: str
    failed: bool = False
    fields: Mapping[str, str] = field(default_factory=dict)


class Deliveries:
    """An action is known by its `seq`, so the answers to other people's are never shown."""

    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        self._statuses: dict[int, Status] = {}
        self._unacknowledged = 0
        self._last_press: Json = {}
        self._last_pressed_at = 0.0

    def status_of(self, seq: int) -> Status | None:
        return self._statuses.get(seq)

    def is_double_press(self, action: str, data: Any, context: Json) -> bool:
        """Note a press. It is a double if it repeats, at once, one that is still on its way."""
        press, now = {"action": action, "data": data, "context": context}, time.monotonic()
        at_once = now - self._last_pressed_at < DOUBLE_PRESS_SECONDS
        is_double = at_once and self._unacknowledged > 0 and same_json(press, self._last_press)
        self._last_press, self._last_pressed_at = press, now
        self._unacknowledged += not is_double
        return is_double

    async def send(self, action: str, data: Any, context: Json) -> int | Status:
        """Send a press that was no double. Returns its `seq`, or why it has none."""
        try:
            seq = await self._agent.submit(action, data, context=context)
        except GguiError as error:
            return Status(failure_text(error), failed=True)
        finally:
            self._unacknowledged -= 1
        self._statuses.setdefault(seq, Status(WAITING))
        while len(self._statuses) > KEPT and not self._unacknowledged:
            del self._statuses[min(self._statuses)]
        return seq

    def follow(self, event: Event) -> None:
        if event.type == "ui.updated":
            for seq, status in self._statuses.items():
                if status.text == PICKED_UP:
                    self._statuses[seq] = _answered({})
        elif event.type in ("action.consumed", "action.requeued", "action.answered"):
            for row in event.data["actions"]:
                # The event can overtake the ack that tells us our action's seq.
                if self._unacknowledged or row["seq"] in self._statuses:
                    self._statuses[row["seq"]] = _after(event.type, row)


def failure_text(error: GguiError) -> str:
    unsure = error.code == Code.UNAVAILABLE
    return f"{'Not confirmed; it may have arrived.' if unsure else 'Not accepted.'} {error.message}"


def _after(event_type: str, row: Json) -> Status:
    if event_type == "action.answered":
        return _answered(row)
    return Status(PICKED_UP if event_type == "action.consumed" else WAITING)


def _answered(row: Json) -> Status:
    message, fields = row.get("message"), row.get("fields", {})
    if row.get("outcome") == "refused":
        advice = "Correct what is marked." if fields else ""
        return Status(f"Refused. {message or advice}".strip(), failed=True, fields=fields)
    return Status(message or ("Done." if "outcome" in row else "Sent. The agent has answered."))
