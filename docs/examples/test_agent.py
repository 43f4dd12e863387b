"""An agent's own tests. They need only ggui-sessions and pytest."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from pydantic import BaseModel

from ggui_sessions.client import Client, Contract, reviewed
from ggui_sessions.testing.person import Person

StartAgent = Callable[..., Future[Any]]


class Page(BaseModel):
    notice: str


async def greeter() -> None:
    async with Client() as ggui:
        contract = Contract(props=Page, actions={"greet": str})
        card = await ggui.render("Greet a visitor", contract, Page(notice="Who is there?"))
        async for action in card.actions():
            await action.done("Welcome.", amend={"notice": f"Hello, {action.data}!"})


@reviewed
def refund(order: int, amount: float) -> str:
    return f"Refunded {amount:.2f} for order {order}."


def test_a_visitor_is_greeted(person: Person, start_agent: StartAgent) -> None:
    start_agent(greeter)
    card = person.card("Greet")
    card.act("greet", "Ada")

    assert card.reply().message == "Welcome."
    assert card.props == {"notice": "Hello, Ada!"}


def test_a_refund_can_be_lowered(person: Person, start_agent: StartAgent) -> None:
    refunding = start_agent(refund, order=7, amount=120)
    gate = person.gate()
    gate.decide(gate.call("refund").edit(amount=40))

    assert refunding.result() == "Refunded 40.00 for order 7."
