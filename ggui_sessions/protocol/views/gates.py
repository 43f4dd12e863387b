"""Builds a gate's `view`: the labels, buttons and form that a client needs in order to draw it."""

from typing import Any

from ..documents import Json
from ..gates import KINDS, outcome_label
from ..reviews import title_of
from ..wording import mark, worded
from .actions.forms import with_controls
from .hidden_characters import isolated as isolated
from .hidden_characters import spelled, spelled_line
from .nodes import Node
from .props.tables import CardData
from .props.values import ValueViews
from .reviews import call_views, decisions_outcome
from .schemas import Schema
from .teams import team_view


def with_gate_view(gate: Json) -> Json:
    """Add the `view` to a gate in wire form. Labels that were stored with it are replaced."""
    kind = KINDS[gate["kind"]]
    view = gate.get("view") or (_review_views if "calls" in gate else _schema_views)(gate)
    on_timeout = kind.answer(kind.timeout_action)
    labels: Json = {
        "label": kind.label,
        "heading": kind.heading,
        "onTimeout": mark("Rejected")
        if "calls" in gate
        else on_timeout.outcome
        if on_timeout
        else mark("Closes"),
        "answers": answer_buttons(gate["kind"]),
    }
    if "calls" in gate and gate["title"] == title_of(gate["calls"]):
        labels["isOurTitle"] = True  # A client translates it. An agent's own title is left alone.
    outcome = {"outcome": _outcome(gate)} if "action" in gate else {}
    return gate | {"view": view | labels | team_view(gate) | outcome}


def answer_buttons(kind: str) -> list[Json]:
    return [
        {"action": option.action, "label": option.label, "tone": option.tone, "takes": option.takes}
        for option in KINDS[kind].answers
    ]


def view_of_sent(schema: Json, value: Any) -> Json:
    """How to show a value that a person sent. It is a record of all they sent, so ids show too."""
    root = Node("", Schema({}))
    views = ValueViews(CardData(root), hides_ids=False)
    return views.of(Node("", Schema(schema), [value], root), {})


def _review_views(gate: Json) -> Json:
    is_open = "action" not in gate
    decisions = gate.get("proposal" if is_open else "values", {}).get("decisions", [])
    return {
        "title": spelled_line(gate["title"]),
        **({"body": spelled(gate["body"].replace("\r\n", "\n"))} if "body" in gate else {}),
        "calls": call_views(gate["calls"], decisions, is_open=is_open),
    }


def _schema_views(gate: Json) -> Json:
    if not (schema := gate.get("schema")):
        return {}
    view: Json = {} if (form := with_controls(schema)) == schema else {"form": form}
    kind = KINDS[gate["kind"]]
    option = kind.answers[0] if "proposal" in gate else kind.answer(gate.get("action", ""))
    if option and option.takes != "reason":
        values = gate.get("proposal") or gate["values"]
        if sent := values if option.takes == "values" else values.get("answer"):
            view["answer"] = view_of_sent(schema, sent)
    return view


def _outcome(gate: Json) -> Json:
    option = KINDS[gate["kind"]].answer(gate["action"])
    if option and "calls" in gate:
        return decisions_outcome(gate["values"]["decisions"]) | {"by": _resolved_by(gate)}
    return {
        "label": outcome_label(gate["kind"], gate["action"]),
        "tone": option.tone if option else "neutral",
        "by": _resolved_by(gate),
    }


def _resolved_by(gate: Json) -> str:
    """The words that follow the outcome's label, as in "Approved by ada"."""
    name = isolated(gate["actor"].get("subject") or "")
    if gate["source"] == "policy":
        return (
            mark("unanswered")
            if gate["action"] == "timeout"
            else mark("as nobody answered in time")
        )
    if gate["action"] == "cancelled":
        return mark("by the agent")
    if (count := len(gate.get("approvals", ()))) >= gate.get("quorum", 1):
        return worded("by {count} people", count=count)  # The gate's trail names them.
    # A card in a chat host answers with the agent's key, so the key does not say who used it.
    if gate["source"] == "agent":
        return mark("by the agent, or by someone in its chat")
    if gate["source"] == "operator":
        return worded("by {name}, an operator", name=name) if name else mark("by an operator")
    return worded("by {name}", name=name) if name else mark("by someone with the link")
