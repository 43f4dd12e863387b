from django.db import migrations

import ggui_sessions.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("ggui_sessions", "0010_cancellations"),
    ]

    operations = [
        migrations.AddField(
            model_name="gguisession",
            name="component_error",
            field=ggui_sessions.models.fields.DocumentField(
                blank=True,
                help_text="The last thing that its component threw in a browser.",
                null=True,
            ),
        ),
    ]
