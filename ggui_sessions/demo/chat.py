"""A chat. The reply streams into a bubble, and then joins the messages."""

import asyncio
from typing import Literal

from pydantic import BaseModel, Field

from ggui_sessions.client import Action, Contract

TITLE = "Chat"
SUMMARY = "A scripted agent streams its reply while you go on typing."
MAX_ROWS = 50
WORD_SECONDS = 0.04
ANSWERS = {
    "action": "An **action** is anything that needs my next turn, like the message you just sent.",
    "context": "**Context** is state that wakes nobody, such as a filter. It comes with an action.",
    "amend": "**Amend** repaints this card in place. Whatever you are typing stays where it is.",
    "blueprint": "A **blueprint** is a component that serves every card with the same contract.",
}
TOPICS = "Ask me about **actions**, **context**, **amend** or **blueprints**."


class Message(BaseModel):
    id: str
    role: Literal["agent", "user"]
    text: str


class Conversation(BaseModel):
    title: str
    messages: list[Message]


class Send(BaseModel):
    message: str = Field(min_length=1, max_length=2000)


CONTRACT = Contract(props=Conversation, actions={"send": Send}, streams={"tokens": str})


def initial_props() -> Conversation:
    greeting = Message(id="greeting", role="agent", text=f"Hello! {TOPICS}")
    return Conversation(title="Ask about cards", messages=[greeting])


async def handle_action(action: Action) -> None:
    card, asked = action.card, action.data.message
    answers = [answer for topic, answer in ANSWERS.items() if topic in asked.lower()]
    reply = " ".join(answers) or f"I am a script, with no model behind me. {TOPICS}"
    oldest = [message["id"] for message in (await card.state()).props["messages"][:-MAX_ROWS]]
    question = Message(id=action.id, role="user", text=asked)
    await card.amend_rows("messages", upsert=[question], remove=oldest)
    for word in reply.split():
        await card.emit("tokens", f"{word} ")
        await asyncio.sleep(WORD_SECONDS)
    answer = Message(id=f"{action.id}/reply", role="agent", text=reply)
    await card.amend_rows("messages", upsert=[answer])
