"""Checks one person's answer to an open gate, and counts it towards the gate's quorum."""

from dataclasses import dataclass

from django.utils import timezone

from ggui_sessions.conf import conf
from ggui_sessions.models import Gate
from ggui_sessions.protocol import reviews
from ggui_sessions.protocol.contracts import Contract
from ggui_sessions.protocol.documents import Json, check_size, dump_json, same_json
from ggui_sessions.protocol.errors import Code, GguiError, refuse_violations
from ggui_sessions.protocol.gates import KINDS, answers_contract
from ggui_sessions.protocol.times import iso
from ggui_sessions.protocol.views.review_edits import with_typed_edits
from ggui_sessions.services.access.links import Grant
from ggui_sessions.services.files.references import use_files

from .audience import admission


@dataclass(frozen=True)
class Tally:
    """Where a gate stands with this answer."""

    values: Json
    approvals: list[Json]  # These people agree to `values`. Only a gate with a quorum keeps them.
    is_final: bool


def tally_answer(gate: Gate, grant: Grant, action: str, values: Json) -> Tally:
    values = _checked(gate, grant, action, values)
    if gate.quorum == 1:
        return Tally(values, [], is_final=True)
    if _denies(gate, action, values):
        return Tally(values, gate.approvals, is_final=True)
    approvals = [] if _edits(gate, values) else gate.approvals
    if all(given["subject"] != grant.subject for given in approvals):
        reason = {"reason": values["reason"]} if _takes(gate) == "reason" and values else {}
        approvals = [*approvals, {**grant.actor, "at": iso(timezone.now()), **reason}]
    is_final = len(approvals) >= gate.quorum
    # A reason is one person's own, so it is not put to the others as what they must agree to.
    return Tally({} if _takes(gate) == "reason" and not is_final else values, approvals, is_final)


def _checked(gate: Gate, grant: Grant, action: str, values: Json) -> Json:
    if not (viewer := admission(grant, gate.rules())).may_answer:
        raise GguiError(Code.FORBIDDEN, viewer.explanation)
    check_size(values, name="values", max_bytes=conf.MAX_ACTION_BYTES)
    standing = gate.values.get("decisions", []) if gate.calls else []
    if gate.calls:
        values = with_typed_edits(gate.calls, values, standing)
    contract = Contract.load(dump_json(answers_contract(gate.kind, gate.schema)))
    advice = f"A {gate.kind} gate takes: {', '.join(contract.actions)}. It is still open."
    refuse_violations(contract.action_violations(action, values), advice=advice)
    if not gate.calls:
        use_files(gate.session, action, contract.actions[action]["schema"], values)
        return values
    decided = gate.calls, values["decisions"], standing
    advice = "Send one decision for each call. The review is still open."
    refuse_violations(reviews.decision_violations(*decided), advice=advice)
    return {"decisions": reviews.completed(*decided)}


def _denies(gate: Gate, action: str, values: Json) -> bool:
    if gate.calls:
        return all(decision["type"] not in reviews.RUNS for decision in values["decisions"])
    return action != KINDS[gate.kind].answers[0].action


def _edits(gate: Gate, values: Json) -> bool:
    """Whether the answer changes what earlier people agreed to."""
    if not gate.approvals or _takes(gate) == "reason":
        return False
    if gate.calls:
        return reviews.edits_any(gate.values["decisions"], values["decisions"])
    return not same_json(values, gate.values)


def _takes(gate: Gate) -> str:
    return KINDS[gate.kind].answers[0].takes
