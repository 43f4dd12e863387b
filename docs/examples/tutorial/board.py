"""What the card shows, and what a person can do on it."""

from typing import Literal

from pydantic import BaseModel

from ggui_sessions.client import Contract

Column = Literal["To do", "Doing", "Released"]


class Task(BaseModel):
    id: str
    title: str
    column: Column = "To do"


class Board(BaseModel):
    tasks: list[Task]


class Move(BaseModel):
    task_id: str
    column: Column


CONTRACT = Contract(props=Board, actions={"move": Move})
TITLES = {"search": "Faster search", "export": "Export to CSV", "dark": "Dark mode"}
START = Board(tasks=[Task(id=id, title=title) for id, title in TITLES.items()])
