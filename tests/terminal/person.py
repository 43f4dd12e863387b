"""A person at `ggui-attach`, through Textual's pilot."""

import contextlib

from textual.widgets import Button, Input, TextArea

from ggui_sessions.client import CardFiles, HttpReplayOpener, SessionAdapter, WebSocketController
from ggui_sessions.terminal.app import AttachApp
from ggui_sessions.terminal.fields import Field
from tests.support.waiting import until


class Person:
    def __init__(self, pilot):
        self.pilot, self.app, self.press = pilot, pilot.app, pilot.press

    @property
    def screen(self):
        """What is on the screen, with each run of spaces as one."""
        strips = self.app.screen._compositor.render_strips()
        return "\n".join(" ".join(strip.text.split()) for strip in strips)

    async def sees(self, *texts, but_not=()):
        def shown():
            screen = self.screen
            return all(text in screen for text in texts) and not any(t in screen for t in but_not)

        try:
            await until(shown)
        except TimeoutError:
            raise AssertionError(f"Wanted {texts}, not {but_not}, in:\n{self.screen}") from None

    async def go_to(self, label, nth=0):
        fields = [field for field in self.app.query(Field) if field.spec.label == label]
        fields[nth].control.focus()
        await self.pilot.pause()
        return fields[nth].control

    async def fill(self, label, text, nth=0):
        """Faster than a key at a time."""
        control = await self.go_to(label, nth)
        assert isinstance(control, Input | TextArea)
        control.clear()
        (control.insert_text_at_cursor if isinstance(control, Input) else control.insert)(text)
        await self.pilot.pause()

    async def choose(self, label, option):
        await self.go_to(label)
        await self.press("enter", *option, "enter")
        await self.pilot.pause()

    async def push(self, label, nth=0):
        button = [one for one in self.app.query(Button) if one.label.plain == label][nth]
        await until(lambda: not button.has_class("-active"))  # It ignores keys while it flashes.
        button.focus()
        await self.pilot.pause()
        await self.press("enter")


@contextlib.asynccontextmanager
async def attached(card, size=(100, 50)):
    controller = await WebSocketController.connect(card.url)
    async with (
        await SessionAdapter.restore(controller, HttpReplayOpener(card.url)) as agent,
        AttachApp(agent, CardFiles(card.url)).run_test(size=size, notifications=True) as pilot,
    ):
        await (person := Person(pilot)).sees("●")
        yield person
        # A real quit begins by stopping the workers. The pilot takes the screen away first.
        pilot.app.exit()
        pilot.app.workers.cancel_all()
