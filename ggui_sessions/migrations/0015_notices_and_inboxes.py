import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import ggui_sessions.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("ggui_sessions", "0014_wait_tasks"),
    ]

    operations = [
        migrations.AddField(
            model_name="hostsession",
            name="link_generation",
            field=models.PositiveIntegerField(default=0, help_text="Older links are revoked."),
        ),
        migrations.CreateModel(
            name="Webhook",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("signed", "A program, by a signed POST"),
                            ("chat", "People, in Slack, Teams, ntfy or the like, through Apprise"),
                        ],
                        default="signed",
                        max_length=8,
                        verbose_name="receiver",
                    ),
                ),
                ("url", models.CharField(max_length=2000, verbose_name="URL")),
                ("secret", models.CharField(blank=True, editable=False, max_length=100)),
                ("on_gate_opened", models.BooleanField(default=True, verbose_name="gate opened")),
                (
                    "on_gate_resolved",
                    models.BooleanField(default=True, verbose_name="gate resolved"),
                ),
                (
                    "on_action_queued",
                    models.BooleanField(default=True, verbose_name="action queued"),
                ),
                (
                    "group",
                    models.CharField(
                        blank=True,
                        help_text="A chat hears of gates that open or escalate. Name a group to hear only its own.",
                        max_length=150,
                    ),
                ),
                ("is_paused", models.BooleanField(default=False, editable=False)),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
                (
                    "app",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="webhooks",
                        to="ggui_sessions.app",
                    ),
                ),
            ],
            options={
                "default_permissions": ["add", "change", "delete", "view"],
            },
        ),
        migrations.CreateModel(
            name="Inbox",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("subject", ggui_sessions.models.fields.AnyTextField()),
                (
                    "link_generation",
                    models.PositiveIntegerField(default=0, help_text="Older links are revoked."),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "app",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="inboxes",
                        to="ggui_sessions.app",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "inboxes",
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("app", "subject"), name="ggui_one_inbox")
                ],
            },
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seq", models.PositiveBigIntegerField(help_text="Of its cause's journal entry.")),
                (
                    "event",
                    models.CharField(
                        choices=[
                            ("gate.opened", "Gate Opened"),
                            ("gate.escalated", "Gate Escalated"),
                            ("gate.resolved", "Gate Resolved"),
                            ("action.queued", "Action Queued"),
                        ],
                        max_length=16,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("sent", "Sent"),
                            ("skipped", "No longer needed"),
                            ("failed", "Given up"),
                        ],
                        db_default="waiting",
                        default="waiting",
                        max_length=8,
                    ),
                ),
                (
                    "due_at",
                    models.DateTimeField(
                        help_text="When to try next, while it is waiting.", null=True
                    ),
                ),
                ("attempts", models.PositiveSmallIntegerField(db_default=0, default=0)),
                ("tried_at", models.DateTimeField(null=True)),
                ("address", models.CharField(blank=True, db_default="", max_length=254)),
                (
                    "subject",
                    ggui_sessions.models.fields.AnyTextField(
                        blank=True, db_default="", help_text="Whose address it is."
                    ),
                ),
                (
                    "error",
                    ggui_sessions.models.fields.AnyTextField(
                        blank=True, db_default="", help_text="Why the last attempt failed."
                    ),
                ),
                (
                    "gate",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="ggui_sessions.gate",
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notices",
                        to="ggui_sessions.gguisession",
                    ),
                ),
                (
                    "webhook",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notices",
                        to="ggui_sessions.webhook",
                    ),
                ),
            ],
            options={
                "verbose_name": "delivery",
                "verbose_name_plural": "deliveries",
                "permissions": [("resend_notice", "Can send a delivery again")],
                "default_permissions": ["view"],
                "indexes": [
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)),
                        fields=["webhook", "due_at"],
                        name="ggui_notices_due",
                    ),
                    models.Index(fields=["created_at"], name="ggui_notices_by_age"),
                ],
            },
        ),
    ]
