"""What the card says of each action, from the click to the agent's answer."""

import pytest
from playwright.async_api import expect

from tests.support.card_page import button, card_of, expect_connection, field, open_desk, submitted
from tests.support.network import Network
from tests.support.waiting import until

UNHEARD, PICKED_UP = "no agent is listening", "Picked up"
PASTE = """(input, size) => {
    input.hidden = true; // Laying out so long a line takes seconds.
    input.value = "x".repeat(size);
    input.dispatchEvent(new Event("input", { bubbles: true }));
}"""


async def says(shown, words):
    await expect(shown.get_by_text(words)).to_be_visible()


async def test_an_action_is_saved_then_unheard_then_picked_up_then_answered(agent, page):
    await page.clock.install()
    card, shown = await open_desk(page, agent)

    await button(shown, "Approve").click()
    await says(shown, "Saved")
    await page.clock.fast_forward(3000)
    await agent.amend(card, title="Not an answer")
    await says(shown, "Not an answer")
    await says(shown, UNHEARD)
    await agent.consume(card)
    await says(shown, PICKED_UP)
    await agent.amend(card, title="Approved")

    await says(shown, "Answered")


async def test_an_action_that_still_waits_for_an_agent_is_shown_after_a_reload(agent, page):
    card, shown = await open_desk(page, agent)
    await button(shown, "Approve").click()
    await agent.consume(card)
    await button(shown, "Reject").click()
    await says(shown, "Saved")
    for step in range(30):
        await agent.amend(card, body=f"Step {step}")

    await page.reload()

    await expect(shown.get_by_text(UNHEARD)).to_contain_text("Reject")
    await agent.consume(card)
    await says(shown, PICKED_UP)


async def test_an_unacknowledged_action_is_sending_and_its_pick_up_is_learnt_later(agent, page):
    network = await Network.of(page)
    card, shown = await open_desk(page, agent)
    network.loses = lambda frame: True
    await button(shown, "Approve").click()
    await agent.consume(card)
    await says(shown, "Sending")
    await network.cut()

    network.restore()

    await says(shown, PICKED_UP)


async def test_an_offline_click_that_an_update_overtook_is_refused_visibly(agent, page):
    network = await Network.of(page)
    card, shown = await open_desk(page, agent)
    await network.cut()
    await expect_connection(page, "offline")
    await button(shown, "Approve").click()
    await says(shown, "Offline")
    await agent.update(card, title="Second")

    network.restore()

    await says(card_of(page, 1), "Second")
    await says(shown, "Not sent: a newer card")
    assert await submitted(agent, card) == []


@pytest.mark.parametrize("size", [600_000, 1_100_000], ids=["for the server", "for a socket"])
async def test_an_action_that_is_too_large_is_refused_and_keeps_what_was_typed(agent, page, size):
    card, shown = await open_desk(page, agent)
    subject = shown.get_by_label("Subject")
    await subject.evaluate(PASTE, size)

    await button(shown, "Reply").click()

    await says(shown, "too large")
    assert await subject.evaluate("input => input.value.length") == size
    await button(shown, "Approve").click()
    assert [event["intent"] for event in await agent.consume(card)] == ["approve"]


async def test_a_double_click_sends_once_however_slow(agent, page):
    card, shown = await open_desk(page, agent)
    await field(shown, "Subject").fill("Hello")

    await button(shown, "Reply").dblclick(delay=450)
    await button(shown, "Reject").dblclick()
    await button(shown, "Approve").click()

    async def ended():
        names = await submitted(agent, card)
        return "approve" in names and names

    assert await until(ended) == ["reply", "reject", "approve"]


async def test_only_a_true_double_click_is_one_action(agent, page):
    network = await Network.of(page)
    card, shown = await open_desk(page, agent)
    await network.cut()
    await expect_connection(page, "offline")

    for name in ("Approve", "Reject", "Approve", "Approve"):
        await button(shown, name).click()
    await field(shown, "Topic").fill("billing")
    await button(shown, "Approve").focus()
    for _ in range(3):  # The key is held down, and repeats.
        await page.keyboard.down("Enter")
    await page.keyboard.up("Enter")
    await button(shown, "Reply").click()
    network.restore()

    async def ended():
        return "reply" in await submitted(agent, card)

    await until(ended)
    assert [(e["intent"], e["uiContext"]["topic"]) for e in await agent.consume(card)] == [
        ("approve", "all"),
        ("reject", "all"),
        ("approve", "all"),
        ("approve", "all"),
        ("approve", "billing"),
        ("reply", "billing"),
    ]
