"""Two small cards, and how a person finds things on a card's page."""

from playwright.async_api import expect

from .waiting import until

NEVER_MS = 600_000  # This is longer than any test runs.
DESK = {
    "propsSpec": {
        "properties": {
            "title": {"schema": {"type": "string"}},
            "body": {"schema": {"type": "string"}},
        }
    },
    "actionSpec": {
        "approve": {"label": "Approve"},
        "reject": {"label": "Reject"},
        "reply": {
            "label": "Reply",
            "schema": {"type": "object", "properties": {"subject": {"type": "string"}}},
        },
    },
    "contextSpec": {
        "topic": {"schema": {"type": "string"}, "default": "all"},
        "search": {"schema": {"type": "string", "pattern": "^[^!]*$"}, "debounceMs": NEVER_MS},
    },
    "streamSpec": {"log": {"schema": {"type": "string"}, "replay": "all"}},
}
ROW = {"type": "object", "properties": {"id": {"type": "integer"}, "name": {"type": "string"}}}
LIST = {
    "propsSpec": {
        "properties": DESK["propsSpec"]["properties"]
        | {"rows": {"schema": {"type": "array", "items": ROW}}}
    }
}


def rows(numbers):
    return [{"id": number, "name": f"Row {number}."} for number in numbers]


def card_of(page, epoch=0):
    return page.get_by_title(f"Card {epoch + 1}", exact=True).content_frame


def button(shown, name):
    return shown.get_by_role("button", name=name, exact=True)


def field(shown, name):
    return shown.get_by_role("textbox", name=name)


async def open_desk(page, agent, **options):
    card = await agent.render(DESK, {"title": "First"}, **options)
    await page.goto(card.url)
    await expect(card_of(page).get_by_text("First")).to_be_visible()
    await expect_connection(page, "online")  # A card is drawn before its page has connected.
    return card, card_of(page)


async def expect_connection(page, state):
    await expect(page.locator("body")).to_have_attribute("data-connection", state, timeout=40_000)


async def wait_for_context(agent, card, **slots):
    async def holds():
        return slots.items() <= (await agent.session(card))["context"].items()

    await until(holds)


async def submitted(agent, card):
    """The names of all the actions that the server has stored."""
    events = [event for event in await agent.journal(card) if event["type"] == "user.submitted"]
    return [event["data"]["payload"]["action"] for event in events]
