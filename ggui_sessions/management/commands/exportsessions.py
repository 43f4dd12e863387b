"""`exportsessions`: write sessions and their history to standard output, as JSON Lines."""

import os
import sys
from argparse import ArgumentTypeError
from datetime import datetime
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from ggui_sessions.management.file_export import add_files_option, save_files
from ggui_sessions.models import App, CardFile, GguiSession, HostSession
from ggui_sessions.services.inspection.exports import export_lines
from ggui_sessions.services.inspection.search import session_ids_in


def parse_time(text: str) -> datetime:
    try:
        parsed = datetime.fromisoformat(text.strip())
    except ValueError:
        raise ArgumentTypeError(
            "give a date or a time, as 2026-03-01 or 2026-03-01T09:30"
        ) from None
    return parsed if parsed.tzinfo else timezone.make_aware(parsed)


class Command(BaseCommand):
    help = "Write sessions, with their epochs, journal, actions and gates, as JSON Lines."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("cards", nargs="*", metavar="SESSION", help="an id, locator or link")
        parser.add_argument("--app", type=str.strip, metavar="NAME")
        parser.add_argument("--host-session", type=str.strip, metavar="ID")
        parser.add_argument("--since", type=parse_time, metavar="TIME", help="rendered at or after")
        parser.add_argument("--until", type=parse_time, metavar="TIME", help="rendered before")
        add_files_option(parser)

    def handle(self, *, cards: list[str], **options: Any) -> None:
        if options["app"] is not None and not App.objects.filter(name=options["app"]).exists():
            raise CommandError(f"--app: there is no app named {options['app']!r}.")
        chat_id = options["host_session"]
        if chat_id is not None and not HostSession.objects.filter(host_session_id=chat_id).exists():
            raise CommandError(f"--host-session: there is no host session {chat_id!r}.")
        wanted = {
            "pk__in": [pk for card in cards for pk in _ids(card)] or None,
            "app__name": options["app"],
            "host_session__host_session_id": chat_id,
            "created_at__gte": options["since"],
            "created_at__lt": options["until"],
        }
        given = {lookup: value for lookup, value in wanted.items() if value is not None}
        sessions = GguiSession.objects.filter(**given)
        if folder := options["files"]:
            save_files(CardFile.objects.filter(session__in=sessions), folder)
        try:
            for line in export_lines(sessions):
                self.stdout.write(line)
            self.stdout.flush()
        # The reader has gone, as with `| head`. Keep Python's last flush from failing too.
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _ids(card: str) -> list[Any]:
    if not (ids := session_ids_in(card)):
        raise CommandError(f"There is no session {card!r}. Give an id, a locator or a card link.")
    return ids
