from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.db import migrations


def index_parties(apps: Any, editor: Any) -> None:
    """Put earlier gates in the inboxes of those for whom they wait, or who answered them."""
    gates = apps.get_model("ggui_sessions", "Gate").objects.using(editor.connection.alias)
    party = apps.get_model("ggui_sessions", "GateParty")
    columns = "id", "session__app", "answered_by", "actor", "opened_at", "resolved_at"

    def parties() -> Iterator[Any]:
        for pk, app, rule, actor, opened_at, resolved_at in gates.values_list(*columns).iterator():
            if resolved_at:
                names = [("answered", actor["subject"])] if actor.get("subject") else []
            elif isinstance(rule, list):
                names = [("subject", subject) for subject in set(rule)]
            else:
                names = [("operator", "")] if rule == "operator" else []
            for role, name in names:
                since = resolved_at or opened_at
                yield party(gate_id=pk, app_id=app, role=role, name=name, created_at=since)

    rows = parties()
    while batch := list(islice(rows, 1000)):
        party.objects.using(editor.connection.alias).bulk_create(batch, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("ggui_sessions", "0012_reviews_and_team_rules")]

    operations = [migrations.RunPython(index_parties, migrations.RunPython.noop)]
