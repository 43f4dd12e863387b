"""The dialog in which a person saves one of the files that a card shows."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalGroup
from textual.screen import ModalScreen
from textual.widgets import Input, Select, Static

from ggui_sessions.client.adapter import CardFiles
from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.errors import GguiError
from ggui_sessions.protocol.files import clean_name, describe_size, is_reference

from .parsing import read_path
from .text import one_line, plain, visible


def files_in(value: Any) -> Iterator[Json]:
    if is_reference(value):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from files_in(part)


class SaveDialog(ModalScreen[None]):
    BINDINGS = [Binding("escape", "dismiss", "Cancel")]

    def __init__(self, files: CardFiles, references: list[Json]) -> None:
        super().__init__()
        self._files, self._references = files, references
        names = [one_line(f"{one['name']} ({describe_size(one['size'])})") for one in references]
        options = [(name, at) for at, name in enumerate(names)]
        self._choice = Select(options, allow_blank=False, compact=True)
        self._path, self._status = Input(compact=True), Static("Enter saves it. Escape cancels.")

    def compose(self) -> ComposeResult:
        yield VerticalGroup(Static("Save"), self._choice, Static("as"), self._path, self._status)

    def on_mount(self) -> None:
        (self._choice if len(self._references) > 1 else self._path).focus()

    @on(Select.Changed)
    def _suggest_name(self) -> None:
        # The agent chose the name, so it may not be a folder's, or one that a shell reads at start.
        self._path.value = visible(clean_name(self._chosen["name"]).lstrip(".~")) or "file"

    @property
    def _chosen(self) -> Json:
        return self._references[self._choice.selection or 0]

    @on(Input.Submitted)
    def _start(self) -> None:
        if os.path.lexists(path := read_path(self._path.value)):
            self._status.update(plain(f"{path} exists. Type another name.", "red"))
        else:
            self.run_worker(self._save(path), exclusive=True)

    async def _save(self, path: Path) -> None:
        self._status.update("Saving…")
        try:
            await self._files.download(self._chosen, path)
        except (GguiError, OSError) as error:
            why = error.message if isinstance(error, GguiError) else error.strerror
            self._status.update(plain(f"Not saved. {why}", "red"))
        else:
            self.app.notify(visible(f"Saved as {path}"), markup=False)
            self.dismiss()
