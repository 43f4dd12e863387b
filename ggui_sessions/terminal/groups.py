"""Form fields that hold other fields (objects, unions and lists), and the factory `field_for`."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.widgets import Button, Checkbox, Select, Static

from ggui_sessions.protocol.documents import Json, dump_json, same_json
from ggui_sessions.protocol.views.actions.row_choices import MAX_ENTRIES

from .choices import BooleanField, ChoiceField, ChoicesField, ConstField
from .field_specs import FieldSpec
from .fields import ABSENT, Field, InputError
from .text import plain
from .typed_fields import TypedField, fits_on_lines
from .uploads import FileField

# Longer lists are edited as JSON, as their controls would take seconds to draw.
LONGEST_LIST = MAX_ENTRIES
MAX_ROUNDS = 12  # Conditions that undo each other would otherwise be evaluated for ever.


class ObjectField(Field):
    """An object's fields. Only `parts`, those that apply under its conditions, are sent."""

    def make_control(self) -> Checkbox | None:
        """An optional object gets an "Include" checkbox, which typing in its fields ticks."""
        schema = self.spec.schema
        self._known = self.initial if isinstance(self.initial, dict) else {}
        self._latest: dict[str, Field] = {}  # The last field that was shown for each key.
        self._unused: dict[str, Field] = {}  # These were built, but are not shown.
        self.parts = self._active_parts()
        self._holder = VerticalGroup(*self.parts, classes="nested" if self.spec.key else "")
        self._first_entries = self._last_entries = self._parts_entered()
        is_optional = schema["nullable"] or (self.may_be_left_out and bool(schema["required"]))
        if is_optional and self.spec.depth and self.parts:
            return Checkbox("Include", isinstance(self.initial, dict), compact=True)
        return None

    @property
    def shows_nothing(self) -> bool:
        return not any(field.control for _, field in self.walk_fields())

    def compose(self) -> ComposeResult:
        if self.spec.key and not self.shows_nothing:
            yield Static(plain(self.spec.label), classes="legend")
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
        entries = {part.spec.key: value for part, value in values if value is not ABSENT}
        is_sent = entries or self.control or self.required or self.initial is not ABSENT
        return entries if is_sent else ABSENT

    def is_blank(self) -> bool:
        return bool(self.control and self.control.has_focus and not self.control.value)

    def walk_fields(self, path: str = "") -> Iterator[tuple[str, Field]]:
        yield path, self
        for part in self.parts:
            yield from part.walk_fields(f"{path}.{part.spec.key}")

    def _parts_entered(self) -> list[Any]:
        return [(part.spec.key, part.entered()) for part in self.parts]

    def follow_edits(self) -> bool:
        if self._parts_entered() == self._last_entries and not self.spec.is_conditional:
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
        if self.control and self._parts_entered() != self._last_entries:
            filled = self._parts_entered() != self._first_entries
            self.control.value = filled or isinstance(self.initial, dict)
        self._last_entries = self._parts_entered()
        return self.parts != before

    def _active_parts(self) -> list[Field]:
        """Conditions and values depend on each other, so repeat until the fields stop changing."""
        parts = self._parts_for(None)
        for _ in range(MAX_ROUNDS if self.spec.is_conditional else 0):
            parts, before = self._parts_for(_answer_so_far(parts)), parts
            if parts == before:
                break
        self._latest |= {part.spec.key: part for part in parts}
        self._unused = {name: one for name, one in self._unused.items() if one not in parts}
        return parts

    def _parts_for(self, answer: Json | None) -> list[Field]:
        wanted = self.spec.fields_for(answer)
        if self.spec.is_open:  # Keep the undeclared keys of the initial value.
            declared = {spec.key for spec, _ in self.spec.fields_for(self._known)}
            wanted += [(self.spec.field(key), False) for key in self._known if key not in declared]
        return [self._part(spec, required) for spec, required in wanted]

    def _part(self, spec: FieldSpec, required: bool) -> Field:
        """Reuse the field, or rebuild it with its input if a condition changed its schema."""
        latest = self._latest.get(spec.key)
        if latest and same_json(latest.spec.node, spec.node):
            latest.set_required(required)
            return latest
        known = self._known | _answer_so_far([latest] if latest and latest.touched else [])
        given = known.get(spec.key, ABSENT)
        made = self._unused.get(name := dump_json([spec.key, spec.node, required]))
        if not made or not same_json(made.given, given):
            made = self._unused[name] = field_for(spec, required=required, given=given)
        return made


