"""Fields that are made of other fields: objects, unions and lists."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.widgets import Button, Checkbox, Select, Static

from ggui_sessions.protocol.documents import Json, dump_json, same_json

from .choices import BooleanField, ChoiceField, ChoicesField, ConstField
from .fields import ABSENT, EntryError, Field
from .shapes import Shape
from .text import plain
from .typed_fields import TypedField, fits_on_lines

LONGEST_LIST = 30  # A control for each item of a longer one would take seconds to draw.
MAX_ROUNDS = 12  # Conditions that undo each other would never settle.


class ObjectField(Field):
    """It shows and sends the same `parts`, which change with its schema's conditions."""

    def make_control(self) -> Checkbox | None:
        """A group that may be left out as a whole has a box, which typing in the group ticks."""
        schema = self.shape.schema
        self._known = self.initial if isinstance(self.initial, dict) else {}
        self._latest: dict[str, Field] = {}  # by key
        self._unused: dict[str, Field] = {}  # by key and schema
        self.parts = self._active_parts()
        self._holder = VerticalGroup(*self.parts, classes="nested" if self.shape.key else "")
        self._parts_at_first = self._parts_last = self._parts_entered()
        is_optional = schema["nullable"] or (self.may_be_left_out and bool(schema["required"]))
        if is_optional and self.shape.depth and self.parts:
            return Checkbox("Include", isinstance(self.initial, dict), compact=True)
        return None

    @property
    def shows_nothing(self) -> bool:
        return not any(field.control for _, field in self.walk_fields())

    def compose(self) -> ComposeResult:
        if self.shape.key and not self.shows_nothing:
            yield Static(plain(self.shape.label), classes="legend")
        if self.control:
            yield VerticalGroup(self.control, self.note, classes="entry")
        yield self._holder
        yield self.problem

    def entered(self) -> list[Any]:
        return [self.control and self.control.value, self._parts_entered()]

    @property
    def touched(self) -> bool:
        return super().touched or any(part.touched for part in self.parts)

    def on_field_edited(self) -> None:
        self.follow_edits()

    def value(self) -> Any:
        if self.control and not self.control.value:
            return self.blank_value()
        values = zip(self.parts, _values_of(self.parts), strict=True)
        entries = {part.shape.key: value for part, value in values if value is not ABSENT}
        is_sent = entries or self.control or self.required or self.initial is not ABSENT
        return entries if is_sent else ABSENT

    def is_blank(self) -> bool:
        return bool(self.control and self.control.has_focus and not self.control.value)

    def walk_fields(self, path: str = "") -> Iterator[tuple[str, Field]]:
        yield path, self
        for part in self.parts:
            yield from part.walk_fields(f"{path}.{part.shape.key}")

    def _parts_entered(self) -> list[Any]:
        return [(part.shape.key, part.entered()) for part in self.parts]

    def follow_edits(self) -> bool:
        if self._parts_entered() == self._parts_last and not self.shape.is_conditional:
            return False
        before, self.parts = self.parts, self._active_parts()
        previous = None
        for part in self.parts:
            if not part.parent:
                self._holder.mount(part, after=previous, before=None if previous else 0)
            previous = part
        for child in list(self._holder.children):
            child.display = child in self.parts
            if child not in self._latest.values():
                child.remove()
        if self.control and self._parts_entered() != self._parts_last:
            filled = self._parts_entered() != self._parts_at_first
            self.control.value = filled or isinstance(self.initial, dict)
        self._parts_last = self._parts_entered()
        return self.parts != before

    def _active_parts(self) -> list[Field]:
        """Conditions look at the answer, and the answer depends on which fields there are."""
        parts = self._parts_for(None)
        for _ in range(MAX_ROUNDS if self.shape.is_conditional else 0):
            parts, before = self._parts_for(_answer_so_far(parts)), parts
            if parts == before:
                break
        self._latest |= {part.shape.key: part for part in parts}
        self._unused = {name: one for name, one in self._unused.items() if one not in parts}
        return parts

    def _parts_for(self, answer: Json | None) -> list[Field]:
        wanted = self.shape.fields_for(answer)
        if self.shape.is_open:  # It keeps the further keys that it was given.
            declared = {shape.key for shape, _ in self.shape.fields_for(self._known)}
            wanted += [(self.shape.field(key), False) for key in self._known if key not in declared]
        return [self._part(shape, required) for shape, required in wanted]

    def _part(self, shape: Shape, required: bool) -> Field:
        """A field whose schema a condition has changed is made anew, with what was entered."""
        latest = self._latest.get(shape.key)
        if latest and same_json(latest.shape.node, shape.node):
            latest.set_required(required)
            return latest
        known = self._known | _answer_so_far([latest] if latest and latest.touched else [])
        given = known.get(shape.key, ABSENT)
        made = self._unused.get(name := dump_json([shape.key, shape.node, required]))
        if not made or not same_json(made.given, given):
            made = self._unused[name] = field_for(shape, required=required, given=given)
        return made


