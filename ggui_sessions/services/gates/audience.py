"""Decides who may answer a gate, from its rules, and says so in a sentence."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ggui_sessions.protocol.audiences import Audience, audiences_of
from ggui_sessions.protocol.contracts.wording import quote
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.protocol.views.gates import isolated
from ggui_sessions.protocol.wording import mark, worded
from ggui_sessions.services.access.links import Grant

from . import people

MAX_NAMED = 5


@dataclass(frozen=True)
class Admission:
    """Whether one viewer may answer, and the sentence that tells them who can."""

    may_answer: bool
    explanation: str


@dataclass
class Person:
    """Whoever holds a link or a login. Their user is looked up only if a rule needs it."""

    subject: str | None
    is_signed_in: bool
    session_id: str  # of the card that is asking

    def is_in(self, audience: Audience) -> bool:
        if audience.signed_in and not self.is_signed_in:
            return False
        if audience.excepted and self.subject in (None, *audience.excepted):
            return False
        return (
            not audience.names_people
            or self.subject in audience.subjects
            or bool(audience.groups and self.groups.intersection(audience.groups))
            or (
                audience.operators
                and self.is_signed_in
                and people.is_operator(self.user, self.session_id)
            )
        )

    @cached_property
    def user(self) -> Any:
        return people.find_user(self.subject) if self.subject else None

    @cached_property
    def groups(self) -> set[str]:
        return people.groups_of(self.user)


def admission(grant: Grant, gate: Json) -> Admission:
    """`gate` is a gate in wire form, or just its `Gate.rules()`."""
    audiences, quorum = audiences_of(gate), gate.get("quorum", 1)
    person = Person(grant.subject or None, grant.via == "login", grant.session_id)
    can_be_counted = quorum == 1 or bool(person.subject)
    admitted = grant.scope == "act" and can_be_counted and any(map(person.is_in, audiences))
    if quorum == 1 and Audience() in audiences:
        text = (
            mark("Anyone with this link can answer.")
            if admitted
            else mark("This link can only view.")
        )
        return Admission(admitted, text)
    if audiences == [Audience(operators=True)]:
        if admitted:
            return Admission(True, mark("Only a signed-in operator can answer."))
        return Admission(False, mark("Only a signed-in operator can answer, in the admin's inbox."))
    who, you = _who(audiences), isolated(person.subject or "")
    if not admitted:
        needs_login = all(audience.signed_in or audience.operators for audience in audiences)
        if needs_login:
            return Admission(False, worded("{who} can answer, signed in to their inbox.", who=who))
        return Admission(False, worded("{who} can answer, with their own link.", who=who))
    if who == f"Only {you}":
        return Admission(True, worded("Only you ({name}) can answer.", name=you))
    text = worded("{who} can answer. You are answering as {name}.", who=who, name=you)
    return Admission(True, text)


def has_approved(grant: Grant, gate: Json) -> bool:
    return any(given["subject"] == grant.subject for given in gate.get("approvals", ()))


def refuse_impossible(gate: Json, app_id: int) -> None:
    """Refuse rules under which the gate could never be answered, even once it has escalated."""
    audiences, quorum = audiences_of(gate, with_later=True), gate.get("quorum", 1)
    if unknown := people.unknown_groups([name for each in audiences for name in each.groups]):
        message = f"There is no group {quote(unknown[0])}. An operator adds groups in the admin."
        raise GguiError(Code.INVALID_ARGUMENTS, f"{message} Nothing was asked.")
    # Operators may come from a host's own backend, which cannot be asked for a list of them.
    if any(not each.names_people or (each.operators and quorum == 1) for each in audiences):
        return
    subjects: set[str] = set()
    for each in audiences:
        if not each.signed_in:  # A link can be made for a subject who is no user.
            subjects |= set(each.subjects) - set(each.excepted)
        if len(subjects) < quorum:
            subjects |= {user.get_username() for user in people.users_in(each, app_id)[:quorum]}
    if len(subjects) < quorum:
        message = (
            f"This gate needs {quorum} {'person' if quorum == 1 else 'different people'}, but its "
            f"rules admit {len(subjects) or 'nobody'}. Groups and `signedIn` count active users "
            "only. Nothing was asked."
        )
        raise GguiError(Code.INVALID_ARGUMENTS, message)


def _who(audiences: list[Audience]) -> str:
    excepted = [isolated(subject) for subject in audiences[0].excepted]
    others = _one_of(excepted) if excepted else ""
    if not all(audience.names_people for audience in audiences):
        return worded("Anyone, but not {others},", others=others) if others else mark("Anyone")
    names = [isolated(subject) for each in audiences for subject in each.subjects]
    names = [name for name in names if name not in excepted]
    names += [
        worded("a member of {name}", name=isolated(group))
        for each in audiences
        for group in each.groups
    ]
    names += [mark("an operator") for each in audiences if each.operators]
    only = _one_of(list(dict.fromkeys(names)) or [mark("someone else")])
    if others:
        return worded("Only {people}, but not {others},", people=only, others=others)
    return worded("Only {people}", people=only)


def _one_of(names: list[str]) -> str:
    if len(names) > MAX_NAMED:
        names = [*names[:MAX_NAMED], worded("{count} more", count=len(names) - MAX_NAMED)]
    *first, last = names
    return worded("{people} or {person}", people=", ".join(first), person=last) if first else last
