"""Decides who may answer a gate, from its `answeredBy` rule, and says so in a sentence."""

from dataclasses import dataclass

from django.contrib.auth import get_user_model

from ggui_sessions.protocol.gates import AnsweredBy
from ggui_sessions.protocol.views.gates import isolated
from ggui_sessions.services.access.links import Grant

ANSWER_PERMISSION = "ggui_sessions.answer_gate"
MAX_NAMED = 5


@dataclass(frozen=True)
class Admission:
    """Whether one viewer may answer, and the sentence that tells them who can."""

    may_answer: bool
    explanation: str


def admission(grant: Grant, answered_by: AnsweredBy) -> Admission:
    can_act = grant.scope == "act"
    if answered_by == "anyone":
        text = "Anyone with this link can answer." if can_act else "This link can only view."
        return Admission(can_act, text)
    if answered_by == "operator":
        if can_act and _is_operator(grant):
            return Admission(True, "Only a signed-in operator can answer.")
        return Admission(False, "Only a signed-in operator can answer, in the admin's inbox.")
    if not (can_act and grant.subject and grant.subject in answered_by):
        return Admission(False, f"Only {_one_of(answered_by)} can answer, with their own link.")
    you = isolated(grant.subject)
    if len(answered_by) == 1:
        return Admission(True, f"Only you ({you}) can answer.")
    return Admission(True, f"Only {_one_of(answered_by)} can answer. You are answering as {you}.")


def _is_operator(grant: Grant) -> bool:
    if grant.via != "login":
        return False
    users = get_user_model()
    user = users._default_manager.filter(**{users.USERNAME_FIELD: grant.subject}).first()
    has_perm = getattr(user, "has_perm", None)  # A host's user model may have no permissions.
    return bool(has_perm and has_perm(ANSWER_PERMISSION))


def _one_of(subjects: list[str]) -> str:
    names = [isolated(subject) for subject in subjects[:MAX_NAMED]]
    if len(subjects) > MAX_NAMED:
        names.append(f"{len(subjects) - MAX_NAMED} more")
    return f"{', '.join(names[:-1])} or {names[-1]}" if len(names) > 1 else names[0]
