"""Shows the board, and releases a task only if a colleague approves."""

from board import CONTRACT, START, TITLES

from ggui_sessions.client import Client, blocking

COLLEAGUE = "colleague@example.com"

with blocking(Client()) as ggui:
    card = ggui.render("Release board", CONTRACT, START, ref="release-board")
    print(card.url)
    for action in card.actions(lease_seconds=5):
        move = action.data
        title = TITLES[move.task_id]
        if move.column == "Released":
            print(f"Asking {COLLEAGUE} about {title}.")
            answer = card.ask_permission(
                f"Release {title}?", answered_by=[COLLEAGUE], timeout_seconds=0, ref=action.id
            )
            if not answer:
                action.refuse(answer.reason or "Your colleague said no.")
                print(f"{title} was not approved.")
                continue
        card.amend_rows("tasks", upsert=[{"id": move.task_id, "column": move.column}])
        action.done()
        print(f"{title} is now in {move.column}.")
