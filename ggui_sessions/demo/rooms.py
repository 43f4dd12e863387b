"""A calendar. Picking a slot fills the booking form, and dragging a meeting reschedules it."""

import datetime as dt

from pydantic import BaseModel, Field, NaiveDatetime

from ggui_sessions.client import Action, Contract

TITLE = "Meeting room"
SUMMARY = "Pick a slot to book it, or drag a meeting. The agent refuses any that would overlap."
MAX_ROWS = 100


class Meeting(BaseModel):
    id: str
    title: str
    start: NaiveDatetime
    end: NaiveDatetime


class Room(BaseModel):
    title: str
    meetings: list[Meeting]


class Book(BaseModel):
    title: str = Field(min_length=1, max_length=60)
    start: NaiveDatetime
    end: NaiveDatetime


class Reschedule(BaseModel):
    meeting_id: str
    start: NaiveDatetime
    end: NaiveDatetime


CONTRACT = Contract(props=Room, actions={"book": Book, "reschedule": Reschedule})
# The day of the week, the hour, and the length in hours.
WEEK = {
    "Planning": (0, 9, 1.5),
    "Design review": (1, 13, 2),
    "Interviews": (2, 10, 2),
    "Customer call": (3, 9.5, 1),
    "Budget": (3, 14, 1),
    "Demo day": (4, 11, 2.5),
}


def initial_props() -> Room:
    today = dt.datetime.now(dt.UTC).date()
    monday = dt.datetime.combine(today - dt.timedelta(today.weekday()), dt.time())
    meetings = []
    for title, (day, hour, hours) in WEEK.items():
        start = monday + dt.timedelta(day, hours=hour)
        end = start + dt.timedelta(hours=hours)
        meetings.append(Meeting(id=title, title=title, start=start, end=end))
    return Room(title="The corner room", meetings=meetings)


async def handle_action(action: Action) -> None:
    data = action.data
    held = {one.id: one for one in Room.model_validate((await action.card.state()).props).meetings}
    meeting_id = action.id if isinstance(data, Book) else data.meeting_id
    earlier = held.pop(meeting_id, None)
    clashes = [one.title for one in held.values() if one.start < data.end and data.start < one.end]
    if not (named := data if isinstance(data, Book) else earlier):
        await action.refuse("That meeting is no longer booked.")
    elif data.end <= data.start:
        await action.refuse(fields={"end": "It must end after it starts."})
    elif clashes:
        await action.refuse(f"The room is taken then, by “{clashes[0]}”.")
    else:
        meeting = Meeting(id=meeting_id, title=named.title, start=data.start, end=data.end)
        await action.done(amend={"meetings": [*held.values(), meeting][-MAX_ROWS:]})
