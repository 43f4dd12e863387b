"""What each release stored opens whole."""

import json
import sqlite3
from contextlib import closing

import psycopg
import pytest

from tests.support.agent import Agent
from tests.support.contracts import BOARD
from tests.support.tab import acked

from .store import AWKWARD, COMPONENT, RELEASES, SECRET


def holds(now, then):
    """A later release may add keys."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def load(script, env, folder):
    if env:
        with psycopg.connect(env["DATABASE_URL"]) as database:
            database.execute(script)
        return env
    with closing(sqlite3.connect(folder / "db.sqlite3")) as database:
        database.executescript(script)
    return {"GGUI_DATA_DIR": str(folder)}


@pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda path: path.name)
async def test_a_release_opens(release, database, start_server, tabs, tmp_path):
    facts = json.loads((release / f"{database.name}.json").read_text())
    env = load((release / f"{database.name}.sql").read_text(), database.empty(), tmp_path)
    server = await start_server(env=SECRET | env)
    agent = Agent(server, facts["key"])
    card = await agent.follow(facts["link"])

    assert holds(await agent.journal(card), facts["journal"])
    assert holds(await agent.epochs(card), facts["epochs"])
    assert [epoch["props"]["title"] for epoch in facts["epochs"]] == ["Frozen"]
    state = await agent.session(card)
    assert state["props"] == {"title": "Live", "notes": AWKWARD, "count": 1}
    assert (state["context"], state["hostSession"]["hostName"]) == ({"tab": "billing"}, "a host")
    # These cards are older than views. Their intent was private, and stays so.
    assert state["view"]["props"]["count"] == {"as": "number"}
    assert "title" not in (await agent.epochs(card))[0]["view"]
    source = await agent.call("ggui_get_render_source", sessionId=card.id)
    assert source["blueprint"]["source"].strip() == COMPONENT.strip()
    assert (await agent.render(BOARD, ref="first")).id == card.id

    events = (await agent.call("ggui_consume", queue="work"))["events"]
    heard = [(event["actionData"], event["actor"]["subject"]) for event in events]
    assert heard == [("first", "someone"), (AWKWARD, "someone")]
    tab = await tabs.open(card, fromSeq=0)
    assert (await tab.next("data"))["payload"] == AWKWARD
    acked(await tab.respond(facts["gate"], "approve"))
    assert (await agent.answer_to(facts["gate"]))["action"] == "approve"
    assert (await agent.update(card, count=2))["epoch"] == 2