class UnionField(ChoiceField):
    """A drop-down of variants, and the chosen one's fields. Switching back restores the input."""

    holds_fields = True

    def make_control(self) -> Select[int]:
        self._variants: dict[int, Field] = {}
        chosen = None if self.initial in (ABSENT, None) else self.spec.variant_of(self.initial)
        if chosen is not None:
            spec = self.spec.variants[chosen]
            self._variants[chosen] = field_for(spec, required=True, given=self.initial)
        self._holder = VerticalGroup(*self._variants.values(), classes="nested")
        return self.make_select([spec.variant_name for spec in self.spec.variants], chosen)

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self._holder

    @property
    def _current(self) -> Field | None:
        return self._variants.get(super().entered())

    async def on_select_changed(self) -> None:
        if isinstance(chosen := self.control.value, int) and chosen not in self._variants:
            self._variants[chosen] = field_for(self.spec.variants[chosen], required=True)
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
        self.items = [_Item(self.spec.item, value) for value in values]
        self._holder = VerticalGroup(*self.items)
        return Button("+ Add", compact=True)

    def compose(self) -> ComposeResult:
        yield Static(plain(self.spec.label), classes="legend")
        yield VerticalGroup(self._holder, self.control, self.note, classes="nested")
        yield self.problem

    async def on_button_pressed(self, event: Button.Pressed) -> None:
        event.stop()
        if isinstance(item := event.button.parent, _Item):
            self.items.remove(item)
            self.control.focus()
            await item.remove()
        else:
            self.items.append(item := _Item(self.spec.item))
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


class PlacesField(Field):
    """A tuple of choices, such as an order of rows, with a drop-down for each place."""

    holds_fields = True

    def make_control(self) -> None:
        given = dict(enumerate(self.initial if isinstance(self.initial, list) else []))
        places = self.spec.places
        can_be_short = self.spec.schema.get("x-control") == "order"
        fewest = (self.spec.schema.get("minItems") or 1) if can_be_short else len(places)
        self.parts = [
            ChoiceField(spec, required=at < fewest, given=given.get(at, ABSENT))
            for at, spec in enumerate(places)
        ]
        self._last_entries = self.entered()
        are_alike = all(one.options == self.spec.places[0].options for one in self.spec.places)
        self._is_order = are_alike and self.spec.schema.get("uniqueItems") is True

    def compose(self) -> ComposeResult:
        yield Static(plain(self.spec.label), classes="legend")
        yield VerticalGroup(*self.parts, self.note, classes="nested")
        yield self.problem

    def on_field_edited(self) -> None:
        """If no choice may come twice, the place that had it takes the one that was given up."""
        for moved, before in zip(self.parts, self._last_entries, strict=True):
            if moved.entered() == before or moved.is_blank() or not self._is_order:
                continue
            for other in self.parts:
                can_swap = isinstance(before, int) or not other.required
                if other is not moved and can_swap and other.entered() == moved.entered():
                    other.control.value = before
        self._last_entries = self.entered()

    def entered(self) -> list[Any]:
        return [part.entered() for part in self.parts]

    def parse(self) -> Any:
        chosen = [part.entered() for part in self.parts if not part.is_blank()]
        if self._is_order and len(set(chosen)) < len(chosen):
            raise ValueError("Give each place a choice of its own.")
        sent = [part for part in self.parts if part.required or not part.is_blank()]
        return _values_of(sent) if chosen else ABSENT

    def walk_fields(self, path: str = "") -> Iterator[tuple[str, Field]]:
        yield path, self
        for position, part in enumerate(self.parts):
            yield f"{path}[{position}]", part


class _Item(VerticalGroup):
    DEFAULT_CLASSES = "item"

    def __init__(self, spec: FieldSpec, given: Any = ABSENT) -> None:
        self.field = field_for(spec.unnamed(), required=True, given=given)
        super().__init__(self.field, Button("Remove", compact=True))


FIELDS: dict[str, type[Field]] = {
    "boolean": BooleanField,
    "choice": ChoiceField,
    "choices": ChoicesField,
    "const": ConstField,
    "file": FileField,
    "list": ListField,
    "object": ObjectField,
    "places": PlacesField,
    "union": UnionField,
}


def field_for(spec: FieldSpec, *, required: bool, given: Any = ABSENT) -> Field:
    initial = spec.schema.get("default") if given is ABSENT else given
    kind = "list" if spec.kind == "lines" and not fits_on_lines(spec, initial) else spec.kind
    if kind == "list" and isinstance(initial, list) and len(initial) > LONGEST_LIST:
        spec, kind = spec.as_json(), "json"
    # The person must choose an optional constant, or a `const: true` such as "I agree".
    is_asked = kind == "const" and (not required or spec.schema["const"] is True)
    if is_asked and spec.depth and spec.key and initial is None:
        kind = "choice"
    field = FIELDS.get(kind, TypedField)(spec, required=required, given=given)
    if spec.schema.get("readOnly") is True:
        with suppress(InputError):  # A read-only field with an invalid value stays editable.
            value = field.value()
            field.disabled = value is ABSENT or value is None or spec.accepts(value)
    return field


def _values_of(fields: Sequence[Field]) -> list[Any]:
    """Return the fields' values, or raise one `InputError` with the errors of them all."""
    values, problems = [], []
    for field in fields:
        try:
            values.append(field.value())
        except InputError as error:
            problems += error.problems
    if problems:
        raise InputError(problems)
    return values


def _answer_so_far(fields: Sequence[Field]) -> Json:
    answer = {}
    for field in fields:
        with suppress(InputError):
            answer[field.spec.key] = field.value()
    return {key: value for key, value in answer.items() if value is not ABSENT}
