"""A card's view, from annotations and from arguments."""

from enum import IntEnum
from typing import Annotated

from pydantic import BaseModel

from ggui_sessions.client import Contract, View


class Priority(IntEnum):
    LOW = 1
    VERY_HIGH = 2


class Task(BaseModel):
    number: int
    owner_id: int
    name: str
    stage: str
    priority: Priority
    effort: Annotated[float, View("number", unit="days")] | None = None


class Sprint(BaseModel):
    tasks: Annotated[list[Task], View("board", column="stage")]
    note: str = ""


class Rank(BaseModel):
    task_id: Annotated[int, View(from_="row.number")]
    priority: Priority


CONTRACT = Contract(props=Sprint, actions={"rank": Rank})
SPRINT = Sprint(tasks=[Task(number=1, owner_id=2, name="Plan", stage="new", priority=Priority.LOW)])


async def test_annotations_and_arguments_make_one_view(ggui, agent):
    card = await ggui.render("Sprint", CONTRACT, SPRINT, view={"props": {"note": "hidden"}})
    await card.update(note="Frozen")
    await card.amend_view({"props": {"tasks": "table"}})

    [frozen] = await agent.epochs(card)
    tasks, rank = frozen["view"]["props"]["tasks"], frozen["view"]["actions"]["rank"]
    assert (tasks["as"], tasks["column"], frozen["view"]["props"]["note"]["as"]) == (
        "board",
        "stage",
        "hidden",
    )
    assert tasks["fields"]["effort"] == {"as": "number", "unit": "days"}
    assert tasks["fields"]["priority"]["labels"] == {"1": "Low", "2": "Very high"}
    assert rank["fields"]["task_id"] == {"from": "row.number"}
    assert rank["form"]["$defs"]["Priority"]["enumNames"] == ["Low", "Very high"]
    assert (await card.state()).view["props"]["tasks"]["as"] == "table"
