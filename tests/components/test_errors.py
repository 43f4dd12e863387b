"""What a component threw in a browser reaches the agent, and is never an action."""

import pytest

from tests.components.samples import PROPS, note
from tests.support.tab import acked, refusal

THROWN = {"message": "TypeError: no \x00 such thing", "line": 6}


async def test_the_agent_reads_the_newest_error_wherever_it_reads_the_card(agent, tabs, contract):
    card = await agent.render(contract, PROPS, component=note())
    tab = await tabs.open(card)

    for thrown in ({"message": "Older"}, THROWN):
        acked(await tab.ask("component_error", componentError=thrown))

    consumed = await agent.poll(card)
    amended = await agent.call(
        "ggui_amend", sessionId=card.id, patch={"title": "New"}, consume={"timeout": 0}
    )
    assert consumed["events"] == []
    for result in (consumed, amended, await agent.session(card)):
        assert result["componentError"].items() > THROWN.items()


async def test_a_card_in_a_chat_reports_through_a_tool(agent, contract):
    card = await agent.render(contract, PROPS, component=note())

    await agent.call("ggui_runtime_sync_context", sessionId=card.id, componentError=THROWN)

    assert (await agent.poll(card))["componentError"]["line"] == 6


@pytest.mark.parametrize("thrown", [{"message": "x" * 501}, {"message": "", "line": 10**30}, None])
async def test_a_report_that_is_too_large_or_malformed_is_refused(agent, tabs, contract, thrown):
    tab = await tabs.open(await agent.render(contract, PROPS))

    assert refusal(await tab.ask("component_error", componentError=thrown)) == "INVALID_MESSAGE"


async def test_a_card_with_no_component_has_no_error_to_report(agent, tabs, contract):
    card = await agent.render(contract, PROPS)

    acked(await (await tabs.open(card)).ask("component_error", componentError=THROWN))

    assert "componentError" not in await agent.session(card)
