import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import ggui_sessions.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("ggui_sessions", "0004_view_hints"),
    ]

    operations = [
        migrations.CreateModel(
            name="Refusal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "refused_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="The latest time."
                    ),
                ),
                ("times", models.PositiveBigIntegerField(default=1)),
                (
                    "after_seq",
                    models.PositiveBigIntegerField(
                        help_text="The journal's last entry at that time."
                    ),
                ),
                ("code", models.CharField(max_length=32)),
                (
                    "name",
                    ggui_sessions.models.fields.AnyTextField(
                        blank=True, help_text="Empty if the message named no action."
                    ),
                ),
                ("actor", ggui_sessions.models.fields.DocumentField()),
                ("reason", ggui_sessions.models.fields.AnyTextField()),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="refusals",
                        to="ggui_sessions.gguisession",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
