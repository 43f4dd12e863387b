"""The form field for files, which takes their paths, and the upload of those when it is sent."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from textual.widgets import Input, TextArea

from ggui_sessions.client.adapter import CardFiles
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.errors import Code, GguiError
from ggui_sessions.protocol.files import accepted_patterns, describe_size, is_reference

from .fields import ABSENT, Field
from .parsing import read_path
from .text import visible


class ChosenFile(dict[str, Any]):
    """It has a reference's shape, so that a form can be checked before anything is uploaded.

    Only a field makes one, so no value of an agent's can name a file of this machine.
    """

    def __init__(self, path: Path, field: Json) -> None:
        super().__init__(fileId="", name=path.name, mediaType="", size=0, sha256="", url=str(path))
        self.path, self.field = path, field


class FileField(Field):
    def make_control(self) -> Input | TextArea:
        given = self.initial if isinstance(self.initial, list) else [self.initial]
        self._given = {_line_of(file): file for file in given if is_reference(file)}
        self._is_list = self.spec.type == "array"
        self._limits = self.spec.schema | (self.spec.item.schema if self._is_list else {})
        kinds = visible(", ".join(accepted_patterns(self._limits)))
        hint = ("Paths of files, one per line" if self._is_list else "The path of a file") + (
            f" ({kinds})" if kinds else ""
        )
        text = "\n".join(self._given)
        if self._is_list:
            return TextArea(text, placeholder=hint, compact=True, highlight_cursor_line=False)
        return Input(text, placeholder=hint, compact=True)

    def entered(self) -> str:
        return str(self.control.text if self._is_list else self.control.value)

    def parse(self) -> Any:
        lines = filter(str.strip, self.entered().split("\n"))
        files = [self._given.get(line) or self._chosen(line) for line in lines]
        return ABSENT if not files else files if self._is_list else files[0]

    def empty(self) -> Any:
        return [] if self._is_list else ABSENT

    def _chosen(self, line: str) -> ChosenFile:
        path = read_path(line)
        if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises for a long name.)
            raise ValueError(f"There is no file at {path}.")
        return ChosenFile(path, self._limits)


def _line_of(file: Json) -> str:
    line = str(file.path) if isinstance(file, ChosenFile) else f"{file['name']} (already uploaded)"
    return " ".join(visible(line).splitlines())


def holds_chosen_files(value: Any) -> bool:
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return isinstance(value, ChosenFile) or any(map(holds_chosen_files, parts))


async def with_uploads(
    value: Any, files: CardFiles, say: Callable[[str], None], **asker: Any
) -> Any:
    """A copy of the value, with a reference in the place of each file that was chosen."""
    if isinstance(value, ChosenFile):

        def report(sent: int, size: int) -> None:
            done = f"{describe_size(sent)} of {describe_size(size)}"
            say(f"Uploading {value.path.name}: {done}. F8 cancels.")

        try:
            return await files.upload(value.path, field=value.field, on_progress=report, **asker)
        except OSError as error:
            message = f"{value.path} cannot be read: {error.strerror or error}"
            raise GguiError(Code.INVALID_ARGUMENTS, message) from None
    if isinstance(value, dict):
        return {key: await with_uploads(part, files, say, **asker) for key, part in value.items()}
    if isinstance(value, list):
        return [await with_uploads(part, files, say, **asker) for part in value]
    return value
