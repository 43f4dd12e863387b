"""`python -m tests.promises.store`: keeps a small data set as this release stores it."""

import asyncio
import json
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import aiohttp

from tests.support.contracts import BOARD
from tests.support.postgres import Postgres, find_programs
from tests.support.server import Server
from tests.support.tab import Tabs

RELEASES = Path(__file__).with_name("releases")
SECRET = {"GGUI_SECRET_KEY": "It signs the links of a stored test data set, and nothing else."}
AWKWARD = {"z": "a\0b é", "a": [1.5, None, True]}
COMPONENT = "export default ({ title }) => <p>{title}</p>"


async def fill(server, tabs):
    agent = await server.agent()
    host = {"ai.ggui/host-session": {"hostName": "a host", "hostSessionId": "a chat"}}
    options = {"queue": "work", "ref": "first", "component": COMPONENT, "_meta": host}
    card = await agent.render(BOARD, {"title": "Frozen", "notes": AWKWARD}, **options)
    tab = await tabs.open(await agent.link(card, subject="someone"))
    await tab.sync(tab="billing")
    await agent.emit(card, "log", AWKWARD)
    await tab.respond(await agent.ask(card), "deny", reason="Not yet")
    await agent.consume(card)
    await agent.update(card, title="Live")
    await agent.amend(card, count=1)
    for data in ("first", AWKWARD):
        await tab.act("say", data)
    gate = await agent.ask(card, timeoutSeconds=0)
    return {
        "key": agent.key,
        "link": card.url.removeprefix(server.url),
        "gate": gate,
        "journal": await agent.journal(card),
        "epochs": await agent.epochs(card),
    }


def dump_sqlite(server, postgres):
    with closing(sqlite3.connect(server.folder / "data" / "db.sqlite3")) as database:
        return "\n".join(database.iterdump())


def dump_postgresql(server, postgres):
    options = ["--no-owner", "--inserts", server.env["DATABASE_URL"]]
    text = subprocess.check_output([postgres.programs / "pg_dump", *options], text=True)
    return "\n".join(
        line for line in text.split("\n") if line and line[:2] not in ("--", "\\r", "\\u")
    )


async def main():
    (folder := RELEASES / version("ggui-sessions")).mkdir(parents=True)
    postgres = Postgres(find_programs())
    on_postgresql = {"DATABASE_URL": postgres.new_database()}
    for name, env, dump in (
        ("sqlite", {}, dump_sqlite),
        ("postgresql", on_postgresql, dump_postgresql),
    ):
        with tempfile.TemporaryDirectory() as scratch:
            server = await Server(Path(scratch), env=SECRET | env).start()
            async with aiohttp.ClientSession() as http:
                facts = await fill(server, Tabs(http))
            await server.close()
            (folder / f"{name}.json").write_text(json.dumps(facts) + "\n")
            (folder / f"{name}.sql").write_text(dump(server, postgres) + "\n")
    postgres.remove()


if __name__ == "__main__":
    asyncio.run(main())
