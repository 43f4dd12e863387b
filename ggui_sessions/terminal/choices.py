"""Form fields that take no typing: checkboxes, single and multiple choices, and constants."""

from typing import Any

from textual.app import ComposeResult
from textual.widgets import Checkbox, Select, SelectionList, Static

from ggui_sessions.protocol.documents import same_json

from .fields import ABSENT, Field
from .text import one_line


class BooleanField(Field):
    shows_asterisk = False

    def make_control(self) -> Checkbox:
        starts_as_none = self.spec.schema["nullable"] and (
            self.initial is None or (self.initial is ABSENT and self.required)
        )
        label = "None" if starts_as_none else _yes_or_no(self.initial is True)
        return Checkbox(label, self.initial is True, compact=True)

    def parse(self) -> Any:
        answered = self.touched and not self._chosen_blank
        return self.control.value if answered or self.control.value else ABSENT

    def empty(self) -> bool:
        return False

    def is_blank(self) -> bool:
        return not self.control.value and self.spec.schema["nullable"]

    def on_checkbox_changed(self, event: Checkbox.Changed) -> None:
        self.control.label = _yes_or_no(event.value)


class ChoiceField(Field):
    """A drop-down. It stores each option's index, because Python treats `True` and 1 as equal."""

    def make_control(self) -> Select[int]:
        options = self.spec.options
        chosen = (n for n, (_, value) in enumerate(options) if same_json(value, self.initial))
        return self.make_select([label for label, _ in options], next(chosen, None))

    def make_select(self, labels: list[str], chosen: int | None) -> Select[int]:
        self._first = Select.NULL if chosen is None else chosen
        return Select(
            [(one_line(label), n) for n, label in enumerate(labels)],
            value=self._first,
            allow_blank=chosen is None or self.spec.schema["nullable"] or self.may_be_left_out,
            prompt="Choose…",
            compact=True,
        )

    def parse(self) -> Any:
        chosen = self.entered()
        return self.spec.options[chosen][1] if isinstance(chosen, int) else ABSENT

    def entered(self) -> Any:
        # A Select takes its first value only when it is mounted.
        return self.control.value if self.control.is_mounted else self._first


class ChoicesField(Field):
    shows_asterisk = False

    @property
    def _is_ordered(self) -> bool:
        return bool(self.spec.schema.get("x-control") == "order")

    def make_control(self) -> SelectionList[int]:
        chosen = self.initial if isinstance(self.initial, list) else []
        options = [
            (one_line(label), n, any(same_json(value, one) for one in chosen))
            for n, (label, value) in enumerate(self.spec.item.options)
        ]
        if self._is_ordered:
            # The list counts what starts ticked as ticked from its top down.
            values = [value for _, value in self.spec.item.options]
            first = [n for one in chosen for n, value in enumerate(values) if same_json(value, one)]
            options.sort(key=lambda option: first.index(option[1]) if option[2] else len(first))
        return SelectionList(*options, compact=True)

    def entered(self) -> list[int]:
        return sorted(self.control.selected)

    def parse(self) -> Any:
        """Keep the order of the initial list, and insert new items in the order of the options."""
        options, picked = [value for _, value in self.spec.item.options], self.entered()
        if self._is_ordered:
            return [options[at] for at in self.control.selected] or ABSENT
        given = self.initial if isinstance(self.initial, list) else []
        kept = [at for one in given for at in picked if same_json(options[at], one)]
        for added in (at for at in picked if at not in kept):
            kept.insert(next((n for n, at in enumerate(kept) if at > added), len(kept)), added)
        return [options[at] for at in kept] or ABSENT

    def empty(self) -> list[Any]:
        return []


class ConstField(Field):
    """A fixed value, which is always sent. It is shown only if the schema makes it optional."""

    def make_control(self) -> Static | None:
        labels = [label for label, _ in self.spec.options] or ["None"]
        return None if self.required else Static(one_line(labels[0]))

    def compose(self) -> ComposeResult:
        return super().compose() if self.control else ()

    def entered(self) -> None:
        return None

    def value(self) -> Any:
        return self.spec.schema["const"]


def _yes_or_no(value: bool) -> str:
    return "Yes" if value else "No"
