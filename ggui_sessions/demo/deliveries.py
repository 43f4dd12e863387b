"""A map. A new stop's place is picked on it, and nobody types a coordinate."""

from typing import Literal

from pydantic import BaseModel, Field

from ggui_sessions.client import Action, Contract

TITLE = "Deliveries"
SUMMARY = "Stops on a map, tied to their list. Pick a point to add one, or mark one as delivered."
MAX_ROWS = 50


class Place(BaseModel):
    name: str = Field(min_length=1, max_length=60)
    lat: float = Field(ge=-90, le=90)
    lng: float = Field(ge=-180, le=180)


class Stop(Place):
    id: str
    status: Literal["scheduled", "delivered"] = "scheduled"


class Round(BaseModel):
    title: str
    stops: list[Stop]


class Deliver(BaseModel):
    stop_id: str


CONTRACT = Contract(props=Round, actions={"add_stop": Place, "deliver": Deliver})
STOPS = {
    "Bakery": (38.7139, -9.1394),
    "Bookshop": (38.7107, -9.1421),
    "Clinic": (38.7223, -9.1450),
    "Print shop": (38.7169, -9.1305),
}


def initial_props() -> Round:
    stops = [Stop(id=name, name=name, lat=lat, lng=lng) for name, (lat, lng) in STOPS.items()]
    stops[0].status = "delivered"
    return Round(title="This morning's round", stops=stops)


async def handle_action(action: Action) -> None:
    card, data = action.card, action.data
    ids = [stop["id"] for stop in (await card.state()).props["stops"]]
    if isinstance(data, Place):
        stop = Stop(id=action.id, **data.model_dump())
        await card.amend_rows("stops", upsert=[stop], remove=ids[:-MAX_ROWS])
    elif data.stop_id in ids:
        await card.amend_rows("stops", upsert=[{"id": data.stop_id, "status": "delivered"}])
    else:
        await action.refuse("That stop is no longer on the round.")
