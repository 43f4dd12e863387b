"""What the terminal and the admin share in answering a review: its decisions, and their refusal."""

from collections.abc import Sequence

from ..documents import Json, same_json
from ..errors import GguiError, Violation
from ..reviews import completed
from .review_edits import with_typed_edits

_SUBJECTS = {"arguments": "The arguments", "message": "The message", "type": "The decision"}


def decision_on(call: Json, chosen: str | None, *, typed: Json | str, message: str) -> Json:
    """`call` is a call's view. With no choice it is approved, unless someone has stopped it."""
    kind = (chosen or "approve") if call["choices"] else call["decision"]["type"]
    decision = {"id": call["id"], "type": kind, "shown": call["shown"]}
    if kind == "edit":
        return decision | {"typed": typed}
    return decision | ({"message": message.strip()} if message.strip() else {})


def problems_of(at: int, controls: list[Json], violations: Sequence[Violation]) -> dict[str, str]:
    """What is wrong with the decision at that position, by control. The rest is under ""."""
    problems: dict[str, str] = {}
    for violation in violations:
        place, _, rest = violation.field.partition(".")
        if place != f"decisions[{at}]":
            continue
        part, _, path = rest.partition(".")
        holders = (c for c in controls if f"{path}.".startswith((f"{c['path']}.", f"{c['path']}[")))
        control = next(holders, {}) if path else {}
        subject = "This" if control.get("path") == path else path or _SUBJECTS.get(part, part)
        name = control.get("name", "")
        problems[name] = f"{problems.get(name, '')} {subject} {violation.message}.".lstrip()
    return problems


def closed_as_sent(gate: Json, values: Json) -> bool:
    """Whether a review ended with exactly these decisions, once their arguments are filled in."""
    final = gate["values"]["decisions"]
    # The last person of a quorum was shown the earlier edits, and anyone else the agent's calls.
    standing = final if gate.get("quorum", 1) > 1 else []
    try:
        sent = with_typed_edits(gate["calls"], values, standing)["decisions"]
        return same_json(completed(gate["calls"], sent, []), final)
    except (GguiError, LookupError, TypeError, AttributeError):  # Such decisions closed nothing.
        return False
