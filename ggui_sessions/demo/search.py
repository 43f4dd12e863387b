"""Search results. The section filter is context, so the agent only sees it with the next search."""

from typing import Literal

from pydantic import BaseModel, Field, HttpUrl

from ggui_sessions.client import Action, Contract

from .page import Page

TITLE = "Search results"
SUMMARY = "Search a shelf of Python docs. The filter is context, and wakes nobody until you search."

PAGES = {
    "Concurrency": {
        "asyncio-task": "Coroutines and tasks: Run async work in groups, with timeouts.",
        "asyncio-queue": "Async queues: Hand work from producer tasks to consumer tasks.",
        "concurrent.futures": "Executors: Run blocking tasks in pools of threads or processes.",
        "threading": "Threads: Locks, events and timers for work that shares memory.",
    },
    "Data": {
        "json": "JSON: Read and write JSON text, from strings or from files.",
        "csv": "CSV files: Read and write the tables that spreadsheets export.",
        "sqlite3": "SQLite: A whole SQL database in one file, with transactions.",
        "datetime": "Dates and times: Moments, durations and time zones.",
    },
    "Testing": {
        "unittest": "Unit tests: Cases and fixtures, for async tasks too.",
        "unittest.mock": "Mocks: Stand in for files, clocks and services in a test.",
        "doctest": "Doctests: Check that the examples in your docs still run.",
    },
}


class Hit(BaseModel):
    title: str
    url: HttpUrl
    snippet: str


class Results(Page):
    subtitle: str
    query: str  # The search box starts from it.
    results: list[Hit]


class Filters(BaseModel):
    section: Literal["all", "Concurrency", "Data", "Testing"] = "all"


class Search(BaseModel):
    query: str = Field(max_length=80, description="Try tasks, files, threads or test.")


CONTRACT = Contract(props=Results, actions={"search": Search}, context=Filters)


def find(query: str, filters: Filters) -> Results:
    words = [word.removesuffix("s") for word in query.casefold().split()]
    hits = []
    for section, pages in PAGES.items():
        for module, text in pages.items():
            matches = all(word in f"{module} {text}".casefold() for word in words)
            if matches and filters.section in ("all", section):
                title, _, snippet = text.partition(": ")
                url = HttpUrl(f"https://docs.python.org/3/library/{module}.html")
                hits.append(Hit(title=title, url=url, snippet=snippet))
    return Results(
        title=f"Results for “{query.strip()}”" if words else "The whole shelf",
        subtitle=f"{len(hits)} of {sum(map(len, PAGES.values()))} pages",
        query=query,
        results=hits,
    )


def initial_props() -> Results:
    return find("tasks", Filters())


async def handle_action(action: Action) -> None:
    await action.card.amend(find(action.data.query, action.context))
