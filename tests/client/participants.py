"""The two ends of a card in these tests: a person with a link, and an agent's program."""

import asyncio
import contextlib
import os
import sys
from pathlib import Path
from urllib.parse import urlsplit

from tests.support.agent import Card
from tests.support.waiting import TIMEOUT_SECONDS

ROOT = Path(__file__).parents[2]


async def follow(tabs, url, **options):
    """Open a card's link in a tab."""
    link = urlsplit(url)
    id = link.path.rpartition("/")[2]
    async with tabs.http.post(link._replace(path=f"/api/sessions/{id}/token").geturl()) as reply:
        assert reply.status == 200, await reply.text()
        card = Card({"sessionId": id, "_meta": {"ai.ggui/render": await reply.json()}})
    return await tabs.open(card, **options)


async def repainted(tab, matches=bool):
    """The props of the next repaint that matches."""
    while not matches(props := (await tab.next("props_update"))["props"]):
        pass
    return props


async def answered(tab, name, data=None, **options):
    """Act, and return the agent's answer to that. The tab follows the journal."""
    seq = (await tab.act(name, data, **options))["sequence"]
    while True:
        event = await tab.next("render_event")
        for row in event["data"]["actions"] if event["type"] == "action.answered" else ():
            if row["seq"] == seq:
                return {key: row[key] for key in row.keys() - {"seq", "actionId"}}


def program(agent, *arguments):
    """Run Python with the agent's URL and key."""
    env = os.environ | {"GGUI_URL": agent.server.url, "GGUI_KEY": agent.key}
    return python(*arguments, env=env)


@contextlib.asynccontextmanager
async def python(*arguments, env=None, cwd=ROOT):
    """Run Python, and kill it at the end as `kill -9` does."""
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        sys.executable, *arguments, env=env, cwd=cwd, stdin=pipe, stdout=pipe
    )
    try:
        yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


async def next_line(process):
    return (await asyncio.wait_for(process.stdout.readline(), TIMEOUT_SECONDS)).decode().strip()
