import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import ggui_sessions.models.fields
import ggui_sessions.models.files


class Migration(migrations.Migration):
    dependencies = [
        ("ggui_sessions", "0017_operator_limits_and_retention"),
    ]

    operations = [
        migrations.CreateModel(
            name="CardFile",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("size", models.PositiveBigIntegerField()),
                (
                    "received",
                    models.PositiveBigIntegerField(default=0, help_text="The bytes stored so far."),
                ),
                (
                    "sha256",
                    models.CharField(blank=True, help_text="Set once it is whole.", max_length=64),
                ),
                (
                    "used_seq",
                    models.PositiveBigIntegerField(
                        blank=True,
                        help_text="Of the last action that named it. 0 for an attachment.",
                        null=True,
                    ),
                ),
                (
                    "folder",
                    models.CharField(default=ggui_sessions.models.files.new_folder, max_length=64),
                ),
                ("media_type", models.CharField(max_length=200)),
                ("name", ggui_sessions.models.fields.AnyTextField()),
                (
                    "url",
                    ggui_sessions.models.fields.AnyTextField(
                        help_text="Where its agent downloads it."
                    ),
                ),
                (
                    "actor",
                    ggui_sessions.models.fields.DocumentField(
                        blank=True, help_text="Its uploader. Null for an attachment.", null=True
                    ),
                ),
                (
                    "parts",
                    ggui_sessions.models.fields.DocumentField(
                        default=list, help_text="Each part's name in the storage, and its size."
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="files",
                        to="ggui_sessions.gguisession",
                    ),
                ),
            ],
            options={
                "verbose_name": "file",
                "default_permissions": ["delete", "view"],
                "indexes": [
                    models.Index(fields=["created_at"], name="ggui_files_by_age"),
                    models.Index(
                        condition=models.Q(("used_seq__isnull", True)),
                        fields=["created_at"],
                        name="ggui_files_unused",
                    ),
                ],
            },
        ),
    ]
