"""The admin draws each epoch with the view that it had."""

from playwright.async_api import expect

TASKS = {"propsSpec": {"properties": {"tasks": {"schema": {}}}}}


async def test_a_frozen_board_stays_a_board_beside_the_table_that_replaced_it(
    agent, viewer, chat, page
):
    props = {"tasks": [{"id": 1, "title": "Plan", "status": "todo"}]}
    card = await agent.render(TASKS, props, view={"props": {"tasks": "board"}}, _meta=chat.meta)
    changes = {"patch": {"tasks": props["tasks"] * 2}, "view": {"props": {"tasks": "table"}}}
    await agent.call("ggui_update", sessionId=card.id, kind="merge", **changes)

    await viewer.visit(page, f"gguisession/{card.id}/change/")
    await page.get_by_role("link", name="claude: chat-").first.click()

    frozen, live = (page.get_by_title(f"Epoch {n}", exact=True) for n in (0, 1))
    await expect(frozen.content_frame.locator(".ggui-board")).to_contain_text("Plan")
    await live.scroll_into_view_if_needed()
    await expect(live.content_frame.get_by_role("cell", name="Plan")).to_have_count(2)
