"""Who is reading an inbox, and which gates they may see there. All others look missing."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from django.db.models import Q, QuerySet

from ggui_sessions.models import Gate, GateParty
from ggui_sessions.protocol.audiences import Audience, audiences_of
from ggui_sessions.services.access.inbox_links import InboxGrant
from ggui_sessions.services.access.links import Grant, Scope, Via
from ggui_sessions.services.gates import people
from ggui_sessions.services.gates.audience import Person

Role = GateParty.Role


@dataclass
class Reader:
    """A signed-in user, or the holder of a link to one subject's inbox in one app."""

    subject: str
    via: Via
    scope: Scope = "act"
    app_id: int | None = None  # A login reads every app.
    gate_id: str | None = None  # A link in a mail opens only the gate that the mail is about.
    link: InboxGrant | None = None
    _verdicts: dict[tuple[int, Audience], bool] = field(default_factory=dict)

    @classmethod
    def holding(cls, link: InboxGrant) -> Self:
        return cls(link.inbox.subject, "link", link.scope, link.inbox.app_id, link.gate_id, link)

    def grant_on(self, gate: Gate) -> Grant:
        """It would also open the gate's card, so it must never leave the server."""
        generation = gate.session.link_generation
        grant = Grant(str(gate.session_id), self.scope, generation, self.via, self.subject)
        if not (link := self.link):
            return grant
        return replace(grant, until=link.until, inbox=(link.inbox.pk, link.inbox.link_generation))

    def named_as(self) -> QuerySet[GateParty]:
        """The index rows of the open gates that may wait for them. `is_named_by` confirms each."""
        named = Q(role=Role.SUBJECT, name=self.subject)
        named |= Q(role=Role.GROUP, name__in=self._person.groups)
        if self.via == "login" and people.may_operate(self._person.user):
            named |= Q(role=Role.OPERATOR, name="")
        return self._parties().filter(named)

    def answers(self) -> QuerySet[GateParty]:
        return self._parties().filter(role=Role.ANSWERED, name=self.subject)

    def is_named_by(self, gate: Gate) -> bool:
        audiences = audiences_of(gate.rules())
        return any(each.names_people and self._is_in(each, gate) for each in audiences)

    def may_see(self, gate: Gate, *, has_answered: bool) -> bool:
        if self.app_id not in (None, gate.session.app_id):
            return False
        if self.gate_id not in (None, str(gate.id)):
            return False
        if self.is_named_by(gate) or (has_answered and self.via == "login"):
            return True
        admitting = [each for each in audiences_of(gate.rules()) if self._is_in(each, gate)]
        if self.via == "link":
            return bool(admitting and (has_answered or self.gate_id))
        # A plain "anyone" means anyone who has the card's link, which a gate's id does not replace.
        return any(gate.quorum > 1 or each != Audience() for each in admitting)

    @cached_property
    def _person(self) -> Person:
        return Person(self.subject, self.via == "login", session_id="")

    def _is_in(self, audience: Audience, gate: Gate) -> bool:
        """Many gates share their rules, and an operator's verdict costs queries."""
        if (key := (gate.session.app_id, audience)) not in self._verdicts:
            self._person.session_id = str(gate.session_id)
            self._verdicts[key] = self._person.is_in(audience)
        return self._verdicts[key]

    def _parties(self) -> QuerySet[GateParty]:
        limits = {"app": self.app_id, "gate": self.gate_id}
        return GateParty.objects.filter(**{name: pk for name, pk in limits.items() if pk})
