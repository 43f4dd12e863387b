"""What every field does: showing a control, and reading an exact JSON value back out of it."""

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

from .shapes import Shape
from .text import plain

ABSENT: Final[Any] = object()
LABEL_WIDTH = 21  # A longer label goes above its control.


class MarkedError(Exception):
    """What was entered is wrong, and the fields at fault now say why."""


class EntryError(Exception):
    """What was entered is wrong. No field says so yet."""

    def __init__(self, problems: list[tuple["Field", str]]) -> None:
        self.problems = problems


class Field(VerticalGroup):
    """It starts from `given`, or else from its default, and sends what it shows."""

    BINDINGS = [Binding("f3", "next_blank", "Empty / none")]
    is_starred = True  # Whether a required one needs anything of the person.
    holds_fields = False  # Those may show their own defaults beside what this one was given.

    class Edited(Message):
        pass

    def __init__(self, shape: Shape, *, required: bool, given: Any = ABSENT) -> None:
        super().__init__()
        self.shape, self.required, self.given = shape, required, given
        default = shape.schema.get("default", ABSENT)
        # Pydantic writes a default of null for a field that may be left out.
        self.initial = given if given is not ABSENT or default is None else default
        self.problem, self.note = Static(classes="problem"), Static(classes="note")
        self._label = Static(classes="label")
        self._edited = False
        self._chosen_blank: list[Any] = []  # It holds the one that the person chose, if any.
        self.control: Any = self.make_control()
        self._at_first = self.entered()

    def make_control(self) -> Any:
        raise NotImplementedError

    def entered(self) -> Any:
        """What the control holds, in its own terms."""
        return self.control.value

    def parse(self) -> Any:
        """The value entered, or ABSENT for none. It may raise `ValueError` or `EntryError`."""
        raise NotImplementedError

    def empty(self) -> Any:
        """This kind of field's empty value, such as `""` or `[]`, or ABSENT if it has none."""
        return ABSENT

    def controls(self) -> ComposeResult:
        yield self.control

    def compose(self) -> ComposeResult:
        self.set_required(self.required)
        with HorizontalGroup(classes="stacked" if len(self.shape.label) > LABEL_WIDTH else "row"):
            yield self._label
            with VerticalGroup(classes="entry"):
                yield from self.controls()
                if description := self.shape.schema.get("description"):
                    yield Static(plain(description), classes="hint")
                yield self.note
                yield self.problem

    def set_required(self, required: bool) -> None:
        self.required = required
        star = "*" if required and self.initial is ABSENT and self.is_starred else ""
        self._label.update(plain(self.shape.label).append(star, "bold"))

    @property
    def touched(self) -> bool:
        return self._edited or self.entered() != self._at_first

    @property
    def may_be_left_out(self) -> bool:
        """Leaving out a field whose default was cleared would bring that default back."""
        return not self.required and self.shape.schema.get("default") in (None, "")

    def read(self) -> Any:
        """The value to send, or ABSENT. It may raise `MarkedError`."""
        # The news of the last key may still be on its way to a group.
        if [field for _, field in reversed(list(self.walk_fields())) if field.follow_edits()]:
            self.complain("The fields have changed. Look at them, and send again.")
            raise MarkedError
        try:
            return self.value()
        except EntryError as error:
            for field, problem in error.problems:
                field.complain(problem)
            raise MarkedError from None

    def value(self) -> Any:
        """As `read`, but it raises `EntryError` and changes nothing on the screen."""
        unchanged = self.entered() == self._at_first and not self._chosen_blank
        is_whole = self.initial is not ABSENT and not self.holds_fields
        if unchanged and is_whole and self.shape.accepts(self.initial):
            return self.initial  # Exactly, though the control may show it with pictures.
        try:
            value = self.parse()
            return self.blank_value() if value is ABSENT else value
        except ValueError as error:
            raise EntryError([(self, str(error))]) from None

    def follow_edits(self) -> bool:
        """Bring a group up to date with what was entered. Says whether other fields now show."""
        return False

    def blank_value(self) -> Any:
        """What the field stands for while there is nothing in it."""
        empty, nullable = self.empty(), self.shape.schema["nullable"]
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
        if empty == "" and not self.touched and self.shape.schema.get("minLength") != 0:
            raise ValueError("Fill this in. To leave it empty, press F3.")
        return empty

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "next_blank" or bool(self._other_blanks())

    def action_next_blank(self) -> None:
        self._chosen_blank = self._other_blanks()[:1]
        self._edited = True
        [blank] = self._chosen_blank
        notes = [(ABSENT, "Left out."), (None, "Set to none."), (False, "Set to no.")]
        self.say(next((note for value, note in notes if value is blank), "Empty."))
        self.complain("")
        self.post_message(self.Edited())

    def _other_blanks(self) -> list[Any]:
        """What else a blank field could stand for, starting after what it stands for now."""
        empty, blanks = self.empty(), [ABSENT] * self.may_be_left_out
        blanks += [empty] * (empty is not ABSENT) + [None] * self.shape.schema["nullable"]
        try:
            if not self.is_blank():
                return []
            now = self.value()
        except EntryError:
            return blanks
        at = next((at for at, blank in enumerate(blanks) if same_json(blank, now)), -1)
        return blanks[at + 1 :] + blanks[: max(at, 0)]

    def is_blank(self) -> bool:
        try:
            return self.parse() is ABSENT
        except (ValueError, EntryError):
            return False

    def say(self, note: str) -> None:
        self.note.update(note)
        self.note.display = bool(note)

    def complain(self, problem: str) -> None:
        self.problem.update(plain(problem))
        self.problem.display = bool(problem)

    def walk_fields(self, path: str = "") -> Iterator[tuple[str, "Field"]]:
        """This field and those inside it, each with its path as a violation would name it."""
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
        if self.touched:  # Some controls also announce their first value.
            self._edited, self._chosen_blank = True, []
            self.say("")
            self.complain("")
            self.refresh_bindings()
            self.post_message(self.Edited())
