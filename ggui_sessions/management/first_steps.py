"""What `serve` tells someone who has only just installed it."""

import shlex
import sys
from pathlib import Path

from ggui_sessions.models import ApiKey


def manage_command() -> str:
    """This process's own command, since a bare `manage.py` would miss the virtual environment."""
    if Path(sys.argv[0]).name == "ggui-sessions":  # The installed script names its own Python.
        return shlex.quote(sys.argv[0])
    return shlex.join(sys.orig_argv[: len(sys.orig_argv) - len(sys.argv) + 1])


def key_advice() -> str | None:
    if ApiKey.objects.exists():
        return None
    return f"No agent has a key yet. To make one: {manage_command()} createkey --app NAME"
