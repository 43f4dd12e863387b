"""One tool call of an open review in the terminal: its arguments, decisions and edit form."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.message import Message
from textual.widgets import Button, Input, Select, Static, TextArea

from ggui_sessions.protocol.documents import Json
from ggui_sessions.protocol.errors import Violation
from ggui_sessions.protocol.views.review_answers import decision_on, problems_of

from .buttons import GuardedButton, LayoutChanges
from .review_text import draw_call, marked
from .text import plain


class Entry(VerticalGroup):
    """A labelled box, from one of the controls that the server lists. It only holds text."""

    def __init__(self, control: Json) -> None:
        super().__init__()
        self.control, text, hint = control, control["text"], control.get("placeholder", "")
        self.problem = Static(classes="problem")
        self.box: Input | TextArea | Select[str]
        if control["as"] == "choice":
            texts = control["options"] if text else ["", *control["options"]]
            options = [(plain(option or hint), option) for option in texts]
            self.box = Select(options, allow_blank=False, value=text, compact=True)
        elif control["as"] == "line":
            self.box = Input(text, placeholder=hint, compact=True)
        else:
            self.box = TextArea(text, compact=True, highlight_cursor_line=False)
            self.box.placeholder = Content(hint)  # A `str` would be read as markup.

    def compose(self) -> ComposeResult:
        with HorizontalGroup():
            yield Static(marked(self.control["name"]), classes="label")
            with VerticalGroup(classes="entry"):
                yield self.box
                if "help" in self.control:
                    yield Static(marked(self.control["help"]), classes="hint")
                yield self.problem

    @property
    def text(self) -> str:
        if isinstance(self.box, TextArea):
            return self.box.text
        return self.box.value if isinstance(self.box.value, str) else ""


class CallPanel(VerticalGroup):
    DEFAULT_CSS = "CallPanel { margin-top: 1; } CallPanel .buttons { margin: 0 0 0 2; }"

    class Chosen(Message):
        """The person has pressed one of a call's decisions."""

    def __init__(self, call: Json, layout: LayoutChanges) -> None:
        super().__init__()
        self.call, self._screen_layout = call, layout
        self.chosen: str | None = None
        self.problem = Static(classes="problem")
        # The boxes of a decision, or of "json", are made when it is first chosen.
        self._entries: dict[str, list[Entry]] = {}
        self._is_json = False
        self._switch = Button("Use JSON", name="json", compact=True)

    def compose(self) -> ComposeResult:
        yield Static(draw_call(self.call))
        with HorizontalGroup(classes="buttons"):
            for choice in self.call["choices"]:
                yield GuardedButton(self._screen_layout, choice["label"], "default", choice["type"])
            self._switch.display = False
            yield self._switch
        yield self.problem

    def allows(self, kind: str) -> bool:
        return any(choice["type"] == kind for choice in self.call["choices"])

    @property
    def is_edited(self) -> bool:
        edits = [*self._entries.get("edit", ()), *self._entries.get("json", ())]
        return any(entry.text != entry.control["text"] for entry in edits)

    async def on_button_pressed(self, event: Button.Pressed) -> None:
        event.stop()
        if event.button is self._switch:
            self._is_json = not self._is_json
            await self.choose("edit")
        else:
            await self.choose(None if event.button.name == self.chosen else event.button.name)
            self.post_message(self.Chosen())

    async def choose(self, kind: str | None) -> None:
        self.chosen = kind
        for choice, one in zip(self.call["choices"], self.query(GuardedButton), strict=True):
            is_chosen = choice["type"] == kind
            one.label = plain(f"{'✓ ' * is_chosen}{choice['label']}")
            one.variant = "primary" if is_chosen else "default"
        self.problem.update("Your changes will not be used. Choose Edit to use them.")
        self.problem.display = self.is_edited and kind in (None, "approve")
        self._switch.display = kind == "edit"
        self._switch.label = "Use the form" if self._is_json else "Use JSON"
        for button in self.query(Button):
            button.refresh(layout=True)  # A new label does not change its button's width by itself.
        if self._mode not in self._entries:
            self._entries[self._mode] = [Entry(control) for control in self._controls()]
            await self.mount_all(self._entries[self._mode])
        for entry in self.query(Entry):
            entry.display = entry in self._shown
        if self._shown:
            self._shown[0].box.focus()

    def decision(self) -> Json:
        first = self._shown[0].text if self._shown else ""
        changed = {e.control["name"]: e.text for e in self._shown if e.text != e.control["text"]}
        typed = first if self._mode == "json" else changed
        return decision_on(self.call, self.chosen, typed=typed, message=first)

    def show_problems(self, at: int, violations: Sequence[Violation]) -> bool:
        """Say each beside its field, and return whether there are any."""
        entries = self._shown if self._mode == "edit" else []
        problems = problems_of(at, [entry.control for entry in entries], violations)
        places = {entry.control["name"]: entry.problem for entry in entries} | {"": self.problem}
        for name, place in places.items():
            place.update(plain(problems.get(name, "")))
            place.display = name in problems
        return bool(problems)

    def focus_problem(self) -> None:
        faulty = [entry for entry in self._shown if entry.problem.display] or self._shown
        (faulty[0].box if faulty else self.query(Button).first()).focus()

    @property
    def _mode(self) -> str:
        return "json" if self.chosen == "edit" and self._is_json else self.chosen or ""

    @property
    def _shown(self) -> list[Entry]:
        return self._entries.get(self._mode, [])

    def _controls(self) -> list[Json]:
        if self._mode == "edit":
            return list(self.call["form"]["controls"])
        if self._mode == "json":
            return [{"name": "Arguments as JSON", "as": "code", "text": self.call["form"]["json"]}]
        asking = [one for one in self.call["choices"] if one["type"] == self.chosen]
        return [{"name": one["asks"], "as": "line", "text": ""} for one in asking if "asks" in one]
