from typing import Any

from django.db import migrations


def rename_permissions(apps: Any, editor: Any) -> None:
    """Django creates the permissions that are missing, but renames and deletes none."""
    permissions = apps.get_model("auth", "Permission").objects.using(editor.connection.alias)
    own = permissions.filter(content_type__app_label="ggui_sessions")
    for model in apps.get_app_config("ggui_sessions").get_models():
        opts = model._meta
        for codename, name in opts.permissions:
            own.filter(codename=codename).update(name=name)
        # These are only marked, because a group or a user may still hold them.
        for verb in {"add", "change", "delete", "view"} - set(opts.default_permissions):
            if (codename := f"{verb}_{opts.model_name}") not in dict(opts.permissions):
                name = f"Obsolete: can {verb} {opts.verbose_name}"
                own.filter(codename=codename).update(name=name)


def delete_empty_host_sessions(apps: Any, editor: Any) -> None:
    chats = apps.get_model("ggui_sessions", "HostSession").objects.using(editor.connection.alias)
    chats.filter(sessions=None).delete()


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("ggui_sessions", "0008_key_forms_and_permissions"),
    ]

    operations = [
        migrations.RunPython(rename_permissions, migrations.RunPython.noop),
        migrations.RunPython(delete_empty_host_sessions, migrations.RunPython.noop),
    ]
