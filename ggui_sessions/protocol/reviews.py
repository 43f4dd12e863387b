"""A review gate's tool calls, and the decisions that a person makes on them.

A decision approves a call, edits its arguments, rejects it, or responds in the tool's place.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, Literal, get_args

from .contracts.tool_schemas import edit_violations
from .contracts.wording import quote
from .documents import Json, same_json
from .errors import Violation
from .wording import mark, worded

DecisionType = Literal["approve", "edit", "reject", "respond"]
DECISION_TYPES: tuple[DecisionType, ...] = get_args(DecisionType)
RUNS = ("approve", "edit")  # After these decisions, and no others, the agent may run the call.
MAX_NAMED_IN_TITLE = 3

DECISIONS_SCHEMA: Json = {
    "type": "object",
    "properties": {
        "decisions": {
            "type": "array",
            "items": {
                "type": "object",
                "properties": {
                    "id": {"type": "string"},
                    "type": {"enum": list(DECISION_TYPES)},
                    "arguments": {"type": "object", "additionalProperties": True},
                    "message": {"type": "string"},
                },
                "required": ["id", "type"],
            },
        }
    },
    "required": ["decisions"],
}


def title_of(calls: Sequence[Json]) -> str:
    """The title of a review to which the agent gave none."""
    names = list(dict.fromkeys(call["name"] for call in calls))
    if len(calls) == 1:
        return worded("Run {name}?", name=names[0])
    more = ", …" if len(names) > MAX_NAMED_IN_TITLE else ""
    listed = ", ".join(names[:MAX_NAMED_IN_TITLE]) + more
    return worded("Run {count} tool calls: {text}?", count=len(calls), text=listed)


def rejecting_all(calls: Sequence[Json], message: str) -> Json:
    return {"decisions": [{"id": c["id"], "type": "reject", "message": message} for c in calls]}


def decision_violations(
    calls: Sequence[Json], sent: Sequence[Json], standing: Sequence[Json]
) -> list[Violation]:
    """Check decisions that fit `DECISIONS_SCHEMA` against the calls.

    `standing` holds the decisions of the people who answered earlier, if a quorum needs more.
    """
    by_id = {call["id"]: call for call in calls}
    counts = Counter(decision["id"] for decision in sent)
    found = [
        Violation("decisions", f"has {counts[name]} decisions for the call {quote(name)}, not one")
        for name in by_id
        if counts[name] != 1
    ]
    earlier = {decision["id"]: decision for decision in standing}
    for index, decision in enumerate(sent):
        if call := by_id.get(decision["id"]):
            found += _violations(call, decision, earlier.get(call["id"]), index)
        else:
            message = f"{quote(decision['id'])} is not a call of this review"
            found.append(Violation(f"decisions[{index}].id", message))
    return found[: len(calls) + 20]


def completed(calls: Sequence[Json], sent: Sequence[Json], standing: Sequence[Json]) -> list[Json]:
    """Valid decisions in the calls' order, with the exact arguments of each call that may run."""
    decisions = {decision["id"]: decision for decision in sent}
    # Nobody can overrule an earlier person who stopped a call.
    decisions |= {earlier["id"]: earlier for earlier in standing if earlier["type"] not in RUNS}
    return [_completed(call, decisions[call["id"]]) for call in calls]


def edits_any(standing: Sequence[Json], decisions: Sequence[Json]) -> bool:
    """Whether a call would now run with other arguments than earlier people approved."""
    return any(
        now["type"] in RUNS and not same_json(now["arguments"], earlier.get("arguments"))
        for earlier, now in zip(standing, decisions, strict=True)
    )


def _violations(call: Json, sent: Json, earlier: Json | None, index: int) -> Iterator[Violation]:
    place, kind = f"decisions[{index}]", sent["type"]
    if earlier and earlier["type"] not in RUNS:
        return
    shown = (earlier or call)["arguments"]
    arguments: Any = sent.get("arguments", call["arguments"])
    agrees = earlier and kind in RUNS and same_json(arguments, shown)
    if kind not in call["allowed"] and not agrees:
        yield Violation(f"{place}.type", f"must be one of: {', '.join(call['allowed'])}")
    elif kind == "approve" and not same_json(arguments, shown):
        message = (
            mark("were edited by someone else. Look at them again, and send those that you approve")
            if earlier and earlier["type"] == "edit"
            else 'differ from the call\'s. To change them, use the type "edit"'
        )
        yield Violation(f"{place}.arguments", message)
    elif kind == "edit" and "arguments" not in sent:
        yield Violation(f"{place}.arguments", "is required in an edit")
    elif kind == "edit" and "schema" in call:
        path = ("decisions", index, "arguments")
        yield from edit_violations(call["schema"], call["arguments"], arguments, path)
    elif kind == "respond" and not sent.get("message", "").strip():
        yield Violation(f"{place}.message", mark("is required in a response"))


def _completed(call: Json, sent: Json) -> Json:
    decision = {"id": call["id"], "type": sent["type"]}
    if sent["type"] in RUNS:
        arguments = _keeping_untouched(call["arguments"], sent.get("arguments", call["arguments"]))
        decision["arguments"] = arguments
        if arguments is not call["arguments"]:
            decision["type"] = "edit"
    return decision | ({"message": sent["message"]} if sent.get("message", "").strip() else {})


def _keeping_untouched(before: Any, after: Any) -> Any:
    """A browser sends 1.0 back as 1 and may reorder keys, so equal parts are taken from before."""
    if same_json(before, after):
        return before
    if isinstance(before, dict) and isinstance(after, dict):
        kept = {key: _keeping_untouched(before[key], after[key]) for key in before if key in after}
        return kept | {key: value for key, value in after.items() if key not in before}
    if isinstance(before, list) and isinstance(after, list):
        return [*map(_keeping_untouched, before, after), *after[len(before) :]]
    return after
