"""The props that most of the examples' cards start with."""

from pydantic import BaseModel


class Page(BaseModel):
    """The built-in card draws `title` as its heading, and `notice` and `error` as alerts."""

    title: str
    notice: str | None = None
    error: str | None = None
