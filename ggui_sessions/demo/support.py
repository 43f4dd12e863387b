"""A review: the agent proposes three tool calls, and runs only what a person lets it."""

from pydantic import BaseModel, Field

from ggui_sessions.client import Action, Contract

from .page import Page

TITLE = "Tool review"
SUMMARY = "The agent wants to refund an order, run SQL and send mail. Approve, edit or reject each."


class Outcome(BaseModel):
    tool: str
    status: str
    detail: str


class Ticket(Page):
    description: str
    outcomes: list[Outcome] = []


class Refund(BaseModel):
    order_id: int
    amount: float = Field(gt=0, le=89.9, description="In euros, up to what was paid.")


CONTRACT = Contract(props=Ticket, actions={"resolve_ticket": None})

# A model would make these calls.
CALLS = [
    {
        "id": "refund",
        "name": "refund_order",
        "arguments": {"order_id": 1042, "amount": 89.9},
        "schema": Refund.model_json_schema(),
    },
    {
        "id": "sql",
        "name": "run_sql",
        "arguments": {"query": "UPDATE orders\nSET status = 'refunded';"},
        "description": "Runs one statement on the shop's database.",
    },
    {
        "id": "mail",
        "name": "send_email",
        "arguments": {
            "to": "customer@example.com",
            "subject": "Your order 1042",
            "body": "We are sorry about the broken lamp shade. Your refund is on its way.",
        },
        "allowed": ["approve", "edit", "reject"],
    },
]


def initial_props() -> Ticket:
    return Ticket(
        title="Order 1042 arrived damaged",
        description="The lamp works, but its shade is cracked. The customer paid €89.90.",
    )


async def handle_action(action: Action) -> None:
    review = await action.card.review(CALLS, ref=action.id, timeout_seconds=600)
    outcomes = []
    for call, decision in zip(CALLS, await review.decisions(), strict=True):
        # The real tools would run here, with exactly `decision.arguments`.
        ran_with = ", ".join(f"{name}: {value}" for name, value in decision.arguments.items())
        status, detail = ("done", ran_with) if decision else ("skipped", decision.explanation)
        outcomes.append({"tool": call["name"], "status": status, "detail": detail})
    await action.card.amend(outcomes=outcomes)
