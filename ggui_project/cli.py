"""The entry point of `manage.py` and of the `ggui-sessions` script."""

import gc
import os
import sys
from importlib.metadata import version
from tempfile import TemporaryDirectory

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError, ProgrammingError, connection


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):  # Django would print its own.
        print(version("ggui-sessions"))
        return
    gc.set_threshold(50_000)  # By default, collecting garbage takes much of the time to start.
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ggui_project.settings")
    if _needs_no_data(*sys.argv[1:]):
        with TemporaryDirectory() as scratch:  # Loading the settings makes the data folder.
            os.environ["GGUI_DATA_DIR"] = scratch
            _run()
    else:
        _run()


def _needs_no_data(command: str = "help", /, *options: str) -> bool:
    """Whether the command uses no database, and so should not create a data folder."""
    only_checks = command == "loadblueprints" and "--check" in options
    return only_checks or command == "help" or bool({"--help", "-h"} & {command, *options})


def _run() -> None:
    try:
        execute_from_command_line()
    except ImproperlyConfigured as error:
        sys.exit(f"Cannot start: {error}")
    except (OperationalError, ProgrammingError) as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(
            f"Cannot use the database {connection.settings_dict['NAME']}: {error}\n"
            "Run this in the server's folder, with its GGUI_DATA_DIR and DATABASE_URL. "
            "For a new or upgraded database, run `migrate` first."
        )
