"""`serve`: migrate, then serve on Daphne."""

import errno
from contextlib import ExitStack
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection, connections

from ggui_sessions.conf import conf
from ggui_sessions.management.demo import load_gallery, run_demo
from ggui_sessions.management.first_steps import key_advice
from ggui_sessions.management.migrating import migrate
from ggui_sessions.pages import gallery
from ggui_sessions.server.listener import listen, local_url, url_host
from ggui_sessions.server.process import serve
from ggui_sessions.server.workers import supervise


class Command(BaseCommand):
    help = "Migrate the database, then serve MCP, REST, the live channel, cards and the admin."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=6781, help="0 picks a free one")
        parser.add_argument("--workers", type=int, default=1, help="processes; on PostgreSQL only")
        parser.add_argument(
            "--demo",
            action="store_true",
            help="also run the example agents, and print how to sign in",
        )

    def handle(self, *, host: str, port: int, workers: int, demo: bool, **_: Any) -> None:
        if workers < 1:
            raise CommandError("--workers: give 1 or more.")
        if workers > 1 and connection.vendor == "sqlite":
            raise CommandError(
                "Several workers need PostgreSQL: SQLite takes one writer at a time, and cannot "
                "wake another process. Set DATABASE_URL, or leave --workers out."
            )
        try:
            listener = listen(host, port)
        except (OSError, OverflowError) as error:
            if getattr(error, "errno", None) == errno.EADDRINUSE:
                raise CommandError(
                    f"Port {port} is in use, perhaps by a server that you started earlier. "
                    "Stop that one, or choose another port with --port and tell agents by GGUI_URL."
                ) from None
            raise CommandError(f"Cannot listen on {host}, port {port}: {error}") from None
        migrate()
        if demo:
            load_gallery()
        elif advice := key_advice():
            self.say(advice)
        connections.close_all()

        url = local_url(listener, host)
        hosts = (url_host(name) for name in (host, listener.getsockname()[0]))
        settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *hosts]
        with ExitStack() as running:
            if demo:
                running.enter_context(gallery.opened())

            def on_ready() -> None:
                self.say(f"Serving on {conf.PUBLIC_URL or url} (Ctrl-C stops it)")
                if demo:
                    running.enter_context(run_demo(url, say=self.say))
                connections.close_all()

            if workers == 1:
                serve(listener, on_ready)
            else:
                supervise(listener, count=workers, on_ready=on_ready)

    def say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()
