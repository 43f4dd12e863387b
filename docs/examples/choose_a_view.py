"""One list of deals, shown in whichever view the person asks for."""

from typing import Any, Literal

from pydantic import BaseModel

from ggui_sessions.client import Client, Contract, blocking


class Deal(BaseModel):
    id: int
    customer: str
    stage: Literal["lead", "offer", "won"]
    amount: int


class Pipeline(BaseModel):
    title: str
    deals: list[Deal]


DEALS = [
    Deal(id=1, customer="Bakery", stage="lead", amount=1200),
    Deal(id=2, customer="Garage", stage="offer", amount=4800),
    Deal(id=3, customer="Library", stage="won", amount=3100),
]
VIEWS: dict[str, Any] = {
    "show_table": "table",
    "show_board": {"as": "board", "column": "stage"},
    "show_chart": {"as": "chart", "kind": "bar", "x": "customer", "y": ["amount"]},
}

with blocking(Client()) as ggui:
    contract = Contract(props=Pipeline, actions=dict.fromkeys(VIEWS))  # Three plain buttons.
    card = ggui.render("Review the deals", contract, Pipeline(title="Deals", deals=DEALS))
    print(card.url, flush=True)
    for action in card.actions():
        card.amend_view({"props": {"deals": VIEWS[action.name]}})
