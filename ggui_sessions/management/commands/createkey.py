"""`createkey`: print a new agent key, and nothing else, on standard output."""

from typing import Any

from django.core.management import BaseCommand, CommandParser

from ggui_sessions.management.app_option import app_named
from ggui_sessions.management.migrating import migrate_if_empty
from ggui_sessions.services.access.keys import create_key


class Command(BaseCommand):
    help = "Create an agent key, and its app if that is new. The key is shown only this once."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--app", required=True, type=str.strip, metavar="NAME")
        parser.add_argument("--label", default="", help="who or what holds the key")

    def handle(self, *, app: str, label: str, **_: Any) -> None:
        migrate_if_empty(self.stderr)
        _key, secret = create_key(app=app_named(app), label=label[:100])
        self.stdout.write(secret)
