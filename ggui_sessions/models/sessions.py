"""A session, which is one rendered UI, and the host session that groups siblings."""

import uuid
from datetime import datetime
from typing import Literal

from django.db import models
from django.utils import timezone

from ggui_sessions.protocol.contracts import Contract
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.times import earliest
from ggui_sessions.protocol.views import guessed_view

from .blueprints import Blueprint, BlueprintVersion
from .fields import AnyTextField, DocumentField, printable
from .large_props import PropsField
from .tenants import App

# These columns are large, so queries that do not draw or repaint a card defer them.
SHOWN_COLUMNS = ("props", "stored_view", "view_hints")
# A listing shows none of these. The second form is for rows that bring their session along.
LONG_COLUMNS = (*SHOWN_COLUMNS, "contract_text", "mirror")
LONG_SESSION_COLUMNS = tuple(f"session__{name}" for name in LONG_COLUMNS)


class HostSession(models.Model):
    """One chat in a host. It is a grouping key: it has no lifecycle and grants no access."""

    app = models.ForeignKey(App, models.CASCADE, related_name="host_sessions", db_index=False)
    host_name = AnyTextField()
    host_session_id = AnyTextField()
    created_at = models.DateTimeField(default=timezone.now)
    link_generation = models.PositiveIntegerField(default=0, help_text="Older links are revoked.")

    class Meta:
        default_permissions = ["delete", "view"]
        constraints = [
            models.UniqueConstraint(
                fields=["app", "host_session_id", "host_name"], name="ggui_one_host_session"
            )
        ]

    def __str__(self) -> str:
        return printable(f"{self.host_name}: {self.host_session_id}")

    def wire(self) -> dict[str, str]:
        return {"hostName": self.host_name, "hostSessionId": self.host_session_id}


