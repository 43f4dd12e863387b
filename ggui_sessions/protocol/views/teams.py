"""Words what has happened to a gate under a team's rules: who has agreed, and each escalation."""

from ..audiences import AnsweredBy, audience_of
from ..documents import Json
from ..wording import counted, mark, worded
from .hidden_characters import isolated

MAX_NAMED = 5


def team_view(gate: Json) -> Json:
    """`trail` lists what happened, oldest first. `progress` says what a quorum still needs."""
    approvals = gate.get("approvals", [])
    trail = [_approval(gate, given, is_first=at == 0) for at, given in enumerate(approvals)]
    trail += [
        {
            "text": worded("Escalated to {people}", people=audience_names(step["to"])),
            "at": step["at"],
        }
        for step in gate.get("escalate", [])
        if "at" in step
    ]
    view: Json = {"trail": sorted(trail, key=lambda entry: entry["at"])} if trail else {}
    if "quorum" in gate and "action" not in gate:
        view["progress"] = _progress(gate)
    return view


def _approval(gate: Json, given: Json, *, is_first: bool) -> Json:
    # An edit voids the approvals before it, so the first that is left is the editor's.
    wording = mark("Approved by {name}")
    if is_first and _was_edited(gate):
        wording = mark("Edited by {name}")
    elif is_first and "calls" in gate:
        wording = mark("Reviewed by {name}")
    elif gate["kind"] != "permission":
        wording = mark("Answered by {name}") if is_first else mark("Agreed to by {name}")
    entry = {"text": wording.format(name=isolated(given["subject"])), "at": given["at"]}
    return entry | ({"reason": given["reason"]} if given.get("reason") else {})


def _progress(gate: Json) -> str:
    count, quorum = len(gate["approvals"]), gate["quorum"]
    if not count:
        return worded("{count} different people must agree.", count=quorum)
    so_far = counted(
        "{count} of {total} people has agreed.",
        "{count} of {total} people have agreed.",
        count,
        total=quorum,
    )
    if _was_edited(gate):
        return worded(
            "{progress} The edit must now be approved by {count} more.",
            progress=so_far,
            count=quorum - count,
        )
    if gate["kind"] == "permission":
        return so_far
    return worded("{progress} A change starts the count again.", progress=so_far)


def _was_edited(gate: Json) -> bool:
    values = gate.get("proposal") or gate.get("values", {})
    return "calls" in gate and any(one["type"] == "edit" for one in values.get("decisions", []))


def audience_names(rule: AnsweredBy) -> str:
    """Whom an `answeredBy` or an escalation names, as in "ada, the group finance"."""
    audience = audience_of(rule)
    names = [*map(isolated, audience.subjects), *([mark("operators")] * audience.operators)]
    names += [worded("the group {name}", name=isolated(group)) for group in audience.groups]
    people = _listed(names) or mark("anyone")
    if others := _listed([*map(isolated, audience.excepted)]):
        people = worded("{people}, except {others}", people=people, others=others)
    return worded("{people}, signed in", people=people) if audience.signed_in else people


def _listed(names: list[str]) -> str:
    people, more = ", ".join(names[:MAX_NAMED]), len(names) - MAX_NAMED
    return worded("{people} and {count} more", people=people, count=more) if more > 0 else people
