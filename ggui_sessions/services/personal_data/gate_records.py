"""Takes a person's name, and what they typed, out of one record of a gate."""

from dataclasses import dataclass
from typing import Any

from ggui_sessions.protocol.documents import Json

EDIT_ERASED = "The edited arguments were erased."


@dataclass(frozen=True)
class GateEraser:
    subject: str
    pseudonym: str
    answered_ids: set[str]  # of the gates that they answered

    def erased(self, gate: Json) -> Json:
        """`gate` is in wire form, or is any part of that which has its `gateId`."""
        changers: Json = {
            "answeredBy": self._rule,
            "escalate": lambda steps: [step | {"to": self._rule(step["to"])} for step in steps],
            "approvals": lambda approvals: [self.actor(approval) for approval in approvals],
            "actor": self.actor,
            "answeredLastBy": self.actor,
        }
        if gate["gateId"] in self.answered_ids:
            changers["values"] = changers["proposal"] = lambda values: _untyped(gate, values)
        result = {
            key: changers[key](part) if key in changers else part for key, part in gate.items()
        }
        if result != gate:
            result.pop("view", None)  # It repeats names and values, and is made again when read.
        return result

    def actor(self, actor: Json) -> Json:
        if actor.get("subject") != self.subject:
            return actor
        return {key: part for key, part in actor.items() if key != "reason"} | {
            "subject": self.pseudonym
        }

    def _rule(self, rule: Any) -> Any:
        if isinstance(rule, list):
            return [self.pseudonym if name == self.subject else name for name in rule]
        if isinstance(rule, dict):
            return rule | {
                key: self._rule(rule[key]) for key in ("subjects", "except") if key in rule
            }
        return rule


def _untyped(gate: Json, values: Json) -> Json:
    """A review keeps its decisions. An edit loses its arguments, so no agent can still run it."""
    if gate["kind"] != "review" or not values:
        return {}
    return {"decisions": [_decision(decision) for decision in values["decisions"]]}


def _decision(decision: Json) -> Json:
    kept = {"id": decision["id"], "type": decision["type"]}
    if decision["type"] == "approve":
        return kept | {"arguments": decision["arguments"]}  # These are the agent's own.
    return kept | ({"message": EDIT_ERASED} if decision["type"] == "edit" else {})
