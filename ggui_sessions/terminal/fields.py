"""The base class of the terminal's form fields: it shows a control, and reads a JSON value from it.

A blank field can mean "left out", "empty" or null. F3 cycles through those that the schema allows.
"""

from collections.abc import Iterator
from typing import Any, Final

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Checkbox, Input, Select, SelectionList, Static, TextArea

from ggui_sessions.protocol.documents import same_json

from .field_specs import FieldSpec
from .text import plain

ABSENT: Final[Any] = object()
LABEL_WIDTH = 21  # A longer label goes above its control.


class ReportedError(Exception):
    """The input is invalid, and the fields at fault already show their error messages."""


class InputError(Exception):
    """The input is invalid, and the messages in `problems` have not been shown yet."""

    def __init__(self, problems: list[tuple["Field", str]]) -> None:
        self.problems = problems


class Field(VerticalGroup):
    """A labelled control. Its initial value is `given`, or else the schema's default."""

    BINDINGS = [Binding("f3", "next_blank", "Empty / none")]
    shows_asterisk = True  # It is false where even a required field can be left untouched.
    holds_fields = False  # Nested fields may add their own defaults to the initial value.

    class Edited(Message):
        pass

    def __init__(self, spec: FieldSpec, *, required: bool, given: Any = ABSENT) -> None:
        super().__init__()
        self.spec, self.required, self.given = spec, required, given
        default = spec.schema.get("default", ABSENT)
        # Pydantic writes a default of null for a field that may be left out.
        self.initial = given if given is not ABSENT or default is None else default
        self.problem, self.note = Static(classes="problem"), Static(classes="note")
        self._label = Static(classes="label")
        self._edited = False
        self._chosen_blank: list[Any] = []  # It holds the blank value that F3 chose, if any.
        self.control: Any = self.make_control()
        self._first_entry = self.entered()

    def make_control(self) -> Any:
        raise NotImplementedError

    def entered(self) -> Any:
        """Return the control's raw content, before any parsing."""
        return self.control.value

    def parse(self) -> Any:
        """Return the value, or ABSENT if blank. It may raise `ValueError` or `InputError`."""
        raise NotImplementedError

    def empty(self) -> Any:
        """Return this kind of field's empty value, such as `""`, or ABSENT if it has none."""
        return ABSENT

    def controls(self) -> ComposeResult:
        yield self.control

    def compose(self) -> ComposeResult:
        self.set_required(self.required)
        with HorizontalGroup(classes="stacked" if len(self.spec.label) > LABEL_WIDTH else "row"):
            yield self._label
            with VerticalGroup(classes="entry"):
                yield from self.controls()
                if description := self.spec.schema.get("description"):
                    yield Static(plain(description), classes="hint")
                yield self.note
                yield self.problem

    def set_required(self, required: bool) -> None:
        self.required = required
        star = "*" if required and self.initial is ABSENT and self.shows_asterisk else ""
        self._label.update(plain(self.spec.label).append(star, "bold"))

    @property
    def touched(self) -> bool:
        return self._edited or self.entered() != self._first_entry

    @property
    def may_be_left_out(self) -> bool:
        """A field with a default is always sent, or clearing it would bring the default back."""
        return not self.required and self.spec.schema.get("default") in (None, "")

    def read(self) -> Any:
        """Return the value to send, or ABSENT. If invalid, show why and raise `ReportedError`."""
        # A group may not have handled the last key press yet, which can add or remove fields.
        if [field for _, field in reversed(list(self.walk_fields())) if field.follow_edits()]:
            self.show_error("The fields have changed. Look at them, and send again.")
            raise ReportedError
        try:
            return self.value()
        except InputError as error:
            for field, problem in error.problems:
                field.show_error(problem)
            raise ReportedError from None

    def value(self) -> Any:
        """Like `read`, but it raises `InputError` and changes nothing on the screen."""
        unchanged = self.entered() == self._first_entry and not self._chosen_blank
        is_whole = self.initial is not ABSENT and not self.holds_fields
        if unchanged and is_whole and self.spec.accepts(self.initial):
            return self.initial  # The control may show symbols in place of control characters.
        try:
            value = self.parse()
            return self.blank_value() if value is ABSENT else value
        except ValueError as error:
            raise InputError([(self, str(error))]) from None

    def follow_edits(self) -> bool:
        """Update a group's fields from the input. Return whether the set of fields changed."""
        return False

    def blank_value(self) -> Any:
        """Return the value that the field sends while it is blank."""
        empty, nullable = self.empty(), self.spec.schema["nullable"]
        if self._chosen_blank:
            return self._chosen_blank[0]
        if self.initial is not ABSENT and (nullable or empty is not ABSENT):
            return None if nullable and not same_json(self.initial, empty) else empty
        if self.may_be_left_out:
            return ABSENT
        if nullable:
            return None
        if empty is ABSENT:
            raise ValueError("Fill this in.")
        if empty == "" and not self.touched and self.spec.schema.get("minLength") != 0:
            raise ValueError("Fill this in. To leave it empty, press F3.")
        return empty

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "next_blank" or bool(self._other_blanks())

    def action_next_blank(self) -> None:
        self._chosen_blank = self._other_blanks()[:1]
        self._edited = True
        [blank] = self._chosen_blank
        notes = [(ABSENT, "Left out."), (None, "Set to none."), (False, "Set to no.")]
        self.show_note(next((note for value, note in notes if value is blank), "Empty."))
        self.show_error("")
        self.post_message(self.Edited())

    def _other_blanks(self) -> list[Any]:
        """List the other values that a blank field could send, in the order that F3 offers."""
        empty, blanks = self.empty(), [ABSENT] * self.may_be_left_out
        blanks += [empty] * (empty is not ABSENT) + [None] * self.spec.schema["nullable"]
        try:
            if not self.is_blank():
                return []
            now = self.value()
        except InputError:
            return blanks
        at = next((at for at, blank in enumerate(blanks) if same_json(blank, now)), -1)
        return blanks[at + 1 :] + blanks[: max(at, 0)]

    def is_blank(self) -> bool:
        try:
            return self.parse() is ABSENT
        except (ValueError, InputError):
            return False

    def show_note(self, note: str) -> None:
        self.note.update(note)
        self.note.display = bool(note)

    def show_error(self, problem: str) -> None:
        self.problem.update(plain(problem))
        self.problem.display = bool(problem)

    def walk_fields(self, path: str = "") -> Iterator[tuple[str, "Field"]]:
        """Yield this field and those inside it, each with the path that a violation would use."""
        yield path, self

    @property
    def first_control(self) -> Widget | None:
        controls = (field.control for _, field in self.walk_fields() if field.control)
        return next((control for control in controls if control.focusable), None)

    @on(Input.Changed)
    @on(TextArea.Changed)
    @on(Checkbox.Changed)
    @on(Select.Changed)
    @on(SelectionList.SelectedChanged)
    def _control_changed(self, event: Message) -> None:
        event.stop()
        self.notice_edit()

    def notice_edit(self) -> None:
        if self.touched:  # Some controls also post a change for their initial value.
            self._edited, self._chosen_blank = True, []
            self.show_note("")
            self.show_error("")
            self.refresh_bindings()
            self.post_message(self.Edited())
