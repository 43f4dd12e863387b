"""Words what has happened to a gate under a team's rules: who has agreed, and each escalation."""

from ..audiences import AnsweredBy, audience_of
from ..documents import Json
from .hidden_characters import isolated

MAX_NAMED = 5


def team_view(gate: Json) -> Json:
    """`trail` lists what happened, oldest first. `progress` says what a quorum still needs."""
    approvals = gate.get("approvals", [])
    trail = [_approval(gate, given, is_first=at == 0) for at, given in enumerate(approvals)]
    trail += [
        {"text": f"Escalated to {audience_names(step['to'])}", "at": step["at"]}
        for step in gate.get("escalate", [])
        if "at" in step
    ]
    view: Json = {"trail": sorted(trail, key=lambda entry: entry["at"])} if trail else {}
    if "quorum" in gate and "action" not in gate:
        view["progress"] = _progress(gate)
    return view


def _approval(gate: Json, given: Json, *, is_first: bool) -> Json:
    # An edit voids the approvals before it, so the first that is left is the editor's.
    verb = "Approved"
    if is_first and _was_edited(gate):
        verb = "Edited"
    elif gate["kind"] != "permission":
        verb = "Agreed to" if not is_first else "Reviewed" if "calls" in gate else "Answered"
    entry = {"text": f"{verb} by {isolated(given['subject'])}", "at": given["at"]}
    return entry | ({"reason": given["reason"]} if given.get("reason") else {})


def _progress(gate: Json) -> str:
    count, quorum = len(gate["approvals"]), gate["quorum"]
    if not count:
        return f"{quorum} different people must agree."
    so_far = f"{count} of {quorum} people {'has' if count == 1 else 'have'} agreed."
    if _was_edited(gate):
        return f"{so_far} The edit must now be approved by {quorum - count} more."
    if gate["kind"] == "permission":
        return so_far
    return f"{so_far} A change starts the count again."


def _was_edited(gate: Json) -> bool:
    values = gate.get("proposal") or gate.get("values", {})
    return "calls" in gate and any(one["type"] == "edit" for one in values.get("decisions", []))


def audience_names(rule: AnsweredBy) -> str:
    """Whom an `answeredBy` or an escalation names, as in "ada, the group finance"."""
    audience = audience_of(rule)
    names = [*map(isolated, audience.subjects), *(["operators"] * audience.operators)]
    names += [f"the group {isolated(group)}" for group in audience.groups]
    but = f", except {_listed([*map(isolated, audience.excepted)])}" if audience.excepted else ""
    return f"{_listed(names) or 'anyone'}{but}{', signed in' * audience.signed_in}"


def _listed(names: list[str]) -> str:
    more = f" and {len(names) - MAX_NAMED} more" if len(names) > MAX_NAMED else ""
    return ", ".join(names[:MAX_NAMED]) + more
