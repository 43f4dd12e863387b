import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ggui_sessions", "0016_gate_claims"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="PersonalData",
            fields=[],
            options={
                "verbose_name": "personal data",
                "verbose_name_plural": "personal data",
                "permissions": [
                    ("export_person", "Can find and export a person's data"),
                    ("erase_person", "Can erase a person's data"),
                ],
                "proxy": True,
                "default_permissions": (),
                "indexes": [],
                "constraints": [],
            },
            bases=("ggui_sessions.inbox",),
        ),
        migrations.AlterModelOptions(
            name="app",
            options={
                "default_permissions": ["add", "view"],
                "ordering": ["name"],
                "permissions": [("set_retention", "Can set how long an app keeps its cards")],
            },
        ),
        migrations.AddField(
            model_name="app",
            name="retention_days",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="A card is deleted once it has been idle for so many days. Empty means never.",
                null=True,
                validators=[django.core.validators.MinValueValidator(1)],
            ),
        ),
        migrations.CreateModel(
            name="OperatorLimit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "apps",
                    models.ManyToManyField(
                        blank=True,
                        help_text="With none chosen, the user sees no app.",
                        related_name="+",
                        to="ggui_sessions.app",
                    ),
                ),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