class GguiSession(models.Model):
    """A card's present state. Whoever changes it, or its history, holds this row's lock.

    The "pipe" is the card's queue of actions that no agent has consumed yet. The sweep "evicts" a
    long-expired session by deleting its journal up to `horizon`.
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    app = models.ForeignKey(App, models.CASCADE, related_name="sessions", db_index=False)
    host_session = models.ForeignKey(
        HostSession, models.CASCADE, null=True, blank=True, related_name="sessions"
    )
    blueprint = models.ForeignKey(Blueprint, models.RESTRICT, related_name="sessions")
    component = models.ForeignKey(
        BlueprintVersion,
        models.RESTRICT,
        null=True,
        blank=True,
        related_name="sessions",
        db_index=False,
        help_text="It serves every epoch. Without one, the built-in card does.",
    )
    created_at = models.DateTimeField(default=timezone.now)
    last_activity_at = models.DateTimeField(default=timezone.now)
    ttl_seconds = models.PositiveBigIntegerField(null=True, blank=True)
    expires_at = models.DateTimeField(null=True, blank=True)
    expired_by_operator = models.BooleanField(default=False)
    own_expires_at = models.DateTimeField(
        null=True, blank=True, help_text="What undoing an operator's expiry restores."
    )
    evicted_at = models.DateTimeField(null=True, blank=True)
    horizon = models.PositiveBigIntegerField(default=0, help_text="The last swept journal entry.")

    epoch = models.PositiveIntegerField(default=0)
    epoch_opened_at = models.DateTimeField(default=timezone.now)
    sequence = models.PositiveBigIntegerField(default=0, help_text="The journal's last entry.")
    props_seq = models.PositiveBigIntegerField(
        default=0, help_text="The last journal entry that set the props."
    )
    stream_seq = models.PositiveBigIntegerField(default=0, help_text="The last stream item.")
    revision = models.PositiveBigIntegerField(default=0, help_text="Counts announced changes.")
    link_generation = models.PositiveIntegerField(default=0, help_text="Older links are revoked.")
    repaints_since_checkpoint = models.PositiveIntegerField(default=0)

    pending_actions = models.PositiveIntegerField(default=0)
    pending_bytes = models.PositiveBigIntegerField(default=0)
    stored_bytes = models.PositiveBigIntegerField(
        default=0, help_text="About how much it and its history hold."
    )
    waiting_since = models.DateTimeField(
        null=True, blank=True, help_text="Since when its pipe has held actions."
    )
    leased_until = models.DateTimeField(
        null=True, blank=True, help_text="Later actions wait for this, or for the ack."
    )
    open_gates = models.PositiveIntegerField(default=0)
    gate_deadline = models.DateTimeField(
        null=True, blank=True, help_text="The earliest timeout or escalation of an open gate."
    )
    due_at = models.DateTimeField(
        null=True, blank=True, help_text="From when a consume would find something."
    )
    unanswered_since = models.DateTimeField(
        null=True, blank=True, help_text="When an agent took an action that no repaint followed."
    )
    hint_seqs = DocumentField(default=list, help_text="Actions that the next consume recalls.")

    owner = models.CharField(
        max_length=255, blank=True, help_text="The user whose token rendered it, if any."
    )
    queue = AnyTextField(blank=True, help_text="A label to consume by.")
    ref = AnyTextField(blank=True, help_text="The agent's own id for it.")

    # Long columns come last, so that SQLite reads the others without walking over them.
    theme_id = AnyTextField(blank=True)
    locale = AnyTextField(blank=True, db_default="")
    intent = AnyTextField()
    host_context = DocumentField(null=True, blank=True)
    component_error = DocumentField(
        null=True, blank=True, help_text="The last thing that its component threw in a browser."
    )
    mirror = DocumentField(default=dict, help_text="The context as the card last synced it.")
    contract_text = models.TextField()
    view_hints = DocumentField(
        null=True, blank=True, help_text="The agent's `view`. Null for a card older than views."
    )
    stored_view = DocumentField(null=True, blank=True, help_text="Null if older than views.")
    props = PropsField(default=dict)

    class Meta:
        default_permissions = ()  # Their names would be those of Django's sign-in sessions.
        verbose_name = "session"
        permissions = [
            ("view_gguisession", "Can view cards' sessions, with their history"),
            ("delete_gguisession", "Can delete cards' sessions"),
            ("expire_gguisession", "Can expire a session, and undo that"),
            ("revoke_links", "Can revoke a session's links"),
            ("export_gguisession", "Can export sessions, and lists as CSV"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["app", "ref", "owner"], condition=~models.Q(ref=""), name="ggui_session_ref"
            )
        ]
        indexes = [
            models.Index(fields=["app", "created_at", "id"], name="ggui_sessions_of_app"),
            models.Index(fields=["created_at", "id"], name="ggui_sessions_by_age"),
            models.Index(
                fields=["unanswered_since"],
                condition=models.Q(unanswered_since__isnull=False),
                name="ggui_sessions_unanswered",
            ),
            models.Index(
                fields=["app", "queue", "due_at"],
                condition=models.Q(due_at__isnull=False),
                name="ggui_sessions_due",
            ),
            models.Index(
                fields=["expires_at"],
                condition=models.Q(expires_at__isnull=False),
                name="ggui_sessions_expiring",
            ),
            models.Index(
                fields=["gate_deadline"],
                condition=models.Q(open_gates__gt=0),
                name="ggui_sessions_gate_due",
            ),
            models.Index(
                fields=["expires_at"],
                condition=models.Q(open_gates__gt=0),
                name="ggui_sessions_gate_expiring",
            ),
            models.Index(
                fields=["component"],
                condition=models.Q(component__isnull=False),
                name="ggui_sessions_of_component",
            ),
        ]

    def __str__(self) -> str:
        return str(self.id)

    @property
    def contract(self) -> Contract:
        return Contract.load(self.contract_text)

    @property
    def view(self) -> Json:
        stored: Json | None = self.stored_view
        return guessed_view(self.contract, self.props) if stored is None else stored

    @property
    def component_code(self) -> str:
        return self.component.code if self.component else ""

    @property
    def context(self) -> Json:
        return {**self.contract.context_defaults, **self.mirror}

    @property
    def status(self) -> Literal["active", "expired"]:
        return "expired" if self.expires_at and self.expires_at <= timezone.now() else "active"

    @property
    def is_idle(self) -> bool:
        """Whether a consume would find nothing: no action, lease, gate timeout or reminder."""
        return self.status == "active" and not (self.due_at or self.hint_seqs)

    @property
    def gates_close_at(self) -> datetime | None:
        """When an open gate next escalates, times out, or closes as the session expires."""
        return earliest(self.gate_deadline, self.expires_at) if self.open_gates else None
