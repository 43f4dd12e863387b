"""A kanban board. The card handles dragging, and the agent enforces each column's limit."""

import datetime as dt
from typing import Literal

from pydantic import BaseModel, Field

from ggui_sessions.client import Action, Contract

TITLE = "Kanban board"
SUMMARY = "Drag a task. The agent takes back a move that breaks its limit of three in progress."

Column = Literal["To do", "Doing", "Done"]
Priority = Literal["urgent", "high", "normal", "low"]
LIMITS = {"To do": 20, "Doing": 3}


class Task(BaseModel):
    id: str
    title: str
    column: Column = "To do"
    priority: Priority | None = None
    tag: str | None = None
    due: dt.date | None = None


class Board(BaseModel):
    title: str
    subtitle: str
    progress: float
    tasks: list[Task]


class Move(BaseModel):
    task_id: str
    column: Column


class Add(BaseModel):
    title: str = Field(title="New task", min_length=1, max_length=120)


CONTRACT = Contract(props=Board, actions={"move": Move, "add": Add})
TASKS: list[tuple[str, Column, Priority, str, int]] = [
    ("Write the release notes", "To do", "normal", "docs", 4),
    ("Rotate the signing key", "To do", "urgent", "security", 1),
    ("Translate the sign-up form", "To do", "low", "web", 6),
    ("Fix the date picker on phones", "Doing", "high", "web", 2),
    ("Move backups to the new region", "Doing", "normal", "platform", 3),
    ("Agree on the launch date", "Done", "high", "planning", -2),
    ("Load-test the checkout", "Done", "normal", "platform", -1),
]


def board_of(tasks: list[Task]) -> Board:
    done = sum(task.column == "Done" for task in tasks)
    subtitle = f"{done} of {len(tasks)} tasks are done. Drag one, and the agent hears of it."
    return Board(title="Launch week", subtitle=subtitle, progress=done / len(tasks), tasks=tasks)


def initial_props() -> Board:
    today = dt.datetime.now(dt.UTC).date()
    tasks = [
        Task(
            id=f"t{n}",
            title=title,
            column=column,
            priority=priority,
            tag=tag,
            due=today + dt.timedelta(days),
        )
        for n, (title, column, priority, tag, days) in enumerate(TASKS)
    ]
    return board_of(tasks)


async def handle_action(action: Action) -> None:
    data = action.data
    tasks = {
        task.id: task for task in Board.model_validate((await action.card.state()).props).tasks
    }
    if isinstance(data, Add):
        task = tasks[action.id] = Task(id=action.id, title=data.title)
    elif data.task_id in tasks:
        task = tasks[data.task_id] = tasks[data.task_id].model_copy(update={"column": data.column})
    else:
        return await action.refuse("That task is no longer on the board.")
    count = sum(other.column == task.column for other in tasks.values())
    if count > LIMITS.get(task.column, count):
        return await action.refuse(f"“{task.column}” holds {LIMITS[task.column]} tasks at most.")
    await action.done(amend=board_of(list(tasks.values())))
