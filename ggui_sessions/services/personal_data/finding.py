"""Finds the records that bear one subject's name.

No index covers an action's sender, so a search reads the senders of all actions of its apps.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast

from ggui_sessions.models import (
    Action,
    Blueprint,
    BlueprintVersion,
    CardFile,
    EventType,
    Gate,
    GateParty,
    Generation,
    GguiSession,
    Handshake,
    Inbox,
    JournalEntry,
    Notice,
    Refusal,
    WaitTask,
)
from ggui_sessions.models.fields import printable
from ggui_sessions.protocol.audiences import audiences_of
from ggui_sessions.protocol.documents import Json, dump_json
from ggui_sessions.protocol.gates import GATE_INTENT
from ggui_sessions.services.access.operators import AppIds, within
from ggui_sessions.services.gates.people import owner_name_of

NOT_FOUND = (
    "It cannot find a name or words that an agent put in props, a stream, a title or a tool call; "
    "what the person did through a link without their subject; context that came with other "
    "people's actions; their Django user and its admin log; or copies held by agents, mailboxes, "
    "webhooks' receivers, logs and backups."
)


@dataclass(frozen=True)
class Traces:
    """The records of one subject in some apps, or on just one of their cards."""

    subject: str
    apps: AppIds
    session_id: UUID | None = None

    @property
    def actors(self) -> list[Json]:
        return [{"via": via, "subject": self.subject} for via in ("link", "login")]

    @cached_property
    def owner(self) -> str:
        """What their OAuth tokens made bears this. Once the user is deleted, it is the subject."""
        return owner_name_of(self.subject) or printable(self.subject)

    def actions(self) -> QuerySet[Action]:
        return self._of(Action).filter(self._sent_by_them)

    def files(self) -> QuerySet[CardFile]:
        return self._of(CardFile).filter(self._sent_by_them)

    def refusals(self) -> QuerySet[Refusal]:
        return self._of(Refusal).filter(actor__in=self.actors)

    def answered_gates(self) -> QuerySet[Gate]:
        parties = GateParty.objects.filter(role=GateParty.Role.ANSWERED, name=self.subject)
        in_own_chat = Q(actor={"via": "key"}, session__owner=self.owner) & ~Q(action="cancelled")
        return self._of(Gate).filter(Q(pk__in=parties.values("gate")) | in_own_chat)

    def naming_gates(self) -> list[Gate]:
        """The gates whose rules name the subject, as one who may answer or who may not."""
        gates = self._of(Gate).only("session", "answered_by", "escalate", "quorum", "approvals")
        return [
            gate
            for gate in self.mentioning(gates, "answered_by", "escalate")
            if any(
                self.subject in (*audience.subjects, *audience.excepted)
                for audience in audiences_of(gate.rules(), with_later=True)
            )
        ]

    def deeds(self) -> list[JournalEntry]:
        """What they did as an operator."""
        private = self._of(JournalEntry).filter(type=EventType.PRIVATE).defer("props", "view")
        return [e for e in self.mentioning(private, "data") if e.data["by"] == self.subject]

    def notices(self) -> QuerySet[Notice]:
        return self._of(Notice).filter(subject=self.subject)

    def owned_sessions(self) -> QuerySet[GguiSession]:
        return within(GguiSession.objects.filter(owner=self.owner), self.apps)

    def inboxes(self) -> QuerySet[Inbox]:
        return within(Inbox.objects.filter(subject=self.subject), self.apps)

    def components(self) -> QuerySet[BlueprintVersion]:
        return self._of_blueprints(BlueprintVersion).filter(author=printable(self.subject))

    def made_with_token(self) -> list[QuerySet[Any]]:
        """The rows besides cards and tasks that name the user of the OAuth token that made them."""
        kinds = [self._of_blueprints(model) for model in (BlueprintVersion, Generation)]
        kinds += [within(Blueprint.objects.all(), self.apps)]
        kinds += [within(Handshake.objects.all(), self.apps)]
        return [rows.filter(owner=self.owner) for rows in kinds]

    def tasks(self) -> QuerySet[WaitTask]:
        """What they sent from a chat host bears no subject, but their token owns its task."""
        tasks = within(WaitTask.objects.all(), self.apps)
        naming = self.mentioning(tasks, "result").values("pk")
        return tasks.filter(Q(owner=self.owner) | Q(pk__in=naming))

    def session_ids(self) -> set[UUID]:
        kinds = self.actions(), self.files(), self.refusals(), self.answered_gates(), self.notices()
        ids = {pk for rows in kinds for pk in rows.values_list("session", flat=True).distinct()}
        ids |= {row.session_id for row in self.naming_gates()}
        ids |= {row.session_id for row in self.deeds()}
        return ids | set(self.owned_sessions().values_list("id", flat=True))

    def counts(self) -> dict[str, int]:
        return {
            "Actions": self.actions().exclude(name=GATE_INTENT).count(),
            "Files": self.files().count(),
            "Refused actions": self.refusals().count(),
            "Gates answered": self.answered_gates().count(),
            "Gates that name them": len(self.naming_gates()),
            "Mails": self.notices().count(),
            "Inboxes": self.inboxes().count(),
            "Cards rendered with their token": self.owned_sessions().count(),
            "Other uses of their token": sum(rows.count() for rows in self.made_with_token()),
            "MCP tasks": self.tasks().count(),
            "Deeds as an operator": len(self.deeds()),
            "Components written": self.components().count(),
        }

    def mentioning(self, rows: QuerySet[Any], *columns: str) -> QuerySet[Any]:
        """The rows in whose JSON the subject occurs as a string, in whatever role."""
        texts = {f"{name}_text": Cast(name, TextField()) for name in columns}
        found = Q(
            *((f"{name}__contains", dump_json(self.subject)) for name in texts), _connector="OR"
        )
        aliased: QuerySet[Any] = rows.alias(**texts)
        return aliased.filter(found)

    @property
    def _sent_by_them(self) -> Q:
        """In a chat host, a card acts with the token of the user who owns it."""
        return Q(actor__in=self.actors) | Q(actor={"via": "key"}, session__owner=self.owner)

    def _of_blueprints(self, model: Any) -> QuerySet[Any]:
        rows: QuerySet[Any] = model.objects.all()
        return rows if self.apps is None else rows.filter(blueprint__app__in=self.apps)

    def _of(self, model: Any) -> QuerySet[Any]:
        rows: QuerySet[Any] = within(model.objects.all(), self.apps)
        return rows.filter(session=self.session_id) if self.session_id else rows
