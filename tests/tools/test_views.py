"""A card's view through the tools: returned, changed by a repaint, and kept by a frozen epoch."""

from tests.e2e.card.schemas import NUMBER, TEXT, many, record

COSTS = {"propsSpec": {"properties": {"cost": {"schema": many(record(team=TEXT, spent=NUMBER))}}}}
PROPS = {"cost": [{"team": "Ops", "spent": 5}, {"team": "Web", "spent": 7}]}


async def test_render_returns_the_view_in_use_which_is_no_part_of_the_contract(agent):
    guessed = await agent.render(COSTS, PROPS, intent="Costs by team")
    hinted = await agent.render(COSTS, PROPS, view={"props": {"cost": "table"}})

    chart = {"as": "chart", "kind": "bar", "x": "team", "y": ["spent"]}
    assert guessed.result["view"] == {"title": "Costs by team", "props": {"cost": chart}}
    assert (await agent.session(hinted))["view"]["props"]["cost"]["as"] == "table"
    assert guessed.result["contractHash"] == hinted.result["contractHash"]


async def test_a_repaint_changes_the_view_and_a_frozen_epoch_keeps_its_own(agent, tabs):
    card = await agent.render(COSTS, PROPS, view={"title": "Costs", "props": {"cost": "table"}})
    tab = await tabs.open(card)

    await agent.amend(card, cost=PROPS["cost"][::-1])
    assert "view" not in await tab.next("props_update")
    pie = {"props": {"cost": {"as": "chart", "kind": "pie"}}}
    assert (await agent.call("ggui_update", sessionId=card.id, view=pie))["epoch"] == 1
    assert (await tab.next("props_update"))["view"]["props"]["cost"]["kind"] == "pie"
    assert not (await agent.call("ggui_amend", sessionId=card.id, view=pie))["updated"]
    await agent.call("ggui_amend", sessionId=card.id, view={"props": {"cost": None}})

    [frozen] = await agent.epochs(card)
    live = (await agent.session(card))["view"]
    assert frozen["view"]["props"]["cost"]["as"] == "table"
    assert (live["title"], live["props"]["cost"]["kind"]) == ("Costs", "bar")


async def test_a_wrong_view_changes_nothing(agent):
    card = await agent.render(COSTS, PROPS)
    change = {"patch": {"cost": []}, "view": {"props": {"cost": "kanban"}}}

    error = await agent.refused("ggui_amend", sessionId=card.id, **change)

    assert (error.code, error.fields) == ("invalid_arguments", ["view.props.cost"])
    assert "board" in error.message
    assert (await agent.session(card))["props"] == PROPS


async def test_an_action_with_only_an_example_takes_data_and_a_typed_id_is_warned_of(agent, tabs):
    entry = {"label": "Refund", "example": {"orderId": "o1"}}
    card = await agent.render({"actionSpec": {"refund": entry}})

    await (await tabs.open(card)).act("refund", {"orderId": "o2"})

    assert [event["actionData"] for event in await agent.consume(card)] == [{"orderId": "o2"}]
    [finding] = card.result["validationFindings"]
    assert (finding["code"], finding["severity"]) == ("VIEW_UNFINISHABLE", "warn")
