"""The base class of the action, gate and context forms: validation, sending and status."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from textual.binding import Binding
from textual.containers import VerticalGroup
from textual.widget import Widget
from textual.widgets import Static

from ggui_sessions.protocol.errors import GguiError, Violation

from .action_status import failure_text
from .fields import ABSENT, Field, ReportedError
from .text import plain
from .uploads import holds_chosen_files, with_uploads


class Form(VerticalGroup):
    BINDINGS = [Binding("f8", "cancel_upload", "Cancel upload", show=False)]

    def __init__(self) -> None:
        super().__init__()
        self.outcome = Static(classes="outcome")
        self.sending = False
        self.upload: asyncio.Task[Any] | None = None

    def action_cancel_upload(self) -> None:
        if self.upload:
            self.upload.cancel()

    def on_unmount(self) -> None:
        self.action_cancel_upload()

    def after_uploads(self, value: Any, send: Callable[[Any], object], **asker: str) -> None:
        """Call `send` with the value once its files are stored, or at once if it has none."""

        async def upload_and_send(upload: asyncio.Task[Any]) -> None:
            await asyncio.wait([upload])
            self.upload = None
            if upload.cancelled():
                self.show_failure("Not sent. The upload was cancelled.")
            elif isinstance(error := upload.exception(), GguiError):
                self.show_failure(f"Not sent. {error.message}")
            else:
                send(upload.result())

        if not holds_chosen_files(value):
            send(value)
        elif not (files := getattr(self.app, "files", None)):
            self.show_failure("Not sent. Files cannot be uploaded from here.")
        elif not self.upload:
            self.upload = asyncio.create_task(with_uploads(value, files, self.show_status, **asker))
            self.app.run_worker(upload_and_send(self.upload))

    def show_status(self, text: str, tone: str = "") -> None:
        self.outcome.update(plain(text))
        self.outcome.set_classes(f"outcome {tone}")
        self.outcome.display = bool(text)

    def checked(self, field: Field, path: str, check: Callable[[Any], Sequence[Violation]]) -> Any:
        """Return the field's value. If it is invalid, show each error and raise `ReportedError`."""
        parts = list(field.walk_fields(path))
        for _, part in parts:
            part.show_error("")
        value = field.read()
        violations = () if value is ABSENT else check(value)
        shown = [(at, part) for at, part in parts if part is field or part.problem.is_attached]
        for violation in violations:
            at, part = max(shown, key=lambda part: _match_length(part[0], violation.field))
            rest = violation.field.removeprefix(at).removeprefix(".")
            rest = re.sub(r"^\[(\d+)\]", lambda found: f"Item {int(found[1]) + 1}", rest)
            part.show_error(f"{rest or 'This'} {violation.message}.")
        if violations:
            raise ReportedError
        return value

    async def swap(self, holder: Widget, old: Field | None, new: Field | None) -> None:
        """Put a new field in an old one's place, and keep the focus where it was."""
        focused = (
            [path for path, field in old.walk_fields() if field.has_focus_within] if old else []
        )
        if new:
            await holder.mount(new, before=old)
            for path, field in new.walk_fields():
                if field.control and path in focused:
                    field.control.focus(scroll_visible=False)
        if old:
            await old.remove()

    def focus_first_error(self, whole: Field) -> None:
        self.show_status("Not sent. Correct what is marked.", "failed")
        for _, field in whole.walk_fields():
            if field.problem.display and field.first_control:
                field.first_control.focus()
                break

    def send(self, request: Callable[[], Awaitable[object]], *, then: Callable[[], None]) -> None:
        """Run the request unless one is under way, so that a double key press sends only once."""

        async def attempt() -> None:
            try:
                await request()
            except GguiError as error:
                self.show_failure(failure_text(error))
            else:
                then()
            finally:
                self.sending = False

        if not self.sending:
            self.sending = True
            self.show_status("Sending…")
            # The app owns the worker, as a gate's form may be removed before the reply arrives.
            self.app.run_worker(attempt())

    def show_failure(self, message: str) -> None:
        self.show_status(message, "failed")


def _match_length(path: str, error_path: str) -> int:
    return len(path) if f"{error_path}.".startswith((f"{path}.", f"{path}[")) else 0
