"""An approval: each decision freezes its card as the record, and the next claim follows."""

import datetime as dt
from typing import Literal

from pydantic import BaseModel, Field

from ggui_sessions.client import Action, Contract

from .page import Page

TITLE = "Expense approval"
SUMMARY = (
    "Approve or reject a claim. Each decision is frozen as a record, and the next one follows."
)


class Item(BaseModel):
    item: str
    category: Literal["Travel", "Lodging", "Meals", "Equipment", "Training"]
    amount: float


class Claim(Page):
    status: Literal["pending", "approved", "rejected"] = "pending"
    employee: str
    submitted: dt.date
    total: float
    currency: str = "USD"
    description: str
    items: list[Item]


class Rejection(BaseModel):
    reason: Literal["Missing receipt", "Over the limit", "Not a business expense"]
    note: str = Field("", title="Note to the employee", max_length=120)


CONTRACT = Contract(props=Claim, actions={"approve": None, "reject": Rejection})

CLAIMS = [
    (
        "Customer workshop in Lisbon",
        "Priya Raman",
        "Two days on site for the rollout. The hotel is **$18 a night over** the city's limit.",
        [
            Item(item="Return flight", category="Travel", amount=412.60),
            Item(item="Hotel, 2 nights", category="Lodging", amount=396.00),
            Item(item="Dinner with the customer", category="Meals", amount=148.25),
            Item(item="Airport taxis", category="Travel", amount=54.80),
        ],
    ),
    (
        "Home office set-up",
        "Tomás Ferreira",
        "A new starter's equipment. It is **within** the $600 allowance.",
        [
            Item(item="27-inch monitor", category="Equipment", amount=329.99),
            Item(item="Keyboard and mouse", category="Equipment", amount=118.50),
        ],
    ),
    (
        "Database conference",
        "Hannah Okafor",
        "She gave a talk on our migration. The train fare has **no receipt**.",
        [
            Item(item="Workshop pass", category="Training", amount=275.00),
            Item(item="Train, return", category="Travel", amount=96.40),
            Item(item="Lunches", category="Meals", amount=41.15),
        ],
    ),
]


def initial_props(number: int = 0) -> Claim:
    title, employee, description, items = CLAIMS[number % len(CLAIMS)]
    return Claim(
        title=f"Expense {2041 + number}: {title}",
        employee=employee,
        submitted=dt.datetime.now(dt.UTC).date() - dt.timedelta(days=2),
        total=round(sum(item.amount for item in items), 2),
        description=description,
        items=items,
    )


async def handle_action(action: Action) -> None:
    card, number = action.card, action.event.epoch
    if (await card.state()).epoch != number:
        await action.refuse("Someone else decided that claim first.")
        return
    claim = initial_props(number)
    match action.name, action.data:
        case "reject", Rejection(reason=reason, note=note):
            notice = f"Sent back to {claim.employee}: {reason.lower()}. {note}".strip()
            await card.amend(status="rejected", notice=notice)
        case "approve", _:
            notice = f"${claim.total:,.2f} goes to {claim.employee} with the next payroll."
            await card.amend(status="approved", notice=notice)
    await card.update(initial_props(number + 1))
