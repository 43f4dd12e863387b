"""Sends this terminal's actions, and works out the status of each from the journal's events.

An agent answers an action explicitly ("by name"), or just by amending the card ("by repaint").
In the second case, a new `error` prop counts as a refusal if no other action could have caused it.
"""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from ggui_sessions.client.adapter import Agent, Event
from ggui_sessions.protocol.documents import Json, same_json
from ggui_sessions.protocol.errors import Code, GguiError

DOUBLE_PRESS_SECONDS = 0.5
MAX_STATUSES = 100
WAITING = "Sent. Waiting for the agent."
PICKED_UP = "Sent. The agent has picked it up."
ANSWERED = "Sent. The agent has answered."


@dataclass(frozen=True)
class Status:
    text: str
    failed: bool = False
    fields: Mapping[str, str] = field(default_factory=dict)
    may_have_failed: bool = False


class ActionTracker:
    """It tracks actions by their `seq`, so it never shows the answer to someone else's action."""

    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        self._statuses: dict[int, Status] = {}
        self._error = _error_in(agent.state.props)
        # The actions, from anyone, that the agent is working on, and how it has answered each.
        self._with_agent: dict[int, Literal["not yet", "by repaint", "by name"]] = {}
        self._gate_rows: set[str] = set()  # A gate's answer is consumed too, but is never refused.
        self._unacknowledged = 0
        self._last_press: Json = {}
        self._last_pressed_at = 0.0

    def status_of(self, seq: int) -> Status | None:
        return self._statuses.get(seq)

    def is_double_press(self, action: str, data: Any, context: Json) -> bool:
        """Record a press, and say whether it quickly repeats one that is not yet acknowledged."""
        press, now = {"action": action, "data": data, "context": context}, time.monotonic()
        at_once = now - self._last_pressed_at < DOUBLE_PRESS_SECONDS
        is_double = at_once and self._unacknowledged > 0 and same_json(press, self._last_press)
        self._last_press, self._last_pressed_at = press, now
        self._unacknowledged += not is_double
        return is_double

    async def send(self, action: str, data: Any, context: Json) -> int | Status:
        """Send a press that `is_double_press` let through. Return its `seq`, or the failure."""
        try:
            seq = await self._agent.submit(action, data, context=context)
        except GguiError as error:
            return Status(failure_text(error), failed=True)
        finally:
            self._unacknowledged -= 1
        self._statuses.setdefault(seq, Status(WAITING))
        while len(self._statuses) > MAX_STATUSES and not self._unacknowledged:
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
                    self._note_consumed(row["seq"])
        elif event.type == "action.requeued":
            for row in event.data["actions"]:
                self._with_agent.pop(row["seq"], None)
                self._set(row["seq"], Status(WAITING))
        elif event.type == "action.answered":
            for row in event.data["actions"]:
                if "outcome" in row:
                    self._answer_by_name(row)
                else:  # The amend changed nothing, so the agent has repeated any present error.
                    self._answer_by_repaint(row["seq"], error_was_set=True)

    def _note_consumed(self, seq: int) -> None:
        """Record that the agent took this action, and so is done with those that it answered."""
        self._with_agent = {n: how for n, how in self._with_agent.items() if how == "not yet"}
        self._with_agent[seq] = "not yet"
        self._set(seq, Status(PICKED_UP))

    def _follow_repaint(self, error: str) -> None:
        is_new_error, self._error = error not in ("", self._error), error
        for seq, how in self._with_agent.items():
            if how == "not yet" or (how == "by repaint" and is_new_error):
                self._answer_by_repaint(seq, error_was_set=is_new_error)

    def _answer_by_name(self, row: Json) -> None:
        seq, message, fields = row["seq"], row.get("message"), row.get("fields", {})
        if row["outcome"] == "done":
            self._with_agent.pop(seq, None)
            return self._set(seq, Status(message or "Done."))
        if seq in self._with_agent:
            self._with_agent[seq] = "by name"
        text = f"Refused. {message or ('Correct what is marked.' if fields else '')}"
        return self._set(seq, Status(text.strip(), failed=True, fields=fields))

    def _answer_by_repaint(self, seq: int, *, error_was_set: bool) -> None:
        """Treat the `error` prop as a refusal only if it is new and fits no other action."""
        self._with_agent[seq] = "by repaint"
        if not self._error:
            self._set(seq, Status(ANSWERED))
        elif error_was_set and len(self._with_agent) == 1:
            self._set(seq, Status(f"Refused. {self._error}", failed=True))
        else:
            text = f"{ANSWERED} It did not say whether this error is about yours: {self._error}"
            self._set(seq, Status(text, may_have_failed=True))

    def _set(self, seq: int, status: Status) -> None:
        # The event may arrive before the ack that tells us our action's seq.
        if self._unacknowledged or seq in self._statuses:
            self._statuses[seq] = status


def failure_text(error: GguiError) -> str:
    unsure = error.code == Code.UNAVAILABLE
    return f"{'Not confirmed; it may have arrived.' if unsure else 'Not accepted.'} {error.message}"


def _error_in(props: Json) -> str:
    return error if isinstance(error := props.get("error"), str) else ""
