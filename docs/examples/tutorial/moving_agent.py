"""Shows the board, and moves each task to where a person drops it."""

from board import CONTRACT, START, TITLES

from ggui_sessions.client import Client, blocking

with blocking(Client()) as ggui:
    card = ggui.render("Release board", CONTRACT, START, ref="release-board")
    print(card.url)
    for action in card.actions():
        move = action.data
        card.amend_rows("tasks", upsert=[{"id": move.task_id, "column": move.column}])
        action.done()
        print(f"{TITLES[move.task_id]} is now in {move.column}.")
