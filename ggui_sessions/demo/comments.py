"""Comments with ratings. The agent adds rows, and the card scrolls to the newest."""

from pydantic import BaseModel, Field

from ggui_sessions.client import Action, Contract

TITLE = "Reviews"
SUMMARY = "Post a comment with a rating, and the list scrolls to the agent's reply."
MAX_ROWS = 50
EARLIER = [
    ("Early tester", 5, "Set up in a minute, and the first card just worked."),
    ("Support desk", 4, "Approvals are much quicker than by e-mail."),
    ("Night shift", 3, "Good, though I would like a larger font."),
    ("Field team", 5, "It kept my answer when the train went into a tunnel."),
]


class Post(BaseModel):
    text: str = Field(title="Your comment", min_length=1, max_length=500)
    rating: int | None = Field(None, title="Your rating", ge=1, le=5)


class Comment(BaseModel):
    id: str
    author: str
    text: str
    rating: int | None = Field(None, ge=1, le=5)


class Reviews(BaseModel):
    title: str
    comments: list[Comment]


CONTRACT = Contract(props=Reviews, actions={"post": Post})


def initial_props() -> Reviews:
    comments = [
        Comment(id=str(number), author=author, rating=rating, text=text)
        for number, (author, rating, text) in enumerate(EARLIER)
    ]
    return Reviews(title="What do you think of it?", comments=comments)


async def handle_action(action: Action) -> None:
    post = action.data
    unhappy = (post.rating or 5) < 3
    answer = "Sorry to hear that. It goes to the team today." if unhappy else "Thank you!"
    added = [
        Comment(id=action.id, author="You", text=post.text, rating=post.rating),
        Comment(id=f"{action.id}/reply", author="Agent", text=answer),
    ]
    earlier = (await action.card.state()).props["comments"]
    oldest = [comment["id"] for comment in earlier[:-MAX_ROWS]]
    await action.card.amend_rows("comments", upsert=added, remove=oldest)
