"""Finds the rows that an action leaves out, such as taken seats, and how the rest are selected."""

import re

from ...documents import Json
from ..nodes import Node
from ..props.seats import PLACES, taken_states
from ..words import is_one_of
from .names import Verb, states_after
from .plan import ActionPlan

_TAKING = "book|reserve|hold|buy|sell|claim|take|choose|pick|select"
# Doing one of these a second time means nothing, unlike `send` or `assign`.
_FINAL = "approve|accept|reject|decline|acknowledge|close|resolve|complete|archive|dismiss"
_REACHED = "delivered|shipped|received|collected|returned|arrived|completed|resolved|paid|done"
_REACHED += "|given|sold|confirmed"
_HALTING = "cancel|stop|abort|pause"
_OVER = ("canceled", "cancelled", "done", "finished", "complete", "completed")
# These end a job, while a payment that has succeeded or failed may still be cancelled.
_OUTCOMES = ("succeeded", "success", "passed", "failed", "stopped", "aborted")
_RESUMING = "resume|reopen|reactivate"
_UNDER_WAY = ("active", "open", "running")
_TICKED = "checked|ticked|completed|done"
_EXTRAS = "optional|extras?|addons?|ons|toppings?|accessories|exclusions?|excluded"


def states_left_out(plan: ActionPlan) -> Json:
    """The view's `unless`: for some fields of the rows, the values that leave a row out."""
    if not plan.listing:
        return {}
    # The labels "Acknowledge" and "Make primary" spell out what `ack` and `setPrimary` do.
    label = Verb(plan.verb.label)
    is_clearer = label.starts_with(f"mark|make|{re.escape(''.join(plan.verb.words[:1]))}.+")
    by_label = _left_out_by(label, plan) if is_clearer else {}
    return _left_out_by(plan.verb, plan) or by_label


def _left_out_by(verb: Verb, plan: ActionPlan) -> Json:
    assert plan.listing
    table = plan.listing.table
    status = table.find("status|state|availability")
    rest = verb.words_besides(plan.listing, "mark|make|as")
    # Neither `markDelivered` nor `deliver` is for a row that is delivered.
    if status and len(rest) == 1:
        for state in states_after(rest[0]):
            if is_one_of(_REACHED, state):
                return {status: [state]}
    if status and len(rest) == 2 and is_one_of("(check|sign|clock) (in|out)", " ".join(rest)):
        return {status: [rest[1], f"{rest[0]}ed {rest[1]}"]}
    # `markFiled` is not for a row that is `filed`, unless it can also take the mark away.
    marks = verb.starts_with(f"mark|make|{_FINAL}") and len(plan.leaves) == 1
    if rest and marks and plan.view["as"] == "row":
        names = "|".join(map(re.escape, states_after(" ".join(rest))))
        flag = table.find(f"(is )?({names})")
        if flag and table.fields[flag].type == "boolean":
            return {flag: [True]}
    # `renew` is not for a row whose `renewable` or `canRenew` is false.
    if len(rest) == 1 and rest[0].isalpha():
        flag = table.find(f"(is )?{rest[0].removesuffix('e')}[el]?able|can {rest[0]}")
        if flag and table.fields[flag].type == "boolean":
            return {flag: [False]}
    are_places = table.node.has_word(f"seats|slots|tables|times|{PLACES}")
    are_places = are_places or plan.listing.view["as"] in ("seats", "grid")
    # With a second field, `assign` may give a waiter to a table that is taken.
    if are_places and list(rest) in (["assign"], ["allocate"]) and len(plan.leaves) == 1:
        return taken_states(table)
    # `bookContractor` on a job that is booked is about something other than the job.
    if verb.words_besides(plan.listing, f"{_TAKING}|{_FINAL}|{_HALTING}|{_RESUMING}"):
        return {}
    if verb.starts_with(_TAKING) and are_places:
        return taken_states(table)
    if (
        status
        and verb.starts_with("reserve|buy|sell")
        and "sold" in _states_of(table.fields[status])
    ):
        return {status: ["sold"]}
    if status and verb.starts_with(_HALTING):
        are_jobs = table.node.ends_on("jobs|runs|builds|executions")
        paused = ["paused"] if verb.starts_with("pause") else []
        return {status: [*_OVER, *(_OUTCOMES if are_jobs else ()), *paused]}
    if status and verb.starts_with(_RESUMING) and not table.find("(is )?(paused|closed)"):
        return {status: list(_UNDER_WAY)}
    if status and verb.starts_with(_FINAL):
        return {status: [f"{verb.words[0].removesuffix('e')}ed"]}
    return {}


def _states_of(status: Node) -> set[str]:
    return {str(one).lower() for one in (*status.samples, *status.schema.get("enum", ()))}


def select_by_ticks(plans: list[ActionPlan]) -> None:
    """`signOff {checkedIds}` takes the rows that are ticked, so they need no second checkbox."""
    for listing in {plan.listing for plan in plans if plan.listing}:
        ways = [one for one in plans if one.listing is listing and one.view["as"] != "row"]
        if listing.view["as"] == "checklist" and ways and all(map(_takes_ticked_rows, ways)):
            listing.view.setdefault("selects", True)


def _takes_ticked_rows(plan: ActionPlan) -> bool:
    assert plan.listing
    flag = plan.listing.table.row.at(plan.listing.view.get("done", ""))
    if plan.view["as"] != "selection" or not flag or plan.view.get("unless"):
        return False
    return any(
        node.words[:1] == (flag.last_word,) or is_one_of(_TICKED, "".join(node.words[:1]))
        for node in _taken_from_rows(plan)
    )


def _taken_from_rows(plan: ActionPlan) -> list[Node]:
    return [node for path, node in plan.leaves.items() if path in plan.row_fields]


def may_take_no_rows(plan: ActionPlan) -> bool:
    """A quote can be approved with no extras, while archiving no tickets means nothing."""
    assert plan.listing
    lists = _taken_from_rows(plan)
    if any(node.schema.get("minItems", 0) > 0 for node in lists):
        return False
    is_declared = any(node.schema.get("minItems") == 0 for node in lists)
    are_extras = any(node.has_word(_EXTRAS) for node in (*lists, plan.listing.table.node))
    ends_a_form = plan.verb.starts_with("save|submit|confirm|continue|next|done|finish")
    return is_declared or are_extras or (ends_a_form and not plan.verb.names(plan.listing))
