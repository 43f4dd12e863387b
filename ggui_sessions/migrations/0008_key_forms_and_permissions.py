from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ggui_sessions", "0007_sizes"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="action",
            options={
                "default_permissions": ["view"],
                "permissions": [("requeue_action", "Can put a consumed action back on the pipe")],
            },
        ),
        migrations.AlterModelOptions(
            name="apikey",
            options={
                "default_permissions": ["add", "view"],
                "permissions": [("revoke_apikey", "Can revoke a key")],
                "verbose_name": "key",
            },
        ),
        migrations.AlterModelOptions(
            name="app",
            options={"default_permissions": ["add", "view"], "ordering": ["name"]},
        ),
        migrations.AlterModelOptions(
            name="blueprint",
            options={"default_permissions": ["change", "view"]},
        ),
        migrations.AlterModelOptions(
            name="blueprintversion",
            options={"default_permissions": (), "ordering": ["-number"]},
        ),
        migrations.AlterModelOptions(
            name="callcount",
            options={"default_permissions": ()},
        ),
        migrations.AlterModelOptions(
            name="epoch",
            options={"default_permissions": ["view"]},
        ),
        migrations.AlterModelOptions(
            name="gate",
            options={
                "default_permissions": ["view"],
                "permissions": [("answer_gate", "Can answer gates as an operator")],
            },
        ),
        migrations.AlterModelOptions(
            name="generation",
            options={"default_permissions": (), "ordering": ["-started_at"]},
        ),
        migrations.AlterModelOptions(
            name="gguisession",
            options={
                "default_permissions": (),
                "permissions": [
                    ("view_gguisession", "Can view cards' sessions, with their history"),
                    ("delete_gguisession", "Can delete cards' sessions"),
                    ("expire_gguisession", "Can expire a session, and undo that"),
                    ("revoke_links", "Can revoke a session's links"),
                    ("export_gguisession", "Can export sessions, and lists as CSV"),
                ],
                "verbose_name": "session",
            },
        ),
        migrations.AlterModelOptions(
            name="handshake",
            options={"default_permissions": ()},
        ),
        migrations.AlterModelOptions(
            name="hostsession",
            options={"default_permissions": ["delete", "view"]},
        ),
        migrations.AlterModelOptions(
            name="journalentry",
            options={"default_permissions": ["view"], "verbose_name_plural": "journal entries"},
        ),
        migrations.AlterModelOptions(
            name="streamitem",
            options={"default_permissions": ()},
        ),
        migrations.AddField(
            model_name="apikey",
            name="form_id",
            field=models.UUIDField(
                editable=False,
                help_text="Of the admin's form that made it.",
                null=True,
                unique=True,
            ),
        ),
    ]
