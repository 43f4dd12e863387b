import hashlib
from typing import Any

from django.db import migrations, models


def record_present_passwords(apps: Any, schema_editor: Any) -> None:
    consents = apps.get_model("ggui_oauth", "Consent").objects.using(schema_editor.connection.alias)
    for pk, password in consents.values_list("pk", "user__password"):
        consents.filter(pk=pk).update(password_digest=hashlib.sha256(password.encode()).hexdigest())


class Migration(migrations.Migration):
    dependencies = [("ggui_oauth", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="consent",
            name="password_digest",
            field=models.CharField(default="", editable=False, max_length=64),
        ),
        migrations.RunPython(record_present_passwords, migrations.RunPython.noop),
    ]
