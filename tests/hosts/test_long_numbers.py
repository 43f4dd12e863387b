"""A host parses all JSON that passes through it, and still no digit is lost."""

import json

import pytest
from playwright.async_api import expect

from tests.support import long_numbers
from tests.support.long_numbers import COMPONENT, CONTRACT, PROPS, SECOND, THIRD


@pytest.mark.parametrize("network", [True, False], ids=["network", "no network"])
async def test_a_card_its_gate_and_its_history_are_exact(chat, agent):
    # A model's own numbers pass through the host too, so it gives them as text.
    card, result = await chat.render(json.dumps(CONTRACT), json.dumps(PROPS), component=COMPONENT)
    frame = await chat.mount(result)

    await long_numbers.pick_the_second(agent, card, frame.shown)

    schema = {"type": "integer", "default": SECOND}
    gate = await agent.ask(card, "ask_user", "Which one?", schema=schema)
    await frame.button("Send answer").click()
    assert (await agent.answer_to(gate))["values"] == {"answer": SECOND}

    await agent.update(card, rows=[])
    frozen = await chat.mount(uri=f"ui://ggui/render/{card.id}#0")
    await expect(frozen.text(f"Chosen {SECOND}")).to_be_visible()
    await expect(frozen.text(f"Seen {THIRD}")).to_be_visible()
