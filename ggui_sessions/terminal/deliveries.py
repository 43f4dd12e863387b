"""How far the actions that were sent from this terminal have come."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from ggui_sessions.client.adapter import Agent, Event
from ggui_sessions.protocol.documents import Json, same_json
from ggui_sessions.protocol.errors import Code, GguiError

DOUBLE_PRESS_SECONDS = 0.5
KEPT = 100
WAITING = "Sent. Waiting for the agent."
PICKED_UP = "Sent. The agent has picked it up."
ANSWERED = "Sent. The agent has answered."


@dataclass(frozen=True)
class Status:
    text: str
    failed: bool = False
    fields: Mapping[str, str] = field(default_factory=dict)
    may_have_failed: bool = False


class Deliveries:
    """An action is known by its `seq`, so the answers to other people's are never shown."""

    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        self._statuses: dict[int, Status] = {}
        self._error = _error_in(agent.state.props)
        # Everyone's actions that an `error` could be about, and how the agent has answered each.
        self._in_hand: dict[int, Literal["not yet", "by repaint", "by name"]] = {}
        self._gate_rows: set[str] = set()  # They are on the pipe too, but no error refuses them.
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
            self._follow_repaint(_error_in(event.data["props"]))
        elif event.type == "gate.resolved":
            self._gate_rows.add(event.data["gateId"])
        elif event.type == "action.consumed":
            for row in event.data["actions"]:
                if row["actionId"] not in self._gate_rows:
                    self._take_in_hand(row["seq"])
        elif event.type == "action.requeued":
            for row in event.data["actions"]:
                self._in_hand.pop(row["seq"], None)
                self._set(row["seq"], Status(WAITING))
        elif event.type == "action.answered":
            for row in event.data["actions"]:
                if "outcome" in row:
                    self._answer_by_name(row)
                else:  # An amend that changes nothing can only have given the same error again.
                    self._answer_by_repaint(row["seq"], error_was_set=True)

    def _take_in_hand(self, seq: int) -> None:
        """An agent that takes another action has finished with those that it has answered."""
        self._in_hand = {other: how for other, how in self._in_hand.items() if how == "not yet"}
        self._in_hand[seq] = "not yet"
        self._set(seq, Status(PICKED_UP))

    def _follow_repaint(self, error: str) -> None:
        is_new_error, self._error = error not in ("", self._error), error
        for seq, how in self._in_hand.items():
            if how == "not yet" or (how == "by repaint" and is_new_error):
                self._answer_by_repaint(seq, error_was_set=is_new_error)

    def _answer_by_name(self, row: Json) -> None:
        seq, message, fields = row["seq"], row.get("message"), row.get("fields", {})
        if row["outcome"] == "done":
            self._in_hand.pop(seq, None)
            return self._set(seq, Status(message or "Done."))
        if seq in self._in_hand:
            self._in_hand[seq] = "by name"
        text = f"Refused. {message or ('Correct what is marked.' if fields else '')}"
        return self._set(seq, Status(text.strip(), failed=True, fields=fields))

    def _answer_by_repaint(self, seq: int, *, error_was_set: bool) -> None:
        """An error is a refusal only if it was set just now, and can be about no other action."""
        self._in_hand[seq] = "by repaint"
        if not self._error:
            self._set(seq, Status(ANSWERED))
        elif error_was_set and len(self._in_hand) == 1:
            self._set(seq, Status(f"Refused. {self._error}", failed=True))
        else:
            text = f"{ANSWERED} It did not say whether this error is about yours: {self._error}"
            self._set(seq, Status(text, may_have_failed=True))

    def _set(self, seq: int, status: Status) -> None:
        # The event can overtake the ack that tells us our action's seq.
        if self._unacknowledged or seq in self._statuses:
            self._statuses[seq] = status


def failure_text(error: GguiError) -> str:
    unsure = error.code == Code.UNAVAILABLE
    return f"{'Not confirmed; it may have arrived.' if unsure else 'Not accepted.'} {error.message}"


def _error_in(props: Json) -> str:
    return error if isinstance(error := props.get("error"), str) else ""
