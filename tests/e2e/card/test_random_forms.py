"""Whatever the schema, the agent gets exactly what was entered in the browser's form."""

import re

import pytest
from playwright.async_api import expect

from tests.support.random_fields import exact
from tests.support.random_forms import RandomForm, seeds


class Person:
    def __init__(self, shown):
        self.shown = shown

    def control(self, label):
        return self.shown.get_by_label(label, exact=True).last

    def group(self, label):
        return self.shown.locator(f"fieldset:has(> legend:text-is('{label}'))").last

    async def type(self, label, text):
        await self.control(label).fill(text)

    async def append(self, label, text):
        await self.control(label).press("Control+End")
        await self.control(label).press_sequentially(text)

    async def toggle(self, label):
        await self.control(label).click()

    async def pick(self, label, option):
        await expect(self.control(label).or_(self.group(label)).last).to_be_visible()
        if await self.group(label).count():
            await self.group(label).get_by_label(option, exact=True).check()
        else:
            await self.control(label).select_option(label=option)

    async def tick(self, label, option):
        await self.group(label).get_by_label(option).click()

    async def set_blank(self, label, blank):
        # Each field has a wrapper, whose first label or legend is its own.
        own = self.shown.locator(f":is(label, legend):text-is('{label}')").last
        wrapper = own.locator("xpath=ancestor::*[@class='card-field'][1]")
        name = re.compile("none" if blank is None else "empty")
        choice = wrapper.locator("> .card-blanks").get_by_role("button", name=name, pressed=False)
        if await choice.count():
            await choice.click()

    async def unfold(self, label):
        await self.shown.button(f"Add {label.lower()}").last.click()

    async def keep_unfolded(self, label):
        pass

    async def add_row(self, label, item):
        await self.group(label).get_by_role("button", name=f"Add {item}").click()

    async def remove_first_row(self, label, item):
        await self.group(label).get_by_role("button", name=f"Remove {item} 1").click()

    async def add_value(self, label, item, text, number):
        await self.add_row(label, item)
        await self.type(f"{item} {number}", text)


@pytest.mark.slow
async def test_the_agent_gets_exactly_what_was_entered(show, pytestconfig):
    for seed in seeds(pytestconfig):
        print("seed", seed)
        form = RandomForm(seed)
        shown = await show(actions={"send": form.schema})
        entered = await form.fill_in(Person(shown))
        await shown.button("Send").click()

        assert await shown.locator(".ggui-error").all_text_contents() == []
        [event] = await shown.agent.consume(shown.card, 20)
        assert exact(event["actionData"]) == exact(entered)
