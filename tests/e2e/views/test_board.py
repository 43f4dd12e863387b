"""The board: cards in columns, moved by mouse, keyboard and touch."""

from playwright.async_api import expect

from tests.e2e.views.sample import MARKUP, centre
from tests.support.stored import view_link

COLUMNS = [{"value": value, "label": label} for value, label in enumerate(["Open", "Busy", "Done"])]
TASKS = [
    {"id": "a", "title": "Plan", "state": 0, "note": "By Friday", "button": "Assign"},
    {"id": "b", "title": "Build", "state": "0"},
    {"id": "c", "title": "Ship", "state": 1},
]


def column(board, name):
    return board.get_by_role("group", name=name, exact=True)


def titles(board, name):
    return column(board, name).locator("li > strong")


async def test_a_dragged_card_moves_at_once_and_goes_back_with_the_rows(draw):
    board = await draw("Board", TASKS, column="state", columns=COLUMNS, reorder=True)

    await board.drag(board.get_by_text("Build"), column(board, "Done").get_by_role("list"))
    await expect(column(board, "Done").locator(".ggui-board-gap")).to_be_attached()
    await board.repaint([*TASKS[::-1], {"id": "d", "title": "New", "state": 0}])
    await expect(board.locator("h1")).to_have_attribute("data-rows", str(len(TASKS) + 1))
    await board.page.mouse.up()

    assert await board.report() == {"id": "b", "changes": {"state": 2}, "index": 0}
    await expect(board.get_by_text("Build moved to Done.")).to_be_attached()
    await board.repaint(TASKS)
    await expect(board.get_by_text("Build moved to Done.")).not_to_be_attached()
    await expect(titles(board, "Open")).to_have_text(["Plan", "Build"])
    await expect(titles(board, "Done")).to_have_count(0)
    await board.button("Assign").click()
    assert await board.report() == {"clicked": "a"}


async def test_a_card_lands_in_the_column_where_it_is_let_go_however_soon(draw):
    board = await draw("Board", TASKS, column="state", columns=COLUMNS)

    await board.drag(board.get_by_text("Build"), board.get_by_text("Plan"))
    await expect(board.locator(".ggui-board-gap")).to_be_attached()
    await board.page.mouse.move(*await centre(column(board, "Done").locator(".ggui-board-head")))
    await board.page.mouse.up()

    assert (await board.report())["changes"] == {"state": 2}


async def test_the_first_click_after_a_drag_counts(draw):
    board = await draw("Board", TASKS, column="state", columns=COLUMNS)
    await board.drag(board.get_by_text("Build"), board.locator("h1"))
    await expect(board.locator(".ggui-board-lifted")).to_be_attached()
    await board.page.mouse.up()
    await expect(board.locator(".ggui-board-lifted")).to_have_count(0)

    await board.button("Assign").click()

    assert await board.report() == {"clicked": "a"}


async def test_the_keyboard_moves_a_card_and_stays_on_it(draw):
    board = await draw("Board", TASKS, column="state", columns=COLUMNS, reorder=True)

    await board.button("Move Plan").press("Enter")
    await expect(board.get_by_role("menuitem")).to_have_text(
        ["Move to Busy", "Move to Done", "Move down"]
    )
    await board.expect_accessible()
    await board.page.keyboard.press("Enter")

    assert await board.report() == {"id": "a", "changes": {"state": 1}, "index": 1}
    await expect(column(board, "Busy").locator("[data-pending]")).to_contain_text("Plan")
    await expect(board.button("Move Plan")).to_be_focused()


async def test_a_finger_drags_a_card_after_holding_it(draw, phone):
    board = await draw("Board", TASKS, on=phone, column="state", columns=COLUMNS)
    done = column(board, "Done")

    await board.swipe(
        board.get_by_text("Ship"),
        done,
        held=board.locator(".sortable-chosen"),
        arrived=done.locator(".ggui-board-gap"),
    )

    assert await board.report() == {"id": "c", "changes": {"state": 2}, "index": 0}


async def test_odd_rows_are_shown_and_thousands_come_in_batches(draw):
    many = [{"id": 1, "title": f"Task {n}", "state": 0} for n in range(3000)]
    odd = [{"title": MARKUP, "state": "lost", "note": "Still here"}, {"title": None}]
    board = await draw("Board", many + odd, column="state", columns=COLUMNS)

    await expect(column(board, "Other").get_by_role("listitem").first).to_have_text(
        f"{MARKUP}state lostStill here"
    )
    await expect(column(board, "Other").get_by_role("listitem")).to_have_count(2)
    await board.button("Show 40 more").click()
    await expect(titles(board, "Open")).to_have_count(80)

    await board.button(f"Move {MARKUP}").click()
    await board.get_by_role("menuitem", name="Move to Open").click()
    assert await board.report() == {"changes": {"state": 0}, "index": 3000}
    await expect(titles(board, "Open").last).to_have_text(MARKUP)


async def test_a_card_that_is_only_for_viewing_cannot_be_dragged(draw, server):
    board = await draw("Board", TASKS, column="state", columns=COLUMNS)

    await board.page.goto("about:blank")
    await board.page.goto(await server.run(view_link, board.card.id, server.url))

    await expect(titles(board, "Open")).to_have_text(["Plan", "Build"])
    await board.drag(board.get_by_text("Build"), column(board, "Done"))
    await expect(board.locator(".ggui-board-gap, .ggui-board-grip")).to_have_count(0)
