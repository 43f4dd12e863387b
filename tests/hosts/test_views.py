"""Inside a chat host, a view's script comes over the network, or else through the host."""

import pytest
from playwright.async_api import expect

from tests.e2e.views.sample import CONTRACT, SOURCE, props

BOARD = props(
    "Board", [{"title": "Plan", "is": 1}], column="is", columns=[{"value": 1, "label": "Open"}]
)


@pytest.mark.parametrize(
    ("network", "lacks", "by_tool"),
    [(True, [], False), (False, [], True), (False, ["serverTools"], False)],
    ids=["network", "tool", "resource"],
)
async def test_a_view_is_drawn_whatever_the_host_allows(chat, lacks, by_tool):
    _, result = await chat.render(CONTRACT, BOARD, component=SOURCE)

    frame = await chat.mount(result, lacks=lacks)

    column = frame.shown.get_by_role("group", name="Open")
    await expect(column).to_contain_text("Plan")
    await expect(column).to_have_css("display", "flex")
    assert ("ggui_runtime_load_view" in await chat.tool_calls()) is by_tool


async def test_only_a_views_script_can_be_asked_for(agent):
    result = await agent.call("ggui_runtime_load_view", name="runtime")

    assert (result["ok"], result["code"]) == (False, "NOT_FOUND")
    assert "board" in result["message"]
