"""The whole loop, between a person in a browser and an agent over MCP or REST."""

import asyncio
import contextlib

import pytest
from playwright.async_api import expect

from tests.support.card_page import button, card_of, field, wait_for_context
from tests.support.contracts import FEEDBACK

WITH_REPLIES = FEEDBACK | {"propsSpec": {"properties": {"notice": {"schema": {"type": "string"}}}}}


@pytest.mark.parametrize("entry_point", ["mcp", "rest"])
async def test_feedback_is_heard_answered_and_kept(agent, page, entry_point):
    async with agent.over_mcp() if entry_point == "mcp" else contextlib.nullcontext(agent) as agent:
        card = await agent.render(WITH_REPLIES)
        await page.goto(card.url)
        first = card_of(page)
        listening = asyncio.create_task(agent.consume(card, timeout=25))

        await field(first, "Category").fill("billing")
        await wait_for_context(agent, card, category="billing")
        assert not listening.done()

        await first.get_by_label("Rating").fill("4")
        await field(first, "Comments").fill("Quick refund")
        await button(first, "Send feedback").click()
        [event] = await listening
        assert event["actionData"] == {"rating": 4, "comments": "Quick refund"}
        assert event["uiContext"] == {"category": "billing", "draft": ""}

        await field(first, "Draft").press_sequentially("One more th")
        await agent.amend(card, notice="Thank you")
        await expect(first.get_by_text("Thank you")).to_be_visible()
        await page.keyboard.type("ing")
        await expect(field(first, "Draft")).to_have_value("One more thing")

        await agent.update(card, notice="Sent to the team")
        await expect(card_of(page, 1).get_by_text("Sent to the team")).to_be_visible()
        await expect(first.get_by_text("Thank you")).to_be_visible()
        await expect(button(first, "Send feedback")).to_be_disabled()


async def test_the_bare_contract_renders_and_sends(agent, page):
    card = await agent.render(FEEDBACK)
    await page.goto(card.url)

    await button(card_of(page), "Send feedback").click()

    [event] = await agent.consume(card, timeout=25)
    assert (event["actionData"], event["uiContext"]) == ({}, {"category": "all", "draft": ""})
