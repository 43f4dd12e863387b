from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ggui_sessions", "0009_tidy_stored_rows"),
    ]

    operations = [
        migrations.CreateModel(
            name="Cancellation",
            fields=[
                ("topic", models.CharField(max_length=64, primary_key=True, serialize=False)),
                (
                    "cancelled_at",
                    models.BigIntegerField(db_index=True, help_text="Unix microseconds."),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