class UnionField(ChoiceField):
    """A choice of variant, and then that variant's fields. Each keeps what was typed in it."""

    holds_fields = True

    def make_control(self) -> Select[int]:
        self._variants: dict[int, Field] = {}
        chosen = None if self.initial in (ABSENT, None) else self.shape.variant_of(self.initial)
        if chosen is not None:
            shape = self.shape.variants[chosen]
            self._variants[chosen] = field_for(shape, required=True, given=self.initial)
        self._holder = VerticalGroup(*self._variants.values(), classes="nested")
        return self.make_select([shape.variant_name for shape in self.shape.variants], chosen)

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self._holder

    @property
    def _current(self) -> Field | None:
        return self._variants.get(super().entered())

    async def on_select_changed(self) -> None:
        if isinstance(chosen := self.control.value, int) and chosen not in self._variants:
            self._variants[chosen] = field_for(self.shape.variants[chosen], required=True)
            await self._holder.mount(self._variants[chosen])
        for variant in self._variants.values():
            variant.display = variant is self._current

    def entered(self) -> Any:
        return [super().entered(), self._current.entered() if self._current else None]

    def parse(self) -> Any:
        return self._current.value() if self._current else ABSENT

    def walk_fields(self, path: str = "") -> Iterator[tuple[str, Field]]:
        yield path, self
        if self._current:
            yield from self._current.walk_fields(path)


class ListField(Field):
    holds_fields = True

    def make_control(self) -> Button:
        values = self.initial if isinstance(self.initial, list) else []
        self.items = [_Item(self.shape.item, value) for value in values]
        self._holder = VerticalGroup(*self.items)
        return Button("+ Add", compact=True)

    def compose(self) -> ComposeResult:
        yield Static(plain(self.shape.label), classes="legend")
        yield VerticalGroup(self._holder, self.control, self.note, classes="nested")
        yield self.problem

    async def on_button_pressed(self, event: Button.Pressed) -> None:
        event.stop()
        if isinstance(item := event.button.parent, _Item):
            self.items.remove(item)
            self.control.focus()
            await item.remove()
        else:
            self.items.append(item := _Item(self.shape.item))
            await self._holder.mount(item)
            (item.field.first_control or self.control).focus()
        self.notice_edit()

    def entered(self) -> list[Any]:
        return [item.field.entered() for item in self.items]

    def parse(self) -> Any:
        return _values_of([item.field for item in self.items]) or ABSENT

    def empty(self) -> list[Any]:
        return []

    def walk_fields(self, path: str = "") -> Iterator[tuple[str, Field]]:
        yield path, self
        for position, item in enumerate(self.items):
            yield from item.field.walk_fields(f"{path}[{position}]")


class _Item(VerticalGroup):
    DEFAULT_CLASSES = "item"

    def __init__(self, shape: Shape, given: Any = ABSENT) -> None:
        self.field = field_for(shape.unnamed(), required=True, given=given)
        super().__init__(self.field, Button("Remove", compact=True))


FIELDS: dict[str, type[Field]] = {
    "boolean": BooleanField,
    "choice": ChoiceField,
    "choices": ChoicesField,
    "const": ConstField,
    "list": ListField,
    "object": ObjectField,
    "union": UnionField,
}


def field_for(shape: Shape, *, required: bool, given: Any = ABSENT) -> Field:
    initial = shape.schema.get("default") if given is ABSENT else given
    kind = "list" if shape.kind == "lines" and not fits_on_lines(shape, initial) else shape.kind
    if kind == "list" and isinstance(initial, list) and len(initial) > LONGEST_LIST:
        shape, kind = shape.as_json(), "json"
    # An optional constant is the person's to choose, and so is accepting terms.
    is_asked = kind == "const" and (not required or shape.schema["const"] is True)
    if is_asked and shape.depth and shape.key and initial is None:
        kind = "choice"
    field = FIELDS.get(kind, TypedField)(shape, required=required, given=given)
    if shape.schema.get("readOnly") is True:
        with suppress(EntryError):  # It stays open if the form could not be sent with it.
            value = field.value()
            field.disabled = value is ABSENT or value is None or shape.accepts(value)
    return field


def _values_of(fields: Sequence[Field]) -> list[Any]:
    """Every field is read before this raises, so that every problem is named."""
    values, problems = [], []
    for field in fields:
        try:
            values.append(field.value())
        except EntryError as error:
            problems += error.problems
    if problems:
        raise EntryError(problems)
    return values


def _answer_so_far(fields: Sequence[Field]) -> Json:
    answer = {}
    for field in fields:
        with suppress(EntryError):
            answer[field.shape.key] = field.value()
    return {key: value for key, value in answer.items() if value is not ABSENT}
