"""`eraseperson`: remove what one subject typed, and their name."""

from typing import Any

from django.core.management import BaseCommand, CommandParser

from ggui_sessions.management.person_options import add_person_arguments, traces_of
from ggui_sessions.services.personal_data.erasing import erase
from ggui_sessions.services.personal_data.finding import NOT_FOUND


class Command(BaseCommand):
    help = f"Remove what a person typed, and their name, for good. {NOT_FOUND}"

    def add_arguments(self, parser: CommandParser) -> None:
        add_person_arguments(parser)
        parser.add_argument("--dry-run", action="store_true", help="only say what was found")

    def handle(self, *, subject: str, app: str | None, dry_run: bool, **_: Any) -> None:
        traces = traces_of(subject, app)
        found = [f"{kind}: {count}" for kind, count in traces.counts().items() if count]
        self.stdout.write("\n".join(found) or "Nothing was found. Case and spaces must match.")
        if found and not dry_run:
            self.stdout.write(f"Cards changed: {erase(traces, by='the command eraseperson')}")
        self.stdout.write(NOT_FOUND)
