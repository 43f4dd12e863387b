"""An agent whose card is drawn by the component in greeter.tsx."""

from pathlib import Path

from pydantic import BaseModel

from ggui_sessions.client import Client, Contract, blocking


class Page(BaseModel):
    title: str


class Greet(BaseModel):
    name: str


with blocking(Client()) as ggui:
    contract = Contract(props=Page, actions={"greet": Greet})
    source = Path(__file__).with_name("greeter.tsx").read_text()
    card = ggui.render("Greet a visitor", contract, Page(title="Who is there?"), component=source)
    print(card.url, flush=True)
    for action in card.actions():
        card.amend(title=f"Hello, {action.data.name}!")
