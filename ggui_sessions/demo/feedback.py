"""A feedback form. The agent reads the action's context, then amends or updates the card."""

from typing import Any

from pydantic import BaseModel

from ggui_sessions.client import Action, Contract

from .page import Page

TITLE = "Feedback"
SUMMARY = "The whole loop. The agent hears your rating and category, and answers in place."
ROUND = 3


class Response(BaseModel):
    category: str
    rating: int | float | None
    comments: str


class Props(Page):
    description: str
    received: list[Response] | None = None


class Context(BaseModel):
    category: str = "all"
    draft: str = ""


FORM = {
    "type": "object",
    "properties": {"rating": {"type": "number"}, "comments": {"type": "string"}},
}
CONTRACT = Contract(
    props=Props, actions={"submit": {"label": "Send feedback", "schema": FORM}}, context=Context
)


def initial_props() -> Props:
    return Props(
        title="How are we doing?",
        description="Changing the category wakes nobody. **Send feedback** wakes the agent, "
        "which gets your answer along with the category of that moment.",
    )


async def handle_action(action: Action) -> None:
    card, category = action.card, action.context.category
    rating, comments = action.data.get("rating"), action.data.get("comments", "")
    state = await card.state()
    received: list[Any] = state.props.get("received", [])
    received.append(Response(category=category, rating=rating, comments=comments[:500]))
    thanks = "Thank you." if rating is None else f"Thank you for the {rating:g}."
    await card.amend(notice=f"{thanks} Filed under “{category}”.", error=None, received=received)
    if len(received) >= ROUND:
        notice = f"Those {ROUND} went to the team. The card above keeps them as they were."
        await card.update(
            title=f"Round {state.epoch + 2}: anything else?", notice=notice, received=None
        )
