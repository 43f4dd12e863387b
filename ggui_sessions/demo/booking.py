"""A booking form. The agent checks what a schema cannot, and answers only the guest who sent it."""

import datetime as dt
from typing import Literal

from pydantic import BaseModel, Field

from ggui_sessions.client import Action, Contract

TITLE = "Booking"
SUMMARY = "Book a table, or cancel one. The agent knows what a form cannot: try a Monday."
MONDAY = 0


class Request(BaseModel):
    name: str = Field(min_length=1, max_length=60)
    date: dt.date
    time: Literal["18:00", "19:00", "20:00", "21:00"]
    guests: int = Field(2, ge=1, le=8)
    terrace: bool = Field(False, title="On the terrace")


class Reservation(BaseModel):
    id: str
    name: str
    date: dt.date
    time: str
    table: str


class Restaurant(BaseModel):
    title: str
    description: str
    reservations: list[Reservation] | None = None


class Cancel(BaseModel):
    reservation_id: str


CONTRACT = Contract(
    props=Restaurant,
    actions={
        "book": {"label": "Book the table", "schema": Request},
        "cancel": {"schema": Cancel, "confirm": True},
    },
)


def initial_props() -> Restaurant:
    return Restaurant(
        title="A table at Osteria del Faro",
        description="Ligurian cooking by the harbour. Open **Tuesday to Sunday**, from 18:00.",
    )


def problems(request: Request, booked: list[Reservation]) -> dict[str, str]:
    """A message for each field that is at fault."""
    # Allow one day in the past, because the guest may be in an earlier time zone.
    if request.date < dt.datetime.now(dt.UTC).date() - dt.timedelta(days=1):
        return {"date": "That day has passed. Choose a later one."}
    if request.date.weekday() == MONDAY:
        return {"date": "We are closed on Mondays. Would Tuesday do?"}
    if any((other.date, other.time) == (request.date, request.time) for other in booked):
        return {"time": f"{request.time} is taken on that day. Choose another time."}
    return {}


async def handle_action(action: Action) -> None:
    data = action.data
    booked = Restaurant.model_validate((await action.card.state()).props).reservations or []
    if isinstance(data, Cancel):
        kept = [other for other in booked if other.id != data.reservation_id]
        await action.done("Cancelled. Another time!", amend={"reservations": kept or None})
    elif fields := problems(data, booked):
        await action.refuse(fields=fields)
    else:
        table = f"For {data.guests}, {'on the terrace' if data.terrace else 'inside'}"
        made = Reservation(
            id=f"R-{action.event.seq}", name=data.name, date=data.date, time=data.time, table=table
        )
        message = f"Booked for {data.name} on {data.date:%A} at {data.time}."
        await action.done(message, amend={"reservations": [*booked, made]})
