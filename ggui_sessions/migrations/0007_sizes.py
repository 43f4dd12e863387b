from typing import Any

from django.db import migrations, models
from django.db.models import OuterRef, QuerySet, Subquery, Sum, Value
from django.db.models.functions import Coalesce, Length


def length(*columns: str) -> Any:
    return sum((Coalesce(Length(column), 0) for column in columns), Value(0))


def per_session(rows: QuerySet[Any], size: Any) -> Any:
    own = rows.filter(session=OuterRef("pk")).values("session")
    return Coalesce(Subquery(own.annotate(total=Sum(size)).values("total")), 0)


def count_sizes(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("ggui_sessions", model).objects.using(schema_editor.connection.alias)

    rows("Action").update(size=length("data", "context"))
    rows("GguiSession").update(
        pending_bytes=per_session(rows("Action").filter(consumed_at=None), "size"),
        stored_bytes=length("props", "contract_text")
        + per_session(rows("Action"), "size")
        + per_session(rows("JournalEntry"), length("data", "change", "props"))
        + per_session(rows("Epoch"), length("props", "context", "streams"))
        + per_session(rows("StreamItem"), length("payload")),
    )


class Migration(migrations.Migration):
    dependencies = [
        ("ggui_sessions", "0006_search_text"),
    ]

    operations = [
        migrations.CreateModel(
            name="HealthCheck",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("filler", models.TextField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="action",
            name="size",
            field=models.PositiveIntegerField(default=0, help_text="Bytes of data and context."),
        ),
        migrations.AddField(
            model_name="gguisession",
            name="pending_bytes",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="gguisession",
            name="stored_bytes",
            field=models.PositiveBigIntegerField(
                default=0, help_text="About how much it and its history hold."
            ),
        ),
        migrations.RunPython(count_sizes, migrations.RunPython.noop),
    ]
