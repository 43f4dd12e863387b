"""A view's script is loaded only by the cards that need it, and a failure loses no row."""

from playwright.async_api import expect

from tests.e2e.views.sample import CONTRACT, SOURCE, props

ROWS = [{"id": 1, "title": "Plan", "state": "open", "note": "By Friday", "button": "Assign"}]
OPTIONS = {"column": "state", "columns": [{"value": "open", "label": "Open"}]}


async def test_a_failed_load_shows_the_rows_and_is_tried_again(draw, page):
    asked = []
    page.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    await page.route("**/view-*.js", lambda route: route.abort())
    board = await draw("Board", ROWS, **OPTIONS)

    await expect(board.get_by_text("The board could not be loaded")).to_be_visible()
    await expect(board.get_by_role("listitem")).to_have_text("Planstate openBy FridayAssign")
    await board.expect_accessible()
    await board.button("Assign").click()
    assert await board.report() == {"clicked": 1}

    await page.unroute("**/view-*.js")
    await expect(board.get_by_role("group", name="Open")).to_be_visible(timeout=70_000)
    assert {name for name in asked if name.startswith("view-")} == {"view-board.js"}


async def test_the_trial_render_draws_a_views_rows(agent):
    source = SOURCE.replace("{row.note}", "{row.note.missing.text}")

    error = await agent.refused(
        "ggui_render",
        intent="A board",
        contract=CONTRACT,
        props=props("Board", ROWS, **OPTIONS),
        component=source,
    )

    assert "row.note.missing.text" in error.message
