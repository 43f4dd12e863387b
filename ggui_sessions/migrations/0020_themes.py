import django.db.models.deletion
from django.db import migrations, models

import ggui_sessions.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("ggui_sessions", "0019_large_props_and_texts"),
    ]

    operations = [
        migrations.AddField(
            model_name="app",
            name="default_theme",
            field=models.CharField(
                blank=True, help_text="The name of a preset or of its theme.", max_length=64
            ),
        ),
        migrations.AddField(
            model_name="epoch",
            name="theme",
            field=ggui_sessions.models.fields.DocumentField(
                blank=True, help_text="Its values. Null for the built-in one.", null=True
            ),
        ),
        migrations.CreateModel(
            name="AppTheme",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.SlugField(
                        db_index=False, help_text="The themeId on the wire.", max_length=64
                    ),
                ),
                (
                    "color",
                    models.CharField(
                        blank=True,
                        help_text="All other colours follow from it.",
                        max_length=7,
                        verbose_name="brand colour",
                    ),
                ),
                (
                    "radius",
                    models.PositiveSmallIntegerField(
                        default=8, help_text="Of a button's corners, from 0 to 16 pixels."
                    ),
                ),
                (
                    "font",
                    models.CharField(
                        blank=True,
                        help_text="Names of installed fonts, such as: Georgia, serif",
                        max_length=255,
                    ),
                ),
                (
                    "font_url",
                    models.CharField(
                        blank=True,
                        help_text="The https:// address of a WOFF2 file, which is used ahead of those.",
                        max_length=500,
                        verbose_name="font file",
                    ),
                ),
                (
                    "density",
                    models.CharField(
                        choices=[
                            ("compact", "Compact"),
                            ("normal", "Normal"),
                            ("spacious", "Spacious"),
                        ],
                        default="normal",
                        max_length=16,
                    ),
                ),
                (
                    "logo",
                    models.CharField(
                        blank=True,
                        help_text="The https:// address of a picture. Mail needs a PNG.",
                        max_length=500,
                    ),
                ),
                (
                    "app",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="themes",
                        to="ggui_sessions.app",
                    ),
                ),
            ],
            options={
                "verbose_name": "theme",
                "ordering": ["name"],
                "constraints": [
                    models.UniqueConstraint(fields=("app", "name"), name="ggui_theme_name")
                ],
            },
        ),
    ]
