import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import ggui_sessions.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("ggui_sessions", "0011_component_error"),
    ]

    operations = [
        migrations.CreateModel(
            name="GateParty",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("subject", "Subject"),
                            ("group", "Group"),
                            ("operator", "Operator"),
                            ("answered", "Answered"),
                        ],
                        max_length=8,
                    ),
                ),
                (
                    "name",
                    ggui_sessions.models.fields.AnyTextField(
                        blank=True, help_text="A subject, or a group's name."
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="gate",
            name="approvals",
            field=ggui_sessions.models.fields.DocumentField(
                default=list, help_text="Under a quorum, who agrees to `values`."
            ),
        ),
        migrations.AddField(
            model_name="gate",
            name="calls",
            field=ggui_sessions.models.fields.DocumentField(
                blank=True, help_text="The tool calls of a review.", null=True
            ),
        ),
        migrations.AddField(
            model_name="gate",
            name="escalate",
            field=ggui_sessions.models.fields.DocumentField(
                default=list, help_text="Steps. One that was taken has `at`."
            ),
        ),
        migrations.AddField(
            model_name="gate",
            name="escalates_at",
            field=models.DateTimeField(blank=True, help_text="Its next step's time.", null=True),
        ),
        migrations.AddField(
            model_name="gate",
            name="quorum",
            field=models.PositiveSmallIntegerField(
                default=1, help_text="How many people must agree."
            ),
        ),
        migrations.AlterField(
            model_name="gate",
            name="answered_by",
            field=ggui_sessions.models.fields.DocumentField(
                help_text="Who may answer, as the agent's `answeredBy` says."
            ),
        ),
        migrations.AlterField(
            model_name="gguisession",
            name="gate_deadline",
            field=models.DateTimeField(
                blank=True,
                help_text="The earliest timeout or escalation of an open gate.",
                null=True,
            ),
        ),
        migrations.AlterField(
            model_name="journalentry",
            name="type",
            field=models.CharField(
                choices=[
                    ("ui.created", "Rendered"),
                    ("ui.updated", "Repainted"),
                    ("ui.reminted", "New epoch"),
                    ("user.submitted", "Action"),
                    ("action.consumed", "Picked up"),
                    ("action.requeued", "Put back"),
                    ("action.acknowledged", "Acknowledged"),
                    ("action.answered", "Answered"),
                    ("gate.opened", "Gate opened"),
                    ("gate.answered", "Gate answered in part"),
                    ("gate.escalated", "Gate escalated"),
                    ("gate.resolved", "Gate resolved"),
                    ("session.revived", "Revived"),
                    ("private", "Operator"),
                ],
                max_length=32,
            ),
        ),
        migrations.AddIndex(
            model_name="gguisession",
            index=models.Index(
                condition=models.Q(("open_gates__gt", 0)),
                fields=["gate_deadline"],
                name="ggui_sessions_gate_due",
            ),
        ),
        migrations.AddIndex(
            model_name="gguisession",
            index=models.Index(
                condition=models.Q(("open_gates__gt", 0)),
                fields=["expires_at"],
                name="ggui_sessions_gate_expiring",
            ),
        ),
        migrations.AddField(
            model_name="gateparty",
            name="app",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="ggui_sessions.app",
            ),
        ),
        migrations.AddField(
            model_name="gateparty",
            name="gate",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="parties",
                to="ggui_sessions.gate",
            ),
        ),
        migrations.AddIndex(
            model_name="gateparty",
            index=models.Index(fields=["name", "role", "created_at"], name="ggui_gates_of_party"),
        ),
        migrations.AddConstraint(
            model_name="gateparty",
            constraint=models.UniqueConstraint(
                fields=("gate", "role", "name"), name="ggui_one_gate_party"
            ),
        ),
    ]
