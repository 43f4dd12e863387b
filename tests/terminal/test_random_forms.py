"""Whatever the schema, the agent gets exactly what was entered in the terminal's form."""

import time

import pytest
from textual.widgets import Button, Input

from ggui_sessions.terminal.fields import Field
from ggui_sessions.terminal.groups import ListField
from tests.support.random_fields import exact
from tests.support.random_forms import RandomForm, seeds
from tests.terminal.person import attached

pytestmark = pytest.mark.databases("sqlite")


class Typist:
    """It sets the controls themselves, since a key at a time would take minutes."""

    def __init__(self, person):
        self.person, self.settle = person, person.pilot.pause

    def field(self, label):
        fields = [field for field in self.person.app.query(Field) if field.spec.label == label]
        return [one for one in fields if all(w.display for w in one.ancestors_with_self)][-1]

    async def type(self, label, text):
        await self.put(self.field(label).control, text)

    async def put(self, control, text):
        setattr(control, "value" if isinstance(control, Input) else "text", text)
        await self.settle()

    async def append(self, label, text):
        await self.type(label, self.field(label).entered() + text)

    async def toggle(self, label):
        self.field(label).control.toggle()
        await self.settle()

    async def pick(self, label, option):
        select = self.field(label).control
        [select.value] = [value for prompt, value in select._options if str(prompt) == option]
        await self.settle()

    async def tick(self, label, option):
        options = self.field(label).control
        options.toggle(next(one for one in options.options if str(one.prompt) == option))
        await self.settle()

    async def set_blank(self, label, blank):
        field = self.field(label)
        field.control.focus()
        await self.settle()
        for _ in range(3):
            if field.note.content != ("Set to none." if blank is None else "Empty."):
                await self.person.press("f3")

    async def unfold(self, label):
        await self.toggle(label)

    async def keep_unfolded(self, label):
        pass

    async def push(self, button):
        button.post_message(Button.Pressed(button))
        await self.settle()

    async def add_row(self, label, item):
        await self.push(self.field(label).control)

    async def remove_first_row(self, label, item):
        await self.push(self.field(label).items[0].children[-1])

    async def add_value(self, label, item, text, number):
        if isinstance(field := self.field(label), ListField):
            await self.add_row(label, item)
            await self.put(field.items[-1].field.control, text)
        else:
            await self.append(label, f"\n{text}")


@pytest.fixture
def in_utc(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "UTC")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.usefixtures("in_utc")
@pytest.mark.slow
async def test_the_agent_gets_exactly_what_was_entered(agent, pytestconfig):
    for seed in seeds(pytestconfig):
        print("seed", seed)
        form = RandomForm(seed)
        card = await agent.render({"actionSpec": {"go": {"label": "Go", "schema": form.schema}}})
        async with attached(card) as person:
            entered = await form.fill_in(Typist(person))
            await person.push("Go")

            marked = [field for field in person.app.query(Field) if field.problem.display]
            assert [(f.spec.label, f.problem.content) for f in marked if f.problem.content] == []
            [row] = await agent.consume(card, 20)
        assert exact(row["actionData"]) == exact(entered)
