"""A file that a person uploaded to a card, or that its agent attached."""

import secrets
import uuid

from django.db import models
from django.utils import timezone

from ggui_sessions.protocol.documents import Json

from .fields import AnyTextField, DocumentField
from .sessions import GguiSession


def new_folder() -> str:
    """It is unrelated to the file's id, so a public storage gives nothing to whoever knows that."""
    return f"ggui/{secrets.token_hex(16)}"


class CardFile(models.Model):
    """Its bytes are in Django's storage, in `parts`, which no storage has to append to or join.

    A row without a session is waiting for its bytes to be deleted.
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    session = models.ForeignKey(GguiSession, models.SET_NULL, null=True, related_name="files")
    created_at = models.DateTimeField(default=timezone.now)
    size = models.PositiveBigIntegerField()
    received = models.PositiveBigIntegerField(default=0, help_text="The bytes stored so far.")
    sha256 = models.CharField(max_length=64, blank=True, help_text="Set once it is whole.")
    used_seq = models.PositiveBigIntegerField(
        null=True, blank=True, help_text="Of the last action that named it. 0 for an attachment."
    )
    folder = models.CharField(max_length=64, default=new_folder)
    media_type = models.CharField(max_length=200)
    name = AnyTextField()
    url = AnyTextField(help_text="Where its agent downloads it.")
    actor = DocumentField(null=True, blank=True, help_text="Its uploader. Null for an attachment.")
    parts = DocumentField(default=list, help_text="Each part's name in the storage, and its size.")

    class Meta:
        default_permissions = ["delete", "view"]
        verbose_name = "file"
        indexes = [
            models.Index(fields=["created_at"], name="ggui_files_by_age"),
            models.Index(
                fields=["created_at"],
                condition=models.Q(used_seq__isnull=True),
                name="ggui_files_unused",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def reference(self) -> Json:
        """What stands for the file in an action's data, or in props."""
        return {
            "fileId": str(self.id),
            "name": self.name,
            "mediaType": self.media_type,
            "size": self.size,
            "sha256": self.sha256,
            "url": self.url,
        }
