"""Defines each kind of gate: the answers that it takes, their labels, and what a timeout does.

A gate is a question that holds up an agent until a person answers. The server sends these
definitions with each gate (see `views/gates.py`), so the browser and the terminal have no copy.
"""

from dataclasses import dataclass
from typing import Literal

from .audiences import AnsweredBy as AnsweredBy
from .documents import Json
from .reviews import DECISIONS_SCHEMA
from .wording import mark

GATE_INTENT = "_ggui:gate"  # the name of the action that tells an agent how a gate closed

GateKind = Literal["permission", "ask_user", "form", "review"]  # the keys of `KINDS`
GateSource = Literal[
    "user", "operator", "agent", "policy"
]  # who closed a gate; policy is a timeout


@dataclass(frozen=True)
class AnswerOption:
    """One way to answer a gate, which a client draws as a button.

    `takes` says what the answer's `values` hold: an optional "reason", one "answer" that follows
    the gate's schema, "values" that follow the gate's schema as a whole, or "decisions" on the
    gate's tool calls.
    """

    action: str
    label: str
    outcome: str  # A gate that was answered this way shows this label.
    tone: Literal["positive", "negative"]
    takes: Literal["reason", "answer", "values", "decisions"]


@dataclass(frozen=True)
class KindDefinition:
    label: str
    heading: str
    answers: tuple[AnswerOption, ...]  # The first is the main one. Only it may take the schema.
    timeout_action: str = "timeout"
    timeout_setting: str | None = None  # Names the default timeout. With none, the gate waits.

    def answer(self, action: str) -> AnswerOption | None:
        return next((option for option in self.answers if option.action == action), None)


KINDS: dict[str, KindDefinition] = {
    "permission": KindDefinition(
        label="Permission",
        heading=mark("The agent asks for permission"),
        answers=(
            AnswerOption("approve", mark("Approve"), mark("Approved"), "positive", takes="reason"),
            AnswerOption("deny", mark("Deny"), mark("Denied"), "negative", takes="reason"),
        ),
        timeout_action="deny",
        timeout_setting="PERMISSION_GATE_SECONDS",
    ),
    "ask_user": KindDefinition(
        label="Question",
        heading=mark("The agent has a question"),
        answers=(
            AnswerOption(
                "answer", mark("Send answer"), mark("Answered"), "positive", takes="answer"
            ),
        ),
    ),
    "form": KindDefinition(
        label="Form",
        heading=mark("The agent needs some details"),
        answers=(
            AnswerOption("accept", mark("Submit"), mark("Submitted"), "positive", takes="values"),
            AnswerOption("decline", mark("Decline"), mark("Declined"), "negative", takes="reason"),
        ),
    ),
    "review": KindDefinition(
        label="Review",
        heading=mark("The agent wants to use its tools"),
        answers=(
            AnswerOption(
                "decide", mark("Send decisions"), mark("Reviewed"), "positive", "decisions"
            ),
        ),
        timeout_action="decide",
    ),
}
_UNANSWERED = {"timeout": mark("Closed"), "cancelled": mark("Withdrawn")}
_DEFINITIONS = ("$defs", "definitions")


def outcome_label(kind: str, action: str) -> str:
    option = KINDS[kind].answer(action)
    return option.outcome if option else _UNANSWERED[action]


def check_schema_suits(kind: str, schema: Json | None) -> None:
    takes = KINDS[kind].answers[0].takes
    if takes == "reason" and schema is not None:
        raise ValueError(f'kind "{kind}" takes no `schema`; use kind "form"')
    if takes == "decisions" and schema is not None:
        raise ValueError(f'kind "{kind}" takes a `schema` in each of its `calls`, and no other')
    if takes == "values" and schema is None:
        raise ValueError(f'kind "{kind}" needs a `schema`')
    if takes == "values" and (schema or {}).get("type", "object") != "object":
        raise ValueError(f'a {kind}\'s `schema` has type "object"; for one value use "ask_user"')


def answers_contract(kind: str, schema: Json | None) -> Json:
    """Declare a gate's answers as a contract's actions, so that the same code validates both."""
    return {
        "actionSpec": {
            option.action: {"label": option.label, "schema": values_schema(option.takes, schema)}
            for option in KINDS[kind].answers
        }
    }


def values_schema(takes: str, schema: Json | None) -> Json:
    """The JSON Schema of an answer's `values`, given the gate's own schema."""
    if takes == "values":
        return schema or {}
    if takes == "decisions":
        return DECISIONS_SCHEMA
    if takes != "answer":
        return {"type": "object", "properties": {"reason": {"type": "string"}}}
    # Definitions move up to the new root, which is where a `$ref` looks for them.
    schema = schema or {"type": "string"}
    answer = {keyword: value for keyword, value in schema.items() if keyword not in _DEFINITIONS}
    shared = {keyword: schema[keyword] for keyword in _DEFINITIONS if keyword in schema}
    return {"type": "object", "properties": {"answer": answer}, "required": ["answer"], **shared}
