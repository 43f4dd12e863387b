"""A review is decided inside a chat host, which parses all the JSON that passes through it."""

from playwright.async_api import expect

from ggui_sessions.protocol.documents import dump_json
from tests.support.contracts import BOARD
from tests.support.reviews import REFUND, SQL, call_of, decide, decisions_of, send_decisions


async def test_an_edit_that_is_relayed_by_the_host_keeps_every_digit(chat, agent):
    card, result = await chat.render(BOARD)
    gate = await agent.ask(card, "review", calls=[REFUND, SQL])
    shown = (await chat.mount(result)).shown
    await expect(call_of(shown, "refund")).to_contain_text("9223372036854775807")
    ids = await shown.locator("[id]").evaluate_all("all => all.map(one => one.id)")
    assert len(ids) == len(set(ids))  # The card and its gates are drawn apart, in one document.

    await decide(shown, "refund", "Edit", edits={"10": "9223372036854775806"})
    await send_decisions(shown)

    arguments = [decision["arguments"] for decision in await decisions_of(agent, gate)]
    expected = [REFUND["arguments"] | {"10": 2**63 - 2}, SQL["arguments"]]
    assert dump_json(arguments) == dump_json(expected)
