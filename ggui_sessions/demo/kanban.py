"""A component of its own: dragging is the card's business, and the rule is the agent's."""

from typing import Any

from ggui_sessions.client import Action

from .declared import contract_of

TITLE = "Kanban board"
SUMMARY = "A custom component. Drag a task; the agent takes back a move that breaks its limit."
CONTRACT = contract_of("kanban")
TO_DO, DOING, DONE = COLUMNS = ["To do", "Doing", "Done"]
LIMITS = {TO_DO: 20, DOING: 3}
TASKS = [
    ("Write the release notes", TO_DO, "docs"),
    ("Rotate the signing key", TO_DO, "ops"),
    ("Translate the sign-up form", TO_DO, "web"),
    ("Fix the date picker on phones", DOING, "web"),
    ("Move backups to the new region", DOING, "ops"),
    ("Agree on the launch date", DONE, "plan"),
]


def opening() -> dict[str, Any]:
    tasks = [
        {"id": str(number), "title": title, "column": column, "tag": tag}
        for number, (title, column, tag) in enumerate(TASKS)
    ]
    return {"title": "Launch week", "columns": COLUMNS, "tasks": tasks}


async def react(action: Action) -> None:
    tasks = {task["id"]: task for task in (await action.card.state()).props["tasks"]}
    change = action.data if action.name == "move" else {"id": action.id, "column": TO_DO}
    task = tasks.get(change["id"], {}) | action.data | change
    tasks[task["id"]] = task
    column = task["column"]
    if column not in COLUMNS or "title" not in task:
        await action.refuse("That task or column is no longer on the board.")
    elif sum(each["column"] == column for each in tasks.values()) > LIMITS.get(column, len(tasks)):
        await action.refuse(f"“{column}” holds {LIMITS[column]} tasks at most.")
    else:
        await action.done(amend={"tasks": list(tasks.values())})
