"""`show` renders a contract and opens its card."""

import json
from dataclasses import dataclass

import pytest

from tests.support.card_page import button, card_of, expect_connection


@dataclass
class Shown:
    """An open card. It finds things as its frame does."""

    agent: object
    card: object
    frame: object

    def __getattr__(self, name):
        return getattr(self.frame, name)

    def button(self, name):
        return button(self.frame, name)

    def field(self, name, role="textbox"):
        return self.frame.get_by_role(role, name=name, exact=True)

    def row(self, text):
        return self.frame.get_by_role("row").filter(has_text=text)

    async def choose(self, question, option):
        await self.field(question, "radiogroup").get_by_label(option, exact=True).check()

    async def amend(self, **patch):
        await self.agent.amend(self.card, **patch)

    async def emit(self, channel, *payloads):
        for payload in payloads:
            await self.agent.emit(self.card, channel, payload)

    async def refuse(self, event, message):
        answer = {"id": event["id"], "outcome": "refused", "message": message}
        await self.agent.call("ggui_amend", sessionId=self.card.id, answers=[answer])

    async def expect_sent(self, name, data):
        """Compares as JSON, in which `0`, `false` and `"0"` all differ."""
        [event] = await self.agent.consume(self.card)
        assert event["intent"] == name
        assert json.dumps(event["actionData"], sort_keys=True) == json.dumps(data, sort_keys=True)
        return event

    async def expect_nothing_sent(self):
        assert await self.agent.consume(self.card, timeout=0) == []


@pytest.fixture
async def show(agent, chromium, page):
    """`props` maps names to (schema, value); `actions` maps names to schemas, or to entries."""
    faults = []

    async def show(*, props=None, actions=None, on=page, view=None, **contract):
        on.on("pageerror", lambda error: faults.append(error))
        props = props or {}
        if props:
            entries = {name: {"schema": schema} for name, (schema, _) in props.items()}
            contract["propsSpec"] = {"properties": entries}
        if actions:
            contract["actionSpec"] = {
                name: entry if "label" in entry else {"label": name.capitalize(), "schema": entry}
                for name, entry in actions.items()
            }
        values = {name: value for name, (_, value) in props.items() if value is not None}
        card = await agent.render(contract, values, view=view)
        await on.goto(card.url)
        await card_of(on).locator(".card").wait_for()
        await expect_connection(on, "online")
        return Shown(agent, card, card_of(on))

    yield show
    assert faults == []


async def in_english(route):
    reply = await route.fetch(headers=route.request.headers | {"accept-language": "en"})
    await route.fulfill(response=reply)


@pytest.fixture
async def berlin(chromium):
    """It writes numbers and dates in German, and asks for our words in English."""
    context = await chromium.new_context(locale="de-DE", timezone_id="Europe/Berlin")
    await context.route("**/cards/*", in_english)
    yield await context.new_page()
    await context.close()
