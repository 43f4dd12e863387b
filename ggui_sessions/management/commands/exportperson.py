"""`exportperson`: write what one subject did to standard output, as JSON Lines."""

from typing import Any

from django.core.management import BaseCommand, CommandParser

from ggui_sessions.management.person_options import add_person_arguments, traces_of
from ggui_sessions.services.personal_data.finding import NOT_FOUND, export_lines


class Command(BaseCommand):
    help = f"Write everything that a person did, as JSON Lines. {NOT_FOUND}"

    def add_arguments(self, parser: CommandParser) -> None:
        add_person_arguments(parser)

    def handle(self, *, subject: str, app: str | None, **_: Any) -> None:
        for line in export_lines(traces_of(subject, app)):
            self.stdout.write(line)
