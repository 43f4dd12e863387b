"""What `serve --demo` adds: first credentials, and the example agents in a process of their own."""

import json
import os
import secrets
import shlex
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import StringIO
from pathlib import Path
from urllib.parse import urlsplit

from django.contrib.auth import get_user_model
from django.core.management import call_command
from django.db import transaction
from django.utils import timezone

from ggui_sessions.conf import conf
from ggui_sessions.management.first_steps import manage_command
from ggui_sessions.models import App
from ggui_sessions.pages import gallery
from ggui_sessions.services.access.keys import create_key

APP_NAME = "demo"
EXAMPLES_KEY = "example agents"
OPERATOR = "admin"
BLUEPRINTS = Path(__file__).parents[1] / "demo" / "blueprints"


def load_gallery() -> None:
    """Load the demo's components. Do it first: a card keeps the one that it was rendered with."""
    call_command("loadblueprints", BLUEPRINTS, app=APP_NAME, stdout=StringIO())


@contextmanager
def run_demo(local_url: str, *, say: Callable[[str], None]) -> Iterator[None]:
    with transaction.atomic():
        app, _ = App.objects.get_or_create(name=APP_NAME)
        instructions = _create_credentials(app, conf.PUBLIC_URL or local_url)
        app.keys.filter(label=EXAMPLES_KEY, revoked_at=None).update(revoked_at=timezone.now())
        _, key = create_key(app=app, label=EXAMPLES_KEY)
    say("\n".join(["", *instructions]))
    # The agents exit when their standard input closes, so they never outlive this process.
    with subprocess.Popen(
        [sys.executable, "-m", "ggui_sessions.demo"],
        env=os.environ | {"GGUI_URL": local_url, "GGUI_KEY": key},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as agents:
        threading.Thread(target=_read_agents_output, args=(agents.stdout, say), daemon=True).start()
        try:
            yield
        finally:
            agents.terminate()


def _read_agents_output(lines: Iterator[str], say: Callable[[str], None]) -> None:
    """Show the first card's link, and put each card that the agents report in the gallery."""
    if first := next(lines, "").strip():
        say(f"\n  Open this card: {first}\n")
    listings = {}
    for line in lines:
        listing = json.loads(line)
        # Keep only the path, so that the link works under any of this server's host names.
        listing["url"] = urlsplit(listing["url"])._replace(scheme="", netloc="").geturl()
        listings[listing["position"]] = listing
        gallery.publish([listings[position] for position in sorted(listings)])
    gallery.publish([])  # With their agents gone, the cards would never answer.


def _create_credentials(app: App, url: str) -> list[str]:
    """Create an admin user and an agent key if there are none. Return the lines to print."""
    lines = [f"  Examples:   {url}/", f"  Admin:      {url}/admin/ggui_sessions/"]
    manage = manage_command()
    users = get_user_model()._default_manager
    if operator := users.filter(is_superuser=True).order_by("pk").first():
        name = shlex.quote(operator.get_username())
        lines.append(f"  Login:      {name}; for a new password: {manage} changepassword {name}")
    else:
        password = secrets.token_hex(10)
        users.create_superuser(OPERATOR, password=password)
        lines.append(f"  Login:      {OPERATOR} / {password}  (shown only this once)")
    if app.keys.exclude(label=EXAMPLES_KEY).exists():
        key = "$GGUI_KEY"
        lines.append(f"  Agent key:  shown once; for another: {manage} createkey --app {APP_NAME}")
    else:
        _, key = create_key(app=app, label="first key")
        lines.append(f"  Agent key:  {key}  (shown only this once)")
    header = f'--header "Authorization: Bearer {key}"'
    return [*lines, f"  MCP client: claude mcp add --transport http ggui {url}/mcp {header}"]
