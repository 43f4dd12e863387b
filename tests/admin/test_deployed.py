"""The admin as it is deployed: on two workers, and on the data that a release stored."""

import asyncio
import json
import uuid

import pytest

from tests.admin.site import MODELS
from tests.promises.store import RELEASES, SECRET
from tests.promises.test_stored_data import load
from tests.support.agent import Agent, RefusedError
from tests.support.contracts import BOARD
from tests.support.stored import add_file_and_notice

# Each connection goes to either worker, so with this many, both workers all but surely hold some.
CONNECTIONS = 10


async def test_what_the_release_stored_is_found(database, start_server, sign_in, tmp_path):
    release = RELEASES / "0.1.0"
    facts = json.loads((release / f"{database.name}.json").read_text())
    env = load((release / f"{database.name}.sql").read_text(), database.empty(), tmp_path)
    server = await start_server(env=SECRET | env)
    card = await Agent(server, facts["key"]).follow(facts["link"])
    viewer = (staff := await sign_in(server))["viewer"]
    title = (await viewer.get(f"gate/{facts['gate']}/change/")).html.split("<h1>")[-1].split()[0]

    assert await viewer.find(q="FIRST work A HOST") == [card.id]
    assert await viewer.find("gate", q=title.upper()) == [facts["gate"]]
    assert "Waiting for an agent. 2 actions" in (await viewer.session(card)).text
    picker = (await staff["root"].get("../auth/group/add/")).html
    for verb in ("add", "change", "delete", "view"):
        assert picker.count(f"Can {verb} session<") == 1  # Django's own, for sign-in sessions.


@pytest.mark.databases("postgresql")
async def test_searching_answering_and_revoking_on_two_workers(start_server, sign_in, tabs):
    server = await start_server(arguments=["--workers", "2"])
    agent, root = await server.agent(), (await sign_in(server))["root"]
    many = range(CONNECTIONS)
    cards = await asyncio.gather(*(agent.render(BOARD, intent=f"Überweisung n{n}x") for n in many))

    found = await asyncio.gather(*(root.find(q=f"überweisung N{n}X") for n in many))
    assert found == [[card.id] for card in cards]

    card = cards[0]
    gate, opened = await agent.ask(card), [await tabs.open(card) for _ in many]
    waiting = [asyncio.create_task(agent.answer_to(gate)) for _ in many]
    answers = ["approve", "deny"] * 3
    await asyncio.gather(*(root.post(f"gate/{gate}/answer/", action=name) for name in answers))
    [action] = {answer["action"] for answer in await asyncio.gather(*waiting)}
    log = await root.log("gate", gate)
    assert (log.count("Answered: "), f"Answered: {action}" in log) == (1, True)

    await root.do("gguisession", "revoke_links", card.id)
    assert {await tab.close_code() for tab in opened} == {1008}

    sockets = [await tabs.connect(card, params={}, headers=agent.headers) for _ in many]
    assert {(await tab.ask("subscribe"))["type"] for tab in sockets} == {"ack"}
    parked = [asyncio.create_task(agent.poll(other, timeout=25)) for other in cards[1:]]
    await root.do("apikey", "revoke", *await root.find("apikey"))
    assert {await tab.close_code() for tab in sockets} == {1008}
    assert {type(end) for end in await asyncio.gather(*parked, return_exceptions=True)} == {
        RefusedError
    }


@pytest.mark.databases("postgresql")
async def test_forms_that_are_sent_many_times_at_once_act_once(start_server, sign_in, chat):
    server = await start_server(arguments=["--workers", "2"])
    agent, root = await server.agent(), (await sign_in(server))["root"]
    cards = [await agent.render(BOARD, _meta=chat.meta) for _ in range(2)]
    await agent.update(cards[0], title="Two")
    gate, [app] = await agent.ask(cards[0]), await root.find("app")

    async def send(path, **form):
        pages = await asyncio.gather(*(root.post(path, **form) for _ in range(CONNECTIONS)))
        assert {page.status for page in pages} == {200}
        return "".join(page.html for page in pages)

    keys = await send("apikey/add/", app=app, form_id=str(uuid.uuid4()))
    assert (keys.count("Copy the key now"), len(await root.find("apikey"))) == (1, 2)
    assert "not taken" not in await send(f"gate/{gate}/answer/", action="approve")

    await agent.ask(cards[1])
    await agent.server.run(add_file_and_notice, cards[1].id)
    await root.post("webhook/add/", app=app, kind="signed", url="http://127.0.0.1/never-called")
    for model in MODELS:
        exported = await root.do(model, "export_csv", (await root.find(model))[0])
        assert len(exported.html.splitlines()) == 2

    [pk] = await root.find("hostsession")
    await send(f"gguisession/{cards[0].id}/delete/", post="yes")
    await send(f"hostsession/{pk}/delete/", post="yes")
    assert await root.find() == await root.find("hostsession") == []
