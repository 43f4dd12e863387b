"""Finds the rows to which an action plainly does not apply, such as a taken seat for `book`."""

from ...documents import Json
from ..props.lists import taken_states
from .plan import ActionPlan

_TAKING = "book|reserve|hold|buy|sell|claim|take|choose|pick|select"
# Doing one of these a second time means nothing, unlike `send` or `assign`.
_FINAL = "approve|accept|reject|decline|acknowledge|close|resolve|complete|cancel|archive|dismiss"


def states_left_out(plan: ActionPlan) -> Json:
    """The view's `unless`: for some fields of the rows, the values that leave a row out."""
    if not plan.listing:
        return {}
    table, verb = plan.listing.table, plan.verb
    # `bookContractor` on a job that is booked is about something other than the job.
    if verb.words_besides(plan.listing, f"{_TAKING}|{_FINAL}"):
        return {}
    status = table.find("status|state|availability")
    if verb.starts_with(_TAKING) and table.node.has_word("seats|slots|tables|desks|spaces|times"):
        return taken_states(table)
    if status and verb.starts_with(_FINAL):
        stem = verb.words[0].removesuffix("e")
        return {status: [f"{stem}ed", *(["cancelled"] if stem == "cancel" else [])]}
    return {}
