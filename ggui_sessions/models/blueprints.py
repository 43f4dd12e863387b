"""The models that exist before a session: handshakes, and blueprints with their component code."""

import hashlib
import uuid

from django.db import models
from django.utils import timezone

from .fields import AnyTextField, DocumentField
from .tenants import App
from .write_once import WriteOnce


class Blueprint(models.Model):
    """An app's reusable UI for one contract and variant. Without a version, the built-in card."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    app = models.ForeignKey(App, models.CASCADE, related_name="blueprints", db_index=False)
    contract_hash = models.CharField(max_length=16)
    variant_key = models.CharField(max_length=16)
    created_at = models.DateTimeField(default=timezone.now)
    default_version = models.OneToOneField(
        "BlueprintVersion", models.SET_NULL, null=True, blank=True, related_name="default_of"
    )
    pinned = models.BooleanField(
        default=False, help_text="A person chose the default, so no agent or model replaces it."
    )
    has_private_versions = models.BooleanField(default=False)
    manifest = DocumentField(null=True, blank=True, help_text="What its ggui.ui.json calls it.")
    owner = models.CharField(max_length=255, blank=True, help_text="Of the first render.")
    intent = AnyTextField(help_text="Of the first render.")
    variance = DocumentField(default=dict)
    contract_text = models.TextField(help_text="Of the first render.")

    class Meta:
        default_permissions = ["change", "view"]
        constraints = [
            models.UniqueConstraint(
                fields=["app", "contract_hash", "variant_key"], name="ggui_one_blueprint_per_key"
            )
        ]

    def __str__(self) -> str:
        return self.wire_id

    @property
    def wire_id(self) -> str:
        return f"bp_{self.id}"


class Origin(models.TextChoices):
    AGENT = "user", "Agent"
    DEVELOPER = "curated", "Developer"
    MODEL = "llm", "Model"


class BlueprintVersion(WriteOnce):
    """A component that passed the checks. A session keeps the one that it was rendered with."""

    blueprint = models.ForeignKey(
        Blueprint, models.CASCADE, related_name="versions", db_index=False
    )
    number = models.PositiveIntegerField()
    created_at = models.DateTimeField(default=timezone.now)
    origin = models.CharField(max_length=8, choices=Origin)
    author = models.CharField(max_length=255, blank=True, help_text="An operator, or a model.")
    owner = models.CharField(
        max_length=255, blank=True, help_text="The only user it serves, unless it is the default."
    )
    intent = AnyTextField()
    contract_text = models.TextField()
    source = AnyTextField()
    code = AnyTextField()

    class Meta:
        default_permissions = ()
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["blueprint", "number"], name="ggui_version_number")
        ]

    def __str__(self) -> str:
        return f"Version {self.number}"

    @property
    def code_hash(self) -> str:
        return hashlib.sha256(self.code.encode()).hexdigest()

    @property
    def wire_source(self) -> dict[str, str]:
        model = {"generator": "ggui-sessions", "model": self.author}
        return {"kind": self.origin, **(model if self.origin == Origin.MODEL else {})}


class Generation(models.Model):
    """One attempt by the server's model to write a blueprint's component."""

    class Status(models.TextChoices):
        RUNNING = "running"
        DONE = "done"
        REFUSED = "refused", "Failed the checks"
        FAILED = "failed"

    blueprint = models.ForeignKey(Blueprint, models.CASCADE, related_name="generations")
    version = models.ForeignKey(BlueprintVersion, models.SET_NULL, null=True, blank=True)
    status = models.CharField(max_length=8, choices=Status, default=Status.RUNNING)
    model = models.CharField(max_length=255)
    owner = models.CharField(max_length=255, blank=True)
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)
    turns = models.PositiveIntegerField(default=0)
    input_tokens = models.PositiveBigIntegerField(default=0)
    output_tokens = models.PositiveBigIntegerField(default=0)
    reason = AnyTextField(blank=True, help_text="Why it gave no version.")

    class Meta:
        default_permissions = ()
        ordering = ["-started_at"]
        constraints = [
            models.UniqueConstraint(
                fields=["blueprint"],
                condition=models.Q(status="running"),
                name="ggui_one_running_generation",
            )
        ]

    def __str__(self) -> str:
        return f"{self.model}: {self.status}"


class Handshake(models.Model):
    """An agreed contract that waits for its one render, which deletes it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    app = models.ForeignKey(App, models.CASCADE, related_name="handshakes", db_index=False)
    expires_at = models.DateTimeField(db_index=True)
    owner = models.CharField(max_length=255, blank=True)
    force_create = models.BooleanField(default=False)
    intent = AnyTextField()
    variance = DocumentField(default=dict)
    contract_text = models.TextField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.id)
