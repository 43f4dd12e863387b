"""New databases for the tests' servers. Each method gives the environment that selects one."""

import os
import shutil
from functools import cached_property, partial

from django.core.management import call_command

from .django_process import call_in_django


class SqliteDatabases:
    name = "sqlite"

    def __init__(self, folder):
        self.folder = folder

    def empty(self):
        return {}

    def migrated(self, server_folder):
        shutil.copytree(self._template, server_folder / "data")
        return {}

    @cached_property
    def _template(self):
        _migrate({"GGUI_DATA_DIR": str(self.folder)})
        (self.folder / "secret").unlink()  # Each server makes its own.
        return self.folder


class PostgresDatabases:
    name = "postgresql"

    def __init__(self, cluster):
        self.cluster = cluster

    def empty(self):
        return {"DATABASE_URL": self.cluster.new_database()}

    def migrated(self, server_folder):
        return {"DATABASE_URL": self.cluster.new_database(template=self._template)}

    @cached_property
    def _template(self):
        _migrate(env := self.empty())
        return env["DATABASE_URL"].rpartition("/")[2]


def _migrate(env):
    """Migrating takes several seconds, so it is done once, and the result is copied."""
    env = os.environ | env | {"DJANGO_SETTINGS_MODULE": "ggui_project.settings"}
    call_in_django(partial(call_command, "migrate", verbosity=0), env=env)
