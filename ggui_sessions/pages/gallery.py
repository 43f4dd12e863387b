"""The list of example cards for the landing page, in a temporary file that all workers can read.

`serve --demo` writes it. A database query would be unsafe: every visitor gets these links, and any
agent of the app could render a card that looks like an example.
"""

import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ggui_sessions.protocol.documents import Json

FILE_VARIABLE = "_GGUI_GALLERY"


@contextmanager
def opened() -> Iterator[None]:
    """Create the file's folder. Do this before workers start, as they inherit its path."""
    with tempfile.TemporaryDirectory(prefix="ggui-gallery-") as folder:
        os.environ[FILE_VARIABLE] = str(Path(folder, "examples.json"))
        yield


def publish(examples: list[Json]) -> None:
    path = Path(os.environ[FILE_VARIABLE])
    with suppress(FileNotFoundError):  # The server is stopping.
        draft = path.with_suffix(".new")
        draft.write_text(json.dumps(examples))
        draft.replace(path)


def examples() -> list[Json]:
    with suppress(KeyError, FileNotFoundError):
        return list(json.loads(Path(os.environ[FILE_VARIABLE]).read_text()))
    return []
