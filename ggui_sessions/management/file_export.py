"""The `--files DIR` option of the export commands."""

from pathlib import Path

from django.core.management import CommandError, CommandParser
from django.db.models import QuerySet

from ggui_sessions.models import CardFile
from ggui_sessions.protocol.errors import GguiError
from ggui_sessions.services.files import parts
from ggui_sessions.services.inspection.exports import read_in_chunks


def add_files_option(parser: CommandParser) -> None:
    parser.add_argument("--files", type=Path, metavar="DIR", help="also save each file, by its id")


def save_files(files: QuerySet[CardFile], folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for file in read_in_chunks(files.exclude(sha256=""), "pk"):
            with (folder / str(file.id)).open("wb") as saved:
                saved.writelines(parts.read_part(name) for name, _ in file.parts)
    except (OSError, GguiError) as error:
        raise CommandError(f"--files: {error}") from None
