"""Stream items go to their targets, in their order among the agent's repaints."""

from datetime import datetime, timedelta

from playwright.async_api import expect

from tests.e2e.card.schemas import FLAG, NUMBER, TEXT, record
from tests.support.accessibility import violations


def channel(schema, **entry):
    return {"schema": schema, "replay": "all", **entry}


async def test_a_chat_shows_what_was_sent_what_streams_in_and_then_the_finished_messages(
    show, page
):
    said = [{"role": "assistant", "content": "Hello."}]
    send = {"label": "Send", "example": {"text": "Hi", "timestamp": "2031-03-04T12:00:00Z"}}
    streams = {"tokens": channel(TEXT), "typing": channel(FLAG, mode="replace")}
    shown = await show(props={"messages": ({}, said)}, actions={"send": send}, streamSpec=streams)
    bubbles = shown.locator(".ggui-bubble")

    await shown.get_by_role("textbox").press_sequentially("use __init__.py and 2*3*4\n")
    await expect(shown.locator("[data-own][data-pending]")).to_contain_text(
        "use __init__.py and 2*3*4"
    )
    [event] = await shown.agent.consume(shown.card)
    stamped = datetime.fromisoformat(event["actionData"]["timestamp"])
    assert abs(stamped - datetime.fromisoformat(event["firedAt"])) < timedelta(minutes=1)
    await shown.emit("typing", True)
    await expect(shown.get_by_role("img", name="Typing")).to_be_visible()
    await shown.emit("tokens", "That is ", "**twenty", "-four**.")
    texts = ["Hello.", "use __init__.py and 2*3*4", "That is twenty-four."]
    await expect(bubbles).to_have_text(texts)
    assert await violations(page) == []

    said += [{"role": "user", "content": texts[1]}, {"role": "assistant", "content": "It is 24."}]
    await shown.amend(messages=said)
    await shown.emit("tokens", "More?")
    await expect(bubbles).to_have_text([*texts[:2], "It is 24.", "More?"])
    await page.reload()
    await expect(bubbles).to_have_text([*texts[:2], "It is 24.", "More?"])


async def test_items_merge_into_rows_and_objects_until_the_agent_repaints_them(show, page):
    stocks = [
        {"symbol": "A", "name": "Ace", "price": 1},
        {"symbol": "B", "name": "Bee", "price": 2},
    ]
    streams = {
        "ticks": channel(record(symbol=TEXT, price=NUMBER)),
        "market": channel(record(mood=TEXT), mode="replace"),
        "log": channel(TEXT),
        "delta": channel(TEXT),
    }
    props = {
        "stocks": ({}, stocks),
        "market": ({}, {"city": "Oslo", "mood": "Calm"}),
        "report": (TEXT, ""),
    }
    shown = await show(
        props=props, streamSpec=streams, view={"streams": {"delta": {"into": "report"}}}
    )
    prices = shown.locator("td:last-child")

    await shown.emit("ticks", {"symbol": "B", "price": 3}, {"symbol": "C", "price": 4})
    await shown.emit("market", {"mood": "Wild"})
    await shown.emit("delta", "## Fin", "dings\n\nAll ", "is well.")

    await expect(prices).to_have_text(["1", "3", "4"])
    await expect(shown.locator("dd")).to_have_text(["Oslo", "Wild"])
    await expect(shown.locator(".ggui-markdown > *")).to_have_text(["Findings", "All is well."])
    await expect(shown.get_by_role("log")).to_have_count(0)
    await shown.amend(stocks=[stocks[0], stocks[1] | {"price": 5}], report="Final.")
    await page.reload()
    await expect(prices).to_have_text(["1", "5", "4"])
    await expect(shown.locator(".ggui-markdown")).to_have_text("Final.")
