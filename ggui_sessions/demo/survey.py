"""A survey: one model becomes a form of ratings and choices, and the answers feed a tally."""

from typing import Literal, get_args

from pydantic import BaseModel, Field

from ggui_sessions.client import Action, Contract

from .page import Page

TITLE = "Survey"
SUMMARY = "Stars, a scale, single and multiple choice. Your answers move the running results."

Topic = Literal["Faster builds", "Better docs", "Fewer meetings", "Test tooling"]


class Answers(BaseModel):
    rating: int = Field(ge=1, le=5, title="How was this quarter?")
    recommend: int = Field(ge=0, le=10, title="Would you recommend the team to a friend?")
    workplace: Literal["Office", "Hybrid", "Remote"] = Field(title="Where do you work best?")
    wishes: list[Topic] = Field(
        [], title="What should we improve?", json_schema_extra={"uniqueItems": True}
    )
    comments: str = Field("", title="Anything else?", max_length=2000)


class Tally(BaseModel):
    topic: Topic
    votes: int


class Results(Page):
    description: str
    responses: int
    average_rating: float
    most_wanted: list[Tally]


CONTRACT = Contract(props=Results, actions={"answer": {"label": "Send answers", "schema": Answers}})


def initial_props() -> Results:
    return Results(
        title="Engineering pulse",
        description="Five questions, about a minute. Answers are **anonymous**.",
        responses=24,
        average_rating=3.88,
        most_wanted=[
            Tally(topic=topic, votes=votes)
            for topic, votes in zip(get_args(Topic), (14, 13, 9, 6), strict=True)
        ],
    )


async def handle_action(action: Action) -> None:
    answers: Answers = action.data
    results = Results.model_validate((await action.card.state()).props)
    stars = results.average_rating * results.responses + answers.rating
    results.responses += 1
    results.average_rating = round(stars / results.responses, 2)
    for tally in results.most_wanted:
        tally.votes += tally.topic in answers.wishes
    results.most_wanted.sort(key=lambda tally: -tally.votes)
    message = f"Thank you. Yours is response {results.responses}, and it is counted."
    await action.done(message, amend=results)
