"""`exportperson`: write what one subject did to standard output, as JSON Lines."""

from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from ggui_sessions.management.file_export import add_files_option, save_files
from ggui_sessions.management.person_options import add_person_arguments, traces_of
from ggui_sessions.services.personal_data.exporting import export_lines
from ggui_sessions.services.personal_data.finding import NOT_FOUND


class Command(BaseCommand):
    help = f"Write everything that a person did, as JSON Lines. {NOT_FOUND}"

    def add_arguments(self, parser: CommandParser) -> None:
        add_person_arguments(parser)
        add_files_option(parser)

    def handle(self, *, subject: str, app: str | None, files: Path | None, **_: Any) -> None:
        traces = traces_of(subject, app)
        if files:
            save_files(traces.files(), files)
        for line in export_lines(traces):
            self.stdout.write(line)
