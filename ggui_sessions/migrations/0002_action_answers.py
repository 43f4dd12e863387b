from django.db import migrations, models

import ggui_sessions.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("ggui_sessions", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="action",
            name="answer",
            field=ggui_sessions.models.fields.DocumentField(
                blank=True, help_text="The outcome that its agent gave it.", null=True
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
                    ("gate.resolved", "Gate resolved"),
                    ("session.revived", "Revived"),
                    ("private", "Operator"),
                ],
                max_length=32,
            ),
        ),
    ]
